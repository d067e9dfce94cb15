/**
 * From scanning the code to the first deal.
 * @import { Seat } from "../../lib/types.js"
 */
import { h } from "../../lib/dom.js";
import { hand, icon } from "../../lib/icons.js";
import { recall, remember } from "../../lib/remembered.js";
import { badge, nameTag, placeName } from "../../lib/seat.js";
import { button, headline, typed } from "../../lib/widgets.js";
import { table } from "../table.js";
import { admission, join, tryCode } from "./pass.js";

const form = { code: "", name: recall("name") ?? "", joining: false };

const welcome = () => h(".welcome", null, hand());

export const codeStage = () =>
  h(
    "main.stage.joining",
    { key: "code" },
    welcome(),
    headline("Join the table", "Type the code from its screen."),
    h(
      "form.stack",
      { onsubmit: () => tryCode(form.code) },
      h("input.code-field", {
        "aria-label": "Table code",
        value: form.code,
        required: true,
        maxlength: 12,
        autocapitalize: "characters",
        autocomplete: "off",
        autocorrect: "off",
        spellcheck: "false",
        enterkeyhint: "go",
        oninput: (/** @type {Event} */ event) => (form.code = typed(event)),
      }),
      admission.refusal && h("p.bad", { role: "alert" }, admission.refusal),
      h("button.button.primary.big", null, "Join"),
    ),
  );

/** @param {{name?: string, place?: number}} wish */
async function sit(wish) {
  if (form.joining) return;
  form.joining = true;
  try {
    await join(wish);
    if (wish.name) remember("name", wish.name);
  } finally {
    form.joining = false;
  }
}

export function joinStage() {
  const { game, seats } = table.view;
  const free = seats.filter(({ bot, phone }) => !bot && !phone);
  const seatButtons = h(
    ".stack",
    null,
    free.map((seat) =>
      button(nameTag(seat), () => sit({ place: seat.place }), { key: seat.place, class: "big" }),
    ),
  );
  return h(
    "main.stage.joining",
    { key: "join" },
    free.length < 3 && welcome(),
    game ? lateHeadline(game.title, free.length) : [headline("What’s your name?"), nameForm()],
    !game && free.length > 0 && h("p.eyebrow", null, "Or is this you?"),
    seatButtons,
  );
}

/** @param {string} title @param {number} freeSeats */
const lateHeadline = (title, freeSeats) =>
  freeSeats
    ? headline("Who are you?", `${title} is under way.`)
    : headline(
        "Every seat is taken",
        "Wait for the next game, or free a seat from the menu on the table’s screen.",
      );

const nameForm = () =>
  h(
    "form.stack",
    { onsubmit: () => sit({ name: form.name.trim() }) },
    h("input", {
      "aria-label": "Your name",
      value: form.name,
      required: true,
      maxlength: 20,
      autocomplete: "given-name",
      autocapitalize: "words",
      enterkeyhint: "go",
      oninput: (/** @type {Event} */ event) => (form.name = typed(event)),
    }),
    h("button.button.primary.big", null, "Take a seat"),
  );

/** @param {Seat} you */
export const lobbyStage = (you) =>
  h(
    "main.stage.joining",
    { key: "lobby" },
    h(".your-badge.pop", null, badge(you.place)),
    headline(
      ["You’re in, ", h("bdi", null, you.name)],
      [`You are the ${placeName(you.place)}`, you.paddle && `, on paddle ${you.paddle}`, "."],
    ),
    h(
      ".panel.row.centred",
      null,
      table.view.seats.map((seat) =>
        h("span.chip", { key: seat.place }, nameTag(seat), seat.bot && icon("bot")),
      ),
    ),
    h("p.muted", null, "Choose a game on the table’s screen."),
  );
