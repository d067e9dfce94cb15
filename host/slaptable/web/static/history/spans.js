/**
 * The span of dates that the standings cover.
 * @import { PlayersContext } from "./types.js"
 */
import { dateInWords, today } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { typed } from "../lib/widgets.js";

const ANY = "Any two dates";
const SPANS = ["All time", "This year", "Last year", "This month", ANY];

/** Returns the span's first and last day, of which an empty one is open, and its words.
 * @param {PlayersContext} context */
export function chosenSpan(context) {
  const { span, dates } = context.local;
  const day = today(context);
  if (span === ANY) return between(dates);
  if (span === SPANS[0] || !day) return between(["", ""]);
  const [year, month] = day.split("-").map(Number);
  if (span === "This month") {
    const to = new Date(Date.UTC(year, month, 0)).toISOString().slice(0, 10);
    const words = dateInWords(to, { month: "long", year: "numeric" });
    return { from: `${day.slice(0, 7)}-01`, to, words };
  }
  const words = String(span === "Last year" ? year - 1 : year);
  return { from: `${words}-01-01`, to: `${words}-12-31`, words };
}

/** The two dates may be given in either order. @param {string[]} dates */
function between(dates) {
  const [from, to] = dates.every(Boolean) ? [...dates].sort() : dates;
  const [first, last] = [dateInWords(from), dateInWords(to)];
  if (from) return { from, to, words: to ? `${first} to ${last}` : `Since ${first}` };
  return { from, to, words: to ? `Up to ${last}` : SPANS[0] };
}

/** @param {PlayersContext} context */
export const spanChooser = ({ local }) => [
  h(
    "select",
    {
      "aria-label": "Dates",
      value: local.span,
      onchange: (/** @type {Event} */ event) => (local.span = typed(event)),
    },
    SPANS.map((span) => h("option", { value: span }, span)),
  ),
  local.span === ANY &&
    ["From", "To"].map((label, end) =>
      h(
        "label.row",
        null,
        label,
        // The field is given no `value`, since redrawing that would wipe a half-typed date.
        h("input", {
          type: "date",
          max: "9999-12-31",
          mounted: (/** @type {HTMLInputElement} */ field) => (field.value = local.dates[end]),
          onchange: (/** @type {Event} */ event) => (local.dates[end] = typed(event)),
        }),
      ),
    ),
];
