/**
 * Draws the private hand. Suits matter only in runs, so each rank is one target, however many cards it has.
 * @import { Dealt } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { capital } from "/static/lib/format.js";
import { icon } from "/static/lib/icons.js";
import { face, inWords, isNatural, rankOf, SIGNS, suitOf } from "./cards.js";
import { tapRank } from "./lifting.js";
import { afterMove, groups, hasRuns, isPlaying, lifted, me, own, whyIdle } from "./plan.js";

/** In large print the page scrolls, and the hand lies at its top. */
export const showTheHand = () => document.querySelector(".stage")?.scrollTo(0, 0);

/** @param {Dealt} context */
export function hand(context) {
  const { cards, in_foot } = me(context);
  const held = [...groups(context)];
  return h(
    ".hfd-hand",
    {
      role: "group",
      "aria-label": in_foot ? "Your foot" : "Your hand",
      class: (cards > 15 || held.length > 10) && "hfd-large",
      style: { "--ranks": held.length, "--cards": cards },
    },
    held.map(([rank, all]) => group(context, rank, all)),
  );
}

/** @param {Dealt} context @param {string} rank @param {string[]} cards */
function group(context, rank, cards) {
  const up = lifted(context).filter((code) => rankOf(code) === rank).length;
  const fits = own(context).fits?.melds.some((lay) => rankOf(lay.cards[0]) === rank);
  const mark = markOf(context, rank);
  const suits = hasRuns(context) && isNatural(rank) && cards.length > 1;
  const count = up && up < cards.length ? `${up}/${cards.length}` : `×${cards.length}`;
  const tap = () => (isPlaying(context) ? tapRank(context, rank) : context.toast(whyIdle(context)));
  return h(
    "button.hfd-group",
    {
      type: "button",
      key: rank,
      "data-rank": rank,
      "aria-label": capital(inWords(cards)),
      "aria-description": up ? `${up} lifted` : fits ? "Fits a meld" : null,
      class: fits && "hfd-fits",
      "aria-pressed": up > 0,
      style: { "--behind": Math.max(1, cards.length - 1) },
      onclick: () => afterMove(context, tap),
    },
    cards.map((code, index) =>
      face(code, {
        class: [index >= cards.length - up && "selected", index < cards.length - 1 && "hfd-behind"],
      }),
    ),
    suits &&
      h(
        "span.hfd-suits",
        null,
        [...new Set(cards.map(suitOf))]
          .sort()
          .map((suit) => h("i", { class: "DH".includes(suit) && "hfd-red" }, SIGNS[suit])),
      ),
    (fits || cards.length > 1) &&
      h(
        "span.hfd-plate",
        null,
        fits && !up ? [icon("check"), cards.length > 1 && cards.length] : count,
      ),
    mark && h("span.hfd-mark.pop", { class: `hfd-mark-${mark}` }, mark),
  );
}

/** @param {Dealt} context @param {string} rank */
function markOf(context, rank) {
  const { local, state } = context;
  const { owed, barred } = own(context);
  const top = local.taking ? state.pile.top : owed?.card;
  if (top && rankOf(top) === rank) return "pile";
  if (!local.taking && local.fresh.some((code) => rankOf(code) === rank)) return "new";
  return barred.includes(rank) && "keep";
}
