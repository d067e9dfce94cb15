/**
 * A game in the history, finished or not: its score sheet and its race.
 * @import { Json, PastGame } from "/static/lib/types.js"
 */
import { h } from "/static/lib/dom.js";
import { keepButton, showResult } from "./keepsakes.js";
import { outcome, raceChart, scoreSheet } from "./sheet.js";

export const styles = ["sheet.css", "past.css", "keepsakes.css"];

/** @param {PastGame} game */
export function past(game) {
  const sheet = (game.final_view ?? game.view_so_far)?.sheet;
  if (!sheet?.rounds.length) return null;
  const { title, detail } = game.over
    ? outcome(game.sides, sheet)
    : { title: "So far", detail: game.progress };
  /** The sheet takes its colours from the seats, which must be that evening's. @type {Json} */
  const then = { seats: game.seats };
  const target = game.settings.rules?.game?.target;
  return h(
    ".hf-past-rounds.grow",
    { class: game.sides.length > 3 && "hf-wide" },
    h(
      ".hf-past-outcome",
      null,
      h("div", null, h("h1", null, title), h("p.muted", null, detail)),
      game.over && keepButton(() => showResult(game)),
    ),
    scoreSheet(then, game.sides, sheet),
    h(".panel.stack", null, raceChart(then, game.sides, sheet, { target })),
  );
}
