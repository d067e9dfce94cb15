/**
 * The pictures on the cards, each in a 100 by 140 box.
 * @import { Child } from "./types.js"
 */
import { h } from "./dom.js";
import { upTo } from "./format.js";
import { HAND } from "./icons.js";

const RED = "#c8202f";
const BLACK = "#1b2230";
const GOLD = "#e9b23c";
const BLUE = "#27508f";
const PURPLE = "#6d35a8";
const SKIN = "#f8dcb8";
const WHITE = "#fffdf6";

/** Each about 20 across, centred on the origin. @type {Record<string, string>} */
const SUITS = {
  H: "M0 10C-4 4-10 1-10-4.5a5.2 5.2 0 0 1 10-2 5.2 5.2 0 0 1 10 2C10 1 4 4 0 10z",
  D: "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11z",
  S: "M0-11C4-5 9.5-3 9.5 2.2A4.5 4.5 0 0 1 1.2 4.5Q1.5 8.5 4 10.5h-8Q-1.5 8.5-1.2 4.5A4.5 4.5 0 0 1-9.5 2.2C-9.5-3-4-5 0-11z",
  C: "M-3.2-2.2A4.8 4.8 0 1 1 3.2-2.2 4.8 4.8 0 1 1 1.1 4Q1.4 8.5 4 10.5h-8Q-1.4 8.5-1.1 4A4.8 4.8 0 1 1-3.2-2.2z",
};
const STAR = "M0-10l3 6.2 6.8 1-4.9 4.7 1.1 6.8L0 5.5l-6 3.2 1.1-6.8-4.9-4.7 6.8-1z";

/** For each rank, the heights of the pips in the two side columns, then in the middle one. */
const FOUR_ROWS = [29, 56, 84, 111];
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [36, 104]],
  3: [[], [32, 70, 108]],
  4: [[34, 106], []],
  5: [[34, 106], [70]],
  6: [[32, 70, 108], []],
  7: [[30, 70, 110], [50]],
  8: [FOUR_ROWS, []],
  9: [[24, 52, 88, 116], [70]],
  10: [
    [24, 58, 82, 116],
    [41, 99],
  ],
};

const NUMBER_COLOURS = [
  "#c8202f",
  "#b85400",
  "#8a6d00",
  "#2b7d2b",
  "#00787a",
  "#1d62c4",
  "#3a3fa5",
  "#7d35b0",
  "#c01f7b",
  "#6b4226",
];

/** @param {string} d @param {string} fill */
const shape = (d, fill) => h("path", { d, fill });

/** @param {string} d @param {string} stroke */
const line = (d, stroke, width = 1) =>
  h("path", { d, stroke, fill: "none", "stroke-width": width, "stroke-linecap": "round" });

/** @param {number} cx @param {number} cy @param {number} r @param {string} fill */
const dot = (cx, cy, r, fill) => h("circle", { cx, cy, r, fill });

/** @param {string} d @param {number} x @param {number} y @param {number} scale */
const pip = (d, x, y, scale) =>
  h("path", { d, transform: `translate(${x} ${y}) scale(${y > 70 ? -scale : scale})` });

/** @param {Child[]} half */
const bothWaysUp = (...half) => [half, h("g", { transform: "rotate(180 50 70)" }, half)];

/** @param {string} text @param {number} x @param {number} y @param {number} size */
const lettering = (text, x, y, size, widest = size * 0.85) =>
  h(
    "text",
    {
      x,
      y,
      "font-size": size,
      textLength: text.length > 1 ? widest : null,
      lengthAdjust: "spacingAndGlyphs",
    },
    text,
  );

/** @param {string} rank @param {string} [mark] */
const corners = (rank, mark) =>
  bothWaysUp(lettering(rank, 16.5, 30, 30), mark && pip(mark, 16.5, 46, 1.05));

/** @param {number} y */
const face = (y) => [
  dot(50, y, 9, SKIN),
  dot(46.5, y - 1, 1.1, BLACK),
  dot(53.5, y - 1, 1.1, BLACK),
  line(`M47 ${y + 3.5}q3 2.5 6 0`, RED, 1.2),
];

