/**
 * What can be done with the lifted cards. The page thinks of the uses and the table judges them, so
 * nothing glows that would be refused, whatever the house rules.
 * @import { Checked, Dealt, LaidCards, MeldView, Use } from "./types.js"
 */
import { isRun, isWild, suitOf } from "./cards.js";
import * as plan from "./plan.js";

const MOST_WAYS = 48; // The table checks 64 moves at most in one question.

/** Lists the likeliest first. @param {Dealt} context @returns {Use[]} */
function candidates(context) {
  if (!plan.isPlaying(context)) return [];
  const card = plan.toDiscard(context);
  const found = plan.me(context).opened ? plays(context) : openings(context);
  return card ? [...found, { kind: "discard", action: { type: "discard", card } }] : found;
}

/** Each way gives every lifted rank a place. @param {Dealt} context @returns {Use[]} */
function plays(context) {
  /** @type {LaidCards[][]} */
  let ways = context.local.lifted.length ? [[]] : [];
  for (const cards of context.local.lifted) {
    const lays = placesFor(context, cards).map((meld) => layOf(context, cards, meld));
    ways = ways.flatMap((way) => lays.map((lay) => [...way, lay])).slice(0, MOST_WAYS);
  }
  return ways.map((melds) => ({ kind: "play", action: plan.laying(context, melds) }));
}

/** Lists the melds to try, with undefined for a new one. @param {Dealt} context @param {string[]} cards */
function placesFor(context, cards) {
  const rank = plan.meldRank(cards);
  const withWilds = cards.some(isWild);
  /** @param {MeldView} meld */
  const suits = (meld) => (meld.rank === "run" ? !withWilds : [meld.rank, "wild"].includes(rank));
  /** @param {MeldView} meld */
  const appeal = (meld) => meld.cards.length + (withWilds === meld.wilds > 0 ? 100 : 0);
  const melds = plan
    .myBoard(context)
    .melds.filter(suits)
    .sort((a, b) => appeal(b) - appeal(a));
  return [
    ...melds.filter(({ closed }) => !closed),
    ...(cards.length < plan.SMALLEST_MELD ? [] : [undefined]),
    ...melds.filter(({ closed }) => closed),
  ];
}

/**
 * A tap lifts a whole rank, so the cards that a run or a full book has no place for stay in the hand.
 * @param {Dealt} context @param {string[]} cards @param {MeldView} [meld] @returns {LaidCards}
 */
function layOf(context, cards, meld) {
  const { size, closing, add_to_closed } = plan.rules(context).books;
  const suit = meld?.rank === "run" && suitOf(meld.cards[0]);
  const suited = [...new Set(cards.filter((code) => suitOf(code) === suit))];
  const laid = suited.length ? suited : cards;
  const stops = closing === "at-once" && !add_to_closed && !cards.some(isWild);
  const room = size - (meld?.cards.length ?? 0);
  return { cards: stops && room > 0 ? laid.slice(-room) : laid, onto: meld?.id };
}

/** The lifted cards may finish the opening, be set aside, or join a meld that is set aside.
 * @param {Dealt} context @returns {Use[]} */
function openings(context) {
  const { staged, lifted } = context.local;
  const { melds, points, minimum } = plan.opening(context);
  /** @param {Use["kind"]} kind @param {string[][]} all @param {number} [joins] @returns {Use} */
  function use(kind, all, joins) {
    const lays = all.map((cards) => ({ cards }));
    return { kind, joins, action: plan.laying(context, lays) };
  }
  const found = [];
  if (melds.length && points >= minimum) found.push(use("open", melds));
  if (melds.length > staged.length) found.push(use("aside", melds));
  for (const [index, cards] of lifted.length === 1 ? staged.slice(0, MOST_WAYS).entries() : []) {
    if (isRun(cards) || !["wild", plan.meldRank(cards)].includes(plan.meldRank(lifted[0])))
      continue;
    const grown = staged.map((each) => (each === cards ? [...cards, ...lifted[0]] : each));
    found.push(use("join", grown, index));
  }
  return found;
}

/** Call this while drawing. The page is drawn again once the table has answered.
 * @param {Dealt} context @returns {Use[]} */
export function uses(context) {
  const { local, game } = context;
  const found = candidates(context);
  const actions = found.map(({ action }) => action);
  const asked = JSON.stringify([game.version, actions]);
  if (found.length && local.checked?.asked !== asked) check(context, asked, actions);
  return found.map((use, index) => {
    const unfinished = use.kind === "aside" || use.kind === "join";
    return { ...use, reason: local.checked?.[unfinished ? "reasons_so_far" : "reasons"][index] };
  });
}

/** @param {Dealt} context @param {string} asked @param {Use["action"][]} actions */
async function check(context, asked, actions) {
  const checked = { asked, reasons: [], reasons_so_far: [] };
  context.local.checked = checked;
  /** @type {Checked | null} */
  const answer = await context.ask({ type: "check", actions }, { quiet: true });
  // With no answer everything is offered, and the table refuses what it must.
  const reasons = actions.map(() => null);
  Object.assign(checked, answer ?? { reasons, reasons_so_far: reasons });
  context.redraw();
}

/** Lists the uses of these kinds that the table allows. @param {Dealt} context @param {Use["kind"][]} kinds */
export const allowed = (context, ...kinds) =>
  uses(context).filter(({ kind, reason }) => kinds.includes(kind) && reason === null);

/** Tells whether the page should urge a discard, which cannot be taken back. @param {Dealt} context */
export const invitesDiscard = (context) =>
  allowed(context, "discard").length > 0 &&
  !allowed(context, "play").length &&
  !context.local.staged.length &&
  (!plan.lifted(context).some(isWild) || plan.me(context).cards === 1);

/** Lists the melds that a use adds to, with undefined for each that it starts.
 * @param {Dealt} context @param {Use} use @returns {(MeldView | undefined)[]} */
export const targets = (context, { action }) =>
  ("melds" in action ? (action.melds ?? []) : []).map(({ onto }) => plan.myMeld(context, onto));

/** Finds the likeliest play that is allowed and adds to this meld, or with none, starts one.
 * @param {Dealt} context @param {MeldView} [meld] */
export const playOnto = (context, meld) =>
  allowed(context, "play").find((use) => targets(context, use).includes(meld));

/** Plays the lifted cards where they were tapped. If they do not fit, the table says why.
 * @param {Dealt} context @param {MeldView} meld */
export const playOn = (context, meld) =>
  context.act(
    playOnto(context, meld)?.action ??
      plan.laying(context, [layOf(context, plan.lifted(context), meld)]),
  );

/** Says why the likeliest use of these kinds is refused, if they all are. @param {Dealt} context @param {Use["kind"][]} kinds */
export function whyNot(context, ...kinds) {
  const tried = uses(context).filter(({ kind }) => kinds.includes(kind));
  if (!tried.every(({ reason }) => reason)) return null;
  // The player needs no telling that a card is not the next of some run.
  const run = context.local.lifted.some(isRun);
  const worthTelling = (/** @type {Use} */ use) =>
    run || targets(context, use).every((meld) => meld?.rank !== "run");
  return tried.find(worthTelling)?.reason ?? null;
}
