/**
 * The referee alone, for a quiz, Spoons or any other game.
 * @import { GameContext } from "../../lib/types.js"
 * @import { Contest } from "../hands-down/types.js"
 * @import { Story } from "../hands-down/words.js"
 * @import { Verdict } from "../photo-finish.js"
 * @typedef {{spotlight: "first" | "last", contest: Contest | null,
 *   players: {seat: number, firsts: number, lasts: number}[]}} State
 * @typedef {GameContext<State>} Context
 */
import { h } from "../../lib/dom.js";
import { hand } from "../../lib/icons.js";
import { paddle } from "../../lib/paddle.js";
import { nameTag, placeClass } from "../../lib/seat.js";
import { button, choice } from "../../lib/widgets.js";
import { finish, readiness } from "../hands-down/parts.js";
import { margin, spoken, told, who, whom } from "../hands-down/words.js";

export const styles = ["../hands-down/parts.css", "../hands-down/seat.css", "page.css"];

/** @param {Context} context @param {State | null} previous */
export function changed(context, previous) {
  const { contest } = context.state;
  if (!previous || !contest?.fresh || contest.number === previous.contest?.number) return;
  context.sound("good");
  context.announce(spoken(verdictStory(context, contest.verdict)));
}

/** @param {Context} context @returns {Story} */
function story(context) {
  const { contest } = context.state;
  const { pressed } = context.view.referee;
  if (pressed.length) return { title: whom(context, pressed), next: "Waiting for the others…" };
  if (contest?.fresh) return verdictStory(context, contest.verdict);
  return { title: "Hands ready", next: "Slap, and the table says who was first and who was last." };
}

/** @param {Context} context @param {Verdict} verdict @returns {Story} */
function verdictStory(context, verdict) {
  /** @param {"first" | "last"} end */
  const placed = (end) =>
    verdict[end].length > 1
      ? who(context, verdict[end], `tie for ${end}`)
      : [who(context, verdict[end], `was ${end}`, `were ${end}`), margin(verdict, end)];
  const first = placed("first");
  if (context.seats.length === 1) return { title: first, next: "" };
  const last = verdict.absent.length
    ? who(context, verdict.absent, "never pressed")
    : placed("last");
  return context.state.spotlight === "first"
    ? { title: first, next: [last, "."] }
    : { title: last, next: [first, "."] };
}

/** @param {Context} context */
const arena = (context) => h(".hd-arena", null, finish(context) ?? h(".free-idle", null, hand()));

/** @param {Context} context */
export function screen(context) {
  const { spotlight, contest } = context.state;
  return h(
    ".hd.hd-table.free",
    null,
    told(story(context)),
    arena(context),
    h(
      ".hd-side.hd-controls",
      null,
      readiness(context),
      choice({
        label: "Light the lamp of",
        value: spotlight,
        options: [
          ["first", "First"],
          ["last", "Last"],
        ],
        onchange: (on) => context.act({ type: "spotlight", on }),
      }),
      button(["Clear", h("kbd", null, "NEXT")], () => context.act({ type: "clear" }), {
        disabled: !contest?.fresh,
      }),
      button("Undo", () => context.act({ type: "undo" }), { icon: "undo", disabled: !contest }),
    ),
    tallies(context),
  );
}

/** @param {Context} context */
export const seat = (context) =>
  h(
    ".hd.hd-phone.free",
    null,
    told(story(context)),
    arena(context),
    h(".hd-own.row.centred", null, readiness(context)),
    h(".hd-moves", null, paddle(context)),
  );

/** @param {Context} context */
const tallies = (context) =>
  h(
    ".hd-players",
    { style: { "--players": context.seats.length } },
    context.state.players.map(({ seat: number, firsts, lasts }) => {
      const player = context.seat(number);
      const pressed = context.view.referee.pressed.includes(number);
      return h(
        ".panel.free-player",
        { class: [placeClass(player.place), pressed && "hd-pressed"] },
        nameTag(player),
        h(
          "span.small.muted",
          null,
          h("b", null, context.state.spotlight === "first" ? firsts : lasts),
          ` ${context.state.spotlight}`,
        ),
      );
    }),
  );
