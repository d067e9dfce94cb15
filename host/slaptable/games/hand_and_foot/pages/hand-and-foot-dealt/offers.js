/**
 * Beside the hand lie a hint, an opening's total, and the moves that come up only now and then.
 * @import { Child, Props } from "/static/lib/types.js"
 * @import { Dealt, Hint, Move } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { button } from "/static/lib/widgets.js";
import {
  byRank,
  inWords,
  isNatural,
  rankName,
  rankOf,
  runInWords,
  runLabel,
  runsIn,
  SIGNS,
  SUIT_NAMES,
  suitOf,
} from "./cards.js";
import { lift, preferSuit, propose } from "./lifting.js";
import * as plan from "./plan.js";
import { lesson } from "./teacher.js";
import { moveInWords } from "./words.js";

/** @param {Dealt} context @param {Child} label @param {Move} move @param {Props} [props] */
export const mover = (context, label, move, props) => button(label, () => context.act(move), props);

/** @param {Dealt} context */
export function offers(context) {
  const { hint } = context.local;
  const unopened = plan.isPlaying(context) && !plan.me(context).opened;
  const short = plan.myBoard(context).needs.length > 0 && !plan.own(context).must_ask;
  const rare = context.local.taking || context.local.pickingUp ? [] : plan.own(context).moves;
  return h(
    ".hfd-offers",
    null,
    hint && hintNote(context, hint.action, hint.reason),
    !hint && lesson(context),
    unopened && runningTotal(context),
    !hint && plan.hasRuns(context) && plan.isPlaying(context) && bySuit(context),
    !hint && wholeTurn(context),
    !hint &&
      rare
        .filter(({ type }) => ["merge", "close", "ask"].includes(type))
        .map((move) =>
          mover(
            context,
            move.type === "ask" ? "Ask: “May I go out?”" : moveInWords(context, move),
            move,
            {
              key: JSON.stringify(move),
              // The last cards may finish the last book, so asking early is allowed, but not urged.
              class: [`hfd-${move.type}`, !(move.type === "ask" && short) && "hfd-offer"],
            },
          ),
        ),
  );
}

/** A player who lifts a discard while a play is on offer can make both in one tap.
 * @param {Dealt} context */
function wholeTurn(context) {
  const offer = plan.own(context).fits ?? plan.own(context).sets;
  const card = plan.toDiscard(context);
  const cards = offer?.melds.flatMap((lay) => lay.cards) ?? [];
  if (!card || !offer?.then_discard.includes(rankOf(card))) return null;
  if (cards.some((code) => rankOf(code) === rankOf(card))) return null;
  const playAndDiscard = async () =>
    (await context.act({ type: "play", melds: offer.melds })) &&
    context.act({ type: "discard", card });
  return button(`Play ${inWords(cards)}, then discard ${inWords([card])}`, playAndDiscard, {
    key: "whole turn",
    class: "hfd-offer hfd-whole-turn",
  });
}

/** The hand is sorted by rank, so its runs are offered, or else the suits of a lifted rank. @param {Dealt} context */
function bySuit(context) {
  const up = plan.lifted(context).filter(isNatural);
  const held = plan.groups(context);
  if (byRank(up).size !== 1) {
    return runsIn([...held.values()].flat(), plan.SMALLEST_MELD).map((run) =>
      button(`Run ${runLabel(run)}`, () => plan.afterMove(context, () => lift(context, [run])), {
        key: run[0],
        "aria-label": `Lift ${runInWords(run)}`,
      }),
    );
  }
  const [rank] = byRank(up).keys();
  const suits = [...new Set(held.get(rank)?.map(suitOf))].sort();
  return (
    suits.length > 1 &&
    suits.map((suit) =>
      button(rank + SIGNS[suit], () => preferSuit(context, rank, suit), {
        key: suit,
        "aria-label": `The ${rankName(rank, 1)} of ${SUIT_NAMES[suit]} goes first`,
        "aria-pressed": suitOf(up[up.length - 1]) === suit,
      }),
    )
  );
}

/** @param {Dealt} context */
function runningTotal(context) {
  const { points, minimum } = plan.opening(context);
  return h(
    ".hfd-meter",
    {
      role: "status",
      "aria-label": "Your opening",
      class: points >= minimum && "hfd-enough",
      style: { "--share": Math.min(1, points / (minimum || 1)) },
    },
    h("span", null, "Opening: ", h("b.figure", null, `${points} of ${minimum}`)),
  );
}

/** @param {Dealt} context */
export async function showHint(context) {
  const { version } = context.game;
  /** @type {Hint | null} */
  const hint = await context.ask({ type: "hint" });
  if (!hint || context.game.version !== version) return;
  const { local } = context;
  const replaced = local.hint?.replaced ?? (local.taking ? [] : local.staged);
  propose(context, hint.action);
  local.hint = { ...hint, replaced };
  context.announce(`${moveInWords(context, hint.action)}. ${hint.reason}`);
}

/** @param {Dealt} context @param {Move} move @param {string} reason */
function hintNote(context, move, reason) {
  const card = plan.toDiscard(context);
  return h(
    ".paper.hfd-hint.rise",
    {
      key: "hint",
      role: "note",
      "aria-label": "Hint",
      mounted: (/** @type {Element} */ note) => note.scrollIntoView({ block: "nearest" }),
    },
    h("p", null, h("b", null, `${moveInWords(context, move)}.`), " ", h("br"), reason),
    mover(context, "Do it", card && move.card ? { ...move, card } : move, { class: "primary" }),
  );
}
