/** USB buttons: what is plugged in, and learning whose each is. */
import { h } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { button, dialog, setting, toggle } from "../../lib/widgets.js";
import { close, open } from "../frame.js";
import { table } from "../table.js";

const NEXT = 0;
const NO_WIRELESS =
  "A wireless Buzz! set needs Linux, as on a Raspberry Pi: a browser cannot start its receiver.";

/** @param {number} place or 0 for NEXT */
const forgetButton = (place) => table.api("DELETE", `/api/buttons/${place}`);

/** @param {number} place or 0 for NEXT */
export async function learnButton(place) {
  await table.api("PUT", "/api/learning", { place });
  close();
}

const stopLearning = () => table.api("DELETE", "/api/learning");

/** Those that are in use, or could be without being asked for. */
export const buttonDevices = () =>
  table.view.buttons.devices.filter(({ kind, use }) => kind !== "keyboard" || use === "paddles");

/** @param {string} id @param {boolean} onlyPaddles */
const sayUse = (id, onlyPaddles) =>
  table.api("PUT", "/api/keyboard", { id, use: onlyPaddles ? "paddles" : "typing" });

/** It covers nothing, as a TV may have nobody who can answer. @returns {import("../frame.js").Notice | null} */
export function keyboardQuestion() {
  const device = table.view.buttons.devices.find(({ use }) => use === "asking");
  if (!device) return null;
  return {
    text: `Is “${device.name}” only paddles? Say no if anybody types on it.`,
    actions: [
      button("Yes", () => sayUse(device.id, true)),
      button("No", () => sayUse(device.id, false)),
    ],
  };
}

/** Drawn from the view, so that the TV shows it when a host has asked. */
export function learningDialog() {
  const { buttons, seats, game } = table.view;
  if (buttons.learning === null) return null;
  const name = seats.find(({ place }) => place === buttons.learning)?.name;
  const request = name ? `${name}, press your button` : "Press your button";
  return dialog(
    {
      title: buttons.learning === NEXT ? "Hold down the button for NEXT" : request,
      onclose: stopLearning,
      actions: button("Cancel", stopLearning),
    },
    h(
      "p.large",
      null,
      buttons.by_browser
        ? "Any button of a buzzer, an arcade encoder or a gamepad. A new one may need two presses."
        : "Any button of a buzzer, an arcade encoder or a gamepad, or any key but Esc.",
    ),
    buttons.learning === NEXT && h("p.large", null, "Keep it down until this message closes."),
    game && h("p.muted", null, "During a game, it must be one that is not in use."),
    !buttons.devices.length && h("p.muted", null, "None has been found yet. Plug one in."),
    !buttons.devices.length && buttons.by_browser && h("p.muted", null, NO_WIRELESS),
  );
}

/** @param {number} place @param {import("../../lib/wire.js").ButtonView | null} learned */
export const buttonChoice = (place, learned) =>
  h(
    ".row",
    null,
    learned && h("span", null, learned.label, learned.away && " (unplugged)"),
    button(learned ? "Change" : "Learn a button", () => learnButton(place), { icon: "plug" }),
    learned && button("Forget", () => forgetButton(place), { class: "quiet" }),
  );

export const openButtons = () => open(buttonsDialog);

function buttonsDialog() {
  const { devices, next, yellow_is_next, by_browser } = table.view.buttons;
  const none = by_browser
    ? "Plug in a Buzz! set, an arcade encoder or a gamepad, and press one of its buttons."
    : "Plug in a Buzz! set, an arcade encoder, a gamepad or a keyboard.";
  return dialog(
    { title: "USB buttons", class: "seat-dialog", onclose: close },
    devices.length ? devices.flatMap(deviceLines) : h("p.large", null, none),
    !devices.length && by_browser && h("p.muted", null, NO_WIRELESS),
    setting(
      "NEXT",
      buttonChoice(NEXT, next),
      yellow_is_next ? "Every yellow button, until you choose one." : undefined,
    ),
    h("p.muted", null, "A red Buzz! button sits down by itself. For any other, open a seat."),
  );
}

/** @param {import("../../lib/wire.js").DeviceView} device */
const deviceLines = ({ id, name, uncertainty_us, problem, note, use }) => [
  h(
    "p",
    null,
    h("b", null, name),
    ` times a press to ±${number(uncertainty_us / 1000)} ms`,
    table.view.buttons.by_browser ? " at best. " : ". ",
    note && `${note} `,
    problem && h("span.bad", null, problem.replaceAll("`", "")),
  ),
  use &&
    toggle(`${name} is only paddles, and does not type`, use === "paddles", (on) => sayUse(id, on)),
];

/** The table reads these keys itself, and this window hears them too. @param {KeyboardEvent} event */
function isTheTables({ code }) {
  if (!table.latest || table.view.you.role !== "screen") return false;
  const { buttons, seats } = table.view;
  if (buttons.learning !== null) return !buttons.by_browser && code !== "Escape";
  const learned = [buttons.next, ...seats.map((seat) => seat.button)];
  const key = code.replace(/^(Key|Digit)/, "");
  return learned.some((each) => each?.key === key && !each.away);
}

export function leaveLearnedKeysAlone() {
  /** @param {KeyboardEvent} event */
  function swallow(event) {
    if (!isTheTables(event) || document.querySelector("input:focus, textarea:focus")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener("keydown", swallow, true);
}
