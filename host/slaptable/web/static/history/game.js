/**
 * One stored game, drawn from what was stored and never from today's rules.
 * @import { Json } from "../lib/types.js"
 * @import { HistoryContext, PastGame } from "./types.js"
 */
import { outcome, raceChart, scoreSheet } from "../games/hand-and-foot/sheet.js";
import { h } from "../lib/dom.js";
import { list } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { button, headline, iconButton } from "../lib/widgets.js";
import { slaps } from "./slaps.js";
import { art, isOnTheTable, standing, state, subtitle } from "./summary.js";

const allGames = () => h("a.button", { href: "#/history" }, icon("back"), "All games");

/** @param {HistoryContext} context */
export function pastGame(context) {
  const [id] = context.path;
  /** @type {PastGame | null | undefined} */
  const game = /^[1-9]\d{0,14}$/.test(id) ? context.load(`/api/games/${id}`) : null;
  if (game === undefined) return null;
  if (!game) return h(".stack.centred.grow", null, headline("No game to show"), allGames());
  return [
    h(
      ".row.past-heading",
      null,
      allGames(),
      art(game),
      h(".grow", null, h("h2.name", null, game.title), h("p.muted.small", null, subtitle(game))),
      actions(context, game),
    ),
    body(context, game),
  ];
}

/** @param {HistoryContext} context @param {PastGame} game */
function actions(context, game) {
  const here = isOnTheTable(context, game);
  async function resume() {
    if (!here) await context.api("POST", `/api/games/${game.id}/resume`);
    context.navigate("#/");
  }
  async function remove() {
    await context.api("PATCH", `/api/games/${game.id}`, { removed: true });
    context.local.removed = game;
    context.navigate("#/history");
  }
  return [
    !here && iconButton("trash", "Remove this game", remove, { class: "danger quiet" }),
    game.over
      ? button("Put on the table", resume, { icon: "cards" })
      : button("Go on", resume, { class: "primary", icon: "play" }),
  ];
}

/** @param {HistoryContext} context @param {PastGame} game */
function body(context, game) {
  const sheet = game.final_view?.sheet;
  if (sheet) {
    const { title, detail } = outcome(game.sides, sheet);
    /** The sheet takes its colours from the seats, which must be that evening's. @type {Json} */
    const then = { seats: game.seats };
    const target = game.settings.rules?.game?.target;
    return h(
      ".past-rounds.grow",
      null,
      h(".past-outcome", null, h("h1", null, title), h("p.muted", null, detail)),
      scoreSheet(then, game.sides, sheet),
      h(".panel.stack", null, raceChart(then, game.sides, sheet, { target })),
    );
  }
  const winners = game.sides.filter(({ won }) => won).map(({ name }) => name);
  const won = `${list(winners)} ${winners.length > 1 ? "share the win" : "wins"}!`;
  return h(
    ".past-slaps.grow",
    { class: !game.contests.length && "none" },
    h(
      "section.paper.past-result",
      null,
      h("h1", null, game.over ? won : "So far"),
      standing(game),
      state(context, game),
    ),
    game.contests.length > 0 && slaps(context, game),
  );
}
