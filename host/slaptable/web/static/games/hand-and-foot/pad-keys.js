/**
 * The two ways to fill in a line of the pad: a keypad, and tiles to count with.
 * @import { Counter, Draft, PadContext } from "./types.js"
 */
import { card } from "../../lib/cards.js";
import { h } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";
import { button } from "../../lib/widgets.js";
import { count, countsOf, typeKey } from "./draft.js";

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "00"];

/** A card in the engine's notation, such as "KH". @param {string} text */
export function face(text) {
  const [, rank, suit] = text.match(/^(.+?)([CDHS])?$/) ?? [];
  return card(rank, suit, { "aria-hidden": true });
}

/** @param {PadContext} context @param {Draft} draft */
export function keypad(context, draft) {
  const press = (/** @type {string} */ key) => () => typeKey(context, draft, key);
  return h(
    ".hf-keypad",
    { role: "group", "aria-label": "Keypad" },
    DIGITS.map((digit) => button(digit, press(digit), { style: { "grid-area": `k${digit}` } })),
    button(null, press("Backspace"), { class: "hf-erase", icon: "left", "aria-label": "Erase" }),
    button(null, press("+"), { class: "hf-plus", icon: "plus", "aria-label": "Plus" }),
  );
}

/** @param {PadContext} context @param {Draft} draft */
export function tiles(context, draft) {
  const counters = context.state.counters[draft.line];
  if (!counters.length) return h("p.hf-tiles.muted.centred", null, "There is nothing to count.");
  return h(
    ".hf-tiles",
    { class: counters.length > 4 && "many" },
    counters.map((counter) => tile(context, draft, counter)),
  );
}

/** @param {PadContext} context @param {Draft} draft @param {Counter} counter */
function tile(context, draft, { key, label, points, card }) {
  const counted = countsOf(draft)[key] ?? 0;
  const add = (/** @type {number} */ more) => () => count(context, draft, key, more);
  const byTheHandful = /^\d/.test(key);
  return h(
    ".hf-tile",
    { key: `${draft.line} ${key}`, role: "group", "aria-label": label, class: counted && "on" },
    h(
      "button.hf-add",
      { type: "button", "aria-label": `${label}: one more`, onclick: add(1) },
      card && face(card),
      h("span", null, h("b", null, label), h("span.small", null, number(points))),
      h("output.pop", { key: counted }, counted || (byTheHandful ? icon("plus") : 0)),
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
