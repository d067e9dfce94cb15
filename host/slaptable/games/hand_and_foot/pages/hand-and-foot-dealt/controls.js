/**
 * The buttons under the hand keep their places, and only the left one ever discards.
 * @import { Child } from "/static/lib/types.js"
 * @import { Dealt } from "./types.js"
 * @typedef {{label: string, onclick?: () => unknown, gold?: boolean}} Choice
 */
import { h } from "/static/lib/dom.js";
import { plural } from "/static/lib/format.js";
import { icon } from "/static/lib/icons.js";
import { button } from "/static/lib/widgets.js";
import { inWords, isThree, meldName } from "./cards.js";
import { propose, startTaking } from "./lifting.js";
import { mover, showHint } from "./offers.js";
import * as plan from "./plan.js";
import { openScores } from "./scores.js";
import { lesson } from "./teacher.js";
import { allowed, invitesDiscard, playOnto, targets, whyNot } from "./uses.js";

const SHORTEST_PAUSE_MS = 500;
const LONGEST_DELAY_MS = 2000;

/** @param {Dealt} context */
export function controls(context) {
  const back = plan.undoing(context);
  const onTurn = plan.own(context).may.length > 0;
  const hint = () => plan.afterMove(context, () => showHint(context));
  return h(
    ".hfd-controls",
    null,
    h(
      ".hfd-tools",
      null,
      tool("chart", "Scores", () => openScores(context)),
      tool("hint", "Hint", onTurn ? hint : null),
      tool("undo", "Undo", back?.undo ?? null, back && `Undo: ${back.words}`),
    ),
    h(".hfd-moves", null, moves(context)),
  );
}

/**
 * @param {Parameters<typeof icon>[0]} picture @param {string} label @param {(() => unknown) | null} onclick
 * @param {string | null} [meaning] a fuller label, for a tool that does several things
 */
const tool = (picture, label, onclick, meaning) =>
  h(
    "button.button.quiet.hfd-tool",
    { type: "button", onclick, disabled: !onclick, "aria-label": meaning },
    icon(picture),
    label,
  );

/** Gives up to two buttons, with the likelier choice on the right. @param {Dealt} context @returns {Child} */
function moves(context) {
  const { local } = context;
  const primary = { class: !local.hint && "primary" };
  if (plan.may(context, "answer")) {
    return [
      mover(context, "Not yet", { type: "answer", yes: false }),
      mover(context, "Yes", { type: "answer", yes: true }, primary),
    ];
  }
  if (plan.may(context, "done")) {
    const nothingElse = !plan.may(context, "merge") && !plan.may(context, "close");
    return mover(context, "End turn", { type: "done" }, nothingElse ? primary : {});
  }
  const cancel = button("Cancel", () => plan.forget(context));
  if (local.taking) return [cancel, meldButton(context)];
  if (local.pickingUp)
    return [cancel, mover(context, "Take the pile", { type: "pick_up" }, primary)];
  if (plan.isDiscarding(context)) {
    return [
      button("Go back", () => plan.putDown(context), primary),
      button("Discard anyway", () => plan.discard(context)),
    ];
  }
  if (plan.isPlaying(context)) return [discardButton(context), meldButton(context)];
  return [
    plan.mayTake(context) && button("Take the pile", () => startTaking(context)),
    drawButton(context, primary.class),
  ];
}

/** Where drawing is the only move, the button fills up and presses itself, once any lesson is read.
 * @param {Dealt} context @param {string | false} look */
function drawButton(context, look) {
  const draw = () => context.act({ type: "draw" });
  const unasked = plan.mustDraw(context) && !context.clock.paused && !lesson(context);
  return button(`Draw ${plan.rules(context).turn.draw}`, draw, {
    key: "draw",
    class: [look, unasked && "hfd-drawing"],
    style: { "--pause": `${pauseBeforeDrawing_ms(context)}ms` },
    disabled: !plan.may(context, "draw"),
    onanimationend: draw,
  });
}

/** An instant draw would tell other people that this hand cannot take the pile, so the pause varies.
 * @param {Dealt} context */
function pauseBeforeDrawing_ms(context) {
  const alone = plan.playsAlone(context);
  if (alone || plan.rules(context).discard_pile.take === "never") return SHORTEST_PAUSE_MS;
  return SHORTEST_PAUSE_MS + ((context.game.version * 7919) % LONGEST_DELAY_MS);
}

