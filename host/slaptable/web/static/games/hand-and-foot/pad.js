/**
 * The dialog in which a team's round is entered or corrected.
 * @import { Draft, Line, PadContext } from "./types.js"
 */
import { h } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";
import { button, dialog, toggle } from "../../lib/widgets.js";
import { changed, goToLine, save, switchWay, typeKey, written } from "./draft.js";
import { keypad, tiles } from "./pad-keys.js";
import { LINES } from "./sheet.js";

const PROMPTS = {
  books: ["Tap once for each closed book.", "Type the books' bonuses."],
  cards: ["Count every melded card, in books too.", "Add up the melded cards, in books too."],
  left: ["Count what is left in hands and feet.", "Add up what is left in hands and feet."],
  bonus: ["Going out is added for you.", "Type all the bonuses, with going out."],
};

/** @param {PadContext} context @param {Draft} draft */
export function pad(context, draft) {
  const title = `Round ${draft.round}: ${context.state.teams[draft.team - 1].name}`;
  const onclose = () => Object.assign(context.local, { draft: null });
  const doubted = draft.doubts.length > 0;
  const actions = doubted ? doubtButtons(context, draft) : buttons(context, draft);
  return h(
    "div",
    { onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(context, draft, event) },
    dialog(
      { title, onclose, actions, class: "wide hf-pad" },
      h(
        ".hf-pad-grid",
        null,
        paper(context, draft),
        doubted ? doubts(draft) : keys(context, draft),
      ),
    ),
  );
}

/** @param {PadContext} context @param {Draft} draft */
function paper(context, draft) {
  const { sum } = draft;
  const rival = !draft.correcting && !context.busy && written(context, draft);
  const who = context.state.teams[draft.team - 1].seats.length > 1 ? "We" : "I";
  return h(
    ".paper.hf-paper",
    null,
    toggle(`${who} went out`, draft.wentOut, (wentOut) =>
      changed(context, Object.assign(draft, { wentOut })),
    ),
    LINES.map(([line, label]) =>
      h(
        "button.hf-line",
        {
          type: "button",
          "aria-pressed": line === (draft.doubts[0] ?? draft).line,
          onclick: () => goToLine(draft, line),
        },
        h("b", null, label),
        h("span.hf-working.small", null, working(context, draft, line)),
        h("span.figure", null, sum ? number(sum.score[line]) : "…"),
      ),
    ),
    h(
      ".hf-line.hf-round-total",
      { role: "status" },
      h("b", null, "Round"),
      h("span.hf-working.small", null, sum && draft.round > 1 && `new total ${number(sum.after)}`),
      h("span.figure", null, sum ? number(sum.score.total) : "…"),
    ),
    rival &&
      h("p.bad.small", null, `Just entered as ${number(rival.score.total)}. Saving replaces that.`),
  );
}

/** How a line came about: "3×500 + 300". @param {PadContext} context @param {Draft} draft @param {Line} line */
function working({ state }, draft, line) {
  const value = draft.lines[line];
  if (typeof value === "string") return value.includes("+") && value.replaceAll("+", " + ");
  const terms = state.counters[line]
    .filter(({ key }) => value[key])
    .map(({ key, points }) => `${value[key]}×${number(Math.abs(points))}`);
  if (line === "bonus" && draft.wentOut && state.rules.bonus.going_out) terms.unshift("going out");
  return terms.join(" + ");
}

/** @param {PadContext} context @param {Draft} draft */
const keys = (context, draft) =>
  h(
    ".hf-keys",
    null,
    h(
      ".hf-prompt",
      null,
      h("p", null, PROMPTS[draft.line][Number(draft.typing)]),
      button(draft.typing ? "Count" : "Type", () => switchWay(draft), {
        icon: draft.typing ? "cards" : "keys",
      }),
    ),
    draft.typing ? keypad(context, draft) : tiles(context, draft),
  );

/** @param {Draft} draft */
const doubts = (draft) =>
  h(
    ".hf-keys.hf-doubts.panel.rise",
    { role: "alert" },
    h("h3.large", null, icon("warning"), " Can that be right?"),
    draft.doubts.map((doubt) => h("p", null, doubt.text)),
  );

/** @param {Draft} draft @param {number} step */
const lineBeside = (draft, step) => LINES[LINES.findIndex(([line]) => line === draft.line) + step];

/** The bonus mostly fills itself in. @param {Draft} draft */
const readyToSave = (draft) => draft.correcting || ["left", "bonus"].includes(draft.line);

/** @param {PadContext} context @param {Draft} draft */
function buttons(context, draft) {
  const next = lineBeside(draft, 1);
  const ready = readyToSave(draft);
  return [
    button(next ? `Next: ${next[1]}` : "Next", () => goToLine(draft, next[0]), {
      class: !ready && "primary",
      disabled: !next,
    }),
    button("Save", () => save(context, draft), { class: ready && "primary", icon: "check" }),
  ];
}

/** Overruling is not where Save was, so that a double tap overrules nothing.
 * @param {PadContext} context @param {Draft} draft */
const doubtButtons = (context, draft) => [
  button("Save anyway", () => save(context, draft, true)),
  button("Change it", () => goToLine(draft, draft.doubts[0].line), { class: "primary" }),
];

/** @param {PadContext} context @param {Draft} draft @param {KeyboardEvent} event */
function onKey(context, draft, event) {
  const { key } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[key];
  const typing = /^[\d+]$|^Backspace$/.test(key);
  const theirs = event.ctrlKey || event.metaKey || (key === "Enter" && target.closest("button"));
  if (theirs || !(step || typing)) return;
  event.preventDefault();
  event.stopPropagation();
  // Or Enter would press whichever button was last clicked.
  /** @type {HTMLElement | null | undefined} */
  const body = target.closest("dialog")?.querySelector(".dialog-body");
  body?.focus();
  if (!step) return typeKey(context, draft, key);
  if (draft.doubts.length) return goToLine(draft, draft.doubts[0].line);
  if (key === "Enter" && readyToSave(draft)) return save(context, draft);
  goToLine(draft, lineBeside(draft, step)?.[0] ?? draft.line);
}
