/**
 * A move in the making: cards lifted from the hand, melds set aside for an opening, the pile's top
 * card borrowed. The rules stay with the table, which says why whenever it refuses.
 * @import { Dealt, Lay, Meld, Move, Plan, You } from "./types.js"
 */
import { byRank, isThree, isWild, rankOf, without } from "./cards.js";

export const SMALLEST_MELD = 3;

/** @returns {Plan} */
export const noPlan = () => ({ lifted: {}, staged: [], taking: false, hint: null });

/** @param {Dealt} context */
export const forget = ({ local }) => Object.assign(local, noPlan());

/** Only for a seat's page. @param {Dealt} context */
export const own = ({ state }) => /** @type {You} */ (state.you);

/** @param {Dealt} context */
export const me = (context) => context.state.seats[own(context).seat - 1];

/** @param {Dealt} context */
export const myBoard = (context) => context.state.teams[me(context).team - 1];

/** @param {Dealt} context @param {number | null | undefined} id */
export const myMeld = (context, id) =>
  /** @type {Meld} */ (myBoard(context).melds.find((meld) => meld.id === id));

/** @param {Dealt} context @param {string} type */
export const may = ({ state }, type) => Boolean(state.you?.may.includes(type));

/** Whether it is the viewer's moment to lift cards. @param {Dealt} context */
export const isPlaying = ({ state, local }) =>
  state.turn === state.you?.seat && (state.phase === "play" || local.taking);

/** The cards in the hand, by rank. Those at the end of a group lift first. @param {Dealt} context */
export function groups(context) {
  const { state, local } = context;
  const top = local.taking && state.pile.top ? [state.pile.top] : [];
  return byRank(without([...own(context).hand, ...top], local.staged.flat()));
}

/** @param {Dealt} context */
export const lifted = (context) =>
  [...groups(context)].flatMap(([rank, cards]) =>
    cards.slice(cards.length - (context.local.lifted[rank] ?? 0)),
  );

/**
 * Naturals are mostly played together, so they all lift, and go back one tap at a time. Wilds are
 * spent singly, so they lift one tap at a time. A 3 can only be discarded, and lifts alone.
 * @param {Dealt} context @param {string} rank
 */
export function tapRank(context, rank) {
  const { local } = context;
  const held = groups(context).get(rank)?.length ?? 0;
  const up = local.lifted[rank] ?? 0;
  /** @param {(rank: string) => boolean} keep */
  const only = (keep) =>
    Object.fromEntries(Object.entries(local.lifted).filter(([other]) => keep(other)));
  local.hint = null;
  if (isThree(rank)) local.lifted = { [rank]: up ? 0 : 1 };
  else if (isWild(rank)) {
    local.lifted = { ...only((other) => !isThree(other)), [rank]: (up + 1) % (held + 1) };
  } else local.lifted = { ...only(isWild), [rank]: up ? up - 1 : held };
}

/** Shows one of the table's own moves in the hand, ready to be changed or played. @param {Dealt} context @param {Move} move */
export function propose(context, { type, melds = [], card }) {
  const { local } = context;
  forget(context);
  local.taking = type === "take";
  for (const cards of card ? [[card]] : melds.map((lay) => lay.cards)) {
    local.lifted = Object.fromEntries([...byRank(cards)].map(([rank, all]) => [rank, all.length]));
    if (!card && !me(context).opened) setAside(context);
  }
}

/** @param {Dealt} context @param {number} [onto] which of the staged melds; else a new one */
export function setAside(context, onto = context.local.staged.length) {
  const { local } = context;
  local.staged[onto] = [...(local.staged[onto] ?? []), ...lifted(context)];
  Object.assign(local, { lifted: {}, hint: null });
}

/** @param {Dealt} context @param {number} index */
export function putBack({ local }, index) {
  local.staged.splice(index, 1);
  local.hint = null;
}

/** The opening so far: what is set aside, and the lifted cards once they could be a meld. @param {Dealt} context */
export function opening(context) {
  const up = lifted(context);
  const melds = [...context.local.staged, ...(up.length < SMALLEST_MELD ? [] : [up])];
  const values = context.state.rules.cards;
  const points = melds.flat().reduce((sum, code) => sum + (values[rankOf(code)] ?? 0), 0);
  return { melds, points, minimum: myBoard(context).minimum };
}

