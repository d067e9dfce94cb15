/** The table screen. */
import { h, mount } from "../../lib/dom.js";
import { hand, icon } from "../../lib/icons.js";
import { setMuted } from "../../lib/sound.js";
import { button } from "../../lib/widgets.js";
import { complain } from "../context.js";
import { close, connecting, keepAwake, logo, openDialog, toastRefusals, topBar } from "../frame.js";
import { gameStage } from "../game.js";
import { onRefusal, table } from "../table.js";
import { checkStage } from "./check.js";
import { listenToKeys } from "./keys.js";
import { menu, putAside } from "./menu.js";
import { screenNotice } from "./notices.js";
import { places } from "./places.js";
import { openRoute, routeLinks, routeStage } from "./routes.js";
import { shelf } from "./shelf.js";
import { paddleStrip } from "./strip.js";
import { unitButton } from "./unit.js";

/** @type {string | undefined} */
let refusal;

function draw() {
  if (!table.latest) return connecting(refusal);
  return [...screenFor(table.view), openDialog()];
}

/** @param {import("../../lib/types.js").View} view */
function screenFor(view) {
  const { game, check } = view;
  const route = openRoute();
  if (check) {
    const notice = table.lost ? screenNotice(view) : null;
    return [
      topBar({ title: title("Paddle check"), notice }, unitButton()),
      checkStage(check),
      paddleStrip(),
    ];
  }
  if (route) {
    const back = h("a.button", { href: "#/" }, icon("back"), game ? "Back to the game" : "Table");
    const notice = table.lost ? screenNotice(view) : null;
    return [topBar({ title: back, notice }, routeLinks()), routeStage(route)];
  }
  const notice = screenNotice(view);
  if (!game) {
    return [
      topBar({ title: logo(), notice, menu }, !notice && routeLinks(), unitButton()),
      h("main.stage.setup", { key: "setup" }, places(), shelf()),
      paddleStrip(),
    ];
  }
  return [
    topBar(
      { title: title(game.title), notice, menu },
      game.demo && button("End the demo", putAside),
      !notice?.actions && unitButton(),
    ),
    gameStage(game, putAside),
    paddleStrip(),
  ];
}

/** @param {string} words */
const title = (words) => [h("span.logo", null, hand()), h("span.name", null, words)];

/** @type {number | undefined} */
let gameId;
table.addEventListener("view", () => {
  setMuted(!table.view.settings.sound);
  if (table.view.game?.id !== gameId) close();
  gameId = table.view.game?.id;
});

onRefusal(({ kind, message }) => {
  refusal = message;
  // Only the table's own computer is its screen. Anything else that comes here is a phone.
  if (kind === "denied") location.replace("/play");
});

toastRefusals();
keepAwake();
listenToKeys();
table.connect({});
mount(/** @type {Element} */ (document.getElementById("app")), draw, complain);
