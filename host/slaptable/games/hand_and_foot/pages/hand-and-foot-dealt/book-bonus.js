/**
 * What a book adds to the opening's meter, which cannot wait for the table's answer.
 * @import { RulesMapping } from "./types.js"
 */
import { isRun, isThree, isWild, rankOf } from "./cards.js";

/** Returns the bonus that a new meld counts toward an opening. @param {RulesMapping} rules @param {string[]} cards */
export function openingBonus({ opening, books, melds }, cards) {
  if (!opening.books_count || cards.length < books.size) return 0;
  if (isRun(cards)) return (Number(books.run) || 0) + books.run_extra * (cards.length - books.size);
  const natural = cards.find((code) => !isWild(code));
  if (!natural && !melds.twos) return Number(books.wild) || 0;
  const rank = (/** @type {string} */ code) => (isThree(code) ? "3" : rankOf(code));
  const own = natural ? rank(natural) : "2";
  const deciding = books.wilds_on_closed === "keeps-colour" ? cards.slice(0, books.size) : cards;
  const kind = deciding.every((code) => rank(code) === own) ? "clean" : "dirty";
  return books.by_rank[own]?.[kind] ?? books[kind];
}
