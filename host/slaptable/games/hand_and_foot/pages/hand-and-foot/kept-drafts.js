/**
 * This device keeps a half-entered score or correction until it is saved, even if it is started again.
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

/** @param {Kept} draft */
const stored = ({ base, marks, onSheet, conflicts }) =>
  JSON.stringify({ base, marks, onSheet, conflicts });

/** @param {PadContext} context @param {Draft} draft */
export function keepDraft(context, draft) {
  remember(keyOf(context, draft), allSame(draft.marks, draft.base) ? null : stored(draft));
}

/** @param {PadContext} context @param {Cell} cell */
export const dropDraft = (context, cell) => remember(keyOf(context, cell), null);

/** Returns what "Start again" took off the pad, if anything.
 * @param {PadContext} context @param {Cell} cell @returns {Kept | null} */
export const clearedDraft = (context, cell) =>
  JSON.parse(recall(`${keyOf(context, cell)}-cleared`) ?? "null");

/** @param {PadContext} context @param {Cell} cell @param {Kept | null} draft null forgets it */
export const keepCleared = (context, cell, draft) =>
  remember(`${keyOf(context, cell)}-cleared`, draft && stored(draft));

/** Remembers that an undone score was discarded, so that this device does not offer it again.
 * @param {PadContext} context @param {Cell} cell @param {Marks | undefined} marks */
export const dropUndone = (context, cell, marks) =>
  remember(`${keyOf(context, cell)}-dropped`, marks ? JSON.stringify(marks) : null);

/** @param {PadContext} context @param {Cell} cell @param {Marks} marks */
export const wasDropped = (context, cell, marks) =>
  recall(`${keyOf(context, cell)}-dropped`) === JSON.stringify(marks);
