/**
 * Changing who sits where, and what they press.
 * @import { Json, Seat } from "../../lib/types.js"
 */
import { handicapOffer } from "../../history/handicaps.js";
import { h } from "../../lib/dom.js";
import { capital, upTo } from "../../lib/format.js";
import { icon } from "../../lib/icons.js";
import { remember } from "../../lib/remembered.js";
import { nameTag } from "../../lib/seat.js";
import { button, dialog, setting, stepper, typed } from "../../lib/widgets.js";
import { close, open } from "../frame.js";
import { table } from "../table.js";
import { botLevels, offered } from "./kinds.js";
import { memory } from "./memory.js";

export const PADDLES = 6;
const MOST_HANDICAP_MS = 1000;
const HANDICAP_STEP_MS = 25;

/** Changes go one at a time, in order. @type {Promise<unknown>} */
let changes = Promise.resolve();

/** @param {string} method @param {number} place @param {Json} [body] */
function send(method, place, body) {
  const sent = changes.then(() => table.api(method, `/api/places/${place}`, body));
  changes = sent.catch(() => {});
  return sent;
}

/** A name typed just before a click on "start" must be seated first. */
export const placesSettled = () => changes;

/** @param {number} place @param {Partial<Seat>} fields */
export const changePlace = (place, fields) => send("PATCH", place, fields);

/** @param {number} place */
export const emptyPlace = (place) => send("DELETE", place);

/** @param {number} place */
export const seatAt = (place) => table.view.seats.find((seat) => seat.place === place);

/** @param {number} place */
export const freePhone = (place) => table.api("DELETE", `/api/places/${place}/phone`);

/** Opens a seat's page in this window. @param {{token: string}} joined */
export function sitDown({ token }) {
  remember("token", token);
  location.assign("/play");
}

/** What a seat plays on, in a word or two. @param {Seat} seat */
export function equipment({ bot, phone, online, paddle, place }) {
  if (bot) return [icon("bot"), capital(bot)];
  if (phone) return [icon("phone"), online ? (paddle ? `Paddle ${paddle}` : "Phone") : "Away"];
  return paddle ? `Paddle ${paddle}` : [icon("keys"), `Key ${place}`];
}

/** @param {number} place */
export const editSeat = (place) => open(() => seatDialog(place));

/** @param {number} place */
function seatDialog(place) {
  const seat = seatAt(place);
  if (!seat) {
    close();
    return null;
  }
  const { game } = table.view;
  const levels = game ? game.bots : botLevels();
  return dialog(
    {
      title: seat.name,
      class: "seat-dialog",
      onclose: close,
      actions: [
        !game && button("Leave the table", () => emptyPlace(place), { class: "danger quiet" }),
        button("Done", close, { class: "primary" }),
      ],
    },
    levels.length > 0 && setting("Played by", playerChoice(seat, levels)),
    !seat.bot && setting("Paddle", paddleChoice(seat)),
    setting("Handicap", handicapStepper(seat), "A head start, taken off each slap’s time."),
    seat.phone &&
      setting(
        seat.online ? "On a phone" : "Phone is away",
        button("Give to another phone", () => freePhone(place), { icon: "phone" }),
      ),
  );
}

/** @param {Seat} seat @param {string[]} levels */
export const playerChoice = ({ place, name, bot }, levels) =>
  h(
    "select",
    {
      "aria-label": `Who plays for ${name}`,
      value: bot ?? "",
      onchange: (/** @type {Event} */ event) => changePlace(place, { bot: typed(event) || null }),
    },
    h("option", { value: "" }, "A person"),
    [...new Set([...offered(levels), bot ?? []].flat())].map((level) =>
      h("option", { value: level }, `${capital(level)} bot`),
    ),
  );

/** @param {Seat} seat */
function paddleChoice(seat) {
  /** @param {number | null} paddle @param {string} words */
  const option = (paddle, words) =>
    button(words, () => changePlace(seat.place, { paddle }), {
      "aria-pressed": seat.paddle === paddle,
      "aria-label": paddle && `Paddle ${paddle}`,
      disabled: table.view.seats.some(
        (other) => paddle && other !== seat && other.paddle === paddle,
      ),
    });
  return h(
    ".choice",
    { role: "group", "aria-label": "Paddle" },
    upTo(PADDLES).map((paddle) => option(paddle, String(paddle))),
    option(null, seat.phone ? "Phone" : `Key ${seat.place}`),
  );
}

/** @param {Seat} seat */
const handicapStepper = ({ place, name, handicap_ms }) =>
  stepper({
    label: `Handicap for ${name}`,
    value: handicap_ms,
    max: MOST_HANDICAP_MS,
    step: HANDICAP_STEP_MS,
    format: (time_ms) => `${time_ms} ms`,
    onchange: (time_ms) => changePlace(place, { handicap_ms: time_ms }),
  });

export const seatsDialog = () =>
  dialog(
    { title: "Seats and handicaps", class: "seat-dialog", onclose: close },
    handicapOffer(memory) ??
      h(
        "p.muted",
        null,
        "A handicap is a head start, so that a five-year-old can beat a grown-up.",
      ),
    table.view.seats.map((seat) =>
      h(
        ".seat-line",
        { key: seat.place },
        nameTag(seat),
        handicapStepper(seat),
        button([equipment(seat), icon("forward")], () => editSeat(seat.place), {
          "aria-label": `Change ${seat.name}’s seat`,
        }),
      ),
    ),
  );
