/**
 * Draws what everybody sees: the boards, the two piles and what each player last did.
 * @import { Child } from "/static/lib/types.js"
 * @import { DealtTeam, Dealt, DealtSeat } from "./types.js"
 */
import { pile } from "/static/lib/cards.js";
import { h } from "/static/lib/dom.js";
import { list, number, plural, upTo } from "/static/lib/format.js";
import { hand } from "/static/lib/icons.js";
import { badge, nameTag, placeClass } from "/static/lib/seat.js";
import { teamPlace } from "../hand-and-foot/sheet.js";
import { face, inWords } from "./cards.js";
import { startTaking } from "./lifting.js";
import { melds } from "./melds.js";
import * as plan from "./plan.js";
import { invitesDiscard } from "./uses.js";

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

// No picture of a knee reads at this size.
const KNEE = h("small", null, "knee\u00a0");

/** The style sheet fits a board's cards to its felt, whose size it cannot ask for on older browsers. */
const feltSizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    const { style } = /** @type {HTMLElement} */ (target);
    style.setProperty("--felt-width", `${contentRect.width}px`);
    style.setProperty("--felt-height", `${contentRect.height}px`);
    if (!target.isConnected) feltSizes.unobserve(target);
  }
});

/** @param {Dealt} context */
export function boards(context) {
  const { teams, you } = context.state;
  const mine = you ? teams[plan.me(context).team - 1] : null;
  const others = teams.filter((board) => board !== mine);
  const columns = mine ? Math.min(4, others.length) : Math.ceil(others.length / 2);
  const most = Math.max(...others.map(tiles));
  return h(
    ".hfd-boards.scroll",
    {
      class: [teams.length > 4 ? "hfd-many" : teams.length > 2 && "hfd-some"],
      style: { "--columns": columns },
      tabindex: 0,
      role: "region",
      "aria-label": "Boards",
    },
    // One more place is kept for a new meld, so that lifting cards moves nothing.
    mine && board(context, mine, tiles(mine) + Math.max(1, context.local.staged.length), true),
    others.map((each) => board(context, each, most, false)),
  );
}

/** Lifting cards brings the player's own board into view, unless that would move the hand. @param {Element} inside */
function scrollToBoard(inside) {
  const board = /** @type {HTMLElement} */ (inside.closest(".hfd-board"));
  const region = board.offsetParent;
  if (!region?.matches(".scroll")) return;
  const showsItsEnd = board.offsetTop + board.offsetHeight - region.clientHeight;
  region.scrollTop = Math.min(board.offsetTop, Math.max(region.scrollTop, showsItsEnd));
}

/** @param {DealtTeam} board */
const tiles = (board) => board.melds.length + Math.sign(board.red_threes.length);

/** @param {Dealt} context @param {DealtTeam} team @param {number} places @param {boolean} mine */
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
      class: [placeClass(place), onTurn && "lit", mine && "hfd-mine", !tiles(team) && "hfd-empty"],
    },
    h(
      ".hfd-players",
      null,
      named && h("b.name", null, team.name),
      players.map((each) => player(context, each)),
      h("b.figure.hfd-total", { title: "Score" }, number(state.sheet.totals[team.team - 1])),
    ),
    h(
      ".hfd-felt",
      {
        style: Object.fromEntries([1, 2, 3, 4].map(inRows)),
        mounted: (/** @type {Element} */ felt) => feltSizes.observe(felt),
      },
      h(".hfd-melds", null, melds(context, team)),
      // These blanks make the felt tall enough for its melds at their smallest.
      upTo(places).map(() => h("span.hfd-blank")),
      mine && plan.lifted(context).length > 0 && h("span", { mounted: scrollToBoard }),
    ),
    h("p.hfd-needs.small", null, needs(context, team, players)),
  );
}

/** @param {Dealt} context @param {DealtSeat} player */
function player(context, { seat, cards, knee, foot, in_foot }) {
  const { place } = context.seat(seat);
  const inKnee = plan.secondPile(context) === "knee" && !knee && !in_foot;
  const playing = in_foot ? "the foot" : inKnee ? "the knee" : "hand";
  const later = [knee && `, ${knee} in the knee`, foot && `, ${foot} in the foot`].filter(Boolean);
  const held = `${plural(cards, "card")} in ${playing}${later.join("")}`;
  return h(
    "span.hfd-player",
    { class: [placeClass(place), context.state.waiting_for.includes(seat) && "hfd-on-turn"] },
    nameTag(context.seat(seat)),
    h(
      "span.hfd-holds.figure",
      { class: in_foot && "hfd-in-foot", role: "img", "aria-label": held, title: held },
      in_foot ? FOOT : inKnee ? KNEE : hand(),
      cards,
      seat === context.you?.seat && [knee > 0 && [" ", KNEE, knee], foot > 0 && [" ", FOOT, foot]],
    ),
  );
}

