/** @import { Kind } from "../../lib/types.js" */
import { Context } from "../context.js";

const source = new Context();

/** Every kind of game; empty until the table has answered. @returns {Kind[]} */
export const kinds = () => source.load("/api/kinds") ?? [];

export const botLevels = () => [...new Set(kinds().flatMap((kind) => kind.bots))];

/** The level that a new bot is given. @param {string[]} levels */
export const usualLevel = (levels) => (levels.includes("casual") ? "casual" : levels[0]);

/** The `random` bot is a yardstick for simulations, and no fun to play. @param {string[]} levels */
export const offered = (levels) => levels.filter((level) => level !== "random");
