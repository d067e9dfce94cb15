/**
 * `#/players` shows each game's standings, and `#/players/ID` one player's record.
 * @import { Player, PlayerRecord, PlayersContext } from "./types.js"
 */
import { h } from "../lib/dom.js";
import { upTo } from "../lib/format.js";
import { PLACES } from "../lib/seat.js";
import { headline } from "../lib/widgets.js";
import { allPlayers, portrait } from "./portrait.js";
import { BY_WINS, standings } from "./standings.js";

export const styles = ["players.css"];

/** @returns {PlayersContext["local"]} */
export const local = () => ({
  game: "",
  span: "All time",
  dates: ["", ""],
  bots: false,
  sort: BY_WINS,
});

/** @param {PlayersContext} context */
export function page(context) {
  const records = context.load("/api/players");
  if (!records) return null;
  const players = withPlaces(context, records);
  const [id] = context.path;
  const player = players.find((each) => String(each.id) === id);
  if (player) return portrait(context, player, players);
  if (players.length && !id) return standings(context, players);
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
 * @param {PlayersContext} context @param {PlayerRecord[]} records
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
