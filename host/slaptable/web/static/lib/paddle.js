/** @import { Child, GameContext } from "./types.js" */
import { h } from "./dom.js";
import { hand } from "./icons.js";
import { badge, placeClass } from "./seat.js";

/**
 * The seat's own paddle, which fills the room that it is given. While it is drawn and enabled,
 * Space presses it too.
 * @param {GameContext} context
 * @param {{label?: Child, disabled?: boolean}} [options]
 */
export function paddle(context, { label = "Slap!", disabled = false } = {}) {
  const { place, seat } = context.you ?? context.seats[0];
  const landed = context.view.referee.pressed.includes(seat);
  return h(
    "button.paddle",
    {
      key: "paddle",
      type: "button",
      class: [placeClass(place), landed && "down"],
      disabled,
      // A click would be stamped when the finger lifts.
      onpointerdown: (/** @type {Event} */ event) => disabled || context.press(event),
      // Enter and screen readers click without a pointer.
      onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && context.press(event),
      onslap: (/** @type {CustomEvent<KeyboardEvent>} */ event) => context.press(event.detail),
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    },
    badge(place),
    hand(),
    h("span.paddle-label", null, label),
    h("kbd.for-keyboards", { "aria-hidden": true }, "Space"),
  );
}