/** The rank of a meld of these cards. @param {string[]} cards */
export const meldRank = (cards) => rankOf(cards.find((code) => !isWild(code)) ?? "wild");

/** The melds where the lifted cards seem to belong, the likeliest first. @param {Dealt} context */
export function homes(context) {
  const cards = lifted(context);
  if (!cards.length || !me(context).opened) return [];
  const { joined, seat, moves } = own(context);
  const rank = meldRank(cards);
  const withWilds = cards.some(isWild);
  const steps = moves.flatMap((move) => move.melds ?? []);
  const closedTakes = context.state.rules.books.add_to_closed && !withWilds;
  /** @param {Meld} meld */
  const fits = (meld) =>
    rank === "wild"
      ? steps.some((lay) => lay.onto === meld.id && lay.cards.every(isWild))
      : meld.rank === rank && (closedTakes || !meld.closed) && (joined || meld.seat === seat);
  /** @param {Meld} meld */
  const appeal = (meld) =>
    meld.closed ? 0 : meld.cards.length + (withWilds === meld.wilds > 0 ? 100 : 0);
  return myBoard(context)
    .melds.filter(fits)
    .sort((a, b) => appeal(b) - appeal(a));
}

/** Whether the lifted cards seem to start a meld of their own. @param {Dealt} context */
export function startsMeld(context) {
  const cards = lifted(context);
  if (cards.length < SMALLEST_MELD) return false;
  const steps = own(context).moves.flatMap((move) => move.melds ?? []);
  return steps.some((lay) => !lay.onto && meldRank(lay.cards) === meldRank(cards));
}

/** @param {Dealt} context @param {Lay[]} melds @returns {Move} */
const laying = ({ local }, melds) => ({ type: local.taking ? "take" : "play", melds });

/** @param {Dealt} context @param {number} [onto] a meld's id; else they start one */
export function playLifted(context, onto) {
  const { size, closing, add_to_closed } = context.state.rules.books;
  const cards = lifted(context);
  // A tap lifts a whole rank, so where a book stops at its size, the spare ones stay in the hand.
  const stops = closing === "at-once" && !add_to_closed && !cards.some(isWild);
  const room = size - (onto ? myMeld(context, onto).cards.length : 0);
  return context.act(
    laying(context, [{ cards: stops && room > 0 ? cards.slice(-room) : cards, onto }]),
  );
}

/** Opens if the points are there, and otherwise sets the lifted meld aside. @param {Dealt} context */
export async function stageOrOpen(context) {
  const { melds, points, minimum } = opening(context);
  const action = laying(
    context,
    melds.map((cards) => ({ cards })),
  );
  if (points >= minimum) return context.act(action);
  const preview = await context.ask({ type: "preview", action });
  const unchanged = String(opening(context).melds) === String(melds);
  if (!preview || !unchanged || !lifted(context).length) return;
  const { reason } = preview.melds.at(-1);
  if (reason) context.toast(reason, "bad");
  else setAside(context);
}

/** The card that Discard would throw: there is one while all that is lifted is one rank. @param {Dealt} context */
export function toDiscard(context) {
  const cards = context.local.taking ? [] : lifted(context);
  return byRank(cards).size === 1 ? cards.at(-1) : undefined;
}

/** @param {Dealt} context */
export const discard = (context) => context.act({ type: "discard", card: toDiscard(context) });

/** Taking shows cards and so cannot be undone: the player first sees what it would play. @param {Dealt} context */
export function startTaking(context) {
  const { moves, why_not_take } = own(context);
  const way = moves.find(({ type }) => type === "take");
  if (way) propose(context, way);
  else if (why_not_take) context.toast(why_not_take, "bad");
}

/** The last step back, whether or not the table has seen it; null if there is none. @param {Dealt} context */
export function undoing(context) {
  const { local } = context;
  if (local.taking || local.hint) return () => forget(context);
  if (lifted(context).length) return () => Object.assign(local, { lifted: {} });
  if (local.staged.length) return () => putBack(context, local.staged.length - 1);
  return may(context, "take_back") ? () => context.act({ type: "take_back" }) : null;
}
