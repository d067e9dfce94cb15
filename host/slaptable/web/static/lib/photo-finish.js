/**
 * A verdict as a picture: one lane for each hand, on a scale that zooms in on the gaps.
 * @import { LandingView, VerdictView, VNode } from "./types.js"
 *
 * @typedef {{seat: number, place: number, name: string}} Runner
 * @typedef {LandingView & {time_ms: number, raw_ms: number}} Lane `time_ms` is less the handicap
 */
import { h } from "./dom.js";
import { upTo } from "./format.js";
import { hand } from "./icons.js";
import { markNarrow } from "./measured.js";
import { nameTag, placeClass } from "./seat.js";
import { plain } from "./story.js";

await new Promise((settled) => {
  const href = new URL("photo-finish.css", import.meta.url).href;
  const sheet = { rel: "stylesheet", href, onload: settled, onerror: settled };
  document.head.append(Object.assign(document.createElement("link"), sheet));
});

/**
 * Fills the width that it is given, and scales with the font size.
 * @param {VerdictView} verdict
 * @param {Runner[]} seats
 * @param {string | number} [key] a new key plays the finish again
 * @returns {VNode}
 */
export function photoFinish(verdict, seats, key) {
  const runner = (/** @type {number} */ seat) =>
    seats.find((each) => each.seat === seat) ?? { seat: 0, place: 1, name: `Seat ${seat}` };
  const lanes = lanesOf(verdict);
  const scale = scaleOf(lanes);
  const digits = lanes.slice(1).some((lane, n) => needsTenths(lanes[n], lane)) ? 1 : 0;

  /** @param {number} seat @param {Lane} [lane] */
  const entry = (seat, lane) => ({
    lane,
    runner: runner(seat),
    time: lane ? timeOf(lane, digits) : "no press",
    label: labelOf(verdict, seat, lane),
  });
  const entries = [
    ...lanes.map((lane) => entry(lane.seat, lane)),
    ...verdict.absent.map((seat) => entry(seat)),
  ];
  const rows = entries.map(({ lane, runner, time, label }) =>
    h(
      "li.finish-lane",
      { class: [placeClass(runner.place), label && `finish-${label.replace(" ", "-")}`] },
      nameTag(runner),
      h(".finish-track", { "aria-hidden": true }, lane && marks(lane, scale)),
      h("span.finish-time.figure", null, time),
      h("span.finish-label", null, label),
    ),
  );
  /** @param {(each: ReturnType<typeof entry>) => string} words */
  const longest = (words) => Math.max(0, ...entries.map((each) => words(each).length));
  const style = {
    "--steps": scale.steps,
    "--lanes": rows.length,
    "--name": longest(({ runner }) => runner.name),
    "--time": longest(({ time }) => plain(time)),
    "--label": longest(({ label }) => label),
  };

  return h(
    "figure.finish",
    { key, style, mounted: markNarrow(27) },
    h("figcaption", null, h("b", null, "Photo finish"), h("span", null, caption(verdict, lanes))),
    h("ol.finish-lanes", null, rows),
    lanes.length > 0 && h(".finish-ruler", null, axis(scale)),
  );
}

/** A slap is timed from the slapper's press, anything else from the first. @param {VerdictView} verdict */
function lanesOf({ kind, current, landings }) {
  const slap = kind === "slap" ? landings.find(({ seat }) => seat === current) : undefined;
  return landings
    .filter((landing) => landing !== slap)
    .map((landing) => {
      // Handicaps rank players. They save nobody from a fake.
      const handicap_us = kind === "fake" ? 0 : landing.handicap_us;
      const raw_ms = (landing.offset_us - (slap?.offset_us ?? 0)) / 1000;
      return { ...landing, handicap_us, raw_ms, time_ms: raw_ms - handicap_us / 1000 };
    })
    .sort((one, other) => one.time_ms - other.time_ms);
}

/** Tells whether whole milliseconds would hide a gap, or make it look unlike the headline's.
 * @param {Lane} ahead @param {Lane} behind */
function needsTenths(ahead, behind) {
  const gap_ms = behind.time_ms - ahead.time_ms;
  const shown_ms = Math.round(behind.time_ms) - Math.round(ahead.time_ms);
  return gap_ms < 10 || shown_ms !== Math.round(gap_ms);
}

/** Picks round figures that enclose the race, leaving out whoever jumped early. @param {Lane[]} all */
function scaleOf(all) {
  const racing = all.filter((lane) => lane.raw_ms >= 0);
  const lanes = racing.length > 1 ? racing : all;
  const times = lanes.flatMap((lane) => [lane.time_ms, lane.raw_ms]);
  if (lanes.length < 2) times.push(0);
  const [least, most] = [Math.min(...times), Math.max(...times)];
  const rough = Math.max(most - least, 4) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const start = Math.floor(least / step) * step;
  const steps = Math.max(2, Math.ceil((most - start) / step));
  return { start, step, steps, span: step * steps };
}

/** @param {Lane} lane @param {ReturnType<typeof scaleOf>} scale */
function marks(lane, { start, span }) {
  const at = (/** @type {number} */ time_ms) =>
    Math.min(1, Math.max(0, (time_ms - start) / span)).toFixed(4);
  const doubt_ms = lane.uncertainty_us / 1000;
  const doubt = { "--at": at(lane.time_ms - doubt_ms), "--to": at(lane.time_ms + doubt_ms) };
  return [
    doubt_ms > 0 && h("span.finish-doubt", { style: doubt }),
    lane.handicap_us > 0 && h("span.finish-ghost", { style: { "--at": at(lane.raw_ms) } }, hand()),
    h("span.finish-hand", { style: { "--at": at(lane.time_ms) } }, hand()),
  ];
}

/** @param {ReturnType<typeof scaleOf>} scale */
const axis = ({ start, step, steps }) =>
  h(
    ".finish-axis",
    { "aria-hidden": true, mounted: markNarrow(16) },
    upTo(steps + 1).map((n) =>
      h("span", { style: { "--at": (n - 1) / steps } }, signed(start + (n - 1) * step, 0)),
    ),
  );

/** @param {number} value @param {number} digits */
const signed = (value, digits) =>
  value
    .toFixed(digits)
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");

/** @param {Lane} lane @param {number} digits */
const timeOf = (lane, digits) => [
  lane.handicap_us > 0 &&
    h("abbr", { title: `Less a handicap of ${lane.handicap_us / 1000} ms` }, "*"),
  `${lane.uncertainty_us ? "≈" : ""}${signed(lane.time_ms, digits)} ms`,
];

/** @param {VerdictView} verdict @param {number} seat @param {Lane} [lane] */
function labelOf(verdict, seat, lane) {
  if (verdict.caught.includes(seat)) return "caught";
  if (verdict.first.includes(seat)) return "first";
  if (verdict.last.includes(seat)) return "last";
  if (verdict.kind === "fake") return "too late";
  return lane && lane.raw_ms < 0 ? "early" : "";
}

/** @param {VerdictView} verdict @param {Lane[]} lanes */
function caption(verdict, lanes) {
  if (!lanes.length && !verdict.absent.length) return "uncontested";
  return [
    verdict.kind === "slap" ? "from the slap" : "from first press",
    lanes.some((lane) => lane.uncertainty_us) && "≈\u00a0approximate",
    lanes.some((lane) => lane.handicap_us) && "*\u00a0less handicap",
  ]
    .filter(Boolean)
    .join(" · ");
}
