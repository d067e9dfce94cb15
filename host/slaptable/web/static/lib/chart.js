/** A line chart that fills its box. Its words are ordinary text, so they keep their size. */
import { h } from "./dom.js";
import { number } from "./format.js";
import { badge, nameTag, placeClass } from "./seat.js";

const MOST_MARKERS = 16;

/** @typedef {{name: string, place: number, points: [x: number, y: number][]}} Series */

/** Round whole numbers, about `count` of them, that cover the values. @param {number[]} values @param {number} count */
function ticks(values, count) {
  const low = Math.min(...values);
  const high = Math.max(...values, low + 1);
  const rough = Math.max(1, (high - low) / count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, n) => (first + n) * step);
}

/** @param {number} low @param {number} high @returns {(value: number) => number} a percentage */
const scale = (low, high) => (value) => (100 * (value - low)) / (high - low || 1);

/**
 * @param {object} chart
 * @param {string} chart.title for screen readers, which are given the figures as a list
 * @param {Series[]} chart.series
 * @param {(x: number) => string} [chart.formatX]
 * @param {(y: number) => string} [chart.formatY]
 * @param {number | null} [chart.goal] a dashed line, such as the winning score
 * @param {boolean} [chart.legend]
 */
export function lineChart({
  title,
  series,
  formatX = number,
  formatY = number,
  goal,
  legend = true,
}) {
  const points = series.flatMap((line) => line.points);
  const xs = points.length ? points.map(([x]) => x) : [0];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const ys = [0, goal ?? 0, ...points.map(([, y]) => y)];
  const lowest = Math.min(...ys);
  // A slight dip below zero should not cost a whole row.
  const rows = ticks(ys, 4).filter((y) => y >= lowest);
  const columns = ticks(xs, 6).filter((x) => x >= left && x <= right);
  const across = scale(left, right);
  const up = scale(lowest, Math.max(...rows));
  /** @param {number} x @param {number} y */
  const at = (x, y) => ({ style: { left: `${across(x)}%`, bottom: `${up(y)}%` } });
  /** @param {Series} line */
  const trace = (line) => line.points.map(([x, y]) => `${across(x)},${100 - up(y)}`).join(" ");
  /** @param {Series} line */
  const marked = (line) => line.points.slice(line.points.length > MOST_MARKERS ? -1 : 0);
  const widest = Math.max(...rows.map((y) => formatY(y).length));

  return h(
    "figure.chart",
    { "aria-label": title, style: { "--label-width": `${widest}ch` } },
    h(
      ".chart-plot",
      { "aria-hidden": true },
      rows.map((y) => h(".chart-row", at(left, y), h("span", null, formatY(y)))),
      typeof goal === "number" && h(".chart-row.goal", at(left, goal)),
      columns.map((x) => h("span.chart-column", at(x, lowest), formatX(x))),
      h(
        "svg.chart-lines",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        series.map((line) => h("polyline", { class: placeClass(line.place), points: trace(line) })),
      ),
      series.map((line) =>
        marked(line).map(([x, y]) => h("span.chart-marker", at(x, y), badge(line.place))),
      ),
    ),
    legend &&
      h(
        "figcaption.row.centred",
        { "aria-hidden": true },
        series.map((line) => nameTag(line)),
      ),
    h(
      "ul.unseen",
      null,
      series.map(({ name, points }) =>
        h(
          "li",
          null,
          `${name}. `,
          points.map(([x, y]) => `${formatX(x)}: ${formatY(y)}`).join("; "),
        ),
      ),
    ),
  );
}
