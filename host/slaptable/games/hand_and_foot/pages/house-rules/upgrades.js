/**
 * Reads the drafts that earlier releases left in this browser.
 * @import { Edited } from "./types.js"
 */
import { spelt } from "./drafts.js";

/**
 * An old draft holds the rules that it was opened on only as `spelt` text, which cannot be read
 * back. If the saved rules still match that text, it was opened on them. Otherwise it counts as a
 * change to its preset.
 * @param {string} text @param {{saved: Edited | undefined, preset: Edited}} rules
 */
export const upgradeOpened = (text, { saved, preset }) =>
  saved && spelt(saved) === text ? saved : preset;
