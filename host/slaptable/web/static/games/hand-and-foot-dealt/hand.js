/**
 * The private hand. Suits never matter, so each rank is one target, however many cards it has.
 * @import { Dealt } from "./types.js"
 */
import { h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { face, inWords, rankOf } from "./cards.js";
import { groups, isPlaying, may, me, tapRank } from "./plan.js";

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
  const { local, state } = context;
  const up = local.lifted[rank] ?? 0;
  const arrived = local.taking ? [state.pile.top ?? ""] : local.fresh;
  const isNew = arrived.some((code) => rankOf(code) === rank);
  const count = up && up < cards.length ? `${up}/${cards.length}` : `×${cards.length}`;
  return h(
    "button.hfd-group",
    {
      type: "button",
      key: rank,
      "data-rank": rank,
      "aria-label": capital(inWords(cards)) + (up ? `, ${up} lifted` : ""),
      "aria-pressed": up > 0,
      style: { "--behind": Math.max(1, cards.length - 1) },
      onclick: () => tap(context, rank),
    },
    cards.map((code, index) => face(code, { class: index >= cards.length - up && "selected" })),
    cards.length > 1 && h("span.hfd-plate", null, count),
    isNew && h("span.hfd-fresh.pop", null, local.taking ? "pile" : "new"),
  );
}

/** @param {Dealt} context @param {string} rank */
function tap(context, rank) {
  if (isPlaying(context)) tapRank(context, rank);
  else if (may(context, "draw")) context.toast("Draw first: a turn starts with drawing.");
  else if (!context.state.you?.may.length)
    context.toast(`Wait for ${context.seat(context.state.waiting_for[0]).name}.`);
}
