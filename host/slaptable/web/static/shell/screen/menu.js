/** @import { Settings } from "../../lib/types.js" */

import { h } from "../../lib/dom.js";
import { form, LiveForm } from "../../lib/form.js";
import { toast } from "../../lib/messages.js";
import { button, dialog, toggle } from "../../lib/widgets.js";
import { gameOf } from "../catalog.js";
import { close, open } from "../frame.js";
import { isHost, showTheSeat } from "../host.js";
import { table } from "../table.js";
import { startCheck } from "./check.js";
import { hostDialog } from "./hosting.js";
import { invitationDialog } from "./invitation.js";
import { openNetwork } from "./network.js";
import { routeButtons } from "./routes.js";
import { seatsDialog } from "./seats.js";

/** @param {Partial<Settings>} changes */
const changeSettings = (changes) => table.api("PATCH", "/api/settings", changes);

export async function putAside() {
  const { game } = table.view;
  await table.api("DELETE", "/api/game");
  if (game && !game.over && !game.demo && gameOf(game.kind)?.finishes)
    toast("The game is saved under “Unfinished”.");
}

function toggleFullScreen() {
  close();
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}

export function menu() {
  const { game, seats, settings } = table.view;
  return dialog(
    { title: "Menu", class: "menu-dialog", onclose: close },
    h(
      ".menu",
      null,
      game && [
        button(game.over ? "Another game" : "Put the game aside", putAside, { icon: "home" }),
        button(
          game.over ? "Rematch" : "Start again",
          () => table.api("POST", "/api/game/rematch"),
          { icon: "again" },
        ),
      ],
      seats.length > 0 &&
        button("Seats and handicaps", () => open(seatsDialog), { icon: "people" }),
      button("Join with a phone", () => open(invitationDialog), { icon: "phone" }),
      table.view.join && button("Wi-Fi", openNetwork, { icon: "wifi" }),
      table.view.join && button("Who runs the table", () => open(hostDialog), { icon: "home" }),
      isHost() &&
        button(table.view.host?.place ? "My seat" : "Play too", showTheSeat, { icon: "cards" }),
      button("Timings", openTimings, { icon: "sliders" }),
      button("Check the paddles", startCheck, { icon: "plug" }),
      routeButtons(),
      document.fullscreenEnabled && button("Full screen", toggleFullScreen, { icon: "expand" }),
      table.view.power && button("Switch off", () => open(switchOffDialog), { icon: "power" }),
    ),
    toggle("Sound", settings.sound, (sound) => changeSettings({ sound })),
    settings.sound &&
      toggle("Announcer", settings.announcer, (announcer) => changeSettings({ announcer })),
  );
}

const switchOffDialog = () =>
  dialog(
    {
      title: "Switch off?",
      onclose: close,
      actions: [
        button("Stay on", close),
        button("Switch off", () => table.api("POST", "/api/power-off").then(close), {
          class: "primary",
          icon: "power",
        }),
      ],
    },
    h("p", null, "Every game is saved. To start the table again, unplug it and plug it back in."),
  );

const timings = new LiveForm(
  () => table.api("GET", "/api/forms/timings"),
  (name, answer) => changeSettings({ [name]: answer }),
);

async function openTimings() {
  await timings.refresh();
  open(timingsDialog);
}

function timingsDialog() {
  timings.follow(table.view.settings);
  const { fields = [], notes = [] } = timings.view ?? {};
  const usual = Object.fromEntries(fields.map((field) => [field.name, field.default]));
  return dialog(
    {
      title: "Timings",
      class: "seat-dialog",
      onclose: close,
      actions: [
        button("Back to the usual", () => changeSettings(usual), { class: "quiet", icon: "undo" }),
        button("Done", close, { class: "primary" }),
      ],
    },
    form({ fields, notes }, timings.change),
  );
}
