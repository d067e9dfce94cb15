/**
 * Who wins with whom.
 * @import { Partnership } from "./types.js"
 */
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { recordTable } from "./record-table.js";

const HEADINGS = ["Partners", "Wins", "Against bots", "Best round"];
const NONE = "–";

/** @param {Partnership[]} partnerships */
export const partnershipTable = (partnerships) =>
  h(
    ".record-league.record-partners.grow",
    null,
    recordTable("Partnerships", HEADINGS, partnerships, row),
  );

/** "3 of 5". @param {number} wins @param {number} games */
export const winsOf = (wins, games) =>
  games ? [h("b", null, number(wins)), ` of ${number(games)}`] : NONE;

/** Their name links to their last game. @param {Partnership} partners */
function row({ names, last_game, best_round, ...counts }) {
  const title = names.join(" & ");
  return {
    key: title,
    name: h("a", { href: `#/history/${last_game}` }, h("bdi.name", null, title)),
    cells: [
      winsOf(counts.wins, counts.games),
      winsOf(counts.wins_against_bots, counts.games_against_bots),
      best_round === null ? NONE : number(best_round),
    ],
  };
}
