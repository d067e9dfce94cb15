/**
 * The form for house rules, made from the table's own list of keys.
 * @import { Json } from "../lib/types.js"
 * @import { Draft, FormSection, Key, RulesContext, Shelf } from "./types.js"
 */
import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button, iconButton, setting, typed } from "../lib/widgets.js";
import { field } from "./fields.js";
import { rulesTitle } from "./sheet.js";

const LONGEST_NAME = 60;

/** @param {Key} key */
const pathOf = ({ section, key }) => (key ? `${section}.${key}` : section);

/** @param {Json} rules @param {Key} key */
const read = (rules, { section, key }) => (key ? rules[section][key] : rules[section]);

/** A number and its typed digits are the same value. @param {Json} value */
const spelt = (value) => JSON.stringify(value).replaceAll('"', "");

/** @param {RulesContext} context @param {Shelf} shelf @param {Draft} draft */
export function form(context, shelf, draft) {
  /** @type {FormSection[] | null | undefined} */
  const sections = context.load("/api/house-rules/form");
  const preset = shelf.presets.find(({ name }) => name === draft.rules.extends)?.rules;
  if (!sections || !preset) return null;
  const keys = sections.flatMap((section) => section.keys);
  return h(
    "form.stack.grow",
    { onsubmit: () => save(context, draft) },
    h(
      ".hr-heading",
      null,
      iconButton("back", "All rules", () => context.navigate("#/house-rules")),
      h("input.grow", {
        "aria-label": "Name of these rules",
        placeholder: "Name your rules",
        maxlength: LONGEST_NAME,
        required: true,
        value: draft.rules.name,
        oninput: (/** @type {Event} */ event) => Object.assign(draft.rules, { name: typed(event) }),
      }),
      h("button.button.primary", { type: "submit" }, icon("check"), "Save"),
    ),
    h(
      ".hr-form",
      null,
      h(
        "nav.scroll",
        { "aria-label": "Sections" },
        sections.map(({ section, title }) =>
          button(title, () => reveal(section), { class: "quiet" }),
        ),
      ),
      h(
        ".stack.scroll.grow",
        null,
        h("p.muted", null, `These start from ${rulesTitle(preset)}. Change what you do otherwise.`),
        sections.map(({ section, title, keys }) =>
          h(
            "section.panel.stack",
            { id: `hr-${section}` },
            h("h2", null, title),
            keys.map((key) => row(context, draft, key, read(preset, key))),
          ),
        ),
      ),
    ),
    h("div", { role: "alert" }, draft.refusal && refusal(draft.refusal, keys)),
  );
}

/** @param {string} path */
const reveal = (path) => document.getElementById(`hr-${path}`)?.scrollIntoView();

/** @param {RulesContext} context @param {Draft} draft @param {Key} key @param {Json} usual */
function row(context, draft, key, usual) {
  const { label, help } = key;
  const value = read(draft.rules, key);
  const onchange = (/** @type {Json} */ changed) => {
    if (key.key) draft.rules[key.section][key.key] = changed;
    else draft.rules[key.section] = changed;
    return check(context, draft);
  };
  const reset =
    spelt(value) !== spelt(usual) &&
    iconButton("undo", `${label}: back to the usual`, () => onchange(usual), { class: "quiet" });
  const blamed = draft.refusal?.match(KEY_PATH)?.some((path) => names(path, key));
  return h(
    ".hr-row",
    { id: key.key ? `hr-${pathOf(key)}` : null, class: [reset && "changed", blamed && "blamed"] },
    setting(label, field(key, { label, value, onchange }), help),
    h(".hr-reset", null, reset),
  );
}

const KEY_PATH = /([a-z_]+(?:\.\w+)+)/g;

/** @param {string} path such as "cards.K" @param {Key} key */
const names = (path, key) => `${path}.`.startsWith(`${pathOf(key)}.`);

/** The table's reason, with each key in the form's words and leading to its row.
 * @param {string} reason @param {Key[]} keys */
function refusal(reason, keys) {
  const words = reason.split(KEY_PATH).map((part) => {
    const key = keys.find((each) => names(part, each));
    if (!key) return part.replace(/^ = false/, " to No").replace(/^ = /, " to ");
    const onclick = (/** @type {Event} */ event) => {
      event.preventDefault();
      reveal(pathOf(key));
    };
    const within = part.slice(pathOf(key).length).replaceAll(".", ": ");
    return h("a", { href: location.hash, onclick }, `“${key.label}${within}”`);
  });
  return h("p.paper.hr-refusal", null, icon("warning"), " ", words);
}

/** Runs `work`, and gives the reason if the table refuses it. @param {() => Promise<unknown>} work */
export async function reasonAgainst(work) {
  try {
    await work();
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** @param {RulesContext} context @param {Draft} draft */
async function check(context, draft) {
  // The name is asked for on saving, not while the rules are being chosen.
  const unnamed = () => ({ ...draft.rules, name: undefined });
  const sent = JSON.stringify(unnamed());
  const reason = await reasonAgainst(() =>
    context.api("POST", "/api/house-rules/check", { rules: unnamed() }),
  );
  if (sent === JSON.stringify(unnamed())) draft.refusal = reason;
}

/** @param {RulesContext} context @param {Draft} draft */
async function save(context, draft) {
  const { rules, replaces } = draft;
  draft.refusal = await reasonAgainst(async () => {
    const { name } = await context.api("POST", "/api/house-rules/saved", { rules, replaces });
    // A second tap on Save is then a change to these rules, and not a clash with them.
    draft.replaces = name;
    draft.from = "";
    context.toast(`Saved ${name}. Choose it when you start a game.`);
    context.navigate("#/house-rules");
  });
}
