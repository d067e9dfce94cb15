/**
 * Saving a draft. The table refuses it if the rules that it replaces have changed since it began.
 * @import { Draft, Edited, RulesContext, RulesOnOffer } from "./types.js"
 */
import { Refusal } from "/static/lib/api.js";
import { drop, editable, named, spelt } from "./drafts.js";

const API = "/api/house-rules";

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
export async function save(context, draft) {
  draft.refusal = await reasonAgainst(async () => {
    try {
      await send(context, draft);
    } catch (error) {
      if (!(error instanceof Refusal && error.kind === "stale")) throw error;
      const { saved } = await savedAndPreset(context, draft);
      if (!saved) throw error;
      context.local.newer = saved;
    }
  });
}

/** @param {RulesContext} context @param {Draft} draft */
async function send(context, draft) {
  const { replaces } = draft;
  const opened = replaces ? named(await asOpened(context, draft)) : null;
  const body = { rules: named(draft.rules), replaces, opened };
  const { name, rules } = await context.api("POST", `${API}/saved`, body);
  // A second tap on Save is then a change to these rules, and not a clash with them.
  Object.assign(draft, { replaces: name, opened: editable(rules), rules: editable(rules) });
  drop(draft);
  context.toast(`Saved ${name}. Choose it when you start a game.`);
  context.navigate("#/house-rules");
}

/**
 * A draft that only spells what it was opened on can tell whether that has changed, but not how.
 * It then counts as a change to its preset.
 * @param {RulesContext} context @param {Draft} draft @returns {Promise<Edited>}
 */
async function asOpened(context, draft) {
  if (draft.opened && typeof draft.opened !== "string") return draft.opened;
  const { saved, preset } = await savedAndPreset(context, draft);
  draft.opened = saved && spelt(saved) === draft.opened ? saved : preset;
  return draft.opened;
}

/** @param {RulesContext} context @param {Draft} draft */
async function savedAndPreset(context, { replaces, rules }) {
  /** @type {RulesOnOffer} */
  const offer = await context.api("GET", API);
  // Names that differ only in their capitals are one name to the table.
  const saved = offer.saved.find(({ name }) => name.toLowerCase() === replaces?.toLowerCase());
  const [preset] = offer.presets.filter(({ name }) => name === rules.extends);
  return {
    saved: saved && editable(saved.rules),
    preset: { ...editable(preset.rules), name: replaces ?? "" },
  };
}
