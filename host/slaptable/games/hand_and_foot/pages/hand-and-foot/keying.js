/**
 * What each key and tile does to a draft. A line is the sum of its counts and of what is typed.
 * @import { Draft, Figures, Marks, Part } from "./types.js"
 */
import { number } from "/static/lib/format.js";
import { recall, remember } from "/static/lib/remembered.js";
import { LARGEST_TERM, MOST_COUNTED, MOST_OWN_LINES, MOST_TYPED } from "../limits.js";
import { addedUp, BLANK, isCounted, ownLine } from "./marks.js";

// Books are counted, to spare the multiplying. Cards are typed, as there may be sixty of them.
const TYPED_AT_FIRST = { books: false, cards: true, left: true, bonus: false, total: true };

/** The storage key under which this device remembers whether a line is typed or counted.
 * @param {Part} line */
const habit = (line) => `hand-and-foot.types-${line}`;

/** Replaces the marks with a new object, so that a sum that arrives for older marks is recognised.
 * @param {Draft} draft @param {Partial<Marks>} change */
export function mark(draft, change) {
  draft.marks = { ...draft.marks, ...change };
}

/** Changes the current line, which drops a typed total, and records the old figures for Erase.
 * @param {Draft} draft @param {Partial<Figures>} change @param {Draft["digit"]} digit */
function step(draft, change, digit) {
  const { line } = draft;
  const figures = draft.marks[line];
  const now = { ...figures, ...change };
  if (JSON.stringify(now) !== JSON.stringify(figures)) {
    const replaced = { total: draft.marks.total, [line]: figures };
    draft.trail.push({ line, replaced, digit: draft.digit });
    mark(draft, { total: BLANK, [line]: now });
  }
  draft.digit = digit;
}

/** @param {Draft} draft @param {Part} line */
export function goToLine(draft, line) {
  Object.assign(draft, { line, digit: "replaces", doubts: [], naming: null });
  const figures = draft.marks[line];
  const usual = (recall(habit(line)) ?? String(TYPED_AT_FIRST[line])) === "true";
  draft.typing = Boolean(figures.typed) || (!isCounted(figures) && usual);
}

/** Goes to a line, and in large print scrolls to its keys. @param {Draft} draft @param {Part} line */
export function showLine(draft, line) {
  goToLine(draft, line);
  requestAnimationFrame(() => document.querySelector(".hf-echo")?.scrollIntoView());
}

/** @param {Draft} draft */
export function switchWay(draft) {
  Object.assign(draft, { typing: !draft.typing, digit: "adds" });
  remember(habit(draft.line), String(draft.typing));
}

/** @param {Draft} draft @param {string} key */
function withKey({ line, marks, digit }, key) {
  const { typed } = marks[line];
  const terms = typed.replace(/[+-]$/, "");
  // The whole Left over line is subtracted, so a minus there acts as a plus.
  if (key === "+" || (key === "-" && line === "left")) return terms && `${terms}+`;
  if (key === "-") return `${terms}-`;
  if (digit === "replaces") return key;
  return digit === "adds" && /\d$/.test(typed) ? `${typed}+${key}` : typed + key;
}

/** @param {Draft} draft @param {string} key digits, "+" or "-" @returns {string | undefined} why it is refused */
export function typeKey(draft, key) {
  const typed = withKey(draft, key).replace(/\b0+\B/g, "");
  const [term] = typed.match(/\d*$/) ?? [];
  if (Number(term) > LARGEST_TERM) return `A number can be ${number(LARGEST_TERM)} at most.`;
  if (Math.abs(addedUp(typed)) > MOST_TYPED) return `A line can be ${number(MOST_TYPED)} at most.`;
  step(draft, { typed }, "continues");
  draft.typing = true;
}

/** @param {Draft} draft @param {string} key @param {number} more @returns {string | undefined} why it is refused */
export function count(draft, key, more) {
  const before = draft.marks[draft.line].counts;
  const counts = { ...before, [key]: Math.max(0, (before[key] ?? 0) + more) };
  if (counts[key] > MOST_COUNTED) return `A tile counts ${MOST_COUNTED} at most.`;
  const own = Object.keys(counts).filter(ownLine);
  if (own.reduce((lines, each) => lines + counts[each], 0) > MOST_OWN_LINES) {
    return `A score has ${MOST_OWN_LINES} lines of your own at most.`;
  }
  step(draft, { counts }, "adds");
}

/** @param {Draft} draft */
export const clear = (draft) => step(draft, BLANK, "continues");

/** Takes back the last key or tap on this line. @param {Draft} draft */
export function erase(draft) {
  const { line, trail } = draft;
  const last = trail.map((each) => each.line).lastIndexOf(line);
  if (last < 0) {
    draft.digit = "continues";
    return mark(draft, { [line]: oneLess(draft.marks[line]) });
  }
  const [{ replaced, digit }] = trail.splice(last, 1);
  draft.digit = digit;
  mark(draft, replaced);
}

/** Removes the last character or count from a line that has no recorded steps, as in a correction.
 * @param {Figures} figures @returns {Figures} */
function oneLess({ counts, typed }) {
  if (typed) return { counts, typed: typed.slice(0, -1) };
  const key = Object.keys(counts)
    .filter((each) => counts[each])
    .pop();
  return { counts: key ? { ...counts, [key]: counts[key] - 1 } : {}, typed };
}

/** Focuses the pad's body, so that keys reach the pad and Enter presses no button. */
export function focusPad() {
  /** @type {HTMLElement | null} */
  const body = document.querySelector(".hf-pad .dialog-body");
  body?.focus();
}
