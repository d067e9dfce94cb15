/**
 * This device keeps a half-entered score or correction until it is saved, or started again.
 * @import { Cell, Draft, Kept, Marks, PadContext } from "./types.js"
 */
import { recall, remember } from "/static/lib/remembered.js";
import { upgradedScore } from "../upgrades.js";
import { allSame } from "./marks.js";

/** @param {PadContext} context @param {Cell} cell */
const keyOf = ({ game }, { round, team }) => `hand-and-foot.draft-${game.id}-${round}-${team}`;

/** @param {PadContext} context @param {Cell} cell @returns {Kept | null} */
export function keptDraft(context, cell) {
  const kept = JSON.parse(recall(keyOf(context, cell)) ?? "null");
  return kept && upgradedScore(kept);
}

/** @param {PadContext} context @param {Draft} draft */
export function keepDraft(context, draft) {
  const { base, marks, onSheet, conflicts } = draft;
  if (allSame(marks, base)) dropDraft(context, draft);
  else remember(keyOf(context, draft), JSON.stringify({ base, marks, onSheet, conflicts }));
}

/** @param {PadContext} context @param {Cell} cell */
export const dropDraft = (context, cell) => remember(keyOf(context, cell), null);

/** Remembers that an undone score was discarded, so that this device does not offer it again.
 * @param {PadContext} context @param {Cell} cell @param {Marks | undefined} marks */
export const dropUndone = (context, cell, marks) =>
  remember(`${keyOf(context, cell)}-dropped`, marks ? JSON.stringify(marks) : null);

/** @param {PadContext} context @param {Cell} cell @param {Marks} marks */
export const wasDropped = (context, cell, marks) =>
  recall(`${keyOf(context, cell)}-dropped`) === JSON.stringify(marks);
