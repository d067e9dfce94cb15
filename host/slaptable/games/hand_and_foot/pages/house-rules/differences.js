/**
 * How rules differ from their preset, in the form's own words.
 * @import { Edited, Key, Sections, Table, Value, ValueType } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { capital, number } from "/static/lib/format.js";
import { read, spelt } from "./drafts.js";

/** @typedef {{label: string, usual: string, ours: string}} Difference */

/** @param {ValueType} type @param {Value | undefined} value @returns {string} */
function inWords(type, value) {
  if (value === undefined || value === "") return "none";
  switch (type.type) {
    case "number":
      if (value === "none") return type.none ?? value;
      return Number.isInteger(Number(value)) ? number(Number(value)) : String(value);
    case "flag":
      return value ? "Yes" : "No";
    case "choice":
      return type.choices.find((each) => each.value === value)?.label ?? String(value);
    case "line": {
      const { label, points } = /** @type {Table} */ (value);
      return `${label} ${inWords(type.points, points)}`;
    }
    case "list": {
      const items = /** @type {Value[]} */ (value);
      return items.map((each) => inWords(type.item, each)).join(" · ") || "none";
    }
    case "table": {
      const entries = Object.entries(value);
      return (
        entries.map(([key, each]) => `${key} ${inWords(type.item, each)}`).join(" · ") || "none"
      );
    }
  }
}

/** A table differs entry by entry. @param {string} label @param {ValueType} type @param {Value | undefined} usual @param {Value | undefined} ours @returns {Difference[]} */
function compare(label, type, usual, ours) {
  if (type.type === "table") {
    const [before, now] = /** @type {(Table | undefined)[]} */ ([usual, ours]);
    return type.keys.flatMap((key) =>
      compare(`${label}: ${capital(key)}`, type.item, before?.[key], now?.[key]),
    );
  }
  const words = { label, usual: inWords(type, usual), ours: inWords(type, ours) };
  return spelt(usual ?? "") === spelt(ours ?? "") ? [] : [words];
}

/** The value of a key as a round begins, before that round's own changes. @param {Edited} rules @param {number} round @param {Key} key */
export function valueBefore({ sections, from_round }, round, key) {
  const earlier = Object.keys(from_round).filter((first) => Number(first) < round);
  const values = [sections, ...earlier.map((first) => from_round[first])].map((each) =>
    read(each, key),
  );
  // Only the card values are a whole section, and a round may give just some of them.
  return /** @type {Value} */ (
    key.key ? values.filter((each) => each !== undefined).pop() : Object.assign({}, ...values)
  );
}

/** @param {Edited} rules @param {Sections} preset @param {Key[]} keys @returns {Difference[]} */
export function differences(rules, preset, keys) {
  const throughout = keys.flatMap((key) =>
    compare(key.label, key, read(preset, key), read(rules.sections, key) ?? read(preset, key)),
  );
  const later = Object.entries(rules.from_round).flatMap(([round, sections]) =>
    keys.flatMap((key) => {
      const value = read(sections, key);
      if (value === undefined) return [];
      const before = valueBefore(rules, Number(round), key);
      const ours = key.key ? value : Object.assign({}, before, value);
      return compare(`From round ${round}: ${key.label}`, key, before, ours);
    }),
  );
  return [...throughout, ...later];
}

/** How the second rules differ from the first. @param {Edited} first @param {Edited} second @param {Key[]} keys */
export function between(first, second, keys) {
  /** @param {string} prefix @param {Sections} before @param {Sections} now */
  const compared = (prefix, before = {}, now = {}) =>
    keys.flatMap((key) => compare(prefix + key.label, key, read(before, key), read(now, key)));
  const rounds = Object.keys({ ...first.from_round, ...second.from_round });
  return [
    ...compared("", first.sections, second.sections),
    ...rounds.flatMap((round) =>
      compared(`From round ${round}: `, first.from_round[round], second.from_round[round]),
    ),
  ];
}

/** @param {Difference[]} found @param {(usual: string) => string} [aside] */
export const differenceList = (found, aside = (usual) => `was ${usual}`) =>
  h(
    "dl.hr-differences",
    null,
    found.map(({ label, usual, ours }) =>
      h(
        "div",
        null,
        h("dt", null, label),
        h("dd", null, h("b", null, ours), h("span.muted", null, ` (${aside(usual)})`)),
      ),
    ),
  );
