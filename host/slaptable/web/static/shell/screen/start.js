/**
 * Starting a game: at once if there is nothing to ask, and otherwise from a dialog.
 * @import { Child, GamePage, Json, Kind, OptionsContext, Seat } from "../../lib/types.js"
 */
import { Refusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { capital, upTo } from "../../lib/format.js";
import { recall, remember } from "../../lib/remembered.js";
import { LONGEST_NAME, PLACES } from "../../lib/seat.js";
import { textField } from "../../lib/text-field.js";
import { button, choice, dialog, setting, stepper, typed } from "../../lib/widgets.js";
import { gameOf, offered, usualLevel } from "../catalog.js";
import { Context } from "../context.js";
import { close, open } from "../frame.js";
import { drawPage, gamePage, gamePageLoaded } from "../modules.js";
import { table } from "../table.js";
import { hands } from "./hands.js";
import { namesSettled } from "./place-names.js";
import { changePlace, seatAt, sitDown } from "./seats.js";

const SOLO_PLAYERS = 4;
const NAMELESS = "Player";

/** @param {Kind} kind */
const gameName = ({ kind, title }) => gameOf(kind)?.title ?? title;

/** @implements {OptionsContext} */
class Choosing extends Context {
  /** @type {Json} */
  options = {};
  #starting = false;
  #seats;

  /** @param {Kind} kind @param {() => Seat[]} seats */
  constructor(kind, seats) {
    super(gamePage(kind.kind)?.local?.());
    this.kind = kind;
    this.#seats = seats;
  }

  get seats() {
    return this.#seats();
  }

  /** @returns {Child} */
  form() {
    /** @type {GamePage} */
    const page = gamePage(this.kind.kind);
    return drawPage(page, () => page.options?.(this));
  }

  /** @param {"/api/games" | "/api/solo"} path @param {Solo} [more] @returns null for a second click */
  async start(path, more) {
    if (this.#starting) return null;
    this.#starting = true;
    try {
      return await table.api("POST", path, {
        kind: this.kind.kind,
        options: this.options,
        ...more,
      });
    } catch (error) {
      this.#starting = false;
      throw error;
    }
  }
}

/** @param {Kind} kind */
export async function startAtTable(kind) {
  const [page] = await Promise.all([gamePageLoaded(kind), namesSettled()]);
  // The socket's view can trail the name that was typed just before the click.
  const { seats } = await table.api("GET", "/api/view");
  if (seats.length > kind.most) {
    throw new Refusal(`${kind.title} is for ${kind.most} players at most.`, "illegal");
  }
  if (seats.length < kind.fewest && !kind.dealt) {
    const remedy = "Type their names round the table first.";
    throw new Refusal(`${kind.title} needs ${kind.fewest} or more players. ${remedy}`, "illegal");
  }
  const choosing = new Choosing(kind, () => table.view.seats);
  if (kind.dealt || page?.options) open(() => startDialog(choosing));
  else await choosing.start("/api/games");
}

/** @param {Choosing} choosing */
function startDialog(choosing) {
  const { kind, seats } = choosing;
  const wanted = kind.fewest - seats.length;
  const handless = kind.dealt && seats.some(({ bot, phone }) => !bot && !phone);
  return dialog(
    {
      title: kind.dealt ? `${gameName(kind)} on phones` : kind.title,
      class: "wide",
      onclose: close,
      actions: [
        wanted > 0 && h("p.muted", null, `Waiting for ${wanted} more.`),
        wanted <= 0 && handless && h("p.muted", null, "Every hand needs a phone or a bot."),
        button(kind.dealt ? "Deal" : "Start", () => choosing.start("/api/games"), {
          class: "primary",
          icon: "play",
          disabled: wanted > 0 || handless,
        }),
      ],
    },
    kind.dealt && hands(kind.bots, seats.length < kind.most && addBotButton(kind.bots)),
    wanted <= 0 && choosing.form(),
  );
}

/** @param {string[]} levels */
function addBotButton(levels) {
  const place = upTo(PLACES).find((place) => !seatAt(place)) ?? PLACES;
  return button("Add a bot", () => changePlace(place, { bot: usualLevel(levels) }), {
    icon: "plus",
  });
}

/** @typedef {{name: string, bot: string, players: number}} Solo */

/** @param {Kind} kind */
export async function startSolo(kind) {
  await gamePageLoaded(kind);
  const players = Math.max(kind.fewest, Math.min(SOLO_PLAYERS, kind.most));
  const solo = { name: recall("name") ?? "", bot: usualLevel(kind.bots), players };
  const choosing = new Choosing(kind, () => soloSeats(solo));
  open(() => soloDialog(choosing, solo));
}

/** The seats as they will be, for the game's own form. @param {Solo} solo @returns {Seat[]} */
const soloSeats = ({ name, bot, players }) =>
  upTo(players).map((seat) => ({
    seat,
    place: seat,
    name: seat === 1 ? name.trim() || NAMELESS : `Bot ${seat}`,
    bot: seat === 1 ? null : bot,
    person: null,
    left: false,
    paddle: null,
    button: null,
    key: null,
    stands_in: false,
    phone: seat === 1,
    online: seat === 1,
    handicap_ms: 0,
  }));

/** @param {Choosing} choosing @param {Solo} solo */
function soloDialog(choosing, solo) {
  const { kind } = choosing;
  async function play() {
    const name = solo.name.trim();
    const joined = await choosing.start("/api/solo", { ...solo, name: name || NAMELESS });
    if (!joined) return;
    if (name) remember("name", name);
    sitDown(joined);
  }
  return dialog(
    {
      title: `${gameName(kind)} against bots`,
      class: "wide",
      onclose: close,
      actions: button("Play", play, { class: "primary", icon: "play" }),
    },
    h(
      ".solo",
      null,
      h(
        "label.stack",
        null,
        h("b", null, "Your name"),
        textField("input", {
          value: solo.name,
          longest: LONGEST_NAME,
          placeholder: "Optional",
          oninput: (event) => (solo.name = typed(event)),
          onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && play(),
        }),
      ),
      setting(
        "Players",
        stepper({
          label: "Players",
          value: solo.players,
          min: kind.fewest,
          max: kind.most,
          onchange: (players) => (solo.players = players),
        }),
      ),
      setting(
        "Bots",
        choice({
          label: "Bots",
          value: solo.bot,
          options: offered(kind.bots).map((level) => [level, capital(level)]),
          onchange: (level) => (solo.bot = level),
        }),
      ),
    ),
    choosing.form(),
  );
}
