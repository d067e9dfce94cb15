/**
 * Sheets to print or save: a game's result, and a blank score sheet. They need keepsakes.css.
 * @import { BaseContext, PastGame, VNode } from "/static/lib/types.js"
 * @import { RulesMapping } from "./types.js"
 */
import { dayOf } from "/static/lib/dates.js";
import { h, patch } from "/static/lib/dom.js";
import { icon } from "/static/lib/icons.js";
import { button, dialog } from "/static/lib/widgets.js";
import { blankSheet } from "./blank-sheet.js";
import { resultPicture } from "./result-picture.js";

const PIXELS_A_UNIT = 1.5;
const SHOWING = "hf-keeping";

/** @param {PastGame} game It must be finished. */
export function showResult(game) {
  const name = `hand-and-foot-${dayOf(game.local_time)}-game-${game.id}`;
  return show("The result", name, resultPicture(game, game.final_view?.sheet));
}

/** @param {() => unknown} onclick */
export const keepButton = (onclick) => button("Print or save", onclick, { icon: "print" });

/** Offers to print or save the result of the game that has just ended.
 * @param {BaseContext & {game: {id: number}}} context */
export const resultButton = ({ api, game }) =>
  keepButton(async () => showResult(await api("GET", `/api/games/${game.id}`)));

/** @param {BaseContext} context @param {RulesMapping} rules @param {number} teams */
export function blankSheetButton(context, rules, teams) {
  async function open() {
    const blank = await context.api("POST", "/api/house-rules/blank-sheet", { rules });
    const drawing = blankSheet(blank.title, blank, teams);
    return show("A blank score sheet", "hand-and-foot-score-sheet", drawing);
  }
  return button("Blank score sheet", open, { icon: "print" });
}

/** Shows a drawing in a dialog. A copy is kept outside the page, so that it alone is printed.
 * @param {string} title @param {string} fileName @param {VNode} drawing */
async function show(title, fileName, drawing) {
  const [root, printed] = [document.createElement("div"), document.createElement("div")];
  patch(printed, drawing);
  const src = await picture(/** @type {SVGSVGElement} */ (printed.firstChild));
  const { classList } = document.documentElement;
  if (classList.contains(SHOWING)) return; // A double tap must not open a second dialog.
  function onclose() {
    classList.remove(SHOWING);
    root.remove();
    printed.remove();
  }
  const actions = [
    button("Print", () => print(), { icon: "print" }),
    h(
      "a.button.primary",
      { href: src, download: `${fileName}.png` },
      icon("download"),
      "Save picture",
    ),
  ];
  printed.className = "hf-printed";
  classList.add(SHOWING);
  document.body.append(root, printed);
  // The drawing is shown as an image, which a phone offers to share on a long press.
  const image = h("img", { src, alt: drawing.props["aria-label"] });
  patch(root, dialog({ title, onclose, actions, class: "hf-keepsake" }, image));
}

/** Renders the drawing as a PNG, and returns its data URL. @param {SVGSVGElement} svg */
async function picture(svg) {
  const image = new Image();
  const source = new XMLSerializer().serializeToString(svg);
  image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.naturalWidth * PIXELS_A_UNIT;
  canvas.height = image.naturalHeight * PIXELS_A_UNIT;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}
