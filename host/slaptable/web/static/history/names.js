/**
 * The names that the table remembers, offered while one is being typed.
 * @import { BaseContext } from "../lib/types.js"
 * @import { PlayerRecord } from "./types.js"
 */
import { h } from "../lib/dom.js";
import { button } from "../lib/widgets.js";

// There is room for three rows, each of two short names or one long one.
const ROOM = 6;
const isLong = (/** @type {string} */ name) => name.length > 5;

/**
 * Null if nobody who has played before, and is not seated, fits what has been typed.
 * @param {BaseContext} context
 * @param {string} typed
 * @param {(name: string) => unknown} choose
 */
export function knownNames(context, typed, choose) {
  /** @type {PlayerRecord[]} */
  const players = context.load("/api/players") ?? [];
  const seated = context.seats.map(({ name }) => name.toLowerCase());
  let room = ROOM;
  const names = players
    .map(({ name }) => name)
    .filter((name) => !seated.includes(name.toLowerCase()))
    .filter((name) => name.toLowerCase().startsWith(typed.trim().toLowerCase()))
    .filter((name) => {
      room -= isLong(name) ? 2 : 1;
      return room >= 0;
    });
  if (!names.length) return null;
  return h(
    ".known-names.pop",
    {
      role: "group",
      "aria-label": "Played here before",
      // The field keeps the focus, or this would be gone before the click.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
    },
    names.map((name) =>
      button(h("bdi.name", null, name), () => choose(name), {
        key: name,
        class: isLong(name) && "long",
        tabindex: -1,
      }),
    ),
  );
}
