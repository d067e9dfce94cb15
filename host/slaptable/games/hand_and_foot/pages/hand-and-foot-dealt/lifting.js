/**
 * Lifts cards from the hand. Each rank that is lifted is a meld in the making, with its own wilds.
 * @import { Dealt, Move } from "./types.js"
 */
import { isNatural, isRun, isThree, isWild, rankOf, suitOf, without } from "./cards.js";
import * as plan from "./plan.js";

/**
 * Naturals are mostly played together, so they all lift, and go back one tap at a time. Wilds are
 * spent singly, so they lift one tap at a time. While a run is lifted, a tap adds or removes one
 * card of its suit.
 * @param {Dealt} context @param {string} rank
 */
export function tapRank(context, rank) {
  const { local } = context;
  const held = plan.groups(context).get(rank) ?? [];
  const down = without(held, plan.lifted(context));
  const holder = local.lifted.find((cards) => cards.some((code) => rankOf(code) === rank));
  const run = local.lifted.find(isRun);
  const inSuit = run && down.find((code) => suitOf(code) === suitOf(run[0]));
  Object.assign(local, { hint: null, discarding: false });
  if (isWild(rank) && down.length) liftWild(context, down[down.length - 1]);
  else if (isWild(rank)) local.lifted = local.lifted.map((cards) => without(cards, held));
  else if (holder) holder.splice(holder.map(rankOf).indexOf(rank), 1);
  else if (inSuit && isNatural(rank)) run.push(inSuit);
  else liftRank(context, plan.isNeverMelded(context, rank) ? held.slice(-1) : held);
  local.lifted = local.lifted.filter(({ length }) => length);
}

/** A wild joins the first rank that is too short without it, or else the latest.
 * @param {Dealt} context @param {string} wild */
function liftWild(context, wild) {
  const { local } = context;
  local.lifted = local.lifted.filter((cards) => mayBeLaid(context, cards));
  const takers = local.lifted.filter((cards) => !isRun(cards));
  const taker = takers.find((cards) => isShort(context, cards)) ?? takers.at(-1);
  if (taker) taker.push(wild);
  else local.lifted.push([wild]);
}

/** Cards that cannot be laid are meant as the discard, so they are only ever lifted alone.
 * @param {Dealt} context @param {string[]} cards */
function liftRank(context, cards) {
  const { local } = context;
  const kept = local.lifted.filter((others) => mayBeLaid(context, others));
  const joined = kept.find((others) =>
    ["wild", plan.meldRank(cards)].includes(plan.meldRank(others)),
  );
  if (!mayBeLaid(context, [...cards, ...(joined ?? []).filter(isThree)])) local.lifted = [cards];
  else if (joined)
    local.lifted = kept.map((each) => (each === joined ? [...cards, ...each] : each));
  else local.lifted = [...kept, cards];
}

/** Tells whether these cards are too few for a meld and have none to join.
 * @param {Dealt} context @param {string[]} cards */
export function isShort(context, cards) {
  const rank = plan.meldRank(cards);
  const homes = plan.me(context).opened
    ? plan.myBoard(context).melds.map((meld) => meld.rank)
    : context.local.staged.map(plan.meldRank);
  return cards.length < plan.SMALLEST_MELD && !homes.includes(rank);
}

/** Guesses whether these cards could be laid, perhaps with a wild. It decides only what stays lifted.
 * @param {Dealt} context @param {string[]} cards */
function mayBeLaid(context, cards) {
  const rank = rankOf(cards[0]);
  if (plan.isNeverMelded(context, rank)) return false;
  if (isWild(rank) || isThree(rank) || !isShort(context, cards)) return true;
  return cards.length > 1 && [...plan.groups(context).keys()].some(isWild);
}

/** @param {Dealt} context @param {string[][]} melds whose cards are suited, or bare ranks */
export function lift(context, melds) {
  let down = [...plan.groups(context).values()].flat();
  /** @param {string} wanted */
  function take(wanted) {
    const card = down.filter((code) => [code, rankOf(code)].includes(wanted)).at(-1) ?? wanted;
    down = without(down, [card]);
    return card;
  }
  context.local.lifted = melds.map((cards) => cards.map(take));
}

/** Makes this suit the one that is discarded, and the last to be put back.
 * @param {Dealt} context @param {string} rank @param {string} suit */
export function preferSuit(context, rank, suit) {
  const up = plan.lifted(context);
  const held = plan.groups(context).get(rank) ?? [];
  held.sort((a, b) => Number(suitOf(a) === suit) - Number(suitOf(b) === suit));
  context.local.lifted = [[...held.slice(-up.filter(isNatural).length), ...up.filter(isWild)]];
}

/** Shows one of the table's own moves in the hand, ready to be changed or played.
 * @param {Dealt} context @param {Move} move */
export function propose(context, { type, melds = [], card }) {
  plan.forget(context);
  Object.assign(context.local, { taking: type === "take", pickingUp: type === "pick_up" });
  lift(context, card ? [[card]] : melds.map((lay) => lay.cards));
}

/** Taking shows cards and so cannot be undone: the player first sees what it commits them to.
 * @param {Dealt} context */
export function startTaking(context) {
  const { moves, why_not_take } = plan.own(context);
  const way = ["pick_up", "take"].flatMap((kind) => moves.filter(({ type }) => type === kind))[0];
  if (way) propose(context, way);
  else if (why_not_take) context.toast(why_not_take, "bad");
}
