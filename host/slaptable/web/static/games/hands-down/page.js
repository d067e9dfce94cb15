/**
 * Hands Down with real cards.
 * @import { OptionsContext } from "../../lib/types.js"
 * @import { Tracked, TrackedLocal, TrackedState } from "./types.js"
 */
import { h } from "../../lib/dom.js";
import { paddle } from "../../lib/paddle.js";
import { nameTag } from "../../lib/seat.js";
import { button, choice, iconButton } from "../../lib/widgets.js";
import { fixDialog, startFixing } from "./fix.js";
import { drawPile, ending, finish, howToPlay, players, readiness, report } from "./parts.js";
import { story } from "./story.js";
import { countingDialog, tiebreak } from "./tiebreak.js";
import { isYou, told } from "./words.js";

export const styles = ["parts.css", "seat.css", "page.css"];

/** @returns {TrackedLocal} */
export const local = () => ({ fix: null, counting: null });

/** @type {Record<string, string>} */
const UNDONE = {
  verdict: "Undone: that contest no longer counts. Put the cards back.",
  pass: "Undone: the pass. Put back any card that was drawn.",
  take: "Undone: whose card was taken.",
  no_pair: "Undone: the pair stands after all.",
  fix: "Undone: the corrected counts.",
  faces: "Undone: the face values.",
  winners: "Undone: the tie-break.",
};

/** @param {Tracked} context @param {TrackedState | null} previous */
export function changed(context, previous) {
  if (!previous) return;
  if (context.state.phase !== "tiebreak") context.local.counting = null;
  if (context.state.undone) context.toast(UNDONE[context.state.undone]);
  else report(context, previous, story(context));
}

/** @param {OptionsContext} context */
export const options = ({ seats, options: chosen }) => [
  h("p", null, "Deal four cards each, and put the rest face down. Who dealt?"),
  choice({
    label: "Dealer",
    value: chosen.dealer ?? seats.length,
    options: seats.map((each) => [each.seat, nameTag(each)]),
    onchange: (dealer) => Object.assign(chosen, { dealer }),
  }),
];

/** @param {Tracked} context */
export const screen = (context) => [board(context), fixDialog(context), countingDialog(context)];

/** @param {Tracked} context */
function board(context) {
  const { phase, tied } = context.state;
  if (phase === "over") return ending(context, corrections(context));
  if (phase === "tiebreak") {
    return h(
      ".hd.hd-tiebreak",
      null,
      told(story(context)),
      tiebreak(context, tied),
      h(
        "p.muted.centred",
        null,
        "Or press the paddle of whoever has most. NEXT means still level.",
      ),
      h(
        ".row.centred",
        null,
        button("Still level", () => context.act({ type: "winners", seats: tied })),
        corrections(context),
      ),
    );
  }
  return h(
    ".hd.hd-table",
    null,
    told(story(context)),
    h(".hd-side", null, drawPile(context), readiness(context)),
    h(".hd-arena", null, finish(context) ?? howToPlay()),
    h(".hd-side.hd-controls", null, pass(context, h("kbd", null, "NEXT")), corrections(context)),
    players(context, (from) => context.act({ type: "take", from })),
  );
}

/** @param {Tracked} context @param {import("../../lib/types.js").Child} [hint] */
const pass = (context, hint) =>
  button(["Pass", hint], () => context.act({ type: "pass" }), {
    class: "primary",
    disabled: context.state.phase !== "play",
  });

/** @param {Tracked} context */
const noPair = (context) =>
  button("No pair!", () => context.act({ type: "no_pair" }), {
    disabled: !context.state.can_call_no_pair,
    title: "The slapper had no pair, and loses a card",
  });

/** @param {Tracked} context */
const corrections = (context) => [
  noPair(context),
  button("Undo", () => context.act({ type: "undo" }), {
    icon: "undo",
    disabled: !context.state.undo,
    title: "Or hold NEXT",
  }),
  iconButton("edit", "Fix the counts", () => startFixing(context)),
];

/** @param {Tracked} context */
export function seat(context) {
  const { phase, tied, turn, claims, contest, players: all } = context.state;
  const own = context.you?.seat ?? 0;
  if (phase === "over") return ending(context);
  if (phase === "tiebreak") {
    const mine = tied.filter((each) => each === own);
    return [
      h(".hd.hd-tiebreak", null, told(story(context)), tiebreak(context, mine), players(context)),
      countingDialog(context),
    ];
  }
  const onTurn = isYou(context, turn);
  const take = (/** @type {number} */ from) => context.act({ type: "take", from });
  const answering = claims[0]?.among.includes(own) ?? false;
  const holding = all[own - 1].cards > 0;
  return h(
    ".hd.hd-phone",
    null,
    players(context, onTurn ? take : undefined),
    told(story(context)),
    h(".hd-arena", null, contest ? finish(context) : drawPile(context)),
    h(".hd-own.row.centred", null, onTurn && [noPair(context), pass(context)]),
    h(
      ".hd-moves",
      null,
      paddle(context, {
        label: answering ? "Take from me" : holding ? "Slap!" : "No cards",
        disabled: phase === "take" ? !answering : !holding,
      }),
    ),
  );
}
