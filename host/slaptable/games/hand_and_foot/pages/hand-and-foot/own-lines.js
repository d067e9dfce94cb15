/**
 * Lines that the rules lack, such as "Perfect cut, 100". Each is a tile for the rest of the game.
 * @import { CounterView, Draft, PadContext } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { textField, tidied } from "/static/lib/text-field.js";
import { button, choice, typed } from "/static/lib/widgets.js";
import { LARGEST_TERM, LONGEST_LABEL } from "../limits.js";
import { changed } from "./draft.js";
import { count } from "./keying.js";
import { ownKey, ownLine } from "./marks.js";

const MOST_OFFERED = 4;

/** Returns a tile for each own line on this score, and for the latest of this game.
 * @param {PadContext} context @param {Draft} draft @returns {CounterView[]} */
export function ownCounters({ state }, draft) {
  const used = state.entries.flat().flatMap((written) => written?.entry.own ?? []);
  const known = new Set(used.filter(({ label }) => label).map(ownKey));
  const keys = new Set([
    ...[...known].slice(-MOST_OFFERED),
    ...Object.keys(draft.marks.bonus.counts),
  ]);
  return [...keys].flatMap((key) => {
    const line = ownLine(key);
    return line ? [{ key, ...line, card: null, note: null, needless: false }] : [];
  });
}

/** @param {Draft} draft */
export const addButton = (draft) =>
  button("Your own line", () => (draft.naming = { label: "", points: "", sign: 1 }), {
    class: "hf-own-add",
    icon: "plus",
  });

/** @param {PadContext} context @param {Draft} draft @param {NonNullable<Draft["naming"]>} naming */
export function ownLineForm(context, draft, naming) {
  function add() {
    const label = tidied(naming.label);
    const key = ownKey({ label, points: naming.sign * Number(naming.points) });
    draft.naming = null;
    return changed(context, draft, count(draft, key, 1));
  }
  /** @param {"label" | "points"} name */
  const field = (name) => ({
    required: true,
    autocomplete: "off",
    value: naming[name],
    oninput: (/** @type {Event} */ event) => (naming[name] = typed(event)),
  });
  return h(
    "form.hf-keys.hf-own",
    { onsubmit: add },
    h(
      "label",
      null,
      h("b", null, "What for"),
      textField("input", {
        ...field("label"),
        longest: LONGEST_LABEL,
        placeholder: "Perfect cut",
        // The table refuses control characters and marks that change the text's direction.
        pattern: "\\s*[^\\s\\p{Cc}\\p{Bidi_Control}][^\\p{Cc}\\p{Bidi_Control}]*",
        mounted: (/** @type {HTMLElement} */ input) => input.focus(),
      }),
    ),
    h(
      "label",
      null,
      h("b", null, "Points"),
      h("input", {
        ...field("points"),
        type: "number",
        inputmode: "numeric",
        min: 1,
        max: LARGEST_TERM,
      }),
    ),
    choice({
      label: "It counts",
      value: naming.sign,
      options: [
        [1, "For us"],
        [-1, "Against us"],
      ],
      onchange: (sign) => (naming.sign = sign),
    }),
    h(
      ".row",
      null,
      button("Cancel", () => (draft.naming = null)),
      h("button.button.primary", { type: "submit" }, "Add the line"),
    ),
  );
}
