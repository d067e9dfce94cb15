/**
 * The score sheet and the race, with real cards or dealt. They need sheet.css.
 * @import { BaseContext, Child, Props } from "/static/lib/types.js"
 * @import { Line, ScoreView, SheetView, Team } from "./types.js"
 */
import { lineChart } from "/static/lib/chart.js";
import { h } from "/static/lib/dom.js";
import { list, number } from "/static/lib/format.js";
import { badge } from "/static/lib/seat.js";

const SLACK = 4; // px

/** The lines of a round, as on paper. @type {[Line, string][]} */
export const LINES = [
  ["books", "Books"],
  ["cards", "Cards"],
  ["left", "Left over"],
  ["bonus", "Bonus"],
];

/** Writes points with their sign, such as "+1,840" or "−35". @param {number} points */
export const signed = (points) => (points > 0 ? "+" : "") + number(points);

/** A team has the colour of its first seat. @param {BaseContext} context @param {Team} team */
export const teamPlace = (context, team) => context.seats[team.seats[0] - 1].place;

/** Draws a team's badges and its name. @param {BaseContext} context @param {Team} team */
export const teamTag = (context, team) =>
  h(
    "span.name-tag.hf-team-tag",
    null,
    team.seats.map((seat) => badge(context.seats[seat - 1].place)),
    h("bdi.name", null, team.name),
  );

/** Notes whether rows are hidden above or below, so that sheet.css can show a cue.
 * @param {HTMLElement} paper */
function cue(paper) {
  const hidden = paper.scrollHeight - paper.clientHeight;
  paper.toggleAttribute("data-above", paper.scrollTop > SLACK);
  paper.toggleAttribute("data-below", hidden - paper.scrollTop > SLACK);
}

/** Scrolls to the newest round whenever the sheet or its box changes size.
 * @param {HTMLElement} paper */
function showNewest(paper) {
  const observer = new ResizeObserver(() => {
    paper.scrollTop = paper.scrollHeight;
    cue(paper);
  });
  for (const element of [paper, ...paper.children]) observer.observe(element);
  paper.addEventListener("scroll", () => cue(paper));
}

/**
 * @param {BaseContext} context
 * @param {Team[]} teams
 * @param {Child} corner
 * @param {Child} rows
 * @param {Child[]} foot the last row: a heading, then a cell for each team
 * @param {Props} [props]
 */
const paper = (context, teams, corner, rows, foot, props) =>
  h(
    ".paper.scroll.hf-sheet",
    {
      ...{ tabindex: 0, role: "region", "aria-label": "Scores" },
      ...{ style: { "--teams": teams.length }, ...props },
    },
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
          teams.map((team) => h("th", { scope: "col" }, teamHeading(context, team))),
        ),
      ),
      h("tbody", null, rows),
      h("tfoot", null, row(foot)),
    ),
  );

/** @param {BaseContext} context @param {Team} team */
function teamHeading(context, team) {
  const players = team.seats.map((seat) => context.seats[seat - 1].name).join(" & ");
  return [
    teamTag(context, team),
    players !== team.name && h("bdi.hf-members.name.muted.small", null, players),
  ];
}

/** @param {Child[]} cells a heading, then the row's cells @param {Props} [props] */
const row = ([heading, ...cells], props) =>
  h(
    "tr",
    props,
    h("th", { scope: "row" }, heading),
    cells.map((cell) => h("td", null, cell)),
  );

/**
 * Draws every round with its starter, minimums and scores, and the totals under them.
 * @param {BaseContext} context
 * @param {Team[]} teams
 * @param {SheetView} sheet
 * @param {object} [dress]
 * @param {(round: number, team: number) => Child} [dress.marks] draws marks before a score
 * @param {(round: number, team: number) => Props | false} [dress.press] makes a score a button
 */
