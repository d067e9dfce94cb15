/**
 * Puts the table's counts right when they have drifted from the real cards.
 * @import { Cell } from "./counts.js"
 * @import { Changes, Tracked } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { list, plural } from "/static/lib/format.js";
import { meanwhile } from "/static/lib/meanwhile.js";
import { nameTag } from "/static/lib/seat.js";
import { button, dialog, stepper } from "/static/lib/widgets.js";
import { counts, overtaken, setCount, tableCount } from "./counts.js";
import { startEnding } from "./early-end.js";

/** @param {Tracked} context */
export function startFixing({ local }) {
  local.fix = new Map();
}

/** @param {Tracked} context */
function close({ local }) {
  local.fix = null;
}

/** @param {Tracked} context */
export function fixDialog(context) {
  const { fix: changes } = context.local;
  if (!changes) return null;
  const disputed = overtaken(context.state, changes);
  return dialog(
    {
      title: "Count the cards",
      class: "hd-fix",
      // Once something is changed, a stray tap beside the dialog must not drop it.
      onclose: changes.size ? undefined : () => close(context),
      actions: disputed.length ? question(context, changes, disputed) : footer(context, changes),
    },
    sheet(context, changes),
  );
}

/** @param {Tracked} context @param {Changes} changes */
function sheet({ state, seats }, changes) {
  const { hands, pairs, pile, turn } = counts(state, changes);
  /** @param {Cell} cell @param {number} value @param {string} label @param {string} [heading] */
  const counter = (cell, value, label, heading) =>
    h(
      "td",
      { "data-heading": heading },
      stepper({ label, value, onchange: (to) => setCount(state, changes, cell, to) }),
    );
  const rows = seats.map((seat, n) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        button(
          [nameTag(seat), turn === seat.seat && h("span.small", null, "Turn")],
          () => setCount(state, changes, "turn", seat.seat),
          {
            "aria-pressed": turn === seat.seat,
            "aria-label": `${seat.name}’s turn`,
          },
        ),
      ),
      counter(`cards ${seat.seat}`, hands[n], `${seat.name}’s cards`, "Cards"),
      counter(`pairs ${seat.seat}`, pairs[n], `${seat.name}’s pairs`, "Pairs down"),
    ),
  );
  const headings = ["Whose turn", "Cards", "Pairs down"].map((text) => h("th.eyebrow", null, text));
  return h(
    "table",
    null,
    h("thead", null, h("tr", null, headings)),
    h(
      "tbody",
      null,
      rows,
      h("tr", null, h("th", { scope: "row" }, "The pile"), counter("pile", pile, "The pile")),
    ),
  );
}

/** @param {Tracked} context @param {Changes} changes */
function footer(context, changes) {
  const { missing, ...fix } = counts(context.state, changes);
  async function save() {
    const saved = !changes.size || (await context.act({ type: "fix", ...fix }));
    if (saved) close(context);
    return saved;
  }
  return [
    h("p.hd-fix-sum", { class: missing < 0 && "bad", role: "status" }, sum(missing)),
    context.state.can_end &&
      button(
        changes.size ? "Save and end…" : "End the game…",
        async () => (await save()) && startEnding(context),
        { class: "quiet", disabled: missing < 0 },
      ),
    button("Cancel", () => close(context)),
    button("Save", save, { class: "primary", disabled: missing < 0 }),
  ];
}

/** @param {number} missing */
function sum(missing) {
  if (missing < 0) return `That is ${plural(-missing, "card")} more than the deck has.`;
  return missing
    ? `${plural(missing, "card is", "cards are")} missing.`
    : "That is the whole deck.";
}

/** @param {Tracked} context @param {Changes} changes @param {Cell[]} disputed */
function question(context, changes, disputed) {
  function takeTheirs() {
    for (const cell of disputed) changes.delete(cell);
  }
  function keepMine() {
    for (const [cell, { value }] of changes) setCount(context.state, changes, cell, value);
  }
  const news = list(disputed.map((cell) => inWords(context, cell)));
  return meanwhile(`The game has moved on. By the table’s count, ${news}.`, {
    theirs: ["Use the table’s count", takeTheirs],
    mine: ["Keep my count", keepMine],
  });
}

/** @param {Tracked} context @param {Cell} cell */
function inWords({ state, seat }, cell) {
  const count = tableCount(state, cell);
  if (cell === "turn") return `it is ${seat(count).name}’s turn`;
  if (cell === "pile") return `the pile has ${plural(count, "card")}`;
  const [what, number] = cell.split(" ");
  return `${seat(Number(number)).name} has ${plural(count, what === "cards" ? "card" : "pair")}`;
}
