/** For what set-up asks of the history, which is asked again whenever that may have changed. */
import { Context } from "../context.js";
import { table } from "../table.js";

export const memory = new Context();

let wasPlaying = false;
table.addEventListener("view", () => {
  if (wasPlaying && !table.view.game) memory.reload();
  wasPlaying = Boolean(table.view.game);
});
addEventListener("hashchange", memory.reload);