/** @type {Record<string, (robe: string) => Child>} */
const HEADS = {
  K: () => [
    shape("M38 33h24l1 19H37z", "#b9bec9"),
    shape("M41 42h18q0 13-9 17-9-4-9-17z", "#dfe2e8"),
    face(40),
    shape("M39 34l-2-16 7 7 6-10 6 10 7-7-2 16z", GOLD),
    dot(50, 29, 2, RED),
  ],
  Q: () => [
    shape("M50 28c-14 0-11 14-15 25q15 5 30 0c-4-11-1-25-15-25z", "#8a4b22"),
    face(41),
    shape("M41 33l-2-11 6.5 5L50 19l4.5 8 6.5-5-2 11q-9-3-18 0z", GOLD),
    dot(50, 18, 2, RED),
  ],
  J: (robe) => [
    shape("M39 33h22l2 16H37z", GOLD),
    face(41),
    shape("M54 27q2-11 12-12-1 10-9 14z", GOLD),
    shape("M37 35q-1-11 13-11t13 9q-13-1-26 2z", robe),
  ],
};

/** @param {string} rank @param {string} robe */
const court = (rank, robe) => [
  h("rect", { x: 31, y: 11, width: 38, height: 118, rx: 4, fill: "#f7edd2", stroke: GOLD }),
  bothWaysUp(
    shape("M31.5 70.2V61q4-9 18.5-10 14.5 1 18.5 10v9.2z", robe),
    line("M39 54l11 14 11-14", GOLD, 3),
    HEADS[rank](robe),
  ),
];

/** @param {string} rank @param {string | null} [suit] */
export function suitedArt(rank, suit) {
  const isRed = suit === "H" || suit === "D";
  const mark = suit ? SUITS[suit] : undefined;
  return h("g", { fill: isRed ? RED : BLACK }, corners(rank, mark), middle(rank, mark, isRed));
}

/** @param {string} rank @param {string | undefined} mark @param {boolean} isRed */
function middle(rank, mark, isRed) {
  if (rank in HEADS) return court(rank, isRed ? RED : BLUE);
  if (!mark) return lettering(rank, 50, 88, 50);
  if (rank === "A") return pip(mark, 50, 70, 2.3);
  const [sides, centre] = PIPS[rank];
  const scale = sides.length ? 0.88 : 1.3;
  return [
    sides.map((y) => [pip(mark, 39, y, scale), pip(mark, 61, y, scale)]),
    centre.map((y) => pip(mark, 50, y, scale)),
  ];
}

export const jokerArt = () =>
  h(
    "g",
    { fill: PURPLE },
    bothWaysUp(
      pip(STAR, 16, 18, 1.2),
      [..."JOKER"].map((letter, row) => lettering(letter, 14, 43 + row * 12.5, 13)),
    ),
    h(
      "g",
      { transform: "translate(50 78) scale(1.5) translate(-50 -41)" },
      shape("M42 46l-7 12 9-3 6 9 6-9 9 3-7-12z", PURPLE),
      face(41),
      shape("M44 35Q42 22 50 13q8 9 6 22z", GOLD),
      shape("M41 38q0-9-7-8 9-13 16 4z", RED),
      shape("M59 38q0-9 7-8-9-13-16 4z", BLUE),
      [dot(34, 31, 2, GOLD), dot(66, 31, 2, GOLD), dot(50, 12, 2, RED)],
    ),
  );

/** @param {number} value */
export const numberArt = (value) =>
  h(
    "g",
    { fill: NUMBER_COLOURS[value - 1], color: NUMBER_COLOURS[value - 1] },
    // Upright in both corners: upside down, a 6 would pair with a 9.
    lettering(String(value), 18, 30, 30),
    lettering(String(value), 82, 132, 30),
    h("g", { transform: "translate(6 24) scale(.92)" }, HAND),
    h("g", { fill: WHITE }, lettering(String(value), 54, 100, 38, 34)),
  );

const LATTICE = upTo(8)
  .flatMap((row) =>
    upTo(5).map((column) => `M${column * 15 + 5} ${row * 15 - 3}l5.5 5.5-5.5 5.5-5.5-5.5z`),
  )
  .join("");

export const backArt = () => [
  h("rect", { x: 5, y: 5, width: 90, height: 130, rx: 6, fill: "#9c1f2e" }),
  shape(LATTICE, "#b93a45"),
  h("rect", { x: 9, y: 9, width: 82, height: 122, rx: 4, fill: "none", stroke: GOLD }),
  h("circle", { cx: 50, cy: 70, r: 25, fill: "#781522", stroke: GOLD, "stroke-width": 2 }),
  h("g", { color: GOLD, transform: "translate(33 52) scale(.35)" }, HAND),
];
