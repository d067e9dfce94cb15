/**
 * Hands Down dealt by the table.
 * @import { Dealt, DealtLocal, DealtState } from "../hands-down/types.js"
 */
import { h } from "../../lib/dom.js";
import { dialog, iconButton } from "../../lib/widgets.js";
import {
  drawPile,
  ending,
  face,
  finish,
  howToPlay,
  players,
  readiness,
  report,
} from "../hands-down/parts.js";
import { told } from "../hands-down/words.js";
import { lunge } from "./lunge.js";
import { moves, ownCards } from "./moves.js";
import { hasLanded, story } from "./story.js";

export const styles = ["../hands-down/parts.css", "../hands-down/seat.css", "page.css"];

/** @returns {DealtLocal} */
export const local = () => ({ giver: null, tapped_ms: -Infinity, helping: false });

/** @param {Dealt} context @param {DealtState | null} previous */
export function changed(context, previous) {
  context.local.giver = null;
  if (!previous) return;
  const stage = context.state.lunge?.stage;
  if (stage === "landed") context.sound("slap");
  if (stage !== "reaching") report(context, previous, story(context));
}

/** @param {Dealt} context */
export function screen(context) {
  if (context.state.phase === "over") return ending(context);
  return h(
    ".hd.hd-table",
    null,
    told(story(context)),
    h(".hd-side", null, drawPile(context), readiness(context)),
    h(".hd-arena", null, arena(context)),
    h(".hd-side.hd-laid", null, laidPairs(context)),
    players(context),
  );
}

/** @param {Dealt} context */
export function seat(context) {
  const { local: own, state } = context;
  if (state.phase === "over") return ending(context);
  const help = (/** @type {boolean} */ helping) => () => Object.assign(own, { helping });
  const showsFinish = state.contest?.fresh && !hasLanded(context);
  return [
    h(
      ".hd.hd-phone.hd-dealt",
      null,
      players(context),
      told(story(context)),
      h(
        ".hd-arena",
        { class: showsFinish && "hd-full" },
        drawPile(context),
        arena(context),
        h(".hd-side", null, iconButton("hint", "How to play", help(true))),
      ),
      ownCards(context),
      h(".hd-moves", null, moves(context)),
    ),
    own.helping &&
      dialog(
        { title: "How to play", class: "wide", onclose: help(false) },
        howToPlay(),
        h("p", null, "Slap with no pair, and you lose a card to the player on your left."),
        h("p", null, "When only the Joker is left, it scores 2 for its holder. Most points wins."),
      ),
  ];
}

/** @param {Dealt} context */
const arena = (context) =>
  context.state.contest?.fresh && !hasLanded(context) ? finish(context) : lunge(context);

/** The latest pairs of the player on turn. @param {Dealt} context */
function laidPairs({ state }) {
  const value = state.players[state.turn - 1].laid?.at(-1);
  if (!value || !state.contest?.fresh || state.contest.outcome !== "pair") return null;
  return [
    h(".fan.pop", { key: state.contest.number }, face(value), face(value)),
    h("span.eyebrow", null, "+1 point"),
  ];
}
