/** On a laptop, Space presses the paddle whenever one is on show, whichever button has the focus. */

const livePaddle = () =>
  document.querySelector("dialog[open], input:focus, textarea:focus")
    ? null
    : document.querySelector(".paddle:enabled");

export function spaceIsThePaddle() {
  /** @type {Element | null} */
  let held = null;
  addEventListener("keydown", (event) => {
    if (event.code !== "Space") return;
    if (!event.repeat) {
      held = livePaddle();
      held?.dispatchEvent(new CustomEvent("slap", { detail: event }));
    }
    if (held) event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    // Or the release would click whatever button the slap has brought up.
    if (event.code === "Space" && held) event.preventDefault();
  });
}
