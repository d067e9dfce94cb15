/**
 * The handicaps that the players' records suggest, to be taken with one tap.
 * @import { BaseContext } from "../lib/types.js"
 * @import { Suggestion } from "./types.js"
 */
import { h } from "../lib/dom.js";
import { list } from "../lib/format.js";
import { button } from "../lib/widgets.js";

/** Returns the suggestion, or null if it would change nobody's handicap.
 * @param {BaseContext} context */
function suggestedHandicaps(context) {
  const people = context.seats.filter(({ bot, left }) => !bot && !left);
  // The table ignores this query. It makes `load` ask again whenever the seating changes.
  const seated = encodeURIComponent(people.map(({ place, name }) => place + name).join());
  /** @type {Suggestion[]} */
  const all = (people.length > 1 && context.load(`/api/handicaps?seated=${seated}`)) || [];
  const changes = all.filter(({ place, handicap_ms }) =>
    people.some((seat) => seat.place === place && seat.handicap_ms !== handicap_ms),
  );
  if (!changes.length) return null;
  const helped = all.filter(({ handicap_ms }) => handicap_ms > 0);
  const words = helped.length
    ? `A head start for ${list(helped.map((each) => `${each.name} (${each.handicap_ms} ms)`))}.`
    : "You are all about as quick, so nobody needs a head start.";
  async function take() {
    for (const { place, handicap_ms } of changes)
      await context.api("PATCH", `/api/places/${place}`, { handicap_ms });
    context.toast(words);
  }
  return { words, take };
}

/** @param {BaseContext} context */
export function handicapOffer(context) {
  const offer = suggestedHandicaps(context);
  return (
    offer &&
    h(
      ".panel.row.no-print",
      null,
      h("p", { style: { flex: "1 1 12rem" } }, h("b", null, "For a closer game: "), offer.words),
      button("Use these handicaps", offer.take, { class: "primary", icon: "check" }),
    )
  );
}

/** Makes the same offer as one button, where there is no room for a sentence.
 * @param {BaseContext} context */
export function handicapButton(context) {
  const offer = suggestedHandicaps(context);
  return offer && button("Even it out", offer.take, { icon: "clock", title: offer.words });
}
