/**
 * A score sheet to fill in with a pen, for one family's rules.
 * @import { BlankSheet } from "./types.js"
 */
import { upTo } from "/static/lib/format.js";
import {
  across,
  GREEN,
  INK,
  line,
  MARGIN,
  MUTED,
  RIGHT,
  sheetOfPaper,
  text,
  widthOf,
} from "./drawing.js";
import { LINES } from "./sheet.js";

const HEIGHT = 1330; // fits within the margins of both A4 and Letter
const TOP = 110;
const LEFT = 190;
const MOST_TEAMS = 4;
const NOTE = { size: 17, leading: 25 };

/** @param {string} title @param {BlankSheet} blank @param {number} teams */
export function blankSheet(title, { minimums, notes, has_bonus }, teams) {
  const footer = notes.flatMap(wrapped);
  const bottom = HEIGHT - 30 - NOTE.leading * footer.length;
  const byRound = minimums.every((minimum) => minimum !== null);
  const heading = ["Round", "Who starts", ...(byRound ? ["Opens at"] : [])];
  const scored = LINES.filter(([line]) => has_bonus || line !== "bonus");
  const lines = [...(byRound ? [] : ["Opens at"]), ...scored.map(([, label]) => label)];
  const block = ["Team", ...lines, "This round", "Total"];
  const labels = [...heading, ...upTo(Math.min(teams, MOST_TEAMS)).flatMap(() => block)];
  const row = (bottom - TOP) / labels.length;
  const width = (RIGHT - LEFT) / minimums.length;
  /** @param {string} label @param {number} index */
  const printed = (label, index) =>
    label === "Round" ? String(index + 1) : byRound && label === "Opens at" && `${minimums[index]}`;
  return sheetOfPaper(
    `A blank score sheet: ${title}`,
    HEIGHT,
    "#fff",
    text(MARGIN, 60, `Hand and Foot: ${title}`, { size: 36, bold: true, fill: GREEN, room: 640 }),
    text(715, 66, "Date", { fill: MUTED }),
    line(770, 78, RIGHT, 78, MUTED),
    labels.map((label, n) => {
      const [y, middle] = [TOP + row * n, TOP + row * (n + 0.5)];
      const bold = ["Round", "Team", "Total"].includes(label);
      const size = Math.min(22, row * 0.6);
      return [
        across(y, ["Round", "Team", "This round"].includes(label) ? INK : MUTED, bold ? 2 : 1),
        text(MARGIN, middle, label === "Left over" ? "− Left over" : label, { size, bold }),
        label !== "Team" &&
          minimums.map((_, index) => {
            const x = LEFT + width * index;
            const words = printed(label, index);
            return [
              line(x, y, x, y + row, MUTED, 1),
              words && text(x + width / 2, middle, words, { size, bold, anchor: "middle" }),
            ];
          }),
      ];
    }),
    across(bottom, INK, 2),
    footer.map((words, n) => text(MARGIN, bottom + NOTE.leading * (n + 1), words, NOTE)),
  );
}

/** @param {string} paragraph */
function wrapped(paragraph) {
  /** @type {string[]} */
  const lines = [];
  for (const word of paragraph.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && widthOf(longer, NOTE.size) < RIGHT - MARGIN)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
