/** Large print: the device's own text size, times a size from the menu that the device remembers. */
import { recall, remember } from "../lib/remembered.js";
import { choice, setting } from "../lib/widgets.js";

const LARGEST = 2;
const USUAL_PX = 16;
const SIZES = [1, 1.25, 1.5, LARGEST];

const root = document.documentElement;
const gauge = Object.assign(document.createElement("span"), { className: "text-gauge" });

/** Holds each breakpoint as its style sheet gives it. @type {Map<CSSMediaRule, string>} */
const written = new Map();

const deviceSize = () => Math.min(LARGEST, Math.max(1, gauge.offsetWidth / USUAL_PX));
const chosen = () => SIZES.find((size) => String(size) === recall("text-size")) ?? 1;

/** Reading the rules of a sheet that is foreign or has not loaded would throw.
 * @param {EventTarget | null} link an element that has loaded */
function noteBreakpoints(link) {
  if (!(link instanceof HTMLLinkElement && link.href.startsWith(location.origin))) return;
  for (const rule of link.sheet?.cssRules ?? []) {
    if (rule instanceof CSSMediaRule) written.set(rule, written.get(rule) ?? rule.media.mediaText);
  }
  layOut();
}

/** Media queries ignore the root's font size, and older phones have no container queries.
 * @param {number} factor */
function moveBreakpoints(factor) {
  for (const [rule, usual] of written) {
    const moved = usual.replace(/[\d.]+(?=px)/g, (px) => String(Number(px) * factor));
    if (moved !== rule.media.mediaText) rule.media.mediaText = moved;
  }
}

function layOut() {
  const device = deviceSize();
  const menu = Math.min(chosen(), LARGEST / device);
  root.style.setProperty("--device-text", String(device));
  root.style.setProperty("--chosen-text", String(menu));
  // A TV's rem is large already, so enlarging it leaves only the room of a much smaller display.
  const style = getComputedStyle(root);
  const rem = Number.parseFloat(style.fontSize);
  const leastRem = Number.parseFloat(style.getPropertyValue("--least-rem"));
  moveBreakpoints(menu > 1 ? rem / leastRem : device);
}

export function followTextSize() {
  document.body.append(gauge);
  document.querySelectorAll("link").forEach(noteBreakpoints);
  new ResizeObserver(layOut).observe(gauge);
  addEventListener("resize", layOut);
  document.head.addEventListener("load", ({ target }) => noteBreakpoints(target), {
    capture: true,
  });
  addEventListener("beforeprint", () => moveBreakpoints(1));
  addEventListener("afterprint", layOut);
}

export const textSizeChoice = () =>
  setting(
    "Text size on this device",
    choice({
      label: "Text size",
      value: chosen(),
      options: SIZES.map((size) => [size, `${size * 100}%`]),
      onchange(size) {
        remember("text-size", String(size));
        layOut();
      },
    }),
    deviceSize() > 1 && "The device’s own settings enlarge it too, up to 200% in all.",
  );