export function scoreSheet(context, teams, sheet, { marks, press } = {}) {
  /** @param {ScoreView} score @param {number} round @param {number} team */
  function cell(score, round, team) {
    const props = press?.(round, team) || null;
    const minimum = sheet.minimums[round - 1][team - 1];
    const note = round > sheet.counted ? "does not count" : minimum && `min ${minimum}`;
    return h(
      props ? "button.hf-score" : ".hf-score",
      props,
      h("span.hf-figure", null, marks?.(round, team), h("b", null, number(score.total))),
      h("span.hf-note.muted.small", null, note || null),
      h("span.hf-parts.muted.small", null, partsOf(score)),
    );
  }
  const rows = sheet.rounds.map((scores, index) => {
    const starter = context.seats[sheet.starters[index] - 1];
    const heading = [index + 1, starter && h("span.hf-starter.muted.small", null, starts(starter))];
    const cells = scores.map((score, team) => cell(score, index + 1, team + 1));
    return row([heading, ...cells], { class: index >= sheet.counted && "hf-uncounted" });
  });
  const corner = ["Round", h("span.hf-cue.small", { "aria-hidden": true }, "▲ earlier")];
  const total = ["Total", h("span.hf-cue.small", { "aria-hidden": true }, "▼ later")];
  return paper(context, teams, corner, rows, [total, ...sheet.totals.map(number)], {
    key: "rounds",
    class: ["hf-rounds", teams.length === 2 && "hf-roomy"],
    mounted: showNewest,
  });
}

/** @param {{name: string}} seat */
const starts = ({ name }) => [h("bdi.name", null, name), " first"];

/** Writes a score as "1,400 + 240 − 35", or as "" if it has only one part.
 * @param {ScoreView} score */
export function partsOf(score) {
  const parts = LINES.map(([line]) => score[line]).filter(Boolean);
  const terms = parts.map((part, n) => (n ? signed(part).replace(/^./, " $& ") : number(part)));
  return parts.length > 1 ? terms.join("") : "";
}

/**
 * One round, line by line.
 * @param {BaseContext} context
 * @param {Team[]} teams
 * @param {(ScoreView | null)[]} scores null for a team that has none yet
 */
export function roundSheet(context, teams, scores) {
  /** @param {Line | "total"} line */
  const figures = (line) =>
    scores.map((s) => (!s ? "…" : s.total_only && line !== "total" ? "" : number(s[line])));
  const rows = LINES.map(([line, label]) => row([label, ...figures(line)]));
  return paper(context, teams, "", rows, ["Round", ...figures("total")]);
}

/**
 * Charts each team's running total, starting at zero.
 * @param {BaseContext} context
 * @param {Team[]} teams
 * @param {SheetView} sheet
 * @param {{target?: number | "none" | null, legend?: boolean}} [options]
 */
export function raceChart(context, teams, sheet, { target, legend } = {}) {
  const running = sheet.running_totals.slice(0, sheet.counted);
  return lineChart({
    title: "The race: each team's total after each round",
    series: teams.map((team, index) => ({
      name: team.name,
      place: teamPlace(context, team),
      points: [0, ...running.map((totals) => totals[index])].map((y, x) => [x, y]),
    })),
    formatX: (round) => (round ? String(round) : "Start"),
    goal: typeof target === "number" ? target : null,
    legend,
  });
}

/** Who won, in words. @param {Team[]} teams @param {SheetView} sheet */
export function outcome(teams, sheet) {
  const winners = sheet.winners.map((team) => teams[team - 1]);
  const [best, second] = [...sheet.totals].sort((a, b) => b - a);
  const names = list(winners.map(({ name }) => name));
  if (!winners.length) return { title: "Nobody wins", detail: "No team reached the target." };
  if (winners.length > 2) return { title: "A shared win!", detail: `${names}: ${number(best)}` };
  if (winners.length > 1)
    return { title: `${names} share the win!`, detail: `${number(best)} each` };
  const title = `${names} ${winners[0].seats.length > 1 ? "win" : "wins"}!`;
  return { title, detail: `${number(best)} points, ${number(best - second)} ahead` };
}
