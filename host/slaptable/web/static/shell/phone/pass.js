/** What this device shows the table: a seat's token if it has one, or else the table's code. */

import { recall, remember } from "../../lib/remembered.js";
import { close } from "../frame.js";
import { onRefusal, table } from "../table.js";

/** The table's own computer needs no code. */
export const isOnTheTable = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** @type {{needsCode: boolean, refusal?: string}} */
export const admission = { needsCode: false };

/** The token that the socket was opened with. @type {string | null} */
let token = null;
/**
 * A refused token is kept, as it may be good again: a demo or a game against bots only borrows
 * the table. It is tried once more after each change of game.
 * @type {{token: string, game?: number | null} | null}
 */
let refused = null;

/** @param {string} typed */
const tidyCode = (typed) => typed.replace(/[^a-z0-9]/gi, "").toUpperCase() || null;

export function present() {
  const scanned = tidyCode(location.hash);
  if (scanned) {
    remember("code", scanned);
    history.replaceState(null, "", location.pathname);
  }
  token = recall("token") === refused?.token ? null : recall("token");
  const code = recall("code");
  const pass = token ? { token } : isOnTheTable ? {} : code ? { code } : null;
  admission.needsCode = !pass;
  if (pass) admission.refusal = undefined;
  close();
  table.connect(pass);
}

/** @param {string} typed */
export function tryCode(typed) {
  remember("code", tidyCode(typed));
  present();
}

/** @param {{name?: string, place?: number}} wish */
export async function join(wish) {
  const joined = await table.api("POST", "/api/join", wish);
  remember("token", joined.token);
  present();
}

export async function giveUpSeat() {
  const { place } = table.view.you;
  await table.api("DELETE", `/api/places/${place}/phone`);
  remember("token", null);
  present();
}

onRefusal(({ kind, message }) => {
  admission.refusal = message;
  if (kind !== "denied") return;
  if (token) refused = { token };
  else if (isOnTheTable) return;
  else remember("code", null);
  present();
});

table.addEventListener("view", () => {
  if (token || !refused) return;
  const game = table.view.game?.id ?? null;
  if (refused.game === undefined) refused.game = game;
  if (refused.game === game) return;
  refused = null;
  // After the other listeners, which still need this view.
  queueMicrotask(present);
});

// Scanning again opens the same page with a new fragment, which loads nothing.
addEventListener("hashchange", present);