/**
 * A discard needs no lifting where a slip would cost little: it is the only move, or it is a 3 that
 * is of no use and the page has no play left to offer.
 * @param {Dealt} context
 */
function plainDiscard(context) {
  const { lifted, staged } = context.local;
  const { moves, must_ask } = plan.own(context);
  const { melded, red_left, black_left } = plan.rules(context).threes;
  const hasMoreToDo = must_ask || plan.may(context, "close") || meldMove(context).onclick;
  if (lifted.length || staged.length || hasMoreToDo) return undefined;
  const discards = moves.flatMap((move) => (move.type === "discard" ? [move] : []));
  if (moves.filter(({ type }) => type !== "take_back").length === 1) return discards[0];
  const useless = discards.filter(
    ({ card }) => plan.isNeverMelded(context, card) || (isThree(card) && melded === "going-out"),
  );
  const costlier = red_left <= black_left ? "red3" : "black3";
  return useless.find(({ card }) => card === costlier) ?? useless[0];
}

/** @param {Dealt} context */
function discardButton(context) {
  const plain = plainDiscard(context);
  if (plain) {
    return mover(context, `Discard ${inWords([plain.card])}`, plain, {
      key: "discard",
      class: !plan.may(context, "play") && "primary",
      "data-discards": plain.card,
    });
  }
  const card = plan.toDiscard(context);
  const several = card && plan.lifted(context).length > 1;
  const onlyUse = invitesDiscard(context) && !meldMove(context).gold && !context.local.hint;
  return button(several ? "Discard one" : "Discard", () => plan.discard(context), {
    key: "discard",
    class: onlyUse && "primary",
    disabled: !card || Boolean(whyNot(context, "discard")),
  });
}

/** @param {Dealt} context */
function meldButton(context) {
  const { label, onclick, gold } = meldMove(context);
  const { taking, hint } = context.local;
  return button(taking && label !== "Set aside" ? "Take the pile" : label, () => onclick?.(), {
    key: "meld",
    class: gold && !hint && "primary",
    disabled: !onclick,
  });
}

/** @param {Dealt} context @returns {Choice} */
function meldMove(context) {
  if (!plan.me(context).opened) return openingMove(context);
  if (!context.local.lifted.length) return offeredMove(context);
  const cards = plan.lifted(context);
  const [first, second] = allowed(context, "play");
  // Where a wild goes is the player's own choice, made by tapping a meld.
  const use = second && plan.meldRank(cards) === "wild" ? playOnto(context) : first;
  if (!use && second) return { label: "Choose a meld", onclick: showOwnBoard, gold: true };
  if (!use) return { label: context.local.lifted.length > 1 ? "Play" : "Meld" };
  const [meld, ...others] = targets(context, use);
  const alone = meld ? `Add to ${meldName(meld.rank)}` : "Meld";
  const label = others.length ? `Play ${plural(cards.length, "card")}` : alone;
  return { label, onclick: () => context.act(use.action), gold: true };
}

/** In large print, the melds lie out of view. */
const showOwnBoard = () => document.querySelector(".hfd-mine")?.scrollIntoView({ block: "center" });

/** With nothing lifted, the button plays the cards that fit, or else starts melds of naturals.
 * @param {Dealt} context @returns {Choice} */
function offeredMove(context) {
  const { fits, sets } = plan.own(context);
  const melds = (fits ?? sets)?.melds;
  if (!melds) return { label: "Meld" };
  const cards = melds.flatMap((lay) => lay.cards);
  const onclick = () => context.act({ type: "play", melds });
  if (!fits) return { label: `Meld ${inWords(cards)}`, onclick };
  return {
    label: `Play ${cards.length} that fit${cards.length > 1 ? "" : "s"}`,
    onclick,
    gold: true,
  };
}

/** @param {Dealt} context @returns {Choice} */
function openingMove(context) {
  const { lifted, staged, taking } = context.local;
  const [opening] = allowed(context, "open");
  const example = plan.own(context).moves.find(({ type }) => type === "play");
  if (opening) {
    const label = `Open with ${plan.opening(context).points}`;
    return { label, onclick: () => context.act(opening.action), gold: true };
  }
  if (allowed(context, "aside").length) {
    const gold = taking || Boolean(example);
    return { label: "Set aside", onclick: () => plan.setAside(context), gold };
  }
  if (!example || lifted.length || staged.length) return { label: "Open" };
  return { label: "Lift an opening", onclick: () => propose(context, example), gold: true };
}
