/**
 * Draws the actions that the table offers. It knows none of them by name.
 * @import { ActionView } from "../lib/wire.js"
 * @import { Child, Json } from "../lib/types.js"
 * @typedef {Record<string, (() => unknown) | null>} Openers by id, a page's own way to work an action. null hides it
 */
import { h } from "../lib/dom.js";
import { form, LiveForm } from "../lib/form.js";
import { button, dialog } from "../lib/widgets.js";
import { close, open } from "./frame.js";
import { table } from "./table.js";

/** @param {string} id @param {Json} [answers] */
const perform = (id, answers = {}) => table.api("POST", `/api/actions/${id}`, { answers });

/** @param {string} id */
export const liveForm = (id) =>
  new LiveForm(
    () => table.api("GET", `/api/actions/${id}`),
    (name, answer) => perform(id, { [name]: answer }),
  );

/** @param {string} heading */
export const actionsUnder = (heading) =>
  table.view.actions.filter(({ under }) => under === heading);

/** @param {string} heading @param {Openers} [openers] */
export const actionButtons = (heading, openers) => buttonsFor(actionsUnder(heading), openers);

/** An action that this page has no way to work is left out. @param {ActionView[]} actions @param {Openers} [openers] @returns {Child[]} */
export const buttonsFor = (actions, openers = {}) =>
  actions.flatMap((action) => {
    const { id, label, icon, has_effect } = action;
    const work = id in openers ? openers[id] : has_effect && (() => choose(action));
    return work ? [button(label, work, { key: id, icon: /** @type {any} */ (icon) })] : [];
  });

/** @param {ActionView} action */
async function choose(action) {
  if (action.has_form) {
    const live = liveForm(action.id);
    await live.refresh();
    return open(() => formDialog(action, live));
  }
  if (action.decline) return open(() => confirmDialog(action));
  close();
  await perform(action.id);
}

/** @param {ActionView} action @param {ReturnType<typeof liveForm>} live */
function formDialog({ id, label }, live) {
  live.follow([table.view.settings, table.view.seats]);
  const { fields = [], notes = [] } = live.view ?? {};
  const usual = Object.fromEntries(fields.map((field) => [field.name, field.default]));
  const reset = () => perform(id, usual).then(live.refresh);
  return dialog(
    {
      title: label,
      class: "seat-dialog",
      onclose: close,
      actions: [
        button("Back to the usual", reset, { class: "quiet", icon: "undo" }),
        button("Done", close, { class: "primary" }),
      ],
    },
    form({ fields, notes }, live.change),
  );
}

/** @param {ActionView} action */
const confirmDialog = ({ id, label, note, decline }) =>
  dialog(
    {
      title: `${label}?`,
      onclose: close,
      actions: [
        button(decline, close),
        button(label, () => perform(id).then(close), { class: "primary" }),
      ],
    },
    h("p", null, note),
  );
