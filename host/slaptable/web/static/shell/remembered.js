/** What this device keeps between visits. Where storage is forbidden, it lasts until a reload. */

/** @typedef {"token" | "code" | "name" | "muted"} Key */

/** @type {Map<Key, string | null>} */
const fallback = new Map();

/** @param {Key} key */
export function recall(key) {
  return fallback.has(key) ? (fallback.get(key) ?? null) : stored(key);
}

/** @param {Key} key */
function stored(key) {
  try {
    return localStorage.getItem(`slaptable.${key}`);
  } catch {
    return null;
  }
}

/** @param {Key} key @param {string | null} value null forgets */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`slaptable.${key}`);
    else localStorage.setItem(`slaptable.${key}`, value);
  } catch {
    fallback.set(key, value);
  }
}
