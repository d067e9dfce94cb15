/**
 * The form for house rules, drawn from the table's description of each rule.
 * @import { Child } from "/static/lib/types.js"
 * @import { Draft, FormSection, Key, RulesContext, RulesOnOffer, Value } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { plural } from "/static/lib/format.js";
import { icon } from "/static/lib/icons.js";
import { textField } from "/static/lib/text-field.js";
import { button, iconButton, setting, typed } from "/static/lib/widgets.js";
import { byRound } from "./by-round.js";
import { differenceList, differences } from "./differences.js";
import { editable, isUnsaved, keep, pathOf, read, spelt, unnamed, write } from "./drafts.js";
import { field } from "./fields.js";
import { newerDialog } from "./newer.js";
import { reasonAgainst, save } from "./saving.js";

/** @param {RulesContext} context @param {RulesOnOffer} offer @param {Draft} draft */
export function form(context, offer, draft) {
  /** @type {FormSection[] | null | undefined} */
  const sections = context.load("/api/house-rules/form");
  const preset = offer.presets.find(({ name }) => name === draft.rules.extends);
  if (!sections || !preset) return null;
  const usual = editable(preset.rules).sections;
  const keys = sections.flatMap((section) => section.keys);
  const changes = differences(draft.rules, usual, keys);
  /** @type {{id: string, title: string, content: Child}[]} */
  const parts = [
    ...sections.map(({ section, title, keys }) => ({
      id: section,
      title,
      content: keys.map((key) => row(context, draft, key, read(usual, key) ?? "")),
    })),
    {
      id: "by-round",
      title: "Changes by round",
      content: byRound(draft.rules, sections, offer.limits, () => changed(context, draft)),
    },
    {
      id: "differences",
      title: "Your differences",
      content: changes.length ? differenceList(changes) : h("p.muted", null, "None so far."),
    },
  ];
  return h(
    "form.stack.grow.hr-editing",
    { onsubmit: () => save(context, draft) },
    heading(context, draft, offer.limits.longest_name),
    h(
      ".row.hr-standing",
      null,
      button(
        `${preset.title}, with ${plural(changes.length, "difference")}`,
        () => reveal("differences"),
        { class: "quiet" },
      ),
      isUnsaved(draft) && h("span.chip.gold", null, "Unsaved"),
    ),
    h(
      ".hr-form",
      null,
      h(
        "nav.scroll",
        { "aria-label": "Sections" },
        parts.map(({ id, title }) => button(title, () => reveal(id), { class: "quiet" })),
      ),
      h(
        ".stack.scroll.grow",
        null,
        parts.map(({ id, title, content }) =>
          h("section.panel.stack", { id: `hr-${id}` }, h("h2", null, title), content),
        ),
      ),
    ),
    h("div", { role: "alert" }, draft.refusal && refusal(draft.refusal, keys)),
    context.local.newer && newerDialog(context, draft, context.local.newer, keys),
  );
}

/** @param {RulesContext} context @param {Draft} draft @param {number} longest */
const heading = (context, draft, longest) =>
  h(
    ".hr-heading",
    null,
    iconButton("back", "All rules", () => context.navigate("#/house-rules")),
    textField("input.grow", {
      "aria-label": "Name of these rules",
      placeholder: "Name your rules",
      longest,
      required: true,
      value: draft.rules.name,
      oninput(/** @type {Event} */ event) {
        draft.rules.name = typed(event);
        return draft.refusal ? changed(context, draft) : keep(draft);
      },
    }),
    h("button.button.primary", { type: "submit" }, icon("check"), "Save"),
  );

/** @param {string} path */
const reveal = (path) => document.getElementById(`hr-${path}`)?.scrollIntoView();

/** @param {RulesContext} context @param {Draft} draft @param {Key} key @param {Value} usual */
function row(context, draft, key, usual) {
  const { label, help } = key;
  const value = read(draft.rules.sections, key) ?? usual;
  const onchange = (/** @type {Value} */ now) => {
    write(draft.rules.sections, key, now);
    return changed(context, draft);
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

/** Shows the table's refusal, with each key that it names as a labelled link to that key's row.
 * @param {string} reason @param {Key[]} keys */
function refusal(reason, keys) {
  const words = reason.split(KEY_PATH).map((part) => {
    const key = keys.find((each) => names(part, each));
    if (!key) return plainly(part);
    const onclick = (/** @type {Event} */ event) => {
      event.preventDefault();
      reveal(pathOf(key));
    };
    const within = part.slice(pathOf(key).length).replaceAll(".", ": ");
    return h("a", { href: location.hash, onclick }, `“${key.label}${within}”`);
  });
  return h("p.paper.hr-refusal", null, icon("warning"), " ", words);
}

/** Turns a refusal's TOML phrases into the form's words. @param {string} words */
const plainly = (words) =>
  words
    .replace(/^ = false/, " to No")
    .replace(/^ = true/, " to Yes")
    .replace(/^ = /, " to ")
    .replace(/^from_round\./, "From round ");

/** @param {RulesContext} context @param {Draft} draft */
async function changed(context, draft) {
  keep(draft);
  // The rules are checked without their name, which is needed only on saving.
  const rules = unnamed(draft.rules);
  const sent = JSON.stringify(rules);
  const reason = await reasonAgainst(() =>
    context.api("POST", "/api/house-rules/check", { rules }),
  );
  if (sent !== JSON.stringify(unnamed(draft.rules)) || context.local.draft !== draft) return;
  draft.refusal = reason;
  keep(draft);
}
