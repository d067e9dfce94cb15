/**
 * Correcting a game's date, and taking the correction back.
 * @import { HistoryContext, PastGame } from "./types.js"
 */
import { dateInWords, dayOf, today } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { button, dialog, typed } from "../lib/widgets.js";
import { close, open } from "../shell/frame.js";

/** @param {HistoryContext} context @param {PastGame} game */
export function dateButtons(context, game) {
  const { formerDates } = context.local;
  const former = formerDates.get(game.id);
  async function undo() {
    await context.api("PATCH", `/api/games/${game.id}`, { started_at: former });
    formerDates.delete(game.id);
  }
  const was = dateInWords(former, { dateStyle: "medium" });
  return [
    button("Change date", () => askForDate(context, game), { icon: "edit" }),
    former && button(`Undo: back to ${was}`, undo, { icon: "undo" }),
  ];
}

/** @param {HistoryContext} context @param {PastGame} game */
function askForDate(context, game) {
  const { formerDates } = context.local;
  let day = dayOf(game.local_time);
  async function save() {
    await context.api("PATCH", `/api/games/${game.id}`, { started_at: day });
    if (game.local_time && !formerDates.has(game.id)) formerDates.set(game.id, game.local_time);
    close();
  }
  // The table's clock may have fallen behind, so the device's own date is allowed too.
  const latest = [today(context), new Date().toLocaleDateString("sv")].sort().at(-1);
  const actions = h("button.button.primary", { form: "new-date" }, "Save");
  open(() =>
    dialog(
      { title: "When was it played?", onclose: close, actions },
      h(
        "form.stack",
        { id: "new-date", onsubmit: save },
        h("input", {
          type: "date",
          "aria-label": "Date",
          value: day,
          max: latest,
          required: true,
          oninput: (/** @type {Event} */ event) => (day = typed(event)),
        }),
        h(
          "p.muted",
          null,
          "The standings follow the new date. The game keeps its place in History.",
        ),
      ),
    ),
  );
}
