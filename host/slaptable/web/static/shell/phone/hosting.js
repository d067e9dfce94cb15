/** Becoming the table's host, from the seat's page. */
import { request } from "../../lib/api.js";
import { run } from "../../lib/dom.js";
import { recall, remember } from "../../lib/remembered.js";
import { close } from "../frame.js";
import { isHost, showTheTable } from "../host.js";
import { table } from "../table.js";
import { askForToken } from "./pass.js";
import { untilAgreed } from "./waiting.js";

/** This key comes from the address that `slaptable pair` printed. */
let pairingKey = new URLSearchParams(location.search).get("host");

/** @param {{token: string} | null} hosting */
function begin(hosting) {
  if (!hosting) return;
  remember("token", hosting.token);
  showTheTable();
}

/** @param {string | null} key */
async function ask(key) {
  close();
  begin(await untilAgreed(() => askForToken("/api/host", { name: recall("name"), key })));
}

export const runTheTable = () => (isHost() ? showTheTable() : ask(null));

/** With no code, every answer is a 401 until somebody presses NEXT. */
export async function getInByNext() {
  const asking = () => request("POST", "/api/host");
  begin(await untilAgreed(asking, ({ kind, status }) => kind === "waiting" || status === 401));
}

table.addEventListener("view", () => {
  const key = pairingKey;
  pairingKey = null;
  if (key) run(() => ask(key));
});
