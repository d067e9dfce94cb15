/**
 * Dates on the table's clock. The table gives each as a `local_time`, such as
 * "2026-12-25T19:30:00-05:00", and it is shown as written, whatever the browser's own time zone.
 * @typedef {string | null | undefined} LocalTime A damaged date is null.
 */

/** Returns the date alone, as "2026-12-25". @param {LocalTime} time */
export const dayOf = (time) => time?.slice(0, 10) ?? "";

/** @param {LocalTime} time It may be a date alone. @param {Intl.DateTimeFormatOptions} [style] */
export function dateInWords(time, style = { dateStyle: "long" }) {
  if (!time) return "Some day";
  const asWritten = new Date(`${dayOf(time)}T${time.slice(11, 16) || "00:00"}Z`);
  return asWritten.toLocaleString("en-US", { ...style, timeZone: "UTC" });
}

/** Returns the table's date, or "" until it is known.
 * @param {Pick<import("./types.js").BaseContext, "load">} context */
export const today = (context) => dayOf(context.load("/api/clock")?.local_time);
