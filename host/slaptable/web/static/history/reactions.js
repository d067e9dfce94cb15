/**
 * The chart of reaction times.
 * @import { Form } from "./types.js"
 */
import { lineChart } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";

const MOST_CHARTED = 6;
const CHARTED_GAMES = 16;

/** Returns null if nobody has a reaction time.
 * @param {{name: string, place: number, form: Form[]}[]} everybody */
export function reactions(everybody) {
  const players = everybody.filter(({ form }) => form.length).slice(0, MOST_CHARTED);
  if (!players.length) return null;
  const played = new Set(players.flatMap(({ form }) => form.map(({ game }) => game)));
  const games = [...played].sort((a, b) => b - a).slice(0, CHARTED_GAMES);
  /** @param {Form} each @returns {[number, number]} */
  const point = (each) => [-games.indexOf(each.game), each.reaction_ms];
  const series = players
    .map(({ name, place, form }) => {
      return { name, place, points: form.filter(({ game }) => games.includes(game)).map(point) };
    })
    .filter(({ points }) => points.length);
  return h(
    "section.panel.stack.record-chart.no-print",
    null,
    h(
      "div",
      null,
      h("h2", null, "Reaction times"),
      h("p.muted.small", null, "Game by game, in ms. Lower is quicker."),
    ),
    lineChart({
      title: "Reaction times in milliseconds: the middle one of each game's slaps",
      series,
      formatX: (x) => (x ? `${number(-x)} ago` : "Last"),
      legend: players.length > 1,
    }),
  );
}
