/**
 * The score sheet and the race, with real cards or dealt. They need sheet.css.
 * @import { BaseContext, Child } from "../../lib/types.js"
 * @import { Line, Score, Sheet, Team } from "./types.js"
 */
import { lineChart } from "../../lib/chart.js";
import { h } from "../../lib/dom.js";
import { list, number } from "../../lib/format.js";
import { badge } from "../../lib/seat.js";

/** The lines of a round, as on paper. @type {[Line, string][]} */
export const LINES = [
  ["books", "Books"],
  ["cards", "Cards"],
  ["left", "Left over"],
  ["bonus", "Bonus"],
];

/** "+1,840", "−35". @param {number} points */
export const signed = (points) => (points > 0 ? "+" : "") + number(points);

/** A team wears the colour of its first seat. @param {BaseContext} context @param {Team} team */
export const teamPlace = (context, team) => context.seats[team.seats[0] - 1].place;

/** Its players' badges, and its name. @param {BaseContext} context @param {Team} team */
export const teamTag = (context, team) =>
  h(
    "span.name-tag.hf-team-tag",
    null,
    team.seats.map((seat) => badge(context.seats[seat - 1].place)),
    h("bdi.name", null, team.name),
  );

/**
 * @param {BaseContext} context
 * @param {Team[]} teams
 * @param {string} corner
 * @param {Child} rows
 * @param {Child[]} foot its heading, and a cell for each team
 */
const paper = (context, teams, corner, rows, foot) =>
  h(
    ".paper.scroll.hf-sheet",
    { tabindex: 0, role: "region", "aria-label": "Scores", style: { "--teams": teams.length } },
    h(
      "table.sheet",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          h("th", { scope: "col" }, corner),
          teams.map((team) => h("th", { scope: "col" }, teamTag(context, team))),
        ),
      ),
      h("tbody", null, rows),
      h("tfoot", null, row(foot)),
    ),
  );

/** @param {Child[]} cells a heading first */
const row = ([heading, ...cells]) =>
  h(
    "tr",
    null,
    h("th", { scope: "row" }, heading),
    cells.map((cell) => h("td", null, cell)),
  );

/**
 * Every round's score, and the totals.
 * @param {BaseContext} context
 * @param {Team[]} teams
 * @param {Sheet} sheet
 * @param {(round: number, team: number, content: Child) => Child} [wrap] dresses each cell
 */
export function scoreSheet(context, teams, sheet, wrap = (_round, _team, content) => content) {
  const rows = sheet.rounds.map((scores, index) =>
    row([index + 1, ...scores.map((score, team) => wrap(index + 1, team + 1, cell(score)))]),
  );
  return paper(context, teams, "Round", rows, ["Total", ...sheet.totals.map(number)]);
}

/** @param {Score} score */
function cell(score) {
  const parts = LINES.map(([line]) => score[line]).filter(Boolean);
  const sum = parts.map((part, index) =>
    index ? signed(part).replace(/^./, " $& ") : number(part),
  );
  return h(
    "span.hf-cell",
    null,
    parts.length > 1 && h("span.hf-parts.muted.small", null, sum.join("")),
    h("b", null, number(score.total)),
  );
}

/**
 * One round, line by line.
 * @param {BaseContext} context
 * @param {Team[]} teams
 * @param {(Score | null)[]} scores null for a team that has none yet
 */
export function roundSheet(context, teams, scores) {
  /** @param {keyof Score} line */
  const figures = (line) => scores.map((score) => (score ? number(score[line]) : "…"));
  const rows = LINES.map(([line, label]) => row([label, ...figures(line)]));
  return paper(context, teams, "", rows, ["Round", ...figures("total")]);
}

/**
 * The running totals, from nothing to now.
 * @param {BaseContext} context
 * @param {Team[]} teams
 * @param {Sheet} sheet
 * @param {{target?: number | "none" | null, legend?: boolean}} [options]
 */
export const raceChart = (context, teams, sheet, { target, legend } = {}) =>
  lineChart({
    title: "The race: each team's total after each round",
    series: teams.map((team, index) => ({
      name: team.name,
      place: teamPlace(context, team),
      points: [0, ...sheet.running_totals.map((totals) => totals[index])].map((y, x) => [x, y]),
    })),
    formatX: (round) => (round ? String(round) : "Start"),
    goal: typeof target === "number" ? target : null,
    legend,
  });

/** Who won, in words. @param {Team[]} teams @param {Sheet} sheet */
export function outcome(teams, sheet) {
  const winners = sheet.winners.map((team) => teams[team - 1]);
  const [best, second] = [...sheet.totals].sort((a, b) => b - a);
  const names = list(winners.map(({ name }) => name));
  if (winners.length > 2) return { title: "A shared win!", detail: `${names}: ${number(best)}` };
  if (winners.length > 1)
    return { title: `${names} share the win!`, detail: `${number(best)} each` };
  const title = `${names} ${winners[0].seats.length > 1 ? "win" : "wins"}!`;
  return { title, detail: `${number(best)} points, ${number(best - second)} ahead` };
}
