/**
 * A round being entered: opened, kept in step with the table, summed by it and saved.
 * @import { Cell, Draft, Marks, PadContext } from "./types.js"
 */
import {
  clearedDraft,
  dropDraft,
  dropUndone,
  keepCleared,
  keepDraft,
  keptDraft,
  wasDropped,
} from "./kept-drafts.js";
import { goToLine, mark } from "./keying.js";
import {
  agree,
  allSame,
  BLANK,
  byLine,
  fromEntry,
  isTotal,
  isUntouched,
  meant,
  merge,
  toEntry,
  withPart,
} from "./marks.js";

const RETRY_MS = 1000;
/** @type {Draft["doubts"][number]} */
const NOTHING_ENTERED = { line: "books", text: "Nothing has been entered." };

/** @param {PadContext} context @param {Cell} cell */
export const written = (context, { round, team }) => context.state.entries[round - 1]?.[team - 1];

/** What is counted in that round: rules may change from round to round.
 * @param {PadContext} context @param {{round: number}} cell */
export const stageOf = ({ state }, { round }) =>
  state.stages.filter(({ from_round }) => from_round <= round).slice(-1)[0];

/** An undo or a correction elsewhere can take a round off the pad. @param {PadContext} context @param {Cell} cell */
export const isOpen = (context, { round }) => round <= context.state.entries.length;

/** What the table has for this score: an entry, or what the paddles have told of the round.
 * @param {PadContext} context @param {Cell} cell @returns {Marks} */
function onTheTable(context, cell) {
  const { round, teams } = context.state;
  const entry = written(context, cell)?.entry;
  if (entry) return fromEntry(entry, stageOf(context, cell).going_out);
  const { seats } = teams[cell.team - 1];
  const grabs = seats.filter((seat) => round?.grabs.includes(seat)).length;
  const went_out = round?.going_out === "yes" && seats.includes(round.turn ?? 0);
  const bonus = { counts: Object.fromEntries(grabs ? [["exact_grabs", grabs]] : []), typed: "" };
  return { went_out, ...byLine(() => BLANK), bonus, total: BLANK };
}

/** @param {PadContext} context @param {Cell} cell */
function undoneMarks(context, cell) {
  const undone = context.state.undone.find(
    ({ round, team }) => round === cell.round && team === cell.team,
  );
  return undone && fromEntry(undone.entry, stageOf(context, cell).going_out);
}

/** @param {PadContext} context @param {Cell} cell @returns {Draft} */
function freshDraft(context, { round, team }) {
  const base = onTheTable(context, { round, team });
  return {
    round,
    team,
    base,
    marks: base,
    onSheet: Boolean(written(context, { round, team })),
    conflicts: [],
    source: null,
    line: "books",
    typing: false,
    digit: "replaces",
    trail: [],
    naming: null,
    sum: null,
    summed: null,
    unanswered: false,
    doubts: [],
  };
}

/** Whether this device has kept figures that the table lacks. @param {PadContext} context @param {Cell} cell */
export function hasUnsaved(context, cell) {
  const kept = keptDraft(context, cell);
  return Boolean(kept && !allSame(meant(kept), onTheTable(context, cell)));
}

/** Opens the pad on what was left half entered, or else on what is written there or was undone.
 * @param {PadContext} context @param {number} round @param {number} team */
export function openDraft(context, round, team) {
  const draft = freshDraft(context, { round, team });
  const undone = undoneMarks(context, draft);
  if (hasUnsaved(context, draft))
    Object.assign(draft, keptDraft(context, draft), { source: "kept" });
  else if (undone && !wasDropped(context, draft, undone))
    Object.assign(draft, { marks: undone, source: "undone" });
  return show(context, draft);
}

/** Sets aside all that is not on the table. @param {PadContext} context @param {Draft} draft */
export function startAgain(context, draft) {
  keepCleared(context, draft, draft);
  dropUndone(context, draft, undoneMarks(context, draft));
  return show(context, freshDraft(context, draft));
}

/** Takes back "Start again". Anything entered since is set aside in its turn.
 * @param {PadContext} context @param {Draft} draft */
export function bringBack(context, draft) {
  const cleared = clearedDraft(context, draft);
  keepCleared(context, draft, allSame(draft.marks, draft.base) ? null : draft);
  return show(context, { ...freshDraft(context, draft), ...cleared, source: "kept" });
}

/** @param {PadContext} context @param {Draft} draft */
function show(context, draft) {
  context.local.draft = draft;
  const summing = follow(context, draft);
  goToLine(draft, isTotal(draft.marks) ? "total" : "books");
  return summing;
}

/** Takes in what has reached the table meanwhile: a claimed grab, or another device's lines.
 * @param {PadContext} context @param {Draft} draft */
