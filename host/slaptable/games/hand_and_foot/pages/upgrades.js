/**
 * The drafts that earlier releases kept in a browser, where no upgrade of the table can reach them.
 * @import { Counts, Kept, Line, Marks } from "./hand-and-foot/types.js"
 * @import { Draft, Edited } from "./house-rules/types.js"
 */
import { byLine } from "./hand-and-foot/marks.js";
import { spelt } from "./house-rules/drafts.js";

/** @typedef {Record<Line, Counts | string> & {went_out: boolean, extra: string}} OldMarks */

/** A half-entered score once had either counts or digits on a line, and the bonus's digits in `extra`.
 * @param {Kept | {base: OldMarks, marks: OldMarks}} kept @returns {Kept} */
export function upgradedScore(kept) {
  if (!("extra" in kept.marks)) return /** @type {Kept} */ (kept);
  const base = upgradedMarks(/** @type {OldMarks} */ (kept.base));
  return { base, marks: upgradedMarks(kept.marks), onSheet: false, conflicts: [] };
}

/** @param {OldMarks} old @returns {Marks} */
const upgradedMarks = (old) => ({
  went_out: old.went_out,
  ...byLine((line) => {
    const value = old[line];
    if (typeof value === "string") return { counts: {}, typed: value };
    return { counts: value, typed: line === "bonus" ? old.extra : "" };
  }),
});

/**
 * A draft of house rules once kept only the spelling of the rules that it was opened on. If those
 * have changed since, it counts as a change to its preset.
 * @param {Draft} draft @param {() => Promise<{saved?: Edited, preset: Edited}>} fetchRules
 */
export async function asOpened(draft, fetchRules) {
  if (draft.opened && typeof draft.opened !== "string") return draft.opened;
  const { saved, preset } = await fetchRules();
  draft.opened = saved && spelt(saved) === draft.opened ? saved : preset;
  return draft.opened;
}
