/**
 * The parts of a stored game that the list and the game's own page share.
 * @import { HistoryContext, Side, Summary } from "./types.js"
 */
import { dateInWords, today } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { hand, icon } from "../lib/icons.js";
import { badge } from "../lib/seat.js";
import { boxArt, gameOf } from "../shell/catalog.js";

const MOST_IN_A_COLUMN = 4;
const CARDS_SHOWN = 2;

/** @param {Summary} game */
export function art({ kind }) {
  const box = gameOf(kind)?.box;
  return h(".past-art", { "aria-hidden": true }, box ? boxArt(box, CARDS_SHOWN) : hand());
}

/** Returns words such as "Dec 25, 7:30 PM · Six rounds".
 * @param {Pick<HistoryContext, "load">} context @param {Summary} game */
export function subtitle(context, { local_time, rules_title: rules }) {
  /** @type {Intl.DateTimeFormatOptions} */
  const detail = local_time?.startsWith(today(context).slice(0, 4))
    ? { hour: "numeric", minute: "2-digit" }
    : { year: "numeric" };
  const when = dateInWords(local_time, { month: "short", day: "numeric", ...detail });
  return rules ? `${when} · ${rules}` : when;
}

/** Says whether a game waits to be played to its end. @param {Summary} game */
export const isUnfinished = ({ over, finishes, installed }) => !over && finishes && installed;

/** @param {HistoryContext} context @param {Summary} game */
export const isOnTheTable = (context, game) => context.view.game?.id === game.id;

/** @param {HistoryContext} context @param {Summary} game */
export const state = (context, game) =>
  h(
    "p.past-state.small",
    null,
    h("span.muted.name", null, game.progress),
    !game.over && isOnTheTable(context, game)
      ? h("span.chip.gold", null, "On the table")
      : isUnfinished(game) && h("span.chip.gold", null, "Unfinished"),
    !game.installed && h("span.chip", null, "Not installed"),
  );

/** Lists each player or team, the best first. @param {Summary} game */
export function standing(game) {
  const sides = [...game.sides].sort((a, b) => Number(b.won) - Number(a.won) || b.score - a.score);
  return h(
    "ol.past-standing",
    { class: sides.length > MOST_IN_A_COLUMN ? "crowded" : sides.length < 3 && "roomy" },
    sides.map((side) => line(game, side)),
  );
}

/** @param {Summary} game @param {Side} side */
function line(game, { name, seats, score, won }) {
  const players = seats.map((seat) => game.seats[seat - 1]);
  const names = players.map((player) => player.name).join(" & ");
  return h(
    "li",
    { class: won && "won" },
    h(
      "span.name-tag",
      null,
      players.map(({ place }) => badge(place)),
      h(
        "bdi.name",
        null,
        name,
        names !== name && h("span.past-members.name.muted.small", null, names),
      ),
    ),
    players.every(({ bot }) => bot) && [icon("bot"), h("span.unseen", null, "(bot)")],
    won && [icon("trophy"), h("span.unseen", null, "won")],
    h("b.figure", null, number(score)),
  );
}
