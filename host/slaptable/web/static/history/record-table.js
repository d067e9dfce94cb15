/**
 * The table that lists players, or partnerships.
 * @import { Child } from "../lib/types.js"
 */
import { h } from "../lib/dom.js";

/**
 * Whoever has the most wins comes first.
 * @template {{wins: number, games: number}} Entry
 * @param {string} label @param {string[]} headings @param {Entry[]} records
 * @param {(record: Entry) => {key: string | number, name: Child, cells: Child[]}} describe
 */
export function recordTable(label, headings, records, describe) {
  const ranked = [...records].sort((a, b) => b.wins - a.wins || b.games - a.games);
  const head = headings.map((words) => h("th", { scope: "col" }, words));
  const rows = ranked.map(describe).map(({ key, name, cells }) =>
    h(
      "tr",
      { key },
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", null, cell)),
    ),
  );
  return h(
    ".paper.scroll",
    null,
    h(
      "table.sheet",
      { "aria-label": label },
      h("thead", null, h("tr", null, head)),
      h("tbody", null, rows),
    ),
  );
}
