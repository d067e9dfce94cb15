/**
 * The games to choose from, and those waiting for another evening.
 * @import { Summary } from "../../history/types.js"
 * @import { Child, Kind } from "../../lib/types.js"
 */
import { handicapButton } from "../../history/handicaps.js";
import { isUnfinished } from "../../history/summary.js";
import { card, numberCard } from "../../lib/cards.js";
import { h } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { button, dialog } from "../../lib/widgets.js";
import { close, open } from "../frame.js";
import { table } from "../table.js";
import { kinds } from "./kinds.js";
import { memory } from "./memory.js";
import { startAtTable, startSolo } from "./start.js";

/** @typedef {{family: string, title: string, blurb: string, art: Child, offer?: () => Child}} Lid */

/** A game with a box holds every kind named after it. Any other kind is a plain button. @type {Lid[]} */
const LIDS = [
  {
    family: "hands-down",
    title: "Hands Down",
    blurb: "Find a pair and slap, but don’t be last!",
    art: [numberCard("joker"), numberCard(5), numberCard(5)],
    offer: () => handicapButton(memory),
  },
  {
    family: "hand-and-foot",
    title: "Hand and Foot",
    blurb: "Melds and books, by your house rules.",
    art: [card("K", "S"), card("K", "D"), card("K", "H")],
  },
];

/** @param {Kind} kind */
const lidOf = ({ kind }) => LIDS.find(({ family }) => kind.startsWith(family));

function waiting() {
  /** @type {{games: Summary[], next: number | null}} */
  const { games, next } = memory.load("/api/games?over=false&limit=100") ?? {
    games: [],
    next: null,
  };
  return { games: games.filter(isUnfinished), next };
}

export function shelf() {
  const all = kinds();
  const { games, next } = waiting();
  return h(
    "section.shelf",
    { "aria-label": "Games" },
    LIDS.map((lid) =>
      box(
        lid,
        all.filter((kind) => lidOf(kind) === lid),
      ),
    ),
    h(
      ".shelf-extras",
      null,
      all
        .filter((kind) => !lidOf(kind))
        .map((kind) => button(kind.title, () => startAtTable(kind), { icon: "clock" })),
      games.length > 0 &&
        button(["Unfinished", h("span.chip.gold", null, games.length, next !== null && "+")], () =>
          open(waitingDialog),
        ),
    ),
  );
}

/** @param {Lid} lid @param {Kind[]} ways */
function box({ title, blurb, art, offer }, ways) {
  /** @param {string} words @param {() => unknown} start @param {string} [look] */
  const way = (words, start, look) =>
    button(words, start, { class: look, "aria-label": `${title}: ${words}` });
  const people = table.view.seats.filter((seat) => !seat.bot);
  const onPhones = people.length > 0 && people.every((seat) => seat.phone);
  const likeliest = onPhones ? "phones" : people.length > 1 ? "cards" : "bots";
  /** @param {typeof likeliest} which */
  const look = (which) => (which === likeliest ? "primary" : undefined);
  return h(
    "article.box.paper",
    null,
    h(".box-art", { "aria-hidden": true }, art),
    h("div", null, h("h2", null, title), offer?.() ?? h("p.muted", null, blurb)),
    h(
      ".box-ways",
      null,
      ways.map((kind) =>
        kind.dealt
          ? [
              way("On phones", () => startAtTable(kind), look("phones")),
              kind.bots.length > 0 && way("Play bots", () => startSolo(kind), look("bots")),
            ]
          : way("Real cards", () => startAtTable(kind), look("cards")),
      ),
    ),
  );
}

function waitingDialog() {
  const { games, next } = waiting();
  return dialog(
    { title: "Unfinished games", class: "seat-dialog", onclose: close },
    games.map(({ id, title, progress, sides }) =>
      h(
        ".panel.seat-line",
        { key: id },
        h(
          "div",
          null,
          h("h3", null, title, h("span.muted", null, ` · ${progress}`)),
          h(
            "p.small",
            null,
            sides.map(({ name, score }) => `${name}: ${number(score)}`).join(" · "),
          ),
        ),
        button("Go on", () => table.api("POST", `/api/games/${id}/resume`), { icon: "play" }),
      ),
    ),
    next !== null && h("a.button.quiet", { href: "#/history" }, "Older games are in the history"),
  );
}
