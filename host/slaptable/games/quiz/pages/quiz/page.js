/**
 * The quiz buzzer.
 * @import { GameContext } from "/static/lib/types.js"
 * @import { Story } from "/static/lib/story.js"
 * @import { QuizWire, Ruling, State, Team } from "../wire.js"
 * @typedef {GameContext<QuizWire>} Context
 */

import { celebration } from "/static/lib/celebration.js";
import { h } from "/static/lib/dom.js";
import { number, plural } from "/static/lib/format.js";
import { hand } from "/static/lib/icons.js";
import { paddle } from "/static/lib/paddle.js";
import { badge, nameTag, placeClass } from "/static/lib/seat.js";
import { spoken, told, who, whom } from "/static/lib/story.js";
import { button, iconButton } from "/static/lib/widgets.js";

export const styles = ["/static/css/contest.css", "/static/css/contest-seat.css", "page.css"];

const SOUNDS = /** @type {const} */ ({ open: "turn", buzz: "slap", right: "good", wrong: "fake" });

/** @param {Context} context @param {State | null} previous */
export function changed(context, previous) {
  if (!previous) return;
  const { latest, buzz } = context.state;
  const [, sound] = Object.entries(SOUNDS).find(([type]) => type === latest?.type) ?? [];
  if (sound) context.sound(buzz?.time_up ? "bad" : sound);
  context.announce(spoken(story(context)));
}

/** @param {Context} context @returns {Story} */
function story(context) {
  const { phase, question, buzz, teams, winners } = context.state;
  if (buzz) {
    const name = whom(context, [buzz.seat]);
    if (buzz.time_up) return { title: ["Time’s up, ", name], next: "" };
    const tie = buzz.tied.length ? [who(context, buzz.tied, "tied"), ", and luck chose."] : "";
    return { title: who(context, [buzz.seat], "buzzed first!"), next: tie };
  }
  if (phase === "over") {
    const seats = winners.flatMap((team) => teams[team - 1].seats);
    if (!seats.length) return { title: "Nobody scored, so nobody wins.", next: "" };
    return { title: who(context, seats, "wins!", "win!"), next: "" };
  }
  const before = lastRuling(context);
  return phase === "open"
    ? { title: "Buzz!", next: before || `Question ${question} is open.` }
    : { title: `Question ${question}`, next: [before, "Listen, and wait to buzz."] };
}

/** @param {Context} context */
function lastRuling(context) {
  const { latest } = context.state;
  if (latest?.type === "undo") return "Undone. ";
  if (!latest?.seat) return "";
  return [who(context, [latest.seat], `was ${latest.type}`, `were ${latest.type}`), ". "];
}

/** Shows who is answering, and how long they have. @param {Context} context */
function spotlight(context) {
  const { buzz, phase, settings } = context.state;
  if (!buzz)
    return h(".stack.centred.quiz-spotlight", { class: phase, "aria-hidden": true }, hand());
  const { place } = context.seat(buzz.seat);
  return h(
    ".stack.centred.quiz-spotlight.pop",
    { key: buzz.number, class: placeClass(place), "aria-hidden": true },
    badge(place),
    settings.answer_s > 0 && h(".quiz-clock", null, !buzz.time_up && timeLeft(context)),
  );
}

/** Draws the time left as a shrinking bar, which starts from the table's clock.
 * @param {Context} context */
function timeLeft(context) {
  const { paused, waited_ms } = context.clock;
  return h("i", {
    key: `${context.game.version} ${paused}`,
    class: paused && "paused",
    style: { "--seconds": `${context.state.settings.answer_s}s` },
    mounted: (/** @type {HTMLElement} */ bar) =>
      bar.style.setProperty("--waited", `${waited_ms}ms`),
  });
}

/** @param {Context} context @param {Team} team */
function teamPanel(context, { team, name, seats, score, locked_out }) {
  const { buzz, phase, settings } = context.state;
  const hasLeft = seats.every((seat) => context.seat(seat).left);
  const isOut = locked_out || hasLeft;
  const adjustable = !context.you && phase !== "over";
  /** @param {"minus" | "plus"} picture @param {number} by */
  const adjust = (picture, by) =>
    adjustable &&
    iconButton(
      picture,
      `${name}: ${picture} ${settings.points}`,
      () => context.act({ type: "adjust", team, by }),
      {
        class: "quiet",
        "data-counts": true,
        disabled: Boolean(buzz),
      },
    );
  return h(
    ".panel.quiz-team",
    { class: [buzz && seats.includes(buzz.seat) && "lit", isOut && "locked-out"] },
    h(
      ".row.centred.quiz-names",
      null,
      seats.map((seat) => nameTag(context.seat(seat))),
      isOut && h("span.chip.quiz-out", null, hasLeft ? "Left" : "Locked out"),
    ),
    h(
      ".row.centred.quiz-score",
      null,
      adjust("minus", -settings.points),
      h("b.figure", null, number(score)),
      adjust("plus", settings.points),
    ),
  );
}

/** @param {Context} context */
const scores = (context) =>
  h(
    ".quiz-teams",
    null,
    context.state.teams.map((team) => teamPanel(context, team)),
  );

/** @param {Context} context @param {Ruling["type"]} type @param {string} words @param {object} [props] */
const ruling = (context, type, words, props) => button(words, () => context.act({ type }), props);

/** @param {Context} context */
const undo = (context) =>
  ruling(context, "undo", "Undo", {
    class: "quiet",
    icon: "undo",
    disabled: !context.state.can_undo,
    "data-means": context.game.version,
  });

/** @param {Context} context */
function rulings(context) {
  const { phase, settings } = context.state;
  return h(
    ".row.centred.quiz-rulings",
    null,
    phase === "reading" && ruling(context, "open", "Open the question", { class: "primary" }),
    phase === "open" && ruling(context, "skip", "Nobody knows"),
    phase === "answering" && [
      ruling(context, "right", "Right", { class: "primary", icon: "check" }),
      ruling(context, "wrong", "Wrong", { icon: "close" }),
    ],
    undo(context),
    ruling(context, "end", "End the quiz", { class: "quiet", disabled: phase === "answering" }),
    settings.target > 0 && h("span.muted", null, `First to ${number(settings.target)}`),
  );
}

/** @param {Context} context */
const result = (context) =>
  celebration(
    context,
    {
      title: story(context).title,
      won: context.state.winners.length > 0,
      actions: !context.you && undo(context),
    },
    scores(context),
  );

/** @param {Context} context */
export function screen(context) {
  if (context.game.over) return result(context);
  const question = [told(story(context)), spotlight(context), rulings(context)];
  return h(".stack.quiz", null, question, scores(context));
}

/** @param {Context} context */
export function seat(context) {
  if (context.game.over) return result(context);
  const own = context.state.teams.find(({ seats }) => seats.includes(context.you?.seat ?? 0));
  return h(
    ".contest.contest-phone.quiz-seat",
    null,
    told(story(context)),
    own && h("p.contest-own.row.centred.large", null, plural(own.score, "point")),
    h(
      ".contest-moves",
      null,
      paddle(context, {
        label: own?.locked_out ? "Locked out" : context.state.phase === "open" ? "Buzz!" : "Wait",
        disabled: own?.locked_out,
      }),
    ),
  );
}
