/**
 * What the table tells people who play with real cards.
 * @import { Child } from "../../lib/types.js"
 * @import { Contest, Tracked } from "./types.js"
 * @import { Story } from "./words.js"
 */
import { plural } from "../../lib/format.js";
import { endStory } from "./parts.js";
import { isYou, takes, verdictTitle, who, whom, whoseTurn } from "./words.js";

/** @param {Tracked} context @returns {Story} */
export function story(context) {
  const { phase, contest, tied, players } = context.state;
  if (phase === "over") return endStory(context);
  if (phase === "tiebreak") {
    return {
      title: who(context, tied, `tie on ${plural(players[tied[0] - 1].points, "point")}`),
      next: "Add up the faces of your pairs. Both cards count, and the Joker is 20.",
    };
  }
  if (phase === "take") return question(context);
  if (contest?.fresh) return afterContest(context, contest);
  return { title: whoseTurn(context), next: turnAdvice(context) };
}

/** @param {Tracked} context @returns {Story} */
function question(context) {
  const { contest, claims, turn } = context.state;
  const how = isYou(context, turn) ? "Tap that player, above." : "Press that player’s paddle.";
  if (claims[0].reason === "draw" || !contest) {
    return { title: [whoseTurn(context), ": draw from whom?"], next: `The pile is empty. ${how}` };
  }
  return {
    title: verdictTitle(context, contest),
    next: [who(context, [turn], "picks", "pick"), ` one to take a card from. ${how}`],
  };
}

/** @param {Tracked} context @param {Contest} contest @returns {Story} */
function afterContest(context, contest) {
  const taken = context.state.events.filter((event) => event.type === "take");
  const title = verdictTitle(context, contest);
  if (!taken.length) return { title, next: ["Nobody else holds cards. ", onward(context)] };
  const givers = taken.map((event) => event.from ?? 0);
  return { title, next: [takes(context, taken[0].seat, givers), ". ", onward(context)] };
}

/** @param {Tracked} context */
function onward({ state }) {
  return state.players[state.turn - 1].cards > 1 ? "Then slap, fake or pass." : "Then pass.";
}

/** @param {Tracked} context @returns {Child} */
function turnAdvice(context) {
  const { events, turn, players } = context.state;
  const drawn = events.find((event) => event.type === "draw" || event.type === "take");
  if (context.you && !isYou(context, turn)) return "Slap when they slap. Don’t fall for a fake!";
  if (!players[turn - 1].cards) return "No cards in hand, so pass.";
  return [
    drawn &&
      (drawn.from ? ["Take a card from ", whom(context, [drawn.from]), ". "] : "Draw a card. "),
    "With a pair, slap! With none, fake or pass.",
  ];
}
