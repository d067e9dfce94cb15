/**
 * What everybody sees: the boards, the two piles and what just happened.
 * @import { Child } from "../../lib/types.js"
 * @import { Board, Dealt, Player } from "./types.js"
 */
import { pile } from "../../lib/cards.js";
import { h } from "../../lib/dom.js";
import { list, number, plural } from "../../lib/format.js";
import { hand } from "../../lib/icons.js";
import { badge, nameTag, placeClass } from "../../lib/seat.js";
import { teamPlace } from "../hand-and-foot/sheet.js";
import { face, inWords } from "./cards.js";
import { melds } from "./melds.js";
import { discard, may, me, startTaking, toDiscard } from "./plan.js";

const FOOT = h(
  "svg.hand-icon",
  { viewBox: "0 0 100 100", fill: "currentColor", "aria-hidden": true },
  h("path", {
    d: "M30 42c0-13 46-14 46 8 0 14-9 20-9 33 0 17-27 17-27 1 0-9 6-13 4-20-2-8-14-10-14-22z",
  }),
  [
    [33, 16, 11],
    [52, 14, 7],
    [66, 18, 6],
    [77, 26, 5.5],
    [84, 37, 4.5],
  ].map(([cx, cy, r]) => h("circle", { cx, cy, r })),
);

/** @param {Dealt} context */
export function boards(context) {
  const { teams, you } = context.state;
  const mine = you ? teams[me(context).team - 1] : null;
  const others = teams.filter((board) => board !== mine);
  const columns = mine ? Math.min(4, others.length) : Math.ceil(others.length / 2);
  const most = Math.max(...others.map(tiles));
  return h(
    ".hfd-boards.scroll",
    {
      class: teams.length > 4 ? "hfd-many" : teams.length > 2 && "hfd-some",
      style: { "--columns": columns, "--rows": Math.ceil(others.length / columns) },
      tabindex: 0,
      role: "region",
      "aria-label": "Boards",
    },
    // One more place is kept for a new meld, so that lifting cards moves nothing.
    mine && board(context, mine, tiles(mine) + Math.max(1, context.local.staged.length), true),
    others.map((each) => board(context, each, most, false)),
  );
}

/** @param {Board} board */
const tiles = (board) => board.melds.length + Math.sign(board.red_threes.length);

/** @param {Dealt} context @param {Board} team @param {number} places @param {boolean} mine */
function board(context, team, places, mine) {
  const { state } = context;
  const players = team.seats.map((seat) => state.seats[seat - 1]);
  const named = team.name !== players.map(({ name }) => name).join(" & ");
  const onTurn = state.turn !== null && team.seats.includes(state.turn) ? state.turn : null;
  const place = onTurn ? context.seat(onTurn).place : teamPlace(context, team);
  const inRows = (/** @type {number} */ rows) => [`--in-${rows}`, Math.ceil(places / rows) || 1];
  return h(
    "section.panel.hfd-board",
    {
      key: team.team,
      "aria-label": `Board of ${team.name}`,
      class: [
        placeClass(place),
        onTurn && "lit",
        mine && "hfd-mine",
        !players.some(({ opened }) => opened) && "hfd-unopened",
      ],
    },
    h(
      ".hfd-players",
      null,
      named && h("b.name", null, team.name),
      players.map((each) => player(context, each)),
    ),
    h("b.figure.hfd-total", { title: "Score" }, number(state.sheet.totals[team.team - 1])),
    h(
      ".hfd-felt",
      { style: Object.fromEntries([1, 2, 3, 4].map(inRows)) },
      h(".hfd-melds", null, melds(context, team)),
    ),
    h("p.hfd-needs.small", null, needs(context, team, players)),
  );
}

/** @param {Dealt} context @param {Player} player */
function player(context, { seat, cards, foot, in_foot }) {
  const { place } = context.seat(seat);
  const held = `${plural(cards, "card")} in ${in_foot ? "the foot" : `hand, ${foot} in the foot`}`;
  return h(
    "span.hfd-player",
    { class: [placeClass(place), context.state.waiting_for.includes(seat) && "hfd-on-turn"] },
    nameTag(context.seat(seat)),
    h(
      "span.hfd-holds.figure",
      { class: in_foot && "hfd-in-foot", role: "img", "aria-label": held, title: held },
      in_foot ? FOOT : hand(),
      cards,
      !in_foot && seat === context.you?.seat && [" ", FOOT, foot],
    ),
  );
}

/** @param {Dealt} context @param {Board} team @param {Player[]} players */
function needs({ state }, team, players) {
  const closed = players.filter(({ opened }) => !opened);
  const who = closed.length < players.length && closed.map(({ name }) => name);
  const opens = who ? `${list(who)} ${who.length > 1 ? "open" : "opens"}` : "Opens";
  const books = team.needs.map((words) => words.replace(/ (\w+) books?$/, "\u00a0$1")).join(", ");
  const { clean, dirty, wild, ranks } = state.rules.going_out;
  const met = clean + dirty + wild + ranks.length > 0 && !books;
  return [
    closed.length > 0 && h("span.hfd-minimum", null, `${opens} at `, h("b", null, team.minimum)),
    books &&
      h(
        "span.hfd-books-needed",
        null,
        "Needs ",
        h("b", null, books),
        h("span.hfd-why", null, " to go out"),
      ),
    met && h("b.good", null, "Books complete"),
  ];
}

/** On a seat's page they can be tapped, as one would reach for them. @param {Dealt} context */
export function piles(context) {
  const { state, local } = context;
  const { size, top } = state.pile;
  const drawing = may(context, "draw");
  const discarding = state.you !== null && toDiscard(context) !== undefined;
  /** @param {string} name @param {string} label @param {boolean} glows @param {unknown} onclick @param {Child} cards */
  const spot = (name, label, glows, onclick, cards) =>
    h(
      onclick ? "button.hfd-spot" : ".hfd-spot",
      {
        class: glows && "hfd-home",
        "aria-label": label,
        ...(onclick ? { type: "button", onclick } : { role: "img" }),
      },
      cards,
      h("span.eyebrow", null, name),
    );
  return h(
    ".hfd-piles",
    null,
    spot(
      "Stock",
      `Stock: ${plural(state.stock, "card")}`,
      drawing && !local.taking,
      drawing && (() => context.act({ type: "draw" })),
      pile(state.stock),
    ),
    spot(
      "Pile",
      `Discard pile: ${plural(size, "card")}${top ? `, ${inWords([top])} on top` : ""}`,
      may(context, "take") || discarding,
      drawing ? () => startTaking(context) : discarding && (() => discard(context)),
      pile(size, top && face(top, { key: `${size} ${top}`, class: "pop" })),
    ),
  );
}

/** The newest first. @param {Dealt} context */
export const log = (context) =>
  h(
    "ol.hfd-log.scroll.small",
    { "aria-label": "What happened", tabindex: 0 },
    [...context.state.log]
      .reverse()
      .map(({ number, seat, text, type }) =>
        h(
          "li.rise",
          { key: number, class: `hfd-told-${type}` },
          badge(context.seat(seat).place),
          h("span", null, text),
        ),
      ),
  );
