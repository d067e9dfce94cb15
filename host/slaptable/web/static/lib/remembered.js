/** What this device keeps between visits. Where storage is forbidden, it lasts until a reload. */

/** @type {Map<string, string | null>} */
const fallback = new Map();

/** @param {string} key */
export function recall(key) {
  return fallback.has(key) ? (fallback.get(key) ?? null) : stored(key);
}

/** @param {string} key */
function stored(key) {
  try {
    return localStorage.getItem(`slaptable.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} value null forgets */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`slaptable.${key}`);
    else localStorage.setItem(`slaptable.${key}`, value);
  } catch {
    fallback.set(key, value);
  }
}
