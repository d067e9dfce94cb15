/** What this device shows the table: a seat's token if it has one, or else the table's code. */

import { Refusal, request } from "../../lib/api.js";
import { recall, remember } from "../../lib/remembered.js";
import { close } from "../frame.js";
import { isOnTheTable } from "../host.js";
import { onRefusal, table } from "../table.js";
import { untilAgreed } from "./waiting.js";

const LOOK_AGAIN_MS = 3000;

/** `lostSeat` says what became of this phone's seat. @type {{needsCode: boolean, refusal?: string, lostSeat?: string}} */
export const admission = { needsCode: false };

/** The token that the socket was opened with. @type {string | null} */
let token = null;
/**
 * A refused token is kept, as it may be good again: a demo or a game against bots only borrows
 * the table. It is tried once more after each change of game.
 * @type {{token: string, game?: number | null} | null}
 */
let refused = null;
/** True while this phone gives its seat up, so that it is not told that it has lost it. */
let leaving = false;
/** @type {string | undefined} */
let lastTold;
let lookTimer = 0;

/** @param {string} typed */
const tidyCode = (typed) => typed.replace(/[^a-z0-9]/gi, "").toUpperCase() || null;

/** The refused token, unless this phone has given it up since. */
const keptToken = () => (refused?.token === recall("token") ? refused.token : null);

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
  lookForSeatLater();
}

/** A phone with no valid code gets no views, so it polls to see whether its seat is back. */
function lookForSeatLater() {
  clearTimeout(lookTimer);
  if (!refused || !admission.needsCode) return;
  const pass = { token: refused.token };
  lookTimer = setTimeout(async () => {
    const isGoodAgain = await request("GET", "/api/view", undefined, pass).catch(() => false);
    if (!isGoodAgain) return lookForSeatLater();
    refused = null;
    present();
  }, LOOK_AGAIN_MS);
}

/** @param {string} typed */
export function tryCode(typed) {
  remember("code", tidyCode(typed));
  present();
}

/**
 * Asks for a seat or the table. A refused token goes first, as a seat may be kept for it, and a
 * new token would strand that seat.
 * @param {"/api/join" | "/api/host"} path @param {any} wish
 * @returns {Promise<{token: string}>}
 */
export async function askForToken(path, wish) {
  const kept = keptToken();
  try {
    if (kept) return await request("POST", path, wish, { token: kept });
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
  }
  return table.api("POST", path, wish);
}

/** @param {{name?: string, place?: number}} wish */
export async function join(wish) {
  if (followOtherTabs()) return;
  const joined = await untilAgreed(() => askForToken("/api/join", wish));
  if (!joined) return;
  admission.lostSeat = undefined;
  refused = null;
  remember("token", joined.token);
  present();
}

/** All the tabs of a device share one token. Returns whether another tab has changed it. */
function followOtherTabs() {
  if (recall("token") === (token ?? keptToken())) return false;
  refused = null;
  present();
  return true;
}

export async function giveUpSeat() {
  const { place, role } = table.view.you;
  leaving = true;
  try {
    await table.api("DELETE", `/api/places/${place}/phone`);
    if (role !== "host") remember("token", null);
    present();
  } finally {
    leaving = false;
  }
}

onRefusal(({ kind, message }) => {
  admission.refusal = message;
  if (kind !== "denied") return;
  if (token) {
    refused = { token };
    admission.lostSeat = leaving || message === lastTold ? undefined : message;
    lastTold = message;
  } else if (isOnTheTable) return;
  else remember("code", null);
  present();
});

table.addEventListener("view", () => {
  if (table.view.you.seat) admission.lostSeat = lastTold = undefined;
  if (token || !refused) return;
  const game = table.view.game?.id ?? null;
  if (refused.game === undefined) refused.game = game;
  if (refused.game === game) return;
  refused = null;
  // This waits for the other listeners, which still need this view.
  queueMicrotask(present);
});

// Scanning again opens the same page with a new fragment, which loads nothing.
addEventListener("hashchange", present);
addEventListener("storage", followOtherTabs);
