/**
 * Saving a draft. The table refuses it if the rules that it replaces have changed since it began.
 * @import { Draft, RulesContext, RulesOnOffer } from "./types.js"
 */
import { Refusal } from "/static/lib/api.js";
import { asOpened } from "../upgrades.js";
import { drop, editable, named } from "./drafts.js";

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
  const opened = replaces
    ? named(await asOpened(draft, () => savedAndPreset(context, draft)))
    : null;
  const body = { rules: named(draft.rules), replaces, opened };
  const { name, rules } = await context.api("POST", `${API}/saved`, body);
  // The draft now replaces what it saved, so that a second tap on Save is not refused as a clash.
  Object.assign(draft, { replaces: name, opened: editable(rules), rules: editable(rules) });
  drop(draft);
  context.toast(`Saved ${name}. Choose it when you start a game.`);
  context.navigate("#/house-rules");
}

/** @param {RulesContext} context @param {Draft} draft */
async function savedAndPreset(context, { replaces, rules }) {
  /** @type {RulesOnOffer} */
  const offer = await context.api("GET", API);
  // The table compares names without regard to case.
  const saved = offer.saved.find(({ name }) => name.toLowerCase() === replaces?.toLowerCase());
  const [preset] = offer.presets.filter(({ name }) => name === rules.extends);
  return {
    saved: saved && editable(saved.rules),
    preset: { ...editable(preset.rules), name: replaces ?? "" },
  };
}
