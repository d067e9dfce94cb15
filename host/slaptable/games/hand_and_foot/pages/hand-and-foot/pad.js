/**
 * The dialog in which a team's round is entered or corrected.
 * @import { Child } from "/static/lib/types.js"
 * @import { Draft, PadContext } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { number } from "/static/lib/format.js";
import { icon } from "/static/lib/icons.js";
import { button, dialog } from "/static/lib/widgets.js";
import {
  bringBack,
  isOpen,
  maySave,
  save,
  settleConflicts,
  stageOf,
  startAgain,
  toggleOut,
  written,
} from "./draft.js";
import { clearedDraft } from "./kept-drafts.js";
import { focusPad, goToLine, showLine, switchWay } from "./keying.js";
import { addedUp, allSame, isLoneFigure, isTotal } from "./marks.js";
import { ownLineForm } from "./own-lines.js";
import { countersOn, keypad, pressKey, tiles } from "./pad-keys.js";
import { echo, figure, PARTS, paper } from "./pad-paper.js";

const PROMPTS = {
  books: ["Tap once for each closed book.", "Type the books' bonuses, or the round's total."],
  cards: ["Count every melded card, in books too.", "Add up the melded cards, in books too."],
  left: ["Count every card that was not played.", "Add up the cards that were not played."],
  bonus: ["Tap any bonus or penalty.", "Type any further bonus. It is added."],
  total: ["", "Type the whole round's score."],
};
const SOURCES = {
  kept: "These figures are not saved yet.",
  undone: "Begun from the score that was undone.",
  merged: "This includes what another device has just saved.",
};

/** The button that has the focus only because it was clicked, and not tabbed to. @type {Element | null} */
let clicked = null;

/** @param {PadContext} context @param {Draft} draft */
export function pad(context, draft) {
  const title = `Round ${draft.round}: ${context.state.teams[draft.team - 1].name}`;
  const onclose = () => Object.assign(context.local, { draft: null });
  const [side, buttons] = beside(context, draft);
  const actions = buttons && [notice(context, draft), buttons];
  // A button that is disabled or taken away while it has the focus would take the keys with it.
  requestAnimationFrame(() => {
    if (document.activeElement?.matches("body, :disabled")) focusPad();
  });
  return h(
    "div",
    {
      onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(context, draft, event),
      onpointerdown(/** @type {Event} */ event) {
        clicked = /** @type {Element} */ (event.target).closest("button");
      },
    },
    dialog(
      { title, onclose, actions, class: "wide hf-pad" },
      h(".hf-pad-grid", null, paper(context, draft), side),
    ),
  );
}

/** Returns what lies beside the paper, and the buttons under both.
 * @param {PadContext} context @param {Draft} draft @returns {[Child, Child]} */
function beside(context, draft) {
  if (draft.conflicts.length) return [conflicts(context, draft), conflictButtons(context, draft)];
  if (draft.doubts.length) {
    const texts = draft.doubts.map(({ text }) => text);
    return [question("Can that be right?", texts), doubtButtons(context, draft)];
  }
  if (draft.naming) return [ownLineForm(context, draft, draft.naming), null];
  return [keys(context, draft), saveButtons(context, draft)];
}

/** @param {PadContext} context @param {Draft} draft */
function notice(context, draft) {
  const trouble = (/** @type {string} */ words) => h("p.bad.small", { role: "status" }, words);
  if (!isOpen(context, draft)) {
    return trouble("The sheet has changed, and this round is not open now.");
  }
  if (draft.unanswered) return trouble("No answer from the table. The sum will return.");
  if (draft.source === "merged") return !draft.conflicts.length && trouble(SOURCES.merged);
  const cleared = clearedDraft(context, draft);
  const source = !allSame(draft.marks, draft.base) && draft.source;
  /** @param {string} label @param {"again" | "undo"} picture @param {typeof startAgain} action */
  const quiet = (label, picture, action) =>
    button(h("span", null, label), () => action(context, draft), {
      ...{ class: "quiet", icon: picture, key: label, "aria-label": label },
    });
  return (
    (source || cleared) &&
    h(
      ".hf-source",
      null,
      h("p.small", { role: "status" }, source ? SOURCES[source] : "You started again."),
      source && quiet("Start again", "again", startAgain),
      cleared && quiet("Bring back", "undo", bringBack),
    )
  );
}

/** Says what the next key or tile will do to the line. @param {PadContext} context @param {Draft} draft */
function prompt(context, draft) {
  const { line, typing, digit } = draft;
  const { counts, typed } = draft.marks[line];
  const sum = number(addedUp(typed));
  if (line !== "total" && isTotal(draft.marks))
    return `Entering a line replaces the total of ${figure(draft, "total")}.`;
  if (line === "books" && typing && isLoneFigure(draft) && digit !== "replaces")
    return "Save this as the round's total, or go on to Cards.";
  if (
    line === "bonus" &&
    !typing &&
    !typed &&
    draft.marks.went_out &&
    stageOf(context, draft).going_out
  )
    return "Going out is added for you.";
  if (typing && typed && digit === "replaces")
    return `A new number replaces ${sum}. Plus adds to it.`;
  if (!typing && typed) return `These are added to the ${sum} typed.`;
  const counted = countersOn(context, draft, line).reduce(
    (total, { key, points }) => total + (counts[key] ?? 0) * Math.abs(points),
    0,
  );
  if (typing && counted && line !== "bonus")
    return `This is added to the ${number(counted)} counted.`;
  return PROMPTS[line][Number(typing)];
}

