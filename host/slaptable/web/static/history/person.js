/**
 * Renaming a player, merging two into one, and taking a merge back.
 * @import { RouteContext } from "../lib/types.js"
 * @import { PlayerRecord } from "./types.js"
 */
import { h } from "../lib/dom.js";
import { button, dialog } from "../lib/widgets.js";
import { close, open } from "../shell/frame.js";
import { askForName } from "../shell/name-dialog.js";

/** @param {RouteContext} context @param {PlayerRecord} player @param {PlayerRecord[]} players */
export function personActions(context, player, players) {
  const others = players.filter(({ id }) => id !== player.id);
  const rename = () =>
    askForName({
      title: `Rename ${player.name}`,
      name: player.name,
      help: "The name changes in every game.",
      save: (name) => context.api("PATCH", `/api/players/${player.id}`, { name }),
    });
  return h(
    ".row",
    null,
    button("Rename", rename, { icon: "edit" }),
    others.length > 0 &&
      button("Merge with…", () => open(() => mergeDialog(context, player, others)), {
        icon: "people",
      }),
    player.merged.map(({ id, name }) =>
      button(
        h("span", null, "Make ", h("bdi", null, name), " separate again"),
        () => context.api("DELETE", `/api/players/${id}/merge`),
        { key: id, class: "quiet", icon: "undo" },
      ),
    ),
  );
}

/** @param {RouteContext} context @param {PlayerRecord} player @param {PlayerRecord[]} others */
function mergeDialog(context, player, others) {
  /** @param {number} into */
  async function merge(into) {
    await context.api("POST", `/api/players/${player.id}/merge`, { into });
    close();
    location.replace(`#/players/${into}`);
  }
  return dialog(
    { title: `Who is ${player.name} really?`, onclose: close },
    h("p.muted", null, "They get the games of both. You can take it back at any time."),
    h(
      ".menu",
      null,
      [...others]
        .sort((a, b) => a.name.localeCompare(b.name))
        .map(({ id, name }) => button(h("bdi.name", null, name), () => merge(id), { key: id })),
    ),
  );
}
