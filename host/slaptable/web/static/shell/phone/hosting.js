/** Becoming the table's host, from the seat's page. */
import { request } from "../../lib/api.js";
import { h, run } from "../../lib/dom.js";
import { recall, remember } from "../../lib/remembered.js";
import { button, dialog } from "../../lib/widgets.js";
import { close } from "../frame.js";
import { isHost, showTheTable } from "../host.js";
import { table } from "../table.js";
import { askForToken, takeSeat } from "./pass.js";
import { untilAgreed } from "./waiting.js";

/** This key comes from the address that `slaptable pair` printed. */
let pairingKey = new URLSearchParams(location.search).get("host");
/** The key waits here while its holder says whether this is the host's new phone. @type {string | null} */
let heldKey = null;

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

/** Takes over both the host's role and its seat. @param {string | null} [key] */
export const replaceHostsPhone = (key) =>
  takeSeat(() => table.api("POST", "/api/host", { with_seat: true, key }));

/** Returns the host's seat, if this device is new to the table and so could take that over. */
export function hostsSeat() {
  const { host, seats, you } = table.view;
  return you.role === "guest" ? seats.find(({ place }) => place === host?.place) : undefined;
}

export function pairingDialog() {
  if (!heldKey) return null;
  const name = hostsSeat()?.name ?? "the host";
  /** @param {(key: string | null) => unknown} request */
  const spendKeyOn = (request) => () => {
    const key = heldKey;
    heldKey = null;
    return request(key);
  };
  return dialog(
    { title: `Is this ${name}’s new phone?` },
    h("p", null, `If so, it takes over ${name}’s seat and cards too.`),
    button(`Yes, I am ${name}`, spendKeyOn(replaceHostsPhone), { class: "primary big" }),
    button("No, just run the table", spendKeyOn(ask)),
  );
}

table.addEventListener("view", () => {
  const key = pairingKey;
  pairingKey = null;
  if (!key) return;
  const seat = hostsSeat();
  if (seat && (seat.away || !seat.online)) heldKey = key;
  else run(() => ask(key));
});
