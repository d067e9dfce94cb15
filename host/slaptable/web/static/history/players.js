/**
 * `#/players` shows everybody's record, and `#/players/ID` one player's.
 * @import { Child, RouteContext } from "../lib/types.js"
 * @import { PlayerRecord } from "./types.js"
 * @typedef {PlayerRecord & {place: number}} Player
 */
import { lineChart } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { number, plural, upTo } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { nameTag, PLACES, placeClass } from "../lib/seat.js";
import { choice, headline } from "../lib/widgets.js";
import { handicapOffer } from "./handicaps.js";
import { partnershipTable, winsOf } from "./partnerships.js";
import { personActions } from "./person.js";
import { recordTable } from "./record-table.js";

const MOST_CHARTED = 6;
const CHARTED_GAMES = 16;
const NONE = "–";

export const styles = ["players.css"];

export const local = () => ({ together: false });

const allPlayers = () => h("a.button", { href: "#/players" }, icon("back"), "All players");

/** @param {RouteContext} context */
export function page(context) {
  /** @type {PlayerRecord[] | null | undefined} */
  const records = context.load("/api/players");
  if (!records) return null;
  const players = withPlaces(context, records);
  const [id] = context.path;
  const player = players.find((each) => String(each.id) === id);
  if (player) return portrait(context, player, players);
  if (players.length && !id) return everybody(context, players);
  return h(
    ".stack.centred.grow",
    null,
    headline(
      id ? "No such player" : "No players yet",
      "Play a game under your own name, and the table keeps your record.",
    ),
    id && allPlayers(),
  );
}

/**
 * Those who are seated come first, and keep their look. The rest take the free looks in turn,
 * starting with those who are on the chart.
 * @param {RouteContext} context @param {PlayerRecord[]} records
 * @returns {Player[]}
 */
function withPlaces({ seats }, records) {
  const placed = records.map((record) => ({
    ...record,
    place: seats.find((seat) => seat.person === record.id)?.place ?? 0,
  }));
  const seated = placed.filter(({ place }) => place);
  const free = upTo(PLACES).filter((place) => !seated.some((each) => each.place === place));
  const looks = [...free, ...seated.map(({ place }) => place)];
  const away = placed
    .filter(({ place }) => !place)
    .sort((a, b) => Math.sign(b.form.length) - Math.sign(a.form.length))
    .map((player, n) => ({ ...player, place: looks[n % PLACES] }));
  return [...seated, ...away];
}

/** @param {number | null} value */
const figure = (value, unit = "") => (value === null ? NONE : number(value) + unit);

/** @param {RouteContext} context @param {Player[]} players */
function everybody(context, players) {
  const { local } = context;
  const partnerships = context.load("/api/partnerships") ?? [];
  return [
    partnerships.length > 0 &&
      h(
        ".row",
        null,
        choice({
          label: "Records of",
          value: local.together,
          options: [
            [false, "Each player"],
            [true, "Partnerships"],
          ],
          onchange: (together) => Object.assign(local, { together }),
        }),
      ),
    local.together ? partnershipTable(partnerships) : league(context, players),
  ];
}

/** @param {RouteContext} context @param {Player[]} players */
function league(context, players) {
  const headings = ["Player", "Wins", "Best round", "Reaction", "Fakes made", "Fell for"];
  return [
    h(
      ".record-league.grow",
      null,
      recordTable("Players", headings, players, leagueRow),
      reactions(players.filter(({ form }) => form.length).slice(0, MOST_CHARTED)),
    ),
    handicapOffer(context),
  ];
}

/** @param {Player} player */
const leagueRow = (player) => ({
  key: player.id,
  name: h("a", { href: `#/players/${player.id}` }, nameTag(player)),
  cells: [
    winsOf(player.wins, player.games),
    figure(player.best_round),
    figure(player.reaction_ms, " ms"),
    number(player.fakes_made),
    number(player.fakes_fallen_for),
  ],
});

/** @param {Player[]} players */
function reactions(players) {
  const played = new Set(players.flatMap(({ form }) => form.map(({ game }) => game)));
  const games = [...played].sort((a, b) => b - a).slice(0, CHARTED_GAMES);
  const series = players
    .map(({ name, place, form }) => ({
      name,
      place,
      points: form
        .filter(({ game }) => games.includes(game))
        .map(
          (each) => /** @type {[number, number]} */ ([-games.indexOf(each.game), each.reaction_ms]),
        ),
    }))
    .filter(({ points }) => points.length);
  return h(
    "section.panel.stack.record-chart",
    null,
    h(
      "div",
      null,
      h("h2", null, "Reaction times"),
      h("p.muted.small", null, "Game by game. Lower is quicker."),
    ),
    series.length
      ? lineChart({
          title: "Reaction times: the middle one of each game's slaps",
          series,
          formatX: (x) => (x ? `${-x} ago` : "Last"),
          formatY: (y) => `${number(y)} ms`,
          legend: players.length > 1,
        })
      : h("p.stack.centred.grow.muted", null, "A game with slaps starts the chart."),
  );
}

/** @param {RouteContext} context @param {Player} player @param {Player[]} players */
function portrait(context, player, players) {
  const { games, games_against_bots, best_round_game, slaps, slaps_last } = player;
  return [
    h(
      ".row.record-heading",
      null,
      allPlayers(),
      h("h1.grow", null, nameTag(player)),
      h("a.button", { href: `#/history/${player.last_game}` }, icon("clock"), "Last game"),
    ),
    personActions(context, player, players),
    h(
      ".record-portrait.grow",
      { class: placeClass(player.place) },
      h(
        "dl.record-tiles",
        null,
        tile("Wins", number(player.wins), `in ${plural(games, "game")}`),
        tile(
          "Against bots",
          number(player.wins_against_bots),
          `won of ${plural(games_against_bots, "game")}`,
        ),
        tile(
          "Best round",
          figure(player.best_round),
          best_round_game
            ? h("a", { href: `#/history/${best_round_game}` }, "See the game")
            : "in a game of rounds",
        ),
        tile(
          "Reaction",
          figure(player.reaction_ms, " ms"),
          `last in ${number(slaps_last)} of ${plural(slaps, "slap")}`,
        ),
        tile("Fakes made", number(player.fakes_made), "that fooled somebody"),
        tile("Fell for", number(player.fakes_fallen_for), "of the others’ fakes"),
      ),
      reactions([player]),
    ),
  ];
}

/** @param {string} label @param {string} value @param {Child} note */
const tile = (label, value, note) =>
  h(
    ".paper",
    null,
    h("dt.eyebrow", null, label),
    h("dd.figure", null, value),
    h("dd.muted.small", null, note),
  );
