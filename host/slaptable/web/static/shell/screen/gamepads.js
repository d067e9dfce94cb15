/**
 * Reports this computer's gamepads to a table that cannot read them itself.
 * @import { Pad, PadChange } from "../../lib/wire.js"
 */
import { MOST_PADS } from "../../lib/limits.js";
import { table } from "../table.js";

const LOOK_MS = 4;
const IDLE_MS = 250;
// These keep the reports within the socket's limits on the rate and size of messages.
const REPORT_MS = 50;
const MOST_CHANGES = 4;
const MOST_BUTTONS = 32;
const LONGEST_GAP_MS = 1500;

/** @type {Pad[]} */
let pads = [];
/** @type {PadChange[]} */
let changes = [];
let looked_ms = 0;
let reported_ms = 0;

/** Chrome ends a pad's id with "Vendor: 054c Product: 0002)", and others begin it with "54c-2-".
 * @param {Gamepad} pad @returns {Pad} */
function describe({ index, id, buttons }) {
  const found = /Vendor: (\w{4}) Product: (\w{4})/.exec(id) ?? /^(\w{1,4})-(\w{1,4})-/.exec(id);
  const ids = [found?.[1], found?.[2]].map((hex) => Number.parseInt(hex ?? "", 16) || 0);
  const name = id.replace(/^\w{1,4}-\w{1,4}-| \([^(]*\)$|[^ -~]/g, "");
  return {
    index,
    usb_id: ids.map((each) => each.toString(16).padStart(4, "0")).join(":"),
    name: name.slice(0, 32),
    down: buttons.slice(0, MOST_BUTTONS).flatMap(({ pressed }, at) => (pressed ? [at + 1] : [])),
  };
}

/** A hidden window is told of no presses, so its pads count as unplugged. */
function connected() {
  const ours = table.latest?.buttons.by_browser && table.latest.you.role === "screen";
  const all = ours && !document.hidden ? [...(navigator.getGamepads?.() ?? [])] : [];
  return all.flatMap((pad) => (pad?.connected ? [describe(pad)] : [])).slice(0, MOST_PADS);
}

/** @param {number} time_ms */
const rounded = (time_ms) => Math.round(time_ms * 10) / 10;

function look() {
  const before = pads;
  const time_ms = rounded(performance.now());
  const gap_ms = Math.min(rounded(time_ms - looked_ms), LONGEST_GAP_MS);
  pads = connected();
  for (const { index, down } of pads) {
    const was = before.find((pad) => pad.index === index)?.down ?? down;
    for (const button of new Set([...was, ...down])) {
      const now = down.includes(button);
      if (now !== was.includes(button))
        changes.push({ pad: index, button, down: now, time_ms, gap_ms });
    }
  }
  const due = pads.length > 0 && time_ms - reported_ms >= REPORT_MS;
  if (due || pads.length !== before.length) report(time_ms, gap_ms);
  looked_ms = time_ms;
  setTimeout(look, pads.length ? LOOK_MS : IDLE_MS);
}

/** Sends the changes in batches. A message's `time_ms` says up to when every change has been sent.
 * @param {number} now_ms @param {number} gap_ms */
function report(now_ms, gap_ms) {
  do {
    const sent = changes.slice(0, MOST_CHANGES);
    changes = changes.slice(MOST_CHANGES);
    const until_ms = changes.length ? changes[0].time_ms - changes[0].gap_ms : now_ms - gap_ms;
    table.send({ type: "pads", time_ms: rounded(Math.max(0, until_ms)), pads, changes: sent });
  } while (changes.length);
  reported_ms = now_ms;
}

export const reportGamepads = look;
