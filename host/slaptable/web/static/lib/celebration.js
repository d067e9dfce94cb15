/** @import { Child, GameContext } from "./types.js" */
import { h } from "./dom.js";
import { upTo } from "./format.js";
import { icon } from "./icons.js";
import { badge, PLACES } from "./seat.js";
import { button, headline } from "./widgets.js";

/** Gives a random-looking fraction that is always the same for the same `n` and `step`.
 * @param {number} n @param {number} step */
const scatter = (n, step) => ((n * step) % 1).toFixed(3);

const CONFETTI = h(
  ".confetti",
  { "aria-hidden": true },
  upTo(40).map((n) =>
    h(
      "i",
      {
        style: {
          "--x": scatter(n, 0.618),
          "--wait": scatter(n, Math.SQRT2),
          "--spin": scatter(n, Math.E),
        },
      },
      badge((n % PLACES) + 1),
    ),
  ),
);

/**
 * The end of a game: a trophy, confetti, and the ways to go on.
 * @param {GameContext} context
 * @param {{title: Child, detail?: Child, actions?: Child, won?: boolean}} words `actions` are
 *   further buttons. If nobody has `won`, there is no cheering.
 * @param {Child[]} content the final scores, say
 */
export const celebration = (context, { title, detail, actions, won = true }, ...content) =>
  h(
    "section.stack.celebration",
    { key: "celebration", mounted: () => won && context.sound("win") },
    won && [CONFETTI, h(".trophy", null, icon("trophy"))],
    headline(title, detail),
    content,
    h(
      ".row.centred",
      null,
      button("Rematch", context.rematch, { class: "primary", icon: "again" }),
      context.leave && button("Another game", context.leave),
      actions,
    ),
  );
