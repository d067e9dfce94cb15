/**
 * The buttons under the hand, which keep their places, and the offers above it.
 * @import { Child, Props } from "../../lib/types.js"
 * @import { Dealt, Move } from "./types.js"
 */
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { button } from "../../lib/widgets.js";
import { inWords, rankName } from "./cards.js";
import { bookName } from "./melds.js";
import * as plan from "./plan.js";
import { openScores } from "./scores.js";

/** @param {Dealt} context */
export function controls(context) {
  const undo = plan.undoing(context);
  const onTurn = plan.own(context).may.length > 0;
  return h(
    ".hfd-controls",
    null,
    tool("chart", "Scores", () => openScores(context)),
    tool("hint", "Hint", onTurn ? () => showHint(context) : null),
    tool("undo", "Undo", undo),
    h(".hfd-moves", null, moves(context)),
  );
}

/** @param {Parameters<typeof icon>[0]} picture @param {string} label @param {(() => unknown) | null} onclick */
const tool = (picture, label, onclick) =>
  h(
    "button.button.quiet.hfd-tool",
    { type: "button", onclick, disabled: !onclick },
    icon(picture),
    label,
  );

/** @param {Dealt} context @param {Child} label @param {Move} move @param {Props} [props] */
const mover = (context, label, move, props) => button(label, () => context.act(move), props);

/** The lesser choice, then the greater. @param {Dealt} context @returns {Child} */
function moves(context) {
  const { state, local } = context;
  const primary = { class: !local.hint && "primary" };
  if (plan.may(context, "answer")) {
    return [
      mover(context, "Not yet", { type: "answer", yes: false }),
      mover(context, "Yes", { type: "answer", yes: true }, primary),
    ];
  }
  if (plan.may(context, "done")) return mover(context, "End turn", { type: "done" });
  if (local.taking) return [button("Cancel", () => plan.forget(context)), meldButton(context)];
  if (plan.isPlaying(context)) return [discardButton(context), meldButton(context)];
  const disabled = !plan.may(context, "draw");
  return [
    plan.may(context, "take") && button("Take the pile", () => plan.startTaking(context)),
    mover(context, `Draw ${state.rules.turn.draw}`, { type: "draw" }, { ...primary, disabled }),
  ];
}

/** @param {Dealt} context */
function discardButton(context) {
  const card = plan.toDiscard(context);
  const several = card && plan.lifted(context).length > 1;
  const onlyUse = card && !meldMove(context).onclick && !context.local.hint;
  return button(several ? "Discard one" : "Discard", () => plan.discard(context), {
    key: "discard",
    class: onlyUse && "primary",
    disabled: !card,
  });
}

/** @param {Dealt} context */
function meldButton(context) {
  const { label, onclick } = meldMove(context);
  const { taking, hint } = context.local;
  return button(taking ? "Take the pile" : label, () => onclick?.(), {
    key: "meld",
    class: onclick && !hint && "primary",
    disabled: !onclick,
  });
}

/** The likeliest use of the lifted cards. @param {Dealt} context @returns {{label: string, onclick?: () => unknown}} */
function meldMove(context) {
  const cards = plan.lifted(context);
  const enough = cards.length >= plan.SMALLEST_MELD;
  if (!plan.me(context).opened) {
    const { melds, points, minimum } = plan.opening(context);
    const onclick = () => plan.stageOrOpen(context);
    if (melds.length && points >= minimum) return { label: `Open with ${points}`, onclick };
    return enough ? { label: "Set aside", onclick } : { label: "Open" };
  }
  const homes = plan.homes(context);
  const starts = plan.startsMeld(context);
  // Where a wild goes is the player's own choice, made by tapping a meld.
  const obvious = plan.meldRank(cards) !== "wild" || (homes.length === 1 && !starts);
  if (homes.length && obvious && !(homes[0].closed && starts)) {
    const { id, rank } = homes[0];
    return { label: `Add to ${rankName(rank)}`, onclick: () => plan.playLifted(context, id) };
  }
  return { label: "Meld", onclick: enough ? () => plan.playLifted(context) : undefined };
}

/** What comes up only now and then. @param {Dealt} context */
export function offers(context) {
  const { hint } = context.local;
  const unopened = plan.isPlaying(context) && !plan.me(context).opened;
  const short = plan.myBoard(context).needs.length > 0;
  const rare = context.local.taking ? [] : plan.own(context).moves;
  return h(
    ".hfd-offers.scroll",
    null,
    hint && hintNote(context, hint.action, hint.reason),
    unopened && runningTotal(context),
    !hint &&
      rare
        .filter(({ type }) => ["merge", "close", "ask"].includes(type))
        .map((move) =>
          mover(context, describe(context, move), move, {
            key: JSON.stringify(move),
            // The last cards may finish the last book, so asking early is allowed, but not urged.
            class: [`hfd-${move.type}`, !(move.type === "ask" && short) && "hfd-offer"],
          }),
        ),
  );
}

/** @param {Dealt} context */
function runningTotal(context) {
  const { points, minimum } = plan.opening(context);
  return h(
    ".hfd-meter",
    {
      role: "status",
      "aria-label": "Your opening",
      class: points >= minimum && "hfd-enough",
      style: { "--share": Math.min(1, points / (minimum || 1)) },
    },
    h("span", null, "Opening: ", h("b.figure", null, `${points} of ${minimum}`)),
  );
}

/** @param {Dealt} context */
async function showHint(context) {
  const { version } = context.game;
  const hint = await context.ask({ type: "hint" });
  if (!hint || context.game.version !== version) return;
  plan.propose(context, hint.action);
  context.local.hint = hint;
  context.announce(`${describe(context, hint.action)}. ${hint.reason}`);
}

/** @param {Dealt} context @param {Move} move @param {string} reason */
function hintNote(context, move, reason) {
  const card = plan.toDiscard(context);
  return h(
    ".paper.hfd-hint.rise",
    { key: "hint", role: "note", "aria-label": "Hint" },
    h("p", null, h("b", null, `${describe(context, move)}. `), reason),
    mover(context, "Do it", card && move.card ? { ...move, card } : move, { class: "primary" }),
  );
}

/** @param {Dealt} context @param {Move} move */
function describe(context, { type, melds = [], card = "", meld, onto, yes }) {
  const cards = melds.map((lay) => inWords(lay.cards)).join("; ");
  const [one, other] = [meld, onto ?? melds[0]?.onto].map((id) => plan.myMeld(context, id));
  switch (type) {
    case "take":
      return `Take the pile, playing ${cards}`;
    case "play":
      if (other) return `Add ${cards} to the ${rankName(other.rank)}`;
      return `${plan.me(context).opened ? "Meld" : "Open with"} ${cards}`;
    case "discard":
      return `Discard ${inWords([card])}`;
    case "close":
      return `Close the ${bookName(context, one.kind)} ${rankName(one.rank)}`;
    case "merge": {
      const kind = bookName(context, one.wilds ? one.kind : other.kind);
      return `Merge the ${rankName(one.rank)}: ${one.cards.length} + ${other.cards.length}, ${kind}`;
    }
    case "answer":
      return yes ? "Say yes" : "Say “not yet”";
    case "ask":
      return "Ask: “May I go out?”";
    default:
      return type === "draw" ? "Draw" : "End your turn";
  }
}
