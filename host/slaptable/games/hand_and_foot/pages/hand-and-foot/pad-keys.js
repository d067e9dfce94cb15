/**
 * The two ways to fill in a line of the pad: a keypad, and tiles to count with.
 * @import { CounterView, Draft, PadContext, Part } from "./types.js"
 */
import { card } from "/static/lib/cards.js";
import { h } from "/static/lib/dom.js";
import { number } from "/static/lib/format.js";
import { icon } from "/static/lib/icons.js";
import { button } from "/static/lib/widgets.js";
import { changed, stageOf } from "./draft.js";
import { clear, count, erase, typeKey } from "./keying.js";
import { addButton, ownCounters } from "./own-lines.js";

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "00"];

/** A card in the engine's notation, such as "KH". @param {string} text */
export function face(text) {
  const [, rank, suit] = text.match(/^(.+?)([CDHS])?$/) ?? [];
  return card(rank, suit, { "aria-hidden": true });
}

/** @param {PadContext} context @param {Draft} draft @param {Part} line */
export const countersOn = (context, draft, line) => [
  ...(stageOf(context, draft).counters[line] ?? []).filter(
    ({ key, needless }) => !needless || key in draft.marks[line].counts,
  ),
  ...(line === "bonus" ? ownCounters(context, draft) : []),
];

/** @param {PadContext} context @param {Draft} draft @param {string} key */
export function pressKey(context, draft, key) {
  if (key === "Backspace") erase(draft);
  else if (key === "Delete") clear(draft);
  else return changed(context, draft, typeKey(draft, key));
  return changed(context, draft);
}

/** @param {PadContext} context @param {Draft} draft */
export function keypad(context, draft) {
  const press = (/** @type {string} */ key) => () => pressKey(context, draft, key);
  return h(
    ".hf-keypad",
    { role: "group", "aria-label": "Keypad" },
    DIGITS.map((digit) => button(digit, press(digit), { style: { "grid-area": `k${digit}` } })),
    button(null, press("Backspace"), { class: "hf-erase", icon: "left", "aria-label": "Erase" }),
    button("Clear", press("Delete"), { class: "hf-clear" }),
    button(null, press("-"), {
      ...{ class: "hf-minus", icon: "minus", "aria-label": "Minus" },
      disabled: draft.line === "left",
    }),
    button(null, press("+"), { class: "hf-plus", icon: "plus", "aria-label": "Plus" }),
  );
}

/** @param {PadContext} context @param {Draft} draft */
export function tiles(context, draft) {
  const all = [
    ...countersOn(context, draft, draft.line).map((counter) => tile(context, draft, counter)),
    ...(draft.line === "bonus" ? [addButton(draft)] : []),
  ];
  return h(".hf-tiles.scroll", { class: all.length > 4 && "many" }, all);
}

/** @param {PadContext} context @param {Draft} draft @param {CounterView} counter */
function tile(context, draft, { key, label, points, card, note }) {
  const counted = draft.marks[draft.line].counts[key] ?? 0;
  const add = (/** @type {number} */ more) => () =>
    changed(context, draft, count(draft, key, more));
  const byTheHandful = /^\d/.test(key);
  return h(
    ".hf-tile",
    { key: `${draft.line} ${key}`, role: "group", "aria-label": label, class: counted && "on" },
    h(
      "button.hf-add",
      { type: "button", "aria-label": `${label}: one more`, onclick: add(1) },
      card && face(card),
      h(
        "span.hf-counter",
        null,
        h("b", null, label),
        h("span.small", null, note ?? number(points)),
        h("output.pop", { key: counted }, counted || (byTheHandful ? icon("plus") : 0)),
      ),
    ),
    button(null, add(-1), {
      icon: "minus",
      "aria-label": `${label}: one less`,
      disabled: !counted,
    }),
    byTheHandful
      ? button("+5", add(5), { "aria-label": `${label}: five more` })
      : button(null, add(1), { icon: "plus", "aria-hidden": true, tabindex: -1 }),
  );
}
