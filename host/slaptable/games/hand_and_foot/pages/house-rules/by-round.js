/**
 * The part of the form for rules that change from a round on.
 * @import { Edited, FormSection, Key, RuleLimits, Sections, Value } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { upTo } from "/static/lib/format.js";
import { iconButton, setting } from "/static/lib/widgets.js";
import { valueBefore } from "./differences.js";
import { pathOf, read, write } from "./drafts.js";
import { adder, field } from "./fields.js";

/** @param {Edited} rules @param {FormSection[]} sections @param {RuleLimits} limits @param {() => unknown} changed */
export function byRound(rules, sections, limits, changed) {
  const keys = sections.filter(({ by_round }) => by_round).flatMap((section) => section.keys);
  const last = Math.min(
    Number(rules.sections.game.rounds) || Infinity,
    limits.most_changing_rounds,
  );
  const free = upTo(last).filter((round) => round > 1 && !(round in rules.from_round));
  const offered = free.map((round) => ({ value: String(round), label: `From round ${round}` }));
  function addRound(/** @type {string} */ round) {
    rules.from_round[round] = {};
    return changed();
  }
  return [
    h("p.muted.small", null, "A change holds from its round to the end, or until the next change."),
    Object.keys(rules.from_round).map((round) => stage(rules, round, keys, changed)),
    free.length > 0 && adder("Add a round…", "Add a round", offered, addRound),
  ];
}

/** @param {Edited} rules @param {string} round @param {Key[]} keys @param {() => unknown} changed */
function stage(rules, round, keys, changed) {
  const sections = rules.from_round[round];
  const title = `From round ${round}`;
  /** @param {Key} key @param {Value | undefined} value */
  function set(key, value) {
    write(sections, key, value);
    return changed();
  }
  function add(/** @type {string} */ path) {
    const key = keys.find((each) => pathOf(each) === path);
    return key && set(key, valueBefore(rules, Number(round), key));
  }
  function remove() {
    delete rules.from_round[round];
    return changed();
  }
  /** @param {Key} key */
  function row(key) {
    const label = `${title}: ${key.label}`;
    const control = field(key, {
      label,
      value: read(sections, key),
      onchange: (value) => set(key, value),
    });
    return h(
      ".hr-row.changed",
      { key: pathOf(key) },
      setting(key.label, control, key.help),
      h(
        ".hr-reset",
        null,
        iconButton("trash", `${label}: remove`, () => set(key, undefined), { class: "quiet" }),
      ),
    );
  }
  const absent = keys.filter((key) => read(sections, key) === undefined);
  const offered = absent.map((key) => ({ value: pathOf(key), label: key.label }));
  return h(
    ".stack.hr-stage",
    { key: round },
    h(
      ".row.spread",
      null,
      h("h3", null, title),
      iconButton("trash", `${title}: remove`, remove, { class: "quiet" }),
    ),
    Number(round) > Number(rules.sections.game.rounds) &&
      h("p.muted.small", null, "The game ends before this round, so the sheets leave it out."),
    keys.filter((key) => !absent.includes(key)).map(row),
    adder("Change a rule…", `${title}: change a rule`, offered, add),
  );
}
