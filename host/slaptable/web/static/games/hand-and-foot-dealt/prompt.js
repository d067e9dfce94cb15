/**
 * Whose turn it is, and what to do next.
 * @import { Child } from "../../lib/types.js"
 * @import { Dealt } from "./types.js"
 */
import { h } from "../../lib/dom.js";
import { capital, plural } from "../../lib/format.js";
import { nameTag } from "../../lib/seat.js";
import { inWords, isThree } from "./cards.js";
import * as plan from "./plan.js";

/** @param {Dealt} context */
export function prompt(context) {
  const yours = Boolean(context.state.you?.may.length);
  const [title, next] = yours ? advice(context) : news(context);
  return h(
    ".hfd-prompt",
    { class: yours && "hfd-yours" },
    h("h1", null, title),
    h("p", null, next),
  );
}

/** @param {Dealt} context @returns {[Child, Child]} */
function news(context) {
  const { turn, waiting_for, phase, log } = context.state;
  const awaited = context.seat(waiting_for[0]);
  if (phase === "answer") {
    const asker =
      turn === context.you?.seat ? "You ask" : [nameTag(context.seat(turn ?? 1)), " asks"];
    return [[asker, ": “May I go out?”"], `Waiting for ${awaited.name}’s answer.`];
  }
  return [[nameTag(awaited), "’s turn"], log.at(-1)?.text];
}

/** @param {Dealt} context @returns {[Child, Child]} */
function advice(context) {
  const { state, local } = context;
  const { phase, turn, rules, permission, log } = state;
  if (phase === "answer") {
    return ["May I go out?", [nameTag(context.seat(turn ?? 1)), " asks. Say only yes or not yet."]];
  }
  if (phase === "merge") {
    return ["Merge melds?", "Yours now join your partner’s. They can be merged only now."];
  }
  if (local.taking) {
    const { take, cards } = rules.discard_pile;
    const count = take === "all" ? state.pile.size : Math.min(cards, state.pile.size);
    return [`Take ${plural(count, "card")}?`, `You must play the top one now. ${whereTo(context)}`];
  }
  const cards = plan.lifted(context);
  if (cards.length) return [counted(cards), whereTo(context) || spare(context)];
  if (permission === "yes") return ["You may go out", "Your partner said yes."];
  const notYet = permission === "no" && "Your partner said “not yet”. ";
  if (phase === "draw") {
    const or = plan.may(context, "take") ? ", or take the pile" : "";
    return ["Your turn", [notYet, `Draw ${plural(rules.turn.draw, "card")}${or}.`]];
  }
  if (!plan.me(context).opened) return toOpen(context);
  const inFoot = log.at(-1)?.type === "foot";
  if (!plan.may(context, "play")) {
    return [inFoot ? "Here is your foot" : "Now discard", [notYet, "Tap a card, then Discard."]];
  }
  return [
    inFoot ? "Here is your foot" : "Play or discard",
    [notYet, "Tap cards to play them. A discard ends your turn."],
  ];
}

/** Alone as a heading, "A 7" would read as two cards. @param {string[]} cards */
const counted = (cards) => capital(inWords(cards).replace(/^an? /, "one "));

/** @param {Dealt} context @returns {[Child, Child]} */
function toOpen(context) {
  const { melds, points, minimum } = plan.opening(context);
  if (melds.length) {
    return points >= minimum
      ? ["Ready to open", "Tap Open to lay these melds down."]
      : [`${minimum - points} more to open`, "Tap the cards of another meld."];
  }
  return plan.may(context, "play")
    ? ["You can open", `Tap cards to make melds worth ${minimum}.`]
    : ["Now discard", `You cannot make ${minimum} yet. Tap a card, then Discard.`];
}

/** Where the lifted cards go, if that needs saying. @param {Dealt} context */
function whereTo(context) {
  const wildsOnly = plan.meldRank(plan.lifted(context)) === "wild";
  const choices = plan.homes(context).length + Number(plan.startsMeld(context));
  return plan.me(context).opened && choices > 1
    ? `Tap a glowing meld${wildsOnly ? "" : " to choose"}.`
    : "";
}

/** @param {Dealt} context */
function spare(context) {
  const cards = plan.lifted(context);
  if (isThree(cards[0])) return "3s are never melded. Discard it.";
  if (plan.meldRank(cards) === "wild") return "2s and jokers are wild. They go with any rank.";
  if (cards.length < plan.SMALLEST_MELD && !plan.homes(context).length) {
    return cards.length === 1
      ? "Too few for a meld. You can discard it."
      : "A meld needs three. A wild can be one.";
  }
  return cards.length > 1 ? "Tap them again to put one back." : "Play it, or discard it.";
}
