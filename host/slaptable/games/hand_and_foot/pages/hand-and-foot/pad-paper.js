/**
 * The pad's paper: each line, with all that is in its sum.
 * @import { Props } from "/static/lib/types.js"
 * @import { Draft, PadContext, Part } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { number } from "/static/lib/format.js";
import { toggle } from "/static/lib/widgets.js";
import { isOpen, stageOf, toggleOut } from "./draft.js";
import { showLine } from "./keying.js";
import {
  addedUp,
  isCounted,
  isLoneFigure,
  isTotal,
  isUntouched,
  meant,
  same,
  signOf,
} from "./marks.js";
import { countersOn } from "./pad-keys.js";
import { LINES } from "./sheet.js";

/** The lines, and under them the round's total. @type {[Part, string][]} */
export const PARTS = [...LINES, ["total", "Round"]];

/** @param {PadContext} context @param {Draft} draft */
export function paper(context, draft) {
  const who = context.state.teams[draft.team - 1].seats.length > 1 ? "We" : "I";
  return h(
    ".paper.hf-paper",
    null,
    toggle(`${who} went out`, draft.marks.went_out, () => toggleOut(context, draft)),
    PARTS.map(([line, label]) => lineButton(context, draft, line, label)),
  );
}

/** @param {PadContext} context @param {Draft} draft @param {Part} line @param {string} label */
function lineButton(context, draft, line, label) {
  const current = line === (draft.doubts[0] ?? draft).line;
  // What the next digit would replace looks like selected text.
  const replaced = current && draft.marks[line].typed && draft.digit === "replaces";
  const selected = { class: replaced && "hf-selected" };
  const worked = working(context, draft, line, selected);
  const isRound = line === "total";
  return h(
    "button.hf-line",
    {
      ...{ type: "button", class: isRound && "hf-round-total", "aria-pressed": current },
      onclick: () => showLine(draft, line),
    },
    h("b", null, label),
    h("span.hf-working.small", null, worked || aside(context, draft, line)),
    h(
      "span.figure",
      { ...(!worked && selected), "aria-live": isRound && "polite" },
      figure(draft, line),
    ),
  );
}

/** Repeats the current line above the keys, for when large print has pushed the paper out of view.
 * @param {Draft} draft */
export const echo = (draft) =>
  h(
    ".paper.hf-echo",
    { "aria-hidden": true },
    PARTS.find(([line]) => line === draft.line)?.[1],
    h("span.figure", null, figure(draft, draft.line)),
  );

/** Writes out a line's sum, unless its figure says it all.
 * @param {PadContext} context @param {Draft} draft @param {Part} line @param {Props} selected */
function working(context, draft, line, selected) {
  if (line !== "total" && isTotal(draft.marks)) return null;
  const { typed } = draft.marks[line];
  const counted = countedTerms(context, draft, line).join(" + ");
  if (!counted && !/\d[+-]/.test(typed)) return null;
  const sign = counted && typed && (typed.startsWith("-") ? " − " : " + ");
  const terms = (counted ? typed.replace(/^-/, "") : typed).replace(/\b[+-]/g, " $& ");
  return [counted, sign, h("span", selected, terms.replaceAll("-", "−"))];
}

/** @param {PadContext} context @param {Draft} draft @param {Part} line */
function aside(context, draft, line) {
  if (line === "books" && isLoneFigure(draft)) return "or the whole round";
  if (line !== "total") return null;
  const offered = draft.line !== line && !draft.onSheet && isUntouched(draft.marks, draft.base);
  if (offered) return h("span.hf-offer", null, "Type just the total");
  const sum = !draft.unanswered && isOpen(context, draft) && draft.sum;
  return sum && context.state.sheet.rounds.length > 0 && `new total ${number(sum.after)}`;
}

/** Typed digits are always shown. Counts have the figure that the table last gave for them.
 * @param {Draft} draft @param {Part} line */
export function figure(draft, line) {
  const { marks, summed, sum, unanswered } = draft;
  const { typed } = marks[line];
  if (line === "total" && !typed) return sum && !unanswered ? number(sum.score.total) : "…";
  const isUnknown = isTotal(marks) || (line !== "books" && isTotal(meant(draft)));
  if (line !== "total" && isUnknown) return "";
  if (typed && line !== "bonus" && !isCounted(marks[line])) {
    return typed === "-" ? "−" : number(signOf(line) * addedUp(typed));
  }
  const outAlike = line !== "bonus" || marks.went_out === summed?.went_out;
  const current = summed && outAlike && same(marks[line], summed[line]);
  if (sum && (current || !unanswered)) return number(sum.score[line]);
  return typed ? `… + ${number(addedUp(typed))}` : "…";
}

/** Writes each count, as in "3×500". @param {PadContext} context @param {Draft} draft @param {Part} line */
function countedTerms(context, draft, line) {
  const { counts } = draft.marks[line];
  const out = line === "bonus" && draft.marks.went_out && stageOf(context, draft).going_out;
  const terms = countersOn(context, draft, line)
    .filter(({ key }) => counts[key])
    .map(({ key, label, points, note }) => {
      const each = note ? label : number(signOf(line) * points);
      return `${counts[key]}×${each}`;
    });
  return out ? ["going out", ...terms] : terms;
}
