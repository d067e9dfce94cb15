/**
 * A move in the making: cards lifted from the hand, melds set aside for an opening, the pile's top
 * card borrowed. The rules stay with the table, which says why whenever it refuses.
 * @import { Dealt, LaidCards, MeldView, Move, OwnHand, Plan, PlayCards, Preview, Take } from "./types.js"
 */
import { openingBonus } from "./book-bonus.js";
import { byRank, isNatural, isRun, isThree, isWild, rankOf, suitOf, without } from "./cards.js";

export const SMALLEST_MELD = 3;

/** @returns {Plan} */
export const noPlan = () => ({
  lifted: {},
  staged: [],
  taking: false,
  pickingUp: false,
  discarding: false,
  suit: null,
  hint: null,
});

/** Those of this round. @param {Dealt} context */
export const rules = ({ state }) => state.round_rules ?? state.rules;

/** @param {Dealt} context */
export const hasRuns = (context) => rules(context).books.run !== "none";

/** The pile that a book earns, where one does. @param {Dealt} context */
export const secondPile = (context) => (rules(context).deal.knee === "none" ? "foot" : "knee");

/** @param {Dealt} context */
export const forget = ({ local }) => Object.assign(local, noPlan());

/**
 * A move that lands wipes the plan, so a tap that begins the next plan waits for it.
 * @param {Dealt} context @param {() => unknown} tap
 */
export const afterMove = ({ busy, local }, tap) => (busy ? local.waitingTaps.push(tap) : tap());

/** Makes those taps once the move has landed or been refused, unless it ended the turn. @param {Dealt} context */
export function makeWaitingTaps(context) {
  if (context.busy) return;
  const taps = context.local.waitingTaps.splice(0);
  if (isPlaying(context)) for (const tap of taps) tap();
}

/** Only for a seat's page. @param {Dealt} context */
export const own = ({ state }) => /** @type {OwnHand} */ (state.you);

/** @param {Dealt} context */
export const me = (context) => context.state.seats[own(context).seat - 1];

/** @param {Dealt} context */
export const myBoard = (context) => context.state.teams[me(context).team - 1];

/** @param {Dealt} context @param {number | null | undefined} id */
export const myMeld = (context, id) =>
  /** @type {MeldView} */ (myBoard(context).melds.find((meld) => meld.id === id));

/** @param {Dealt} context @param {string} type */
export const may = ({ state }, type) => Boolean(state.you?.may.includes(type));

/** Whether it is the viewer's moment to lift cards. @param {Dealt} context */
export const isPlaying = ({ state, local }) =>
  state.turn === state.you?.seat && (state.phase === "play" || local.taking);

/** Why the viewer cannot lift cards at this moment. @param {Dealt} context */
export function whyIdle(context) {
  if (may(context, "draw")) return "Draw first: a turn starts with drawing.";
  if (may(context, "answer")) return "Answer your partner: yes, or not yet.";
  if (may(context, "done")) return "You have discarded. Tap End turn.";
  const [awaited] = context.state.waiting_for;
  return `Wait for ${context.seat(awaited).name}.`;
}

/** The cards in the hand, by rank. Those at the end of a group lift first. @param {Dealt} context */
export function groups(context) {
  const { state, local } = context;
  const top = local.taking && state.pile.top ? [state.pile.top] : [];
  const held = byRank(without([...own(context).hand, ...top], local.staged.flat()));
  const liftsFirst = (/** @type {string} */ code) => Number(suitOf(code) === local.suit);
  for (const cards of held.values()) cards.sort((a, b) => liftsFirst(a) - liftsFirst(b));
  return held;
}

/** @param {Dealt} context */
export const lifted = (context) =>
  [...groups(context)].flatMap(([rank, cards]) =>
    cards.slice(cards.length - (context.local.lifted[rank] ?? 0)),
  );

/** @param {Dealt} context @param {string} rank */
export function isNeverMelded(context, rank) {
  const { melded, red_laid, red_melded } = rules(context).threes;
  const redMelds = red_melded && red_laid === "none";
  return isThree(rank) && (melded === "never" || (rank === "red3" && !redMelds));
}

/**
 * Naturals are mostly played together, so they all lift, and go back one tap at a time. Wilds are
 * spent singly, so they lift one tap at a time. A 3 that can only be discarded lifts alone. While a
 * run is lifted, a tap adds or removes one card of its suit.
 * @param {Dealt} context @param {string} rank
 */
export function tapRank(context, rank) {
  const { local } = context;
  const cards = groups(context).get(rank) ?? [];
  const up = local.lifted[rank] ?? 0;
  /** @param {(rank: string) => boolean} keep */
  const only = (keep) =>
    Object.fromEntries(Object.entries(local.lifted).filter(([other]) => keep(other)));
  Object.assign(local, { hint: null, discarding: false });
  if (isRun(lifted(context)) && isNatural(rank) && cards.includes(rank + local.suit)) {
    local.lifted[rank] = up ? 0 : 1;
  } else if (isNeverMelded(context, rank)) local.lifted = { [rank]: up ? 0 : 1 };
  else if (isWild(rank)) {
    const others = isRun(lifted(context)) ? {} : only((other) => !isNeverMelded(context, other));
    local.lifted = { ...others, [rank]: (up + 1) % (cards.length + 1) };
  } else {
    const others = only(
      (other) =>
        isWild(other) || (isThree(rank) && isThree(other) && !isNeverMelded(context, other)),
    );
    local.lifted = { ...others, [rank]: up ? up - 1 : cards.length };
  }
}

/** @param {Dealt} context @param {string[]} cards suited, or bare ranks */
export function lift({ local }, cards) {
  local.lifted = Object.fromEntries([...byRank(cards)].map(([rank, all]) => [rank, all.length]));
  local.suit = cards.filter(isNatural).map(suitOf).find(Boolean) ?? null;
}

