/**
 * Exports and backups, as downloads.
 * @import { HistoryContext } from "./types.js"
 */
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dialog, setting } from "../lib/widgets.js";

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
        file("Games", "/api/export?rows=games"),
        file("Rounds", "/api/export?rows=rounds"),
        file("Slaps", "/api/export?rows=slaps"),
      ),
      "CSV files.",
    ),
    setting("For a program", file("JSON", "/api/export?format=json"), "Every game, move by move."),
    setting("To keep safe", file("Backup", "/api/backup"), [
      "Games, players and house rules. ",
      h("code", null, "slaptable restore"),
      " brings it back.",
    ]),
  );
