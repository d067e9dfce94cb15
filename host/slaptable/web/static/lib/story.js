/**
 * Sentences about seats, which say "you" on a player's own phone.
 * @import { LandingView, VerdictView } from "./wire.js"
 * @import { Child, GameContext } from "./types.js"
 * @typedef {{title: Child, next: Child}} Story what has happened, and what comes next
 */
import { h } from "./dom.js";
import { ms } from "./format.js";
import { nameTag } from "./seat.js";
import { headline } from "./widgets.js";

const LONGEST_LIST = 28;

/** @param {GameContext} context @param {number} seat */
export const isYou = (context, seat) => context.you?.seat === seat;

/** "Ana, Ben and you". @param {GameContext} context @param {number[]} seats */
export const whom = (context, seats, joiner = "and") =>
  seats.map((seat, n) => [
    n > 0 && (n === seats.length - 1 ? ` ${joiner} ` : ", "),
    isYou(context, seat) ? "you" : nameTag(context.seat(seat)),
  ]);

/**
 * The start of a sentence: "Ana takes", "You take", "Ana and Ben take".
 * @param {GameContext} context @param {number[]} seats @param {string} one @param {string} [many]
 * @returns {Child}
 */
export function who(context, seats, one, many = one) {
  if (seats.length > 2 && plain(whom(context, seats)).length > LONGEST_LIST)
    return `${seats.length} players ${many}`;
  const names = whom(context, seats);
  const startsWithYou = isYou(context, seats[0]);
  if (startsWithYou) names[0] = ["You"];
  return [names, ` ${seats.length > 1 || startsWithYou ? many : one}`];
}

/** ", by 12 ms": the gap at one end of the field. @param {VerdictView} verdict @param {"first" | "last"} end */
export function margin({ landings, current }, end) {
  const ranked = (/** @type {LandingView} */ at) => at.offset_us - at.handicap_us;
  const field = landings.filter((at) => at.seat !== current).sort((a, b) => ranked(a) - ranked(b));
  const [ahead, behind] = end === "first" ? field : field.slice(-2);
  if (!behind) return "";
  const rough = ahead.uncertainty_us || behind.uncertainty_us;
  return `, by ${rough ? "about " : ""}${ms(ranked(behind) - ranked(ahead))}`;
}

/** @param {Child} words @returns {string} */
export function plain(words) {
  if (Array.isArray(words)) return words.map(plain).join("");
  if (words && typeof words === "object") return plain(words.children);
  return typeof words === "string" || typeof words === "number" ? String(words) : "";
}

/** A story as plain words, for `announce`. @param {Story} story */
export const spoken = ({ title, next }) =>
  `${plain(title).replace(/[^!?.]$/, "$&.")} ${plain(next)}`;

/** About how many letters wide. A name's capital also stands for its badge. @param {Child} words */
const width = (words) => plain(words).replace(/\p{Lu}/gu, "xx").length;

/** Lets a headline keep its height: longer words are set smaller. @param {Story} story */
export const fitted = ({ title, next }) => ({
  style: { "--title-length": width(title), "--next-length": width(next) },
});

/** A story as a headline that keeps its height. @param {Story} story */
export const told = (story) =>
  h(".contest-story", fitted(story), headline(story.title, story.next));
