/**
 * A finished game on one sheet: who won, every round, and the race.
 * @import { PastGame } from "/static/lib/types.js"
 * @import { SheetView } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { list, number } from "/static/lib/format.js";
import {
  across,
  colourOf,
  GREEN,
  INK,
  line,
  MARGIN,
  MUTED,
  RIGHT,
  shape,
  sheetOfPaper,
  text,
  WIDTH,
} from "./drawing.js";
import { outcome, partsOf, satOut, teamPlace, whoPlayed } from "./sheet.js";

const TABLE_TOP = 230;
const HEADING = 100;
const TEAMS_LEFT = 220;
const CHART = 300;
const LINE = 30;
const MOST_ROOMY_ROUNDS = 12;

/** @param {PastGame} game @param {SheetView} sheet */
export function resultPicture(game, sheet) {
  const { title, detail } = outcome(game.sides, sheet);
  const day = new Date(game.started_at).toLocaleDateString("en-US", { dateStyle: "long" });
  const about = ["Hand and Foot", game.rules_title, day].join(" · ");
  const row = sheet.rounds.length > MOST_ROOMY_ROUNDS ? 32 : 64;
  const totals = TABLE_TOP + HEADING + row * sheet.rounds.length;
  const changes = whoPlayed(game.seats, sheet);
  const raceTop = totals + 115 + LINE * changes.length;
  const centred = /** @type {const} */ ({ anchor: "middle" });
  return sheetOfPaper(
    `${title} ${detail}`,
    raceTop + CHART + 75,
    "#fdf6e3",
    h("rect", { x: MARGIN, y: 30, width: RIGHT - MARGIN, height: 8, rx: 4, fill: GREEN }),
    text(WIDTH / 2, 72, about, { ...centred, fill: MUTED }),
    text(WIDTH / 2, 132, title, { ...centred, size: 62, bold: true, fill: GREEN }),
    text(WIDTH / 2, 192, detail, { ...centred, size: 28 }),
    game.sides.map((_, index) => column(game, sheet, index, row)),
    text(MARGIN, TABLE_TOP + 62, "Round", { bold: true }),
    text(MARGIN, TABLE_TOP + 85, "and who started", { size: 16, fill: MUTED }),
    sheet.rounds.map((_, index) => roundHeading(game, sheet, index, row)),
    across(TABLE_TOP + HEADING, INK, 2),
    across(totals, INK, 3),
    text(MARGIN, totals + 35, "Total", { size: 28, bold: true }),
    changes.map((words, n) => text(MARGIN, totals + 95 + LINE * n, words, { fill: MUTED })),
    race(game, sheet, raceTop),
  );
}

/**
 * @param {PastGame} game @param {SheetView} sheet @param {number} index @param {number} row a row's height */
function roundHeading(game, sheet, index, row) {
  const y = TABLE_TOP + HEADING + row * (index + 0.5);
  const starter = game.seats[sheet.starters[index] - 1];
  const note = index < sheet.counted ? starter?.name : "does not count";
  return [
    text(MARGIN, y, String(index + 1), { size: 24, bold: true }),
    note && text(MARGIN + 48, y, note, { size: 19, fill: MUTED, room: TEAMS_LEFT - MARGIN - 54 }),
    across(y + row / 2),
  ];
}

/** @param {PastGame} game @param {SheetView} sheet @param {number} team from 0 @param {number} row */
function column(game, sheet, team, row) {
  const { name, seats, won } = game.sides[team];
  const width = (RIGHT - TEAMS_LEFT) / game.sides.length;
  const x = TEAMS_LEFT + width * (team + 0.5);
  const look = /** @type {const} */ ({ anchor: "middle", room: width - 12 });
  const players = seats.map((seat) => game.seats[seat - 1]);
  const names = players.map((player) => player.name);
  const top = TABLE_TOP + HEADING;
  const bottom = top + row * sheet.rounds.length;
  const roomy = row > 60;
  const lit = { x: x - width / 2, y: TABLE_TOP, width, height: bottom + 70 - TABLE_TOP };
  return [
    won && h("rect", { ...lit, rx: 12, fill: "#ffe7a8" }),
    players.map(({ place }, n) =>
      shape(x + 28 * (n - (players.length - 1) / 2), TABLE_TOP + 23, place, 24),
    ),
    text(x, TABLE_TOP + 56, name, { ...look, size: 28, bold: true }),
    names.length > 0 &&
      name !== names.join(" & ") &&
      text(x, TABLE_TOP + 84, list(names), { ...look, size: 18, fill: MUTED }),
    sheet.rounds.map((scores, index) => {
      const y = top + row * (index + 0.5);
      if (satOut(sheet, index + 1, team + 1)) return text(x, y, "away", { ...look, fill: MUTED });
      const counts = index < sheet.counted;
      const total = number(scores[team].total);
      const parts = width > 300 && partsOf(scores[team]);
      const notes = [`min ${sheet.minimums[index][team]}`, parts].filter(Boolean);
      return [
        text(x, y - (roomy ? 10 : 0), counts ? total : `(${total})`, {
          ...{ ...look, size: roomy ? 26 : 22 },
          ...{ bold: counts, fill: counts ? INK : MUTED },
        }),
        roomy && text(x, y + 17, notes.join(" · "), { ...look, size: 16, fill: MUTED }),
      ];
    }),
    text(x, bottom + 35, number(sheet.totals[team]), {
      ...look,
      size: Math.min(38, width / 3.8),
      bold: true,
    }),
  ];
}

/** @param {PastGame} game @param {SheetView} sheet @param {number} top */
function race(game, sheet, top) {
  const rows = [sheet.totals.map(() => 0), ...sheet.running_totals.slice(0, sheet.counted)];
  const [low, high] = [Math.min(...rows.flat()), Math.max(...rows.flat(), 1)];
  const left = MARGIN + 85;
  const x = (/** @type {number} */ n) => left + ((RIGHT - 15 - left) * n) / (rows.length - 1 || 1);
  const y = (/** @type {number} */ total) => top + (CHART * (high - total)) / (high - low);
  const small = { size: 18, fill: MUTED };
  const every = Math.ceil(rows.length / 15);
  return [
    [0, high].map((total) => [
      line(left, y(total), RIGHT, y(total)),
      text(left - 16, y(total), number(total), { ...small, anchor: "end" }),
    ]),
    rows.map(
      (_, n) =>
        n % every === 0 &&
        text(x(n), top + CHART + 30, n ? String(n) : "Start", { ...small, anchor: "middle" }),
    ),
    game.sides.map((side, team) => {
      const place = teamPlace(game, side);
      const points = rows.map((totals, n) => `${x(n)},${y(totals[team])}`).join(" ");
      return [
        h("polyline", { points, fill: "none", stroke: colourOf(place), "stroke-width": 5 }),
        rows.map(
          (totals, n) => n > 0 && n % every === 0 && shape(x(n), y(totals[team]), place, 22),
        ),
      ];
    }),
  ];
}