export function follow(context, draft) {
  const theirs = onTheTable(context, draft);
  if (written(context, draft)) followSheet(draft, theirs);
  else {
    draft.conflicts = [];
    // After an undo, the figures that were on the sheet stay on the pad.
    if (isOpen(context, draft) && !draft.onSheet) followClaims(draft, theirs);
  }
  if (draft.source !== "undone") keepDraft(context, draft);
  return askSum(context, draft);
}

/** @param {Draft} draft @param {Marks} theirs */
function followSheet(draft, theirs) {
  const mine = meant(draft);
  draft.onSheet = true;
  if (allSame(theirs, draft.base)) return;
  const { marks, conflicts } = merge(draft.base, mine, theirs);
  const unsettled = draft.conflicts.filter((line) => !agree(marks, theirs, line));
  if (!allSame(theirs, mine)) draft.source = "merged";
  draft.conflicts = [...new Set([...unsettled, ...conflicts])];
  Object.assign(draft, { base: theirs, marks, doubts: [], trail: [] });
}

/** A claim fills in the pad, except where it has been changed by hand. @param {Draft} draft @param {Marks} theirs */
function followClaims(draft, theirs) {
  const { base, marks } = draft;
  if (allSame(theirs, base)) return;
  const grabs = (/** @type {Marks} */ { bonus }) => bonus.counts.exact_grabs ?? 0;
  if (marks.went_out === base.went_out) mark(draft, { went_out: theirs.went_out });
  if (grabs(marks) === grabs(base) && grabs(theirs) !== grabs(base)) {
    const counts = { ...marks.bonus.counts, exact_grabs: grabs(theirs) };
    mark(draft, { bonus: { ...marks.bonus, counts } });
  }
  Object.assign(draft, { base: theirs, doubts: [], trail: [] });
}

/** @param {PadContext} context @param {Draft} draft @param {boolean} theirs */
export function settleConflicts(context, draft, theirs) {
  for (const line of theirs ? draft.conflicts : [])
    mark(draft, withPart(draft.marks, draft.base, line));
  draft.conflicts = [];
  if (!draft.naming) goToLine(draft, draft.line);
  return changed(context, draft);
}

/** @param {PadContext} context @param {Draft} draft */
export function toggleOut(context, draft) {
  mark(draft, { went_out: !draft.marks.went_out });
  return changed(context, draft);
}

/** Call after any change to the marks, or with the reason why one was refused.
 * @param {PadContext} context @param {Draft} draft @param {string} [refusal] */
export function changed(context, draft, refusal) {
  if (refusal) return context.toast(refusal, "bad");
  draft.doubts = [];
  keepDraft(context, draft);
  return askSum(context, draft);
}

let retry = 0;

/** Resolves to the sum, unless a later tap has overtaken it. With no answer, it keeps asking.
 * @param {PadContext} context @param {Draft} draft */
async function askSum(context, draft) {
  if (!isOpen(context, draft)) return null;
  const { round, team, marks } = draft;
  const sum = await context.ask(
    { type: "sum", round, team, entry: toEntry(meant(draft)) },
    { quiet: true },
  );
  if (marks !== draft.marks || context.local.draft !== draft) return null;
  clearTimeout(retry);
  draft.unanswered = !sum;
  if (sum) Object.assign(draft, { sum, summed: marks });
  else retry = setTimeout(() => askSum(context, draft), RETRY_MS);
  return sum;
}

/** A score is saved only while its sum can be shown. @param {PadContext} context @param {Draft} draft */
export const maySave = (context, draft) =>
  isOpen(context, draft) && !draft.unanswered && !draft.conflicts.length;

/** Saves the round, unless it raises doubts that have not been overruled.
 * @param {PadContext} context @param {Draft} draft */
export async function save(context, draft, overrule = false) {
  const sum = maySave(context, draft) && (await askSum(context, draft));
  if (!sum) return;
  const { round, team } = draft;
  const marks = meant(draft);
  const entered = written(context, draft);
  const doubts = !draft.onSheet && isUntouched(marks, draft.base) ? [NOTHING_ENTERED] : sum.doubts;
  const type = entered ? "correct" : "score";
  if (entered && allSame(marks, draft.base)) return close(context, draft);
  if (doubts.length && !overrule) {
    draft.doubts = doubts;
    context.sound("bad");
    context.announce(doubts.map(({ text }) => text).join(" "));
  } else if (await context.act({ type, round, team, entry: toEntry(marks), overrule })) {
    // What was keyed in while the score was on its way is still to be saved.
    if (allSame(marks, meant(draft))) close(context, draft);
  }
}

/** @param {PadContext} context @param {Draft} draft */
function close(context, draft) {
  dropDraft(context, draft);
  keepCleared(context, draft, null);
  dropUndone(context, draft, undefined);
  if (context.local.draft === draft) context.local.draft = null;
}