/** @param {PadContext} context @param {Draft} draft */
const keys = (context, draft) =>
  h(
    ".hf-keys",
    null,
    h(
      ".hf-prompt",
      null,
      h("p", null, prompt(context, draft)),
      draft.line !== "total" &&
        button(draft.typing ? "Count" : "Type", () => switchWay(draft), {
          icon: draft.typing ? "cards" : "keys",
        }),
    ),
    echo(draft),
    draft.typing ? keypad(context, draft) : tiles(context, draft),
  );

/** @param {string} title @param {string[]} texts */
const question = (title, texts) =>
  h(
    ".hf-keys.hf-doubts.panel.rise",
    {
      ...{ role: "alert", key: title },
      mounted: (/** @type {Element} */ alert) => alert.scrollIntoView({ block: "nearest" }),
    },
    h("h3.large", null, icon("warning"), ` ${title}`),
    texts.map((text) => h("p", null, text)),
  );

/** @param {PadContext} context @param {Draft} draft */
function conflicts(context, draft) {
  const theirs = written(context, draft)?.score;
  const texts = PARTS.filter(([line]) => draft.conflicts.includes(line)).map(
    ([line, label]) =>
      `${label}: theirs is ${number(theirs?.[line] ?? 0)}, and yours ${figure(draft, line)}.`,
  );
  return question("Another device changed this too", texts);
}

/** @param {PadContext} context @param {Draft} draft */
const conflictButtons = (context, draft) => [
  button("Keep mine", () => settleConflicts(context, draft, false), { key: "mine" }),
  button("Take theirs", () => settleConflicts(context, draft, true), { key: "theirs" }),
];

/** The total lies both below the last line and above the first. @param {Draft} draft @param {number} step */
const lineBeside = (draft, step) =>
  PARTS[(PARTS.findIndex(([line]) => line === draft.line) + step + PARTS.length) % PARTS.length];

/** @param {Draft} draft */
const isLast = ({ line }) => line === "bonus" || line === "total";

/** Whether a lone figure must be the total: no books make it, or no cards follow it.
 * @param {PadContext} context @param {Draft} draft */
function isPlainlyTotal(context, draft) {
  /** @type {(a: number, b: number) => number} */
  const divisor = (a, b) => (b ? divisor(b, a % b) : a);
  const unit = countersOn(context, draft, "books").reduce((a, { points }) => divisor(a, points), 0);
  return (
    isLoneFigure(draft) && (draft.line !== "books" || addedUp(draft.marks.books.typed) % unit !== 0)
  );
}

/** @param {PadContext} context @param {Draft} draft */
function saveButtons(context, draft) {
  const next = lineBeside(draft, 1);
  // The bonus mostly fills itself in.
  const lone = draft.line === "books" && isPlainlyTotal(context, draft);
  const ready = draft.onSheet || lone || draft.line === "left" || isLast(draft);
  return [
    button(isLast(draft) ? "Next" : `Next: ${next[1]}`, () => showLine(draft, next[0]), {
      class: !ready && "primary",
      disabled: isLast(draft),
    }),
    button("Save", () => save(context, draft), {
      class: ready && "primary",
      icon: "check",
      disabled: !maySave(context, draft),
    }),
  ];
}

/** "Save anyway" is not where "Save" was, so that a double tap overrules nothing.
 * @param {PadContext} context @param {Draft} draft */
const doubtButtons = (context, draft) => [
  button("Save anyway", () => save(context, draft, true)),
  button("Change it", () => showLine(draft, draft.doubts[0].line), { class: "primary" }),
];

/** @param {PadContext} context @param {Draft} draft @param {KeyboardEvent} event */
function onKey(context, draft, event) {
  const { key } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[key];
  const ours = step || /^[\d+oO-]$|^Backspace$|^Delete$/.test(key);
  if (key === "Tab") clicked = null;
  const tabbedTo = target.matches("button") && target !== clicked;
  const theirs = event.ctrlKey || event.metaKey || (key === "Enter" && tabbedTo);
  if (!ours || theirs || draft.naming || draft.conflicts.length) return;
  event.preventDefault();
  event.stopPropagation();
  focusPad();
  if (key.toLowerCase() === "o") return toggleOut(context, draft);
  if (!step) return pressKey(context, draft, key);
  if (draft.doubts.length) return goToLine(draft, draft.doubts[0].line);
  if (key === "Enter" && (isLast(draft) || isPlainlyTotal(context, draft)))
    return save(context, draft);
  goToLine(draft, lineBeside(draft, step)[0]);
}
