/**
 * The games that are installed. Every list is empty until the table has answered.
 * @import { Box, Catalog } from "../lib/types.js"
 */
import { card, numberCard } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { Context } from "./context.js";

const source = new Context();

/** Returns undefined while the catalog loads, and null if it is refused.
 * @returns {Catalog | null | undefined} */
export const catalog = () => source.load("/api/catalog");

export const games = () => catalog()?.games ?? [];

const kinds = () => games().flatMap((game) => game.kinds);

/** @param {string} name */
export const kindNamed = (name) => kinds().find(({ kind }) => kind === name);

/** @param {string} name a kind */
export const gameOf = (name) =>
  games().find((game) => game.kinds.some(({ kind }) => kind === name));

/** A game that is not installed has only its name. @param {string} name */
export const titleOf = (name) =>
  games().find((game) => game.name === name)?.title ?? capital(name.replaceAll("-", " "));

export const botLevels = () => [...new Set(kinds().flatMap((kind) => kind.bots))];

/** Returns the level that a new bot is given. @param {string[]} levels */
export const usualLevel = (levels) =>
  levels.find((level) => kinds().some((kind) => kind.default_bot === level)) ?? levels[0];

/** Keeps the levels that some game offers on its screens. @param {string[]} levels */
export const offered = (levels) =>
  levels.filter((level) => kinds().some((kind) => kind.offered_bots.includes(level)));

/** @param {string} name "KS", "7" or "joker" */
function face(name) {
  if (name === "joker") return card(name);
  return /^\d+$/.test(name) ? numberCard(Number(name)) : card(name.slice(0, -1), name.slice(-1));
}

/** Draws a box's picture, or the last of its cards. @param {Box} box @param {number} [most] */
export const boxArt = ({ picture, cards }, most = cards.length) =>
  picture ? h("img", { src: picture, alt: "" }) : cards.slice(-most).map(face);