/** @param {Dealt} context @param {DealtTeam} team @param {DealtSeat[]} players */
function needs(context, team, players) {
  const closed = players.filter(({ opened }) => !opened);
  const who = closed.length < players.length && closed.map(({ name }) => name);
  const opens = who ? `${list(who)} ${who.length > 1 ? "open" : "opens"}` : "Opens";
  const books = team.needs.map(inShort).join(", ");
  const {
    clean,
    dirty,
    wild,
    runs,
    ranks,
    clean_ranks,
    books: inAll,
  } = plan.rules(context).going_out;
  const met = clean + dirty + wild + runs + inAll + ranks.length + clean_ranks.length > 0 && !books;
  const waiting = players.filter(({ unearned }) => unearned);
  const whose =
    waiting.length < players.length ? ` for ${list(waiting.map(({ name }) => name))}` : "";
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
    waiting.length > 0 &&
      h("span.hfd-books-needed", null, `A book earns the ${plan.secondPile(context)}${whose}`),
  ];
}

/** Shortens "2 clean books" to "2 clean", and "a clean book of 7s" to "clean 7s". @param {string} words */
const inShort = (words) =>
  words.replace(/ (\w+) books?$/, "\u00a0$1").replace(/^a (\w+) book of /, "$1\u00a0");

/** Finds what a tap on the discard pile does now. `words` go in its label, if the tap is a move.
 * @param {Dealt} context @returns {{words?: string, tap: () => unknown}} */
function pileTap(context) {
  const { local } = context;
  const explain = (/** @type {string} */ why) => ({ tap: () => context.toast(why) });
  if (local.pickingUp)
    return { words: "Yes, take it", tap: () => context.act({ type: "pick_up" }) };
  if (local.taking) return explain("Tap Take the pile, or Cancel.");
  if (plan.may(context, "draw")) {
    const tap = () => startTaking(context);
    return plan.mayTake(context) ? { words: "See what taking it means", tap } : { tap };
  }
  if (plan.isDiscarding(context)) return explain("Tap Discard anyway, or Go back.");
  if (plan.toDiscard(context)) return { words: "Discard here", tap: () => plan.discard(context) };
  if (plan.isPlaying(context)) {
    const missed = local.whyNotTaken && `You could not take it this turn. ${local.whyNotTaken} `;
    return explain(`${missed ?? ""}To discard, first tap one card.`);
  }
  return { tap: () => context.toast(plan.whyIdle(context)) };
}

/** On a seat's page the stock and the discard pile can be tapped. @param {Dealt} context */
export function piles(context) {
  const { state, local } = context;
  const { size, top, frozen } = state.pile;
  const drawing = plan.may(context, "draw");
  const seated = state.you !== null;
  function tapStock() {
    if (drawing) return context.act({ type: "draw" });
    return context.toast(
      plan.isPlaying(context) ? "You have already drawn." : plan.whyIdle(context),
    );
  }
  const { words, tap } = seated ? pileTap(context) : {};
  const held = [plural(size, "card"), top && `${inWords([top])} on top`, frozen && "frozen"];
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
      drawing && !local.taking && !local.pickingUp,
      seated && tapStock,
      pile(state.stock),
    ),
    spot(
      "Pile",
      `Discard pile: ${held.filter(Boolean).join(", ")}${words ? `. ${words}` : ""}`,
      plan.mayTake(context) || (Boolean(words) && invitesDiscard(context)),
      tap,
      [
        pile(size, top && face(top, { key: `${size} ${top}`, class: "pop" })),
        frozen && h("span.hfd-mark.hfd-frozen.pop", null, "frozen"),
      ],
    ),
  );
}

/** Lists each other player's latest turn, the newest first, under any cards that the pile lays open.
 * @param {Dealt} context */
export function recaps(context) {
  const { pile, recaps, turn } = context.state;
  const you = context.you?.seat;
  // A new key mounts the list again, so that each of the viewer's turns begins with it in view.
  const mounted = (/** @type {Element} */ list) => list.parentElement?.scrollTo(0, 0);
  return h(
    "ol.hfd-recaps.scroll.small",
    { key: String(turn === you), mounted, "aria-label": "What happened", tabindex: 0 },
    pile.spread.length > 0 &&
      h("li", { key: "spread" }, `Under the top card: ${inWords(pile.spread)}.`),
    recaps
      .filter(({ seat }) => seat !== you)
      .reverse()
      .map(({ seat, text }) =>
        h("li.rise", { key: seat }, badge(context.seat(seat).place), " ", text),
      ),
  );
}
