/**
 * Exports and backups, as downloads.
 * @import { HistoryContext } from "./types.js"
 */
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { dialog, setting } from "../lib/widgets.js";
import { games } from "../shell/catalog.js";
import { isHost } from "../shell/host.js";

/** @param {string} words @param {string} href */
const file = (words, href) => h("a.button", { href, download: "" }, icon("download"), words);

/** @param {HistoryContext} context */
export const filesDialog = ({ local }) =>
  dialog(
    { title: "Save a copy", class: "wide", onclose: () => (local.saving = false) },
    setting(
      "For a spreadsheet",
      h(
        ".row",
        null,
        [...new Set(["games", ...games().flatMap((game) => game.export_rows), "slaps"])].map(
          (rows) => file(capital(rows), `/api/export?rows=${encodeURIComponent(rows)}`),
        ),
      ),
      "CSV files.",
    ),
    setting("For a program", file("JSON", "/api/export?format=json"), "Every game, move by move."),
    // A backup holds every deck, so a host is not offered one.
    !isHost() &&
      setting("To keep safe", file("Backup", "/api/backup"), [
        "Games, players and all that is saved here. ",
        h("b", null, "slaptable restore"),
        " brings it back.",
      ]),
  );
