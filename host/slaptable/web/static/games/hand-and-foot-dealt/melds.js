/**
 * A team's melds and books. The viewer's own are also where lifted cards are played.
 * @import { Child, Props } from "../../lib/types.js"
 * @import { Board, Dealt, Meld } from "./types.js"
 */
import { h } from "../../lib/dom.js";
import { plural } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";
import { badge } from "../../lib/seat.js";
import { inWords, isWild, largePrint, rankName } from "./cards.js";
import {
  homes,
  isPlaying,
  lifted,
  me,
  meldRank,
  own,
  playLifted,
  putBack,
  setAside,
  startsMeld,
} from "./plan.js";

const ORDER = ["4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "wild"];
/** @type {Record<string, string>} */
const COLOURS = { clean: "red", dirty: "black" };

/** This family's word for a kind of book. @param {Dealt} context @param {string} kind */
export const bookName = ({ state }, kind) =>
  (state.rules.books.called === "red-black" && COLOURS[kind]) || kind;

/** Wilds lie at the back, so that the front card names the meld. @param {string[]} cards */
const cascade = (cards) =>
  h(
    "span.hfd-cascade",
    { style: { "--behind": Math.max(1, cards.length - 1) } },
    [...cards.filter(isWild), ...cards.filter((code) => !isWild(code))].map((code) =>
      largePrint(code),
    ),
    h(
      "span.hfd-plate.pop",
      { key: cards.length, class: cards.some(isWild) && "hfd-wild" },
      `×${cards.length}`,
    ),
  );

/** @param {Dealt} context @param {Meld} meld */
const book = (context, { kind, rank }) =>
  h(
    "span.card.hfd-book.pop",
    { key: "book", class: `hfd-${kind}-book` },
    h("b", { class: `hfd-is-${rank}` }, rank === "wild" ? "★" : rank),
    h("i", null, bookName(context, kind)),
  );

/** @param {string} label @param {Props} props @param {Child[]} content */
const tile = (label, props, ...content) =>
  h(
    props.onclick ? "button.hfd-meld" : ".hfd-meld",
    { "aria-label": label, ...(props.onclick ? { type: "button" } : { role: "img" }), ...props },
    content,
  );

/** @param {Dealt} context @param {Meld} meld */
function describe(context, { closed, kind, rank, cards }) {
  if (!closed) return `Meld of ${inWords(cards)}`;
  const of = rank === "wild" ? "" : ` of ${rankName(rank)}`;
  return `Closed ${bookName(context, kind)} book${of}, ${plural(cards.length, "card")}`;
}

/** The melds that have changed in the latest turn. @param {Dealt} context */
function justPlayed({ state }) {
  const start = state.log.map(({ type }) => type === "draw" || type === "take").lastIndexOf(true);
  return state.log.slice(Math.max(0, start)).filter(({ meld }) => meld);
}

/** @param {Dealt} context @param {Board} board */
export function melds(context, board) {
  const { state } = context;
  const mine = state.you !== null && me(context).team === board.team;
  const playing = mine && isPlaying(context);
  const glowing = playing ? homes(context) : [];
  const recent = justPlayed(context).filter(({ seat }) => board.seats.includes(seat));
  // Whose meld it is matters only until the partners have all opened.
  const apart =
    state.phase === "merge" || board.seats.some((seat) => !state.seats[seat - 1].opened);
  /** @param {Meld} meld */
  const draw = (meld) =>
    tile(
      describe(context, meld),
      {
        key: meld.id,
        "data-meld": meld.id,
        class: [
          glowing.includes(meld) && "hfd-home",
          !playing && recent.some((told) => told.meld === meld.id) && "hfd-recent",
          playing && !own(context).joined && meld.seat !== state.turn && "hfd-out-of-reach",
        ],
        onclick: mine ? () => tapMeld(context, meld) : null,
      },
      meld.closed ? book(context, meld) : cascade(meld.cards),
      apart && badge(context.seat(meld.seat).place),
    );
  const inOrder = [...board.melds].sort(
    (a, b) => +a.closed - +b.closed || ORDER.indexOf(a.rank) - ORDER.indexOf(b.rank),
  );
  return [
    playing && context.local.staged.map((cards, index) => staged(context, cards, index)),
    inOrder.map(draw),
    board.red_threes.length > 0 &&
      tile(`Laid down: ${inWords(board.red_threes)}`, { key: "3s" }, cascade(board.red_threes)),
    playing &&
      me(context).opened &&
      startsMeld(context) &&
      tile(
        "Start a new meld",
        { key: "new", class: "hfd-home", onclick: () => playLifted(context) },
        h("span.card.empty.hfd-new", null, icon("plus"), "New"),
      ),
  ];
}

/** @param {Dealt} context @param {Meld} meld */
function tapMeld(context, meld) {
  if (isPlaying(context) && lifted(context).length) return playLifted(context, meld.id);
  return context.toast(`${describe(context, meld)}.`);
}

/** @param {Dealt} context @param {string[]} cards @param {number} index */
function staged(context, cards, index) {
  const up = lifted(context);
  const takesThem = up.length > 0 && ["wild", meldRank(cards)].includes(meldRank(up));
  return tile(
    `${takesThem ? "Add to" : "Put back"} ${inWords(cards)}`,
    {
      key: `staged ${index}`,
      class: ["hfd-staged", takesThem && "hfd-home"],
      onclick: () => (takesThem ? setAside(context, index) : putBack(context, index)),
    },
    cascade(cards),
  );
}
