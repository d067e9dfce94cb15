/**
 * A round being entered. The table does all the scoring: a draft only holds what was tapped.
 * @import { Counts, Draft, Entry, Line, PadContext } from "./types.js"
 */
import { recall, remember } from "../../lib/remembered.js";
import { LINES } from "./sheet.js";

const MOST_DIGITS = 5;
const MOST_TERMS = 9;
const MOST_COUNTED = 999;

// Nobody should have to multiply books, or tap sixty cards one by one.
const TYPED_AT_FIRST = { books: false, cards: true, left: true, bonus: false };

/** Where this device keeps whether a line is typed or counted. @param {Line} line */
const habit = (line) => `hand-and-foot.types-${line}`;

/** Where it keeps a team's half-entered round, against a reload. @param {number} team */
const unsaved = (team) => `hand-and-foot.draft-${team}`;

/** @param {PadContext} context @param {{round: number, team: number}} cell */
export const written = (context, { round, team }) => context.state.entries[round - 1]?.[team - 1];

/** Opens the pad on what is written there, or was left half entered.
 * @param {PadContext} context @param {number} round @param {number} team */
export function openDraft(context, round, team) {
  const entry = written(context, { round, team })?.entry;
  const kept = JSON.parse(recall(unsaved(team)) ?? "{}");
  const resumed = !entry && kept.game === context.game.id && kept.round === round;
  const { lines, wentOut } = resumed ? kept : fromEntry(entry ?? claimed(context, team));
  /** @type {Draft} */
  const draft = {
    ...{ round, team, correcting: Boolean(entry), lines, wentOut },
    ...{ line: "books", typing: false, fresh: true, sum: null, doubts: [] },
  };
  context.local.draft = draft;
  goToLine(draft, "books");
  return askSum(context, draft);
}

/** What the paddles have already told of this round. @param {PadContext} context @param {number} team @returns {Entry} */
function claimed({ state: { round, teams } }, team) {
  const { seats } = teams[team - 1];
  const grabs = seats.filter((seat) => round?.grabs.includes(seat)).length;
  const went_out = round?.going_out === "yes" && seats.includes(round.turn ?? 0);
  return { books: {}, cards: {}, left: {}, bonus: grabs ? { exact_grabs: grabs } : {}, went_out };
}

/** @param {Entry} entry */
const fromEntry = (entry) => ({
  wentOut: entry.went_out,
  lines: Object.fromEntries(
    LINES.map(([line]) => {
      const value = entry[line];
      return [line, typeof value === "number" ? String(Math.abs(value)) : { ...value }];
    }),
  ),
});

/** @param {Draft} draft */
const toEntry = ({ lines, wentOut }) => ({
  went_out: wentOut,
  ...Object.fromEntries(
    LINES.map(([line]) => {
      const value = lines[line];
      if (typeof value !== "string") return [line, { ...value }];
      const subtotal = value.split("+").reduce((sum, term) => sum + Number(term), 0);
      return [line, line === "left" ? -subtotal : subtotal];
    }),
  ),
});

/** @param {Draft} draft @returns {Counts} */
export function countsOf({ lines, line }) {
  const value = lines[line];
  return typeof value === "string" ? {} : value;
}

/** @param {Draft} draft @param {Line} line */
export function goToLine(draft, line) {
  Object.assign(draft, { line, fresh: true, doubts: [] });
  const counted = Object.values(countsOf(draft)).some(Boolean);
  const usual = (recall(habit(line)) ?? String(TYPED_AT_FIRST[line])) === "true";
  draft.typing = typeof draft.lines[line] === "string" || (!counted && usual);
}

/** Nothing on the line changes until a key or a tile is tapped. @param {Draft} draft */
export function switchWay(draft) {
  Object.assign(draft, { typing: !draft.typing, fresh: true });
  remember(habit(draft.line), String(draft.typing));
}

/** @param {PadContext} context @param {Draft} draft @param {string} key digits, "+" or "Backspace" */
export function typeKey(context, draft, key) {
  const value = draft.lines[draft.line];
  const replacing = draft.fresh && /\d/.test(key);
  const before = typeof value === "string" && !replacing ? value : "";
  const text = key === "Backspace" ? before.slice(0, -1) : (before + key).replace(/\b0+\B/, "");
  const terms = text.split("+");
  const fits = terms.length <= MOST_TERMS && terms.every((term) => term.length <= MOST_DIGITS);
  if (!fits || terms.slice(0, -1).includes("")) return;
  Object.assign(draft, { typing: true, fresh: false });
  draft.lines[draft.line] = text || {};
  return changed(context, draft);
}

/** @param {PadContext} context @param {Draft} draft @param {string} key @param {number} more */
export function count(context, draft, key, more) {
  const counts = countsOf(draft);
  const now = Math.min(MOST_COUNTED, Math.max(0, (counts[key] ?? 0) + more));
  draft.lines[draft.line] = { ...counts, [key]: now };
  return changed(context, draft);
}

/** @param {PadContext} context @param {Draft} draft */
export function changed(context, draft) {
  draft.doubts = [];
  const { round, lines, wentOut } = draft;
  const kept = { game: context.game.id, round, lines, wentOut };
  if (!draft.correcting) remember(unsaved(draft.team), JSON.stringify(kept));
  return askSum(context, draft, true);
}

/** Resolves to the sum, unless it was refused or a later tap has overtaken it.
 * @param {PadContext} context @param {Draft} draft */
export async function askSum(context, draft, quiet = false) {
  const { round, team } = draft;
  const entry = toEntry(draft);
  const sum = await context.ask({ type: "sum", round, team, entry }, { quiet });
  if (JSON.stringify(entry) !== JSON.stringify(toEntry(draft))) return null;
  draft.sum = sum;
  return draft.sum;
}

/** Saves the round, unless it raises doubts that have not been overruled.
 * @param {PadContext} context @param {Draft} draft */
export async function save(context, draft, overrule = false) {
  const { round, team } = draft;
  const type = written(context, draft) ? "correct" : "score";
  const sum = await askSum(context, draft);
  if (!sum || context.local.draft !== draft) return;
  if (sum.doubts.length && !overrule) {
    draft.doubts = sum.doubts;
    context.sound("bad");
    context.announce(sum.doubts.map(({ text }) => text).join(" "));
  } else if (await context.act({ type, round, team, entry: toEntry(draft), overrule })) {
    if (!draft.correcting) remember(unsaved(team), null);
    context.local.draft = null;
  }
}
