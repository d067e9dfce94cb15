/**
 * An evening as it goes: ending the game, changing its players, and taking either back.
 * @import { Seat } from "/static/lib/types.js"
 * @import { PadContext, Replacing } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { LONGEST_NAME, nameTag } from "/static/lib/seat.js";
import { textField } from "/static/lib/text-field.js";
import { button, dialog, typed } from "/static/lib/widgets.js";
import { keepsAllScores } from "./teams.js";

/** @param {PadContext} context @param {Seat} seat @param {string} name */
const replace = ({ api }, { place }, name) => api("POST", `/api/places/${place}/replace`, { name });

/** @param {PadContext} context @param {Seat} seat */
const drop = ({ api }, { place }) => api("DELETE", `/api/places/${place}`);

/** @param {PadContext} context @param {Seat} seat */
const bringBack = ({ api }, { place, name }) => api("PATCH", `/api/places/${place}`, { name });

/**
 * What Undo would take back on this device. Seats belong to the table and not to the game, so a
 * change of players is undone by changing them back.
 * @param {PadContext} context
 * @returns {{deed: string | null, undo: () => Promise<unknown>}}
 */
export function latestStep(context) {
  const { change, undo, table_undo } = context.state;
  const runs = keepsAllScores(context);
  const [left, came] = [change?.left, change?.came].map((n) => runs && n && context.seat(n));
  if (left && came) {
    return { deed: `${left.name}’s replacement`, undo: () => replace(context, came, left.name) };
  }
  if (left) return { deed: `${left.name}’s leaving`, undo: () => bringBack(context, left) };
  if (came) return { deed: `${came.name}’s joining`, undo: () => drop(context, came) };
  const deed = runs ? table_undo : undo;
  return {
    deed,
    undo: async () => (await context.act({ type: "undo" })) && context.toast(`Undid ${deed}.`),
  };
}

/** @param {PadContext} context */
export function eveningButtons(context) {
  const { local } = context;
  const end = async () => (await context.act({ type: "end" })) && (local.tab = "round");
  return h(
    ".row.hf-evening",
    null,
    button("Change players", () => (local.changingPlayers = true)),
    button("End the game", end),
  );
}

/** @param {PadContext} context */
export const playOnButton = ({ state, act }) =>
  button(
    state.unfinished ? "Finish that round" : "One more round",
    () => act({ type: "play_on" }),
    {
      icon: "plus",
    },
  );

/** @param {PadContext} context */
function close({ local }) {
  Object.assign(local, { changingPlayers: false, replacing: null });
}

/** @param {PadContext} context @param {number} round */
export function playersDialog(context, round) {
  if (context.local.replacing) return replacementDialog(context, context.local.replacing);
  const isBetweenRounds = context.state.phase === "deal";
  return dialog(
    { title: "Change players", onclose: () => close(context) },
    h(
      "p",
      { class: isBetweenRounds ? "muted" : "bad" },
      isBetweenRounds
        ? `A change holds from round ${round}. Each team keeps its score.`
        : `Players change between rounds. Score round ${round} first.`,
    ),
    isBetweenRounds && context.seats.map((seat) => playerLine(context, seat)),
  );
}

/** @param {PadContext} context @param {Seat} seat */
function playerLine(context, seat) {
  const { local, seats } = context;
  /** @param {string} verb @param {() => unknown} onclick */
  const offer = (verb, onclick) => button(verb, onclick, { "aria-label": `${verb} ${seat.name}` });
  const hasEmptyChair = seats.filter(({ left }) => !left).length < context.state.chairs;
  const offers = seat.left
    ? hasEmptyChair &&
      offer("Bring back", () => bringBack(context, seat).then(() => close(context)))
    : [
        offer("Replace", () => (local.replacing = { seat: seat.seat, name: "" })),
        offer("Drop", () => drop(context, seat).then(() => close(context))),
      ];
  return offers && h(".row.spread", { key: seat.seat }, nameTag(seat), h(".row", null, offers));
}

/** @param {PadContext} context @param {Replacing} replacing */
function replacementDialog(context, replacing) {
  const leaver = context.seat(replacing.seat);
  const submit = () => replace(context, leaver, replacing.name).then(() => close(context));
  return dialog(
    {
      title: `Who takes over from ${leaver.name}?`,
      onclose: () => close(context),
      actions: button("Replace", submit, { class: "primary" }),
    },
    h(
      "form.stack",
      { onsubmit: submit },
      textField("input", {
        "aria-label": "Name",
        value: replacing.name,
        autofocus: true,
        longest: LONGEST_NAME,
        autocapitalize: "words",
        autocomplete: "off",
        oninput: (event) => (replacing.name = typed(event)),
      }),
      h("p.muted", null, `They take ${leaver.name}’s chair and team. The records name both.`),
    ),
  );
}
