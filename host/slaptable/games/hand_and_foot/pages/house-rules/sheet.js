/**
 * Rules in plain words, for the screen and for one printed page. It needs sheet.css.
 * @import { SheetSection } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { number } from "/static/lib/format.js";

/** @param {SheetSection[]} sections */
export const ruleSections = (sections) => h(".hr-sections", null, sections.map(section));

/** @param {SheetSection} section */
const section = ({ title, lines, points }) =>
  h(
    "section",
    null,
    h("h3", null, title),
    lines.map((line) => h("p", null, line)),
    h(
      "dl",
      null,
      points.map(([what, value]) =>
        h("div", null, h("dt", null, what), h("dd.figure", null, number(value))),
      ),
    ),
  );
