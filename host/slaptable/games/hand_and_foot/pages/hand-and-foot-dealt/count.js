/**
 * The boards of a finished round, with every card that was counted.
 * @import { CountedCards, Dealt, DealtTeam, FinishedBoards } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { number } from "/static/lib/format.js";
import { placeClass } from "/static/lib/seat.js";
import { stepper } from "/static/lib/widgets.js";
import { signed, teamPlace, teamTag } from "../hand-and-foot/sheet.js";
import { inWords, isWild, SIGNS, suitOf } from "./cards.js";

/** @param {Dealt} context */
export function finishedBoards(context) {
  const { state, local } = context;
  const latest = state.sheet.rounds.length;
  const round = local.roundShown ?? latest;
  const boards = boardsOf(context, round);
  return h(
    ".stack.hfd-count",
    null,
    latest > 1 &&
      stepper({
        label: "Round",
        value: round,
        min: 1,
        max: latest,
        format: (shown) => `Round ${shown}`,
        onchange: (roundShown) => Object.assign(local, { roundShown }),
      }),
    h(
      ".hfd-counted-teams",
      null,
      boards && state.teams.map((team) => board(context, team, round, boards.teams[team.team - 1])),
    ),
  );
}

/** Asks for each round once, and again if the table could not be reached.
 * @param {Dealt} context @param {number} round */
function boardsOf(context, round) {
  const { finished } = context.local;
  if (!finished.has(round)) {
    finished.set(round, null);
    context.ask({ type: "boards", round }, { quiet: true }).then((answer) => {
      if (answer) finished.set(round, /** @type {FinishedBoards} */ (answer));
      else setTimeout(() => finished.delete(round) && context.redraw(), 1000);
    });
  }
  return finished.get(round);
}

/** @param {Dealt} context @param {DealtTeam} team @param {number} round @param {CountedCards[]} lines */
const board = (context, team, round, lines) =>
  h(
    "section.panel.stack.hfd-counted",
    { "aria-label": `Board of ${team.name}`, class: placeClass(teamPlace(context, team)) },
    h(
      "h2.row.spread",
      null,
      teamTag(context, team),
      h("b.figure", null, signed(context.state.sheet.rounds[round - 1][team.team - 1].total)),
    ),
    h(
      "ul.row",
      null,
      lines.map((line) => counted(context, line)),
    ),
  );

/** @param {Dealt} context @param {CountedCards} line */
function counted(context, { label, seat, cards, points, bonus }) {
  const parts = [bonus, points].filter(Boolean).map(number);
  return h(
    "li",
    null,
    h(
      "p.small",
      null,
      seat ? label.replace("the", () => `${context.seat(seat).name}’s`) : label,
      " ",
      h("b.figure", { class: points + bonus < 0 ? "bad" : "good" }, parts.join(" + ") || 0),
    ),
    cards.length > 0 &&
      h(".hfd-slips", { role: "img", "aria-label": inWords(cards) }, cards.map(slip)),
  );
}

/** A card's corner, which is all that a count needs. @param {string} code */
function slip(code) {
  const suit = suitOf(code);
  return h(
    "span",
    { class: ["DH".includes(suit) && "hfd-red", isWild(code) && "hfd-wild"] },
    suit ? [h("b", null, code.slice(0, -1)), SIGNS[suit]] : h("b", null, "★"),
  );
}
