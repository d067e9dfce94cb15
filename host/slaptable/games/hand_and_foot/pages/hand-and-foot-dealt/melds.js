/**
 * Draws a team's melds and books. The viewer's own are also where lifted cards are played.
 * @import { Child, Props } from "/static/lib/types.js"
 * @import { DealtTeam, Dealt, MeldView } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { plural } from "/static/lib/format.js";
import { icon } from "/static/lib/icons.js";
import { badge } from "/static/lib/seat.js";
import {
  inWords,
  isRun,
  isWild,
  largePrint,
  NATURALS,
  rankName,
  runEnds,
  runInWords,
  SIGNS,
  suitOf,
} from "./cards.js";
import {
  bookName,
  isPlaying,
  lifted,
  me,
  myBoard,
  myMeld,
  own,
  putBack,
  setAside,
} from "./plan.js";
import { allowed, playOn, playOnto, targets } from "./uses.js";

const ORDER = ["3", ...NATURALS, "2", "wild", "run"];

/** Wilds lie at the back, so that the front card names the meld. @param {string[]} cards */
const cascade = (cards) =>
  h(
    "span.hfd-cascade",
    { class: isRun(cards) && "hfd-run", style: { "--behind": Math.max(1, cards.length - 1) } },
    [...cards.filter(isWild), ...cards.filter((code) => !isWild(code))].map((code, index) =>
      largePrint(code, { class: index < cards.length - 1 && "hfd-behind" }),
    ),
    h(
      "span.hfd-plate.pop",
      { key: cards.length, class: cards.some(isWild) && "hfd-wild" },
      isRun(cards) ? runEnds(cards) : `×${cards.length}`,
    ),
  );

/** @param {Dealt} context @param {MeldView} meld */
const book = (context, { kind, rank, cards }) =>
  h(
    "span.card.hfd-book.pop",
    { key: "book", class: `hfd-${kind}-book` },
    h("b", { class: `hfd-is-${rank}` }, { wild: "★", run: SIGNS[suitOf(cards[0])] }[rank] ?? rank),
    h("i", null, rank === "run" ? runEnds(cards) : bookName(context, kind)),
  );

/** @param {string} label @param {Props} props @param {Child[]} content */
const tile = (label, props, ...content) =>
  h(
    props.onclick ? "button.hfd-meld" : ".hfd-meld",
    { "aria-label": label, ...(props.onclick ? { type: "button" } : { role: "img" }), ...props },
    content,
  );

/** @param {Dealt} context @param {MeldView} meld */
function describe(context, { closed, kind, rank, cards }) {
  if (rank === "run") return `${closed ? "Closed run" : "Run"}, ${runInWords(cards)}`;
  if (!closed) return `Meld of ${inWords(cards)}`;
  const of = rank === "wild" ? "" : ` of ${rankName(rank)}`;
  return `Closed ${bookName(context, kind)} book${of}, ${plural(cards.length, "card")}`;
}

/** Lists the log's lines about melds in the latest turn. @param {Dealt} context */
function justPlayed({ state }) {
  const start = state.log.map(({ type }) => type === "draw" || type === "take").lastIndexOf(true);
  return state.log.slice(Math.max(0, start)).filter(({ meld }) => meld);
}

/** @param {Dealt} context @param {DealtTeam} board */
export function melds(context, board) {
  const { state } = context;
  const mine = state.you !== null && me(context).team === board.team;
  const playing = mine && isPlaying(context);
  const glowing = playing ? allowed(context, "play").flatMap((use) => targets(context, use)) : [];
  const starting = playing && playOnto(context);
  const recent = justPlayed(context).filter(({ seat }) => board.seats.includes(seat));
  // Whose meld it is matters only until the partners have all opened.
  const apart =
    state.phase === "merge" || board.seats.some((seat) => !state.seats[seat - 1].opened);
  /** @param {MeldView} meld */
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
    starting &&
      tile(
        "Start a new meld",
        { key: "new", class: "hfd-home", onclick: () => context.act(starting.action) },
        h("span.card.empty.hfd-new", null, icon("plus"), "New"),
      ),
  ];
}

/** @param {Dealt} context @param {MeldView} meld */
async function tapMeld(context, meld) {
  const cards = isPlaying(context) ? lifted(context) : [];
  if (!cards.length) return context.toast(`${describe(context, meld)}.`);
  const [clean, dirty] = [bookName(context, "clean"), bookName(context, "dirty")];
  const isNeeded = myBoard(context).needs.some((words) => words.includes(clean));
  const played = await playOn(context, meld);
  if (played && isNeeded && meld.kind === "clean" && myMeld(context, meld.id).kind === "dirty") {
    context.toast(`That meld is now ${dirty}, and you need a ${clean} book. Undo takes it back.`);
  }
}

/** @param {Dealt} context @param {string[]} cards @param {number} index */
function staged(context, cards, index) {
  const takesThem = allowed(context, "join").some(({ joins }) => joins === index);
  return tile(
    `${takesThem ? "Add to" : "Put back"} ${(isRun(cards) ? runInWords : inWords)(cards)}`,
    {
      key: `staged ${index}`,
      class: ["hfd-staged", takesThem && "hfd-home"],
      onclick: () => (takesThem ? setAside(context, index) : putBack(context, index)),
    },
    cascade(cards),
  );
}
