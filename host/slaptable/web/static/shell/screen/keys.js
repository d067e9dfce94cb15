/**
 * Keys and on-screen paddles. Each works a switch of the simulated unit if there is one, so that
 * the press crosses the serial line, or else stands in for the paddle of a seat that has none.
 */
import { redraw, run } from "../../lib/dom.js";
import { table } from "../table.js";
import { changePlace, PADDLES, seatAt } from "./seats.js";

export const NEXT = 0;
const HOLD_MS = 800;

/** What is down, and how to let each one go. @type {Map<number, () => unknown>} */
const held = new Map();

/** @param {number} key */
export const isDown = (key) => held.has(key);

/** Whether key `place` is that seat's paddle. @param {number} place */
export function isKeySeat(place) {
  const seat = seatAt(place);
  const { game, check } = table.view;
  return Boolean(game && !check && seat && !seat.bot && seat.paddle === null);
}

/** @param {number} key a paddle or place, or NEXT @param {Event} event */
export function push(key, event) {
  if (held.has(key)) return;
  held.set(key, begin(key, event));
  redraw();
}

/** @param {number} key */
export function release(key) {
  const end = held.get(key);
  held.delete(key);
  if (end) run(end);
}

/** @param {number} key @param {Event} event @returns {() => unknown} */
function begin(key, event) {
  const { unit, game, check } = table.view;
  if (isKeySeat(key)) {
    table.send({ type: "press", time_ms: event.timeStamp, place: key });
  } else if (key === NEXT && game && !(unit.simulated && unit.state === "ready")) {
    return beginNext();
  } else if (unit.simulated && key <= PADDLES) {
    table.send({ type: "switch", paddle: key, down: true });
    return () => table.send({ type: "switch", paddle: key, down: false });
  } else if (key !== NEXT && !game && !check && !seatAt(key)) {
    run(() => changePlace(key, {}));
  }
  return () => {};
}

/** As on the unit, a hold counts while the button is still down. */
function beginNext() {
  let sent = false;
  /** @param {boolean} hold */
  function send(hold) {
    if (sent) return;
    sent = true;
    return table.api("POST", "/api/game/next", { hold });
  }
  setTimeout(() => run(() => send(true)), HOLD_MS);
  return () => send(false);
}

/** Digits by position, as some keyboards need Shift for them. @param {KeyboardEvent} event */
function keyOf(event) {
  if (event.key?.toLowerCase() === "n") return NEXT;
  const digit = /^(?:Digit|Numpad)([1-8])$/.exec(event.code);
  return digit ? Number(digit[1]) : null;
}

/** @param {KeyboardEvent} event */
function isForThePaddles(event) {
  const busy = "input:focus, textarea:focus, select:focus, dialog[open], .stage.route";
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  return !(event.repeat || modified || event.defaultPrevented || document.querySelector(busy));
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (key !== null && table.latest && isForThePaddles(event)) push(key, event);
  });
  addEventListener("keyup", (event) => release(keyOf(event) ?? -1));
  // A window that loses the focus never hears the key come up.
  addEventListener("blur", () => [...held.keys()].forEach(release));
}
