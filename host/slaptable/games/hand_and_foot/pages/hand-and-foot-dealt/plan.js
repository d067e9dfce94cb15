/**
 * The plan is a move in the making: cards lifted from the hand, melds set aside for an opening, or
 * the pile's top card borrowed. The rules stay with the table, which says why whenever it refuses.
 * @import { Dealt, LaidCards, MeldView, OwnHand, Plan, PlayCards, Take } from "./types.js"
 */
import { openingBonus } from "./book-bonus.js";
import { byRank, isRun, isThree, isWild, rankOf, without } from "./cards.js";

export const SMALLEST_MELD = 3;
/** @type {Record<string, string>} */
const COLOURS = { clean: "red", dirty: "black" };

/** @returns {Plan} */
export const noPlan = () => ({
  lifted: [],
  staged: [],
  taking: false,
  pickingUp: false,
  discarding: false,
  hint: null,
});

/** Gives the rules of this round. @param {Dealt} context */
export const rules = ({ state }) => state.round_rules ?? state.rules;

/** @param {Dealt} context */
export const hasRuns = (context) => rules(context).books.run !== "none";

/** Gives this family's word for a kind of book. @param {Dealt} context @param {string} kind */
export const bookName = (context, kind) =>
  (rules(context).books.called === "red-black" && COLOURS[kind]) || kind;

/** Names the pile that a book earns, where one does. @param {Dealt} context */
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

/** Tells whether every other seat is a bot's. @param {Dealt} context */
export const playsAlone = ({ you, seats }) =>
  you !== null && seats.every(({ bot, seat }) => bot || seat === you.seat);

/** Only a seat's page may call this. @param {Dealt} context */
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

/** Tells whether it is the viewer's moment to lift cards. @param {Dealt} context */
export const isPlaying = ({ state, local }) =>
  state.turn === state.you?.seat && (state.phase === "play" || local.taking);

/** Says why the viewer cannot lift cards at this moment. @param {Dealt} context */
export function whyIdle(context) {
  if (may(context, "draw")) return "Draw first: a turn starts with drawing.";
  if (may(context, "answer")) return "Answer your partner: yes, or not yet.";
  if (may(context, "done")) return "You have discarded. Tap End turn.";
  const [awaited] = context.state.waiting_for;
  return `Wait for ${context.seat(awaited).name}.`;
}

/** Groups the hand by rank, with the lifted cards at the end of each group. @param {Dealt} context */
export function groups(context) {
  const { state, local } = context;
  const top = local.taking && state.pile.top ? [state.pile.top] : [];
  const held = without([...own(context).hand, ...top], local.staged.flat());
  const ranks = [...byRank(held).keys()];
  const cards = [...without(held, lifted(context)), ...lifted(context)];
  return byRank(cards.sort((a, b) => ranks.indexOf(rankOf(a)) - ranks.indexOf(rankOf(b))));
}

/** @param {Dealt} context */
export const lifted = ({ local }) => local.lifted.flat();

/** @param {Dealt} context @param {string} rank */
export function isNeverMelded(context, rank) {
  const { melded, red_laid, red_melded } = rules(context).threes;
  const redMelds = red_melded && red_laid === "none";
  return isThree(rank) && (melded === "never" || (rank === "red3" && !redMelds));
}

/** @param {Dealt} context @param {number} [joins] which of the staged melds; else new ones */
export function setAside({ local }, joins) {
  const { staged, lifted } = local;
  const moved = lifted.filter(({ length }) => joins !== undefined || length >= SMALLEST_MELD);
  if (joins === undefined) staged.push(...moved);
  else staged[joins].push(...moved.flat());
  Object.assign(local, { lifted: lifted.filter((cards) => !moved.includes(cards)), hint: null });
}

/** @param {Dealt} context @param {number} index */
export function putBack({ local }, index) {
  local.staged.splice(index, 1);
  local.hint = null;
}

/** The opening so far is what is set aside, and each lifted rank that is long enough. @param {Dealt} context */
export function opening(context) {
  const { staged, lifted } = context.local;
  const melds = [...staged, ...lifted.filter(({ length }) => length >= SMALLEST_MELD)];
  const { cards, threes } = rules(context);
  const value = (/** @type {string} */ code) => cards[rankOf(code)] ?? threes.melded_value;
  const bonus = melds.reduce((sum, meld) => sum + openingBonus(rules(context), meld), 0);
  const points = melds.flat().reduce((sum, code) => sum + value(code), bonus);
  return { melds, points, minimum: myBoard(context).minimum };
}

/** Gives the rank of a meld of these cards. @param {string[]} cards */
export function meldRank(cards) {
  const first = cards.find((code) => !isWild(code));
  if (!first) return "wild";
  return isRun(cards) ? "run" : isThree(first) ? "3" : rankOf(first);
}

/** @param {Dealt} context @param {LaidCards[]} melds @returns {Take | PlayCards} */
export const laying = ({ local }, melds) => ({ type: local.taking ? "take" : "play", melds });

/** Finds the card that Discard would throw. There is one while only one rank is lifted. @param {Dealt} context */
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

/** Tells whether the page is asking if the player means to discard without opening. @param {Dealt} context */
export const isDiscarding = (context) =>
  context.local.discarding && context.local.staged.length > 0 && Boolean(toDiscard(context));

/** @param {Dealt} context */
export const putDown = ({ local }) => Object.assign(local, { lifted: [], discarding: false });

/** @param {Dealt} context */
export const mayTake = (context) => may(context, "take") || may(context, "pick_up");

/**
 * The page draws by itself when that is the only move. With few cards left, a partner's leave to go
 * out could still free the pile.
 * @param {Dealt} context
 */
export const mustDraw = (context) =>
  may(context, "draw") &&
  !mayTake(context) &&
  !(may(context, "ask") && own(context).hand.length <= SMALLEST_MELD);

/**
 * Finds the last step that can be undone, whether or not the table has seen it.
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
