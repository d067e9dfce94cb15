/**
 * The standings of players or of partnerships, as a table that sorts by any column.
 * @import { Child } from "../lib/types.js"
 * @import { Column, PlayersContext, StandingsRow } from "./types.js"
 */
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";

/** A small average keeps one decimal. @param {number} value */
export const average = (value) =>
  number(Math.abs(value) < 100 ? Math.round(value * 10) / 10 : Math.round(value));

/** @param {StandingsRow} row */
const hasSlapped = (row) => row.slaps + row.fakes_made + row.fakes_fallen_for > 0;

/** A column with `needs` is shown only if that holds for some row. @type {Column[]} */
const COLUMNS = [
  { key: "games", heading: "Games" },
  { key: "wins", heading: "Wins" },
  { key: "total", heading: "Total" },
  { key: "average", heading: "Average", format: average },
  { key: "best_round", heading: "Best round", needs: (row) => row.best_round !== null },
  {
    key: "reaction_ms",
    heading: "Reaction",
    needs: hasSlapped,
    format: (ms) => `${number(ms)}\xa0ms`,
  },
  { key: "fakes_made", heading: "Fakes", needs: hasSlapped },
  { key: "fakes_fallen_for", heading: "Fell for", needs: hasSlapped },
];
const LOWEST_FIRST = ["name", "reaction_ms"];

/**
 * @param {PlayersContext} context
 * @param {{label: string, heading: string, rows: StandingsRow[], who: (row: StandingsRow) => Child}} table
 */
export function standingsTable({ local }, { label, heading, rows, who }) {
  const columns = COLUMNS.filter(({ needs }) => !needs || rows.some(needs));
  const { key: sortKey, rising } = local.sort;
  /** @param {typeof sortKey} key @param {string} words */
  function sorter(key, words) {
    const isChosen = key === sortKey;
    const sort = { key, rising: isChosen ? !rising : LOWEST_FIRST.includes(key) };
    return h(
      "th",
      { scope: "col", "aria-sort": isChosen ? (rising ? "ascending" : "descending") : null },
      h(
        "button",
        { type: "button", "data-counts": true, onclick: () => (local.sort = sort) },
        words,
      ),
    );
  }
  /** @param {StandingsRow} row */
  const cells = (row) =>
    columns.map(({ key, heading, format = number }) =>
      h("td", { "data-label": heading }, row[key] === null ? "–" : format(row[key])),
    );
  const headings = [sorter("name", heading), columns.map((each) => sorter(each.key, each.heading))];
  return h(
    "table.sheet.standings",
    { "aria-label": label },
    h("thead", null, h("tr", null, headings)),
    h(
      "tbody",
      null,
      sorted(rows, local.sort).map((row) =>
        h("tr", { key: String(row.people) }, h("th", { scope: "row" }, who(row)), cells(row)),
      ),
    ),
  );
}

/** Equal rows stay in the order of the standings, and a row with no such figure comes last.
 * @param {StandingsRow[]} rows @param {PlayersContext["local"]["sort"]} sort */
function sorted(rows, { key, rising }) {
  const direction = rising ? 1 : -1;
  return [...rows].sort((one, other) => {
    if (key === "name") return direction * one.name.localeCompare(other.name);
    const [a, b] = [one[key], other[key]];
    return a === null || b === null ? Number(a === null) - Number(b === null) : direction * (a - b);
  });
}
