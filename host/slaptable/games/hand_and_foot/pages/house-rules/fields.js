/**
 * A control for each type of house-rule value. What is typed goes to the table as it is,
 * so that the form and a file are read by the same rules.
 * @import { Child } from "/static/lib/types.js"
 * @import { OwnLine, Table, Value, ValueType } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { capital } from "/static/lib/format.js";
import { textField } from "/static/lib/text-field.js";
import { button, choice, iconButton, typed } from "/static/lib/widgets.js";

const NONE = "none";

/**
 * With `optional`, a value that is left empty is left out.
 * @typedef {{label: string, value: Value | undefined, onchange: (value: Value) => unknown, optional?: boolean}} Slot
 * @typedef {{value: string, label: string}} Choice
 */
/** @template {ValueType["type"]} Name @typedef {Extract<ValueType, {type: Name}>} Typed */

/** @param {ValueType} type @param {Slot} slot @returns {Child} */
export function field(type, slot) {
  switch (type.type) {
    case "number":
      return numberField(type, slot);
    case "flag":
      return choice({
        ...slot,
        value: slot.value === true,
        options: [
          [true, "Yes"],
          [false, "No"],
        ],
      });
    case "choice":
      return select(type.choices, slot);
    case "list":
      return type.item.type === "line" ? linesField(type, slot) : listField(type, slot);
    case "line":
      return lineField(type, slot);
    case "table":
      return type.item.type === "table" ? sparseTable(type, slot) : tableField(type, slot);
  }
}

/** Makes Enter move to the next field, where it would otherwise save and close the form.
 * @param {KeyboardEvent} event */
function nextOnEnter(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const input = /** @type {HTMLInputElement} */ (event.target);
  const fields = [...(input.form?.querySelectorAll("input, select") ?? [])];
  const next = /** @type {HTMLElement | undefined} */ (fields[fields.indexOf(input) + 1]);
  next?.focus();
  if (next instanceof HTMLInputElement) next.select();
}

/** @param {Typed<"number">} type @param {Slot} slot */
function numberField({ low, none }, { label, value, onchange, optional }) {
  const input = h("input.hr-number", {
    "aria-label": label,
    // A phone's keypad of digits has no minus sign.
    inputmode: low < 0 ? "text" : "numeric",
    autocomplete: "off",
    enterkeyhint: "next",
    placeholder: optional ? "usual" : null,
    value: value === NONE ? "" : (value ?? ""),
    oninput: (/** @type {Event} */ event) => onchange(typed(event).trim() || (none ? NONE : "")),
    onkeydown: nextOnEnter,
  });
  if (!none) return input;
  const off = button(none, () => onchange(value === NONE ? low : NONE), {
    "aria-pressed": value === NONE,
    "data-means": value === NONE ? "a number" : NONE,
  });
  return h(".row", null, off, input);
}

/** @param {Choice[]} choices @param {Omit<Slot, "onchange"> & {onchange: (value: string) => unknown}} slot */
const select = (choices, { label, value, onchange }) =>
  h(
    "select",
    {
      "aria-label": label,
      value,
      onchange: (/** @type {Event} */ event) => onchange(typed(event)),
    },
    choices.map((each) => h("option", { value: each.value }, each.label)),
  );

/** A drop-down that adds whatever is chosen from it, and then shows its prompt again.
 * @param {string} prompt @param {string} label @param {Choice[]} choices @param {(value: string) => unknown} onchange */
export const adder = (prompt, label, choices, onchange) =>
  select([{ value: "", label: prompt }, ...choices], { label, value: "", onchange });