/** Shows one of the table's own moves in the hand, ready to be changed or played. @param {Dealt} context @param {Move} move */
export function propose(context, { type, melds = [], card }) {
  forget(context);
  Object.assign(context.local, { taking: type === "take", pickingUp: type === "pick_up" });
  for (const cards of card ? [[card]] : melds.map((lay) => lay.cards)) {
    lift(context, cards);
    if (!card && !me(context).opened) setAside(context);
  }
}

/** @param {Dealt} context @param {number} [onto] which of the staged melds; else a new one */
export function setAside(context, onto = context.local.staged.length) {
  const { local } = context;
  local.staged[onto] = [...(local.staged[onto] ?? []), ...lifted(context)];
  Object.assign(local, { lifted: {}, suit: null, hint: null });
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
  const { cards, threes } = rules(context);
  const value = (/** @type {string} */ code) => cards[rankOf(code)] ?? threes.melded_value;
  const bonus = melds.reduce((sum, meld) => sum + openingBonus(rules(context), meld), 0);
  const points = melds.flat().reduce((sum, code) => sum + value(code), bonus);
  return { melds, points, minimum: myBoard(context).minimum };
}

/** The rank of a meld of these cards. @param {string[]} cards */
export function meldRank(cards) {
  const first = cards.find((code) => !isWild(code));
  if (!first) return "wild";
  return isRun(cards) ? "run" : isThree(first) ? "3" : rankOf(first);
}

/** @param {Dealt} context @param {LaidCards[]} melds @returns {Take | PlayCards} */
export const laying = ({ local }, melds) => ({ type: local.taking ? "take" : "play", melds });

/**
 * The play of the lifted cards on a meld, or else as a new one. A tap lifts a whole rank, so those
 * that a run or a full book has no place for stay in the hand.
 * @param {Dealt} context @param {MeldView} [meld]
 */
export function playOfLifted(context, meld) {
  const { size, closing, add_to_closed } = rules(context).books;
  let cards = lifted(context);
  if (meld?.rank === "run") {
    const suited = cards.filter((code) => suitOf(code) === suitOf(meld.cards[0]));
    if (suited.length) cards = [...new Set(suited)];
  }
  const stops = closing === "at-once" && !add_to_closed && !cards.some(isWild);
  const room = size - (meld?.cards.length ?? 0);
  return laying(context, [
    { cards: stops && room > 0 ? cards.slice(-room) : cards, onto: meld?.id },
  ]);
}

/** @param {Dealt} context */
export const playOfOpening = (context) =>
  laying(
    context,
    opening(context).melds.map((cards) => ({ cards })),
  );

/** Sets the lifted cards aside, unless the table says that they are no meld. @param {Dealt} context */
export async function stage(context) {
  const { melds } = opening(context);
  /** @type {Preview | null} */
  const preview = await context.ask({ type: "preview", action: playOfOpening(context) });
  const unchanged = String(opening(context).melds) === String(melds);
  if (!preview || !unchanged || !lifted(context).length) return;
  const reason = preview.melds.at(-1)?.reason;
  if (reason) context.toast(reason, "bad");
  else setAside(context);
}

/** The card that Discard would throw: there is one while all that is lifted is one rank. @param {Dealt} context */
export function toDiscard(context) {
  const cards = context.local.taking ? [] : lifted(context);
  return byRank(cards).size === 1 ? cards.at(-1) : undefined;
}

/** Melds that are set aside look played, but a discard would end the turn without them. @param {Dealt} context */
export function discard(context) {
  const { local } = context;
  if (local.staged.length && !isDiscarding(context)) local.discarding = true;
  else return context.act({ type: "discard", card: toDiscard(context) ?? "" });
}

/** Whether the page is asking about that. @param {Dealt} context */
export const isDiscarding = (context) =>
  context.local.discarding && context.local.staged.length > 0 && Boolean(toDiscard(context));

/** @param {Dealt} context */
export const putDown = ({ local }) =>
  Object.assign(local, { lifted: {}, suit: null, discarding: false });

/** @param {Dealt} context */
export const mayTake = (context) => may(context, "take") || may(context, "pick_up");

/** Taking shows cards and so cannot be undone: the player first sees what it commits them to. @param {Dealt} context */
export function startTaking(context) {
  const { moves, why_not_take } = own(context);
  const way = ["pick_up", "take"].flatMap((kind) => moves.filter(({ type }) => type === kind))[0];
  if (way) propose(context, way);
  else if (why_not_take) context.toast(why_not_take, "bad");
}

/**
 * The last step back, whether or not the table has seen it; null if there is none.
 * @param {Dealt} context @returns {{words: string, undo: () => unknown} | null}
 */
export function undoing(context) {
  const { local } = context;
  const takeBack = { words: "take back a play", undo: () => context.act({ type: "take_back" }) };
  // Cards that are on their way to the table are played already, as far as their player knows.
  if (context.busy) {
    return { ...takeBack, undo: () => afterMove(context, () => undoing(context)?.undo()) };
  }
  if (local.hint) {
    const staged = local.hint.replaced;
    return { words: "put the hint away", undo: () => Object.assign(local, noPlan(), { staged }) };
  }
  if (local.taking || local.pickingUp) {
    return { words: "leave the pile", undo: () => forget(context) };
  }
  if (lifted(context).length) return { words: "put the cards down", undo: () => putDown(context) };
  if (local.staged.length) {
    return { words: "put a meld back", undo: () => putBack(context, local.staged.length - 1) };
  }
  return may(context, "take_back") ? takeBack : null;
}
