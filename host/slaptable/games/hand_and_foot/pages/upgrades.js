/**
 * Upgrades drafts that earlier releases kept in a browser, out of the database upgrades' reach.
 * @import { Counts, Kept, Line, Marks } from "./hand-and-foot/types.js"
 * @import { Draft, Edited } from "./house-rules/types.js"
 */
import { BLANK, byLine } from "./hand-and-foot/marks.js";
import { spelt } from "./house-rules/drafts.js";

/** @typedef {Record<Line, Counts | string> & {went_out: boolean, extra: string}} OldMarks */

/** A half-entered score once had either counts or digits on a line, and the bonus's digits in `extra`.
 * Up to release 1.6 it had no `total`.
 * @param {Kept | {base: OldMarks, marks: OldMarks}} kept @returns {Kept} */
export function upgradedScore(kept) {
  if (!("extra" in kept.marks)) {
    const { base, marks, ...rest } = /** @type {Kept} */ (kept);
    const withTotal = (/** @type {Marks} */ old) => ({ ...old, total: old.total ?? BLANK });
    return { ...rest, base: withTotal(base), marks: withTotal(marks) };
  }
  const base = upgradedMarks(/** @type {OldMarks} */ (kept.base));
  return { base, marks: upgradedMarks(kept.marks), onSheet: false, conflicts: [] };
}

/** @param {OldMarks} old @returns {Marks} */
const upgradedMarks = (old) => ({
  went_out: old.went_out,
  total: BLANK,
  ...byLine((line) => {
    const value = old[line];
    if (typeof value === "string") return { counts: {}, typed: value };
    return { counts: value, typed: line === "bonus" ? old.extra : "" };
  }),
});

/**
 * Returns the rules that a draft began from. An old draft kept them only as text. If the saved
 * rules no longer match that text, the draft is taken to have begun from its preset.
 * @param {Draft} draft @param {() => Promise<{saved?: Edited, preset: Edited}>} fetchRules
 */
export async function asOpened(draft, fetchRules) {
  if (draft.opened && typeof draft.opened !== "string") return draft.opened;
  const { saved, preset } = await fetchRules();
  draft.opened = saved && spelt(saved) === draft.opened ? saved : preset;
  return draft.opened;
}
