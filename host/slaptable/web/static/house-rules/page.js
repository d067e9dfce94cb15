/**
 * The list of rules, and under it `edit/NAME` for the form and `sheet/NAME` for the printed page.
 * @import { Described, Local, RulesContext, Shelf } from "./types.js"
 */
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { button, headline, iconButton } from "../lib/widgets.js";
import { form, reasonAgainst } from "./form.js";
import { ruleSections, rulesTitle } from "./sheet.js";

const API = "/api/house-rules";
const LARGEST_FILE_BYTES = 32 * 1024;

export const styles = ["page.css", "sheet.css"];

/** @returns {Local} */
export const local = () => ({ draft: null, sheet: null, deleted: null, importRefusal: null });

/** @param {Shelf} shelf @param {string} name */
const find = (shelf, name) => [...shelf.saved, ...shelf.presets].find((each) => each.name === name);

/** @param {RulesContext} context */
export async function opened(context) {
  const { local } = context;
  const [view, name] = context.path;
  Object.assign(local, { sheet: null, importRefusal: null });
  if (!name) return;
  /** @type {Shelf} */
  const shelf = await context.api("GET", API);
  const found = find(shelf, name);
  if (found && view === "sheet") {
    local.sheet = await context.api("POST", `${API}/sheet`, { rules: found.rules });
  } else if (found && local.draft?.from !== `edit ${name}`) {
    const replaces = shelf.saved.includes(found) ? name : null;
    const rules = { ...found.rules, name: replaces ?? "" };
    local.draft = { from: `edit ${name}`, rules, replaces, refusal: null };
  }
}

/** @param {RulesContext} context */
export function page(context) {
  /** @type {Shelf | null | undefined} */
  const shelf = context.load(API);
  const { draft } = context.local;
  const [view, name] = context.path;
  if (!shelf) return null;
  if (draft?.from === context.path.join(" ") && view) return form(context, shelf, draft);
  if (!name) return shelfPage(context, shelf);
  const found = find(shelf, name);
  if (found) return view === "sheet" && sheetPage(context, found);
  return h(
    ".stack.centred.grow",
    null,
    headline("No such rules", `Nothing is saved as ${name}.`),
    button("All rules", () => context.navigate("#/house-rules"), { class: "primary" }),
  );
}

/** @param {RulesContext} context @param {Shelf} shelf */
function shelfPage(context, shelf) {
  const { deleted, importRefusal } = context.local;
  const restore = async () => {
    await context.api("POST", `${API}/saved`, { rules: deleted?.rules });
    context.local.deleted = null;
    context.reload();
  };
  return [
    h(
      ".row.spread",
      null,
      h("h1", null, "House rules for Hand and Foot"),
      h(
        "label.button.hr-import",
        null,
        icon("plus"),
        "Import a file",
        h("input", {
          type: "file",
          onchange: (/** @type {Event} */ event) => importFile(context, event),
        }),
      ),
    ),
    importRefusal && h("p.paper.hr-refusal", { role: "alert" }, importRefusal),
    deleted &&
      h(
        ".panel.row.spread",
        { role: "status" },
        `Deleted ${deleted.name}.`,
        button("Undo", restore, { icon: "undo" }),
      ),
    h(
      ".scroll.hr-shelf",
      null,
      shelf.saved.map((each) => entry(context, each, true)),
      shelf.presets.map((each) => entry(context, each, false)),
    ),
  ];
}

/** @param {RulesContext} context @param {Described} described @param {boolean} saved */
function entry(context, described, saved) {
  const { name, summary, rules } = described;
  const inAddress = encodeURIComponent(name);
  const go = (/** @type {string} */ view) => () =>
    context.navigate(`#/house-rules/${view}/${inAddress}`);
  const remove = async () => {
    await context.api("DELETE", `${API}/saved?name=${inAddress}`);
    Object.assign(context.local, { deleted: described, draft: null });
    context.reload();
  };
  const file = { href: `${API}/export?name=${inAddress}`, download: `${name}.toml` };
  return h(
    "section.panel.stack",
    { key: name, "aria-label": rulesTitle(rules), class: saved && "hr-saved" },
    h("h2", null, rulesTitle(rules)),
    h("p.muted.grow", null, summary),
    h(
      ".row",
      null,
      button("Rule sheet", go("sheet"), { icon: "book" }),
      button(saved ? "Change" : "Start from these", go("edit"), { icon: "edit" }),
      saved && [
        h("a.button.round", { ...file, "aria-label": "Export", title: "Export" }, icon("download")),
        iconButton("trash", "Delete", remove, { class: "danger" }),
      ],
    ),
  );
}

/** The file opens in the form, to be looked over and saved. @param {RulesContext} context @param {Event} event */
async function importFile(context, event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const [file] = input.files ?? [];
  if (!file) return;
  const reason = await reasonAgainst(async () => {
    // One byte too many is enough for the table to say so.
    const bytes = file.slice(0, LARGEST_FILE_BYTES + 1);
    const { rules } = await context.api("POST", `${API}/import`, bytes);
    context.local.draft = { from: "import", rules, replaces: null, refusal: null };
    context.navigate("#/house-rules/import");
  });
  context.local.importRefusal = reason && `${file.name}: ${reason}`;
  input.value = "";
}

/** @param {RulesContext} context @param {Described} described */
function sheetPage(context, { rules }) {
  const { sheet } = context.local;
  return [
    h(
      ".row.spread.no-print",
      null,
      button("All rules", () => context.navigate("#/house-rules"), { icon: "back" }),
      button("Print", () => print(), { class: "primary", icon: "print" }),
    ),
    sheet &&
      h(
        "article.paper.hr-sheet",
        null,
        h("h1", null, `Hand and Foot: ${rulesTitle(rules)}`),
        ruleSections(sheet),
      ),
  ];
}
