/**
 * The counts in the "Count the cards" dialog. A count that was not edited follows the game.
 * @import { Changes, TrackedState } from "./types.js"
 */

/** @typedef {"turn" | "pile" | `cards ${number}` | `pairs ${number}`} Cell the number is a seat */

/** @param {TrackedState} state @param {Cell} cell */
export function tableCount(state, cell) {
  if (cell === "turn" || cell === "pile") return state[cell];
  const [what, seat] = cell.split(" ");
  return state.players[Number(seat) - 1][what === "cards" ? "cards" : "pairs"];
}

/** @param {TrackedState} state @param {Changes} changes @param {Cell} cell @param {number} value */
export function setCount(state, changes, cell, value) {
  const over = tableCount(state, cell);
  // An edit of the pile is always kept, or the pile would be worked out from the hands again.
  if (value === over && cell !== "pile") changes.delete(cell);
  else changes.set(cell, { value, over });
}

/** Returns the edited cells whose count in the game has changed since the edit.
 * @param {TrackedState} state @param {Changes} changes */
export const overtaken = (state, changes) =>
  [...changes].filter(([cell, { over }]) => over !== tableCount(state, cell)).map(([cell]) => cell);

/**
 * Returns the counts with the edits applied. `missing` is negative if they exceed the deck.
 * @param {TrackedState} state @param {Changes} changes
 */
export function counts(state, changes) {
  const count = (/** @type {Cell} */ cell) => changes.get(cell)?.value ?? tableCount(state, cell);
  const hands = state.players.map(({ seat }) => count(`cards ${seat}`));
  const pairs = state.players.map(({ seat }) => count(`pairs ${seat}`));
  const deck = 4 * state.rules.highest_card + 1; // four of each face, and the Joker
  const rest = hands.reduce((left, cards, n) => left - cards - 2 * pairs[n], deck);
  // A card that is in no hand is most likely still in the pile, unless that has run out.
  const likelyPile = state.pile && Math.max(0, rest - state.missing);
  const pile = changes.get("pile")?.value ?? likelyPile;
  return { hands, pairs, pile, turn: count("turn"), missing: rest - pile };
}
