/** Passing words: toasts for the eye, and announcements for screen readers. */
import { h, patch } from "./dom.js";

const MOST_TOASTS = 2;

/** @type {{key: number, text: string, tone: string}[]} */
let toasts = [];
let count = 0;

const tray = document.body.appendChild(document.createElement("div"));
tray.className = "toasts";
// A popover is the only thing that can lie above an open dialog.
tray.setAttribute("popover", "manual");

const speaker = document.body.appendChild(document.createElement("div"));
speaker.className = "unseen announcements";
speaker.setAttribute("aria-live", "polite");

/** @param {string} text */
export function announce(text) {
  // Everything outside an open dialog is inert, and so is not read out.
  const host = document.querySelector("dialog[open]") ?? document.body;
  if (speaker.parentNode !== host) host.append(speaker);
  speaker.appendChild(document.createElement("p")).textContent = text;
  while (speaker.children.length > 3) speaker.firstChild?.remove();
}

/** @param {string} text @param {"info" | "bad"} [tone] */
export function toast(text, tone = "info") {
  const key = count++;
  show([...toasts.filter((other) => other.text !== text), { key, text, tone }].slice(-MOST_TOASTS));
  tray.hidePopover?.();
  tray.showPopover?.();
  announce(text);
  const reading_ms = 3000 + 50 * text.length;
  setTimeout(() => show(toasts.filter((other) => other.key !== key)), reading_ms);
}

/** @param {typeof toasts} current */
function show(current) {
  toasts = current;
  patch(
    tray,
    toasts.map(({ key, text, tone }) => h("p.toast", { key, class: tone }, text)),
  );
}