/** @param {Typed<"list">} type @param {Slot} slot */
function listField({ item, fewest, most }, { label, value, onchange }) {
  const items = /** @type {Value[]} */ (value);
  const unused = item.type === "choice" && item.choices.find((each) => !items.includes(each.value));
  const another = unused ? unused.value : (items.at(-1) ?? "");
  return h(
    ".row",
    null,
    items.map((each, at) =>
      field(item, {
        label: `${label} ${at + 1}`,
        value: each,
        onchange: (changed) => onchange(items.map((old, index) => (index === at ? changed : old))),
      }),
    ),
    h(
      ".stepper",
      null,
      iconButton("minus", `${label}: one fewer`, () => onchange(items.slice(0, -1)), {
        disabled: items.length <= fewest,
      }),
      iconButton("plus", `${label}: one more`, () => onchange([...items, another]), {
        disabled: items.length >= most,
      }),
    ),
  );
}

/** @param {Typed<"line">} type @param {Slot} slot */
function lineField({ longest, points }, { label, value, onchange }) {
  const line = /** @type {Table & OwnLine} */ (value);
  return [
    textField("input.grow", {
      ...{ "aria-label": `${label}: what for`, placeholder: "Perfect cut", autocomplete: "off" },
      ...{ longest, value: line.label, style: { "flex-basis": "9em" }, onkeydown: nextOnEnter },
      oninput: (/** @type {Event} */ event) => onchange({ ...line, label: typed(event) }),
    }),
    numberField(points, {
      label: `${label}: points`,
      value: line.points,
      onchange: (changed) => onchange({ ...line, points: changed }),
    }),
  ];
}

/** Draws a row for each of a family's own lines. @param {Typed<"list">} type @param {Slot} slot */
function linesField({ item, most }, { label, value, onchange }) {
  const lines = /** @type {Value[]} */ (value);
  /** @param {number} at @param {Value[]} now */
  const put = (at, ...now) => onchange([...lines.slice(0, at), ...now, ...lines.slice(at + 1)]);
  return h(
    ".stack",
    null,
    lines.map((line, at) =>
      h(
        ".row",
        null,
        field(item, { label: `${label} ${at + 1}`, value: line, onchange: (now) => put(at, now) }),
        iconButton("trash", `${label} ${at + 1}: remove`, () => put(at)),
      ),
    ),
    button("Add a line", () => put(lines.length, { label: "", points: 100 }), {
      icon: "plus",
      disabled: lines.length >= most,
    }),
  );
}

/** @param {Table} table @param {string} key */
const without = (table, key) =>
  Object.fromEntries(Object.entries(table).filter(([other]) => other !== key));

/** @param {Typed<"table">} type @param {Slot} slot */
function tableField({ keys, item }, { label, value, onchange, optional }) {
  const table = /** @type {Table} */ (value);
  return h(
    ".row.hr-table",
    null,
    keys.map((key) =>
      h(
        "label.hr-entry",
        null,
        h("b.small", null, capital(key)),
        field(item, {
          label: `${label}: ${key}`,
          value: table[key],
          optional: optional || !(key in table),
          onchange: (entry) =>
            onchange(optional && entry === "" ? without(table, key) : { ...table, [key]: entry }),
        }),
      ),
    ),
  );
}

/** Draws a table of tables: a row for each rank that is set, and a way to add another.
 * @param {Typed<"table">} type @param {Slot} slot */
function sparseTable({ keys, item }, { label, value, onchange }) {
  const table = /** @type {Table} */ (value);
  const put = (/** @type {string} */ key, /** @type {Value} */ row) =>
    onchange({ ...table, [key]: row });
  const absent = keys.filter((key) => !(key in table)).map((key) => ({ value: key, label: key }));
  return h(
    ".stack",
    null,
    Object.keys(table).map((key) =>
      h(
        ".row.hr-rank",
        { key },
        h("b.large", null, key),
        field(item, {
          label: `${label}: ${key}`,
          value: table[key],
          optional: true,
          onchange: (row) => put(key, row),
        }),
        iconButton("trash", `${label}: remove ${key}`, () => onchange(without(table, key))),
      ),
    ),
    absent.length > 0 &&
      adder("Add a rank…", `${label}: add a rank`, absent, (key) => put(key, {})),
  );
}
