/** 1500 as "1,500", with a true minus sign. @param {number} value */
export const number = (value) => (value || 0).toLocaleString("en-US").replace("-", "−");

/** "1 card", "2 cards". @param {number} count @param {string} one @param {string} [many] */
export const plural = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

/** "Ana, Ben and Cy". @param {string[]} words */
export const list = (words, joiner = "and") =>
  words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${joiner} ${words.at(-1)}`;

/** "0.4 ms", "12 ms". @param {number} time_us */
export function ms(time_us) {
  const time_ms = time_us / 1000;
  return `${Math.abs(time_ms) < 9.95 ? time_ms.toFixed(1) : number(Math.round(time_ms))} ms`;
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** 1, 2, ... `count`. @param {number} count */
export const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
