/**
 * Conveniences that a browser keeps. Some browsers refuse to store anything, which does no harm.
 * @import { Json } from "../../lib/types.js"
 */

/** @param {"localStorage" | "sessionStorage"} storage @param {string} name */
export const remembered = (storage, name) => ({
  /** @returns {Json} */
  get() {
    try {
      return JSON.parse(window[storage].getItem(`slaptable.${name}`) ?? "null");
    } catch {
      return null;
    }
  },
  /** @param {Json} value */
  set(value) {
    try {
      window[storage].setItem(`slaptable.${name}`, JSON.stringify(value));
    } catch {}
  },
});
