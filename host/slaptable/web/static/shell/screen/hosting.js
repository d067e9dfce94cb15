/**
 * This page on a host's phone or tablet, and what the table's own screen says of its host.
 * @import { View } from "../../lib/types.js"
 */
import { request } from "../../lib/api.js";
import { h, run } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { recall } from "../../lib/remembered.js";
import { button, dialog, setting, toggle } from "../../lib/widgets.js";
import { close, open } from "../frame.js";
import { hostName, isHost, isOnTheTable, showTheSeat } from "../host.js";
import { table } from "../table.js";

/** A host leaves its seat aside here, as others may be looking on. */
export function screenPass() {
  const token = isOnTheTable ? null : recall("token");
  return token ? { token, as_screen: true } : {};
}

/** In the top bar: the way to the host's own seat, or who the host is. */
export function hostButton() {
  const { host, game } = table.view;
  if (!host) return null;
  if (!isHost()) {
    return button([icon("phone"), h("span.name", null, hostName(host))], () => open(hostDialog), {
      class: "quiet host-name",
      "aria-label": `${hostName(host)} runs the table`,
    });
  }
  if (host.place) return button("My seat", showTheSeat, { icon: "cards" });
  return !game && button("Play too", showTheSeat, { class: "quiet" });
}

/** @param {boolean} public_place */
const setPublicPlace = (public_place) => table.api("PATCH", "/api/settings", { public_place });

export function hostDialog() {
  const { host, settings } = table.view;
  const dismiss = () => table.api("DELETE", "/api/host");
  return dialog(
    { title: "Who runs the table", onclose: close },
    !host && h("p", null, "No phone or tablet does. The first to ask may."),
    host &&
      (isHost()
        ? setting("This device", button("Stop running it", dismiss))
        : setting(hostName(host), button("Take it back", dismiss), !host.online && "It is away.")),
    h("p.muted", null, "It can do what the table’s screen does, and sees nobody else’s cards."),
    toggle(
      "In a public place: even the first must wait for a yes",
      settings.public_place,
      setPublicPlace,
    ),
  );
}

/** Whether this device holds a seat in the game that is on. */
export async function holdsASeat() {
  const token = recall("token");
  const view = token && (await request("GET", "/api/view", undefined, { token }).catch(() => null));
  return Boolean(view?.you?.seat);
}

/** Its cards are there, or its only paddle. @param {View} view */
function hostNeedsItsSeat({ host, game, seats, referee }) {
  const seat = seats.find(({ place }) => place === host?.place);
  return seat && (game?.dealt || (!seat.paddle && !seat.button && referee.state !== "off"));
}

/** @type {number | null | undefined} */
let gameId;
table.addEventListener("view", () => {
  const { game } = table.view;
  const begun = game && !game.over && gameId !== undefined && gameId !== game.id;
  gameId = game?.id ?? null;
  if (isHost()) {
    if (begun && hostNeedsItsSeat(table.view)) showTheSeat();
  } else if (begun && game.solo) {
    run(async () => (await holdsASeat()) && showTheSeat());
  }
});

// A link cannot carry the token, so a host's downloads are fetched first.
addEventListener("click", (event) => {
  const { target } = event;
  const link = target instanceof Element && target.closest("a[download][href^='/api/']");
  if (!(link instanceof HTMLAnchorElement && isHost())) return;
  event.preventDefault();
  run(() => table.download(link.href, link.download));
});
