/**
 * Says whose turn it is, and what to do next.
 * @import { Child } from "/static/lib/types.js"
 * @import { Dealt } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { capital, plural } from "/static/lib/format.js";
import { nameTag } from "/static/lib/seat.js";
import { inWords, isRun, rankName, rankOf, runInWords, runsIn } from "./cards.js";
import { isShort } from "./lifting.js";
import * as plan from "./plan.js";
import { allowed, uses, whyNot } from "./uses.js";
import { meldsInWords } from "./words.js";

/** @param {Dealt} context */
export function prompt(context) {
  const yours = Boolean(context.state.you?.may.length);
  const [title, next] = yours ? advice(context) : news(context);
  return h(
    ".hfd-prompt",
    { class: yours && "hfd-yours" },
    h("h1", null, title),
    h("p", null, next),
  );
}

/** @param {Dealt} context @returns {[Child, Child]} */
function news(context) {
  const { turn, waiting_for, phase, log } = context.state;
  const awaited = context.seat(waiting_for[0]);
  if (phase === "answer") {
    const asker =
      turn === context.you?.seat ? "You ask" : [nameTag(context.seat(turn ?? 1)), " asks"];
    return [[asker, ": “May I go out?”"], `Waiting for ${awaited.name}’s answer.`];
  }
  return [[nameTag(awaited), "’s turn"], log.at(-1)?.text];
}

/** @param {Dealt} context @returns {[Child, Child]} */
function advice(context) {
  const { state, local } = context;
  const { phase, turn, permission } = state;
  if (phase === "answer") {
    return ["May I go out?", [nameTag(context.seat(turn ?? 1)), " asks. Say only yes or not yet."]];
  }
  if (phase === "merge") return merging(context);
  if (local.taking || local.pickingUp) return taking(context);
  if (plan.isDiscarding(context)) {
    return ["Discard without opening?", "The melds that you set aside would go back to your hand."];
  }
  const cards = plan.lifted(context);
  if (plan.me(context).cards === 1 && plan.may(context, "discard")) return lastCard(context);
  if (local.lifted.length > 1) return [plural(cards.length, "card"), aboutSeveral(context)];
  if (cards.length) return [counted(cards), aboutLifted(context)];
  const said = { yes: "Your partner said yes. ", no: "Your partner said “not yet”. " };
  const answer = (permission === "yes" || permission === "no") && said[permission];
  if (phase === "draw") {
    const cards = plural(plan.rules(context).turn.draw, "card");
    if (plan.mustDraw(context))
      return ["Your turn", [answer, `It starts with ${cards} from the stock.`]];
    const or = plan.mayTake(context) ? ", or take the pile" : "";
    return ["Your turn", [answer, `Draw ${cards}${or}.`]];
  }
  if (!plan.me(context).opened) return toOpen(context);
  const { owed, must_ask, fits } = plan.own(context);
  if (owed) {
    const name = rankName(rankOf(owed.card), 1);
    return [`Play the ${name}`, "The pile’s top card must be played before you discard."];
  }
  if (must_ask) return ["You could go out", "Ask your partner first, or discard."];
  const pile = newPile(context);
  if (!plan.may(context, "play")) {
    const close = plan.may(context, "close") && "Close a book, or discard";
    return [
      pile || close || "Now discard",
      [answer, heldBack(context), "Tap a card, then Discard."],
    ];
  }
  if (permission === "yes" && !plan.myBoard(context).needs.length) {
    return ["You may go out", answer];
  }
  const how = fits ? "The ticked cards fit your melds." : "Tap cards to play them.";
  return [pile || "Play or discard", [answer, how, " A discard ends your turn."]];
}

/** @param {Dealt} context @returns {[Child, Child]} */
function lastCard(context) {
  const { in_foot, knee } = plan.me(context);
  if (in_foot) return ["You can go out", "Your last card ends the round."];
  return ["Your last card", `It takes you to your ${knee ? "knee" : "foot"}.`];
}

/** @param {Dealt} context @returns {[Child, Child]} */
function merging(context) {
  if (plan.may(context, "merge")) {
    return ["Merge melds?", "Yours now join your partner’s. They can be merged only now."];
  }
  return plan.may(context, "close")
    ? ["Close a book?", "Or leave it open, and end your turn."]
    : ["All merged", "Tap End turn."];
}

/** @param {Dealt} context @returns {[Child, Child]} */
function taking(context) {
  const { pile, stock } = context.state;
  const { take, cards, stock_cards, top_played } = plan.rules(context).discard_pile;
  const count = take === "all" ? pile.size : Math.min(cards, pile.size);
  const extra = Math.min(stock, stock_cards);
  const title = `Take ${plural(count, "card")}${extra ? `, and draw ${extra}` : ""}?`;
  if (context.local.taking) {
    const refusal = whyNot(context, "play", "open");
    return [title, refusal ?? `You must play the top one now. ${whereTo(context)}`];
  }
  if (top_played === "optional") return [title, "You need not play the top one."];
  const how = plan.me(context).opened ? "play" : "open with";
  return [title, `You must ${how} the top one before you discard.`];
}

/** Names the pile that has just come into the hand, if one has. @param {Dealt} context */
function newPile(context) {
  const { log, turn } = context.state;
  const type = log.filter((told) => told.seat === turn && told.type !== "red_three").at(-1)?.type;
  const pile = type === "earned" ? plan.secondPile(context) : type;
  return (pile === "foot" || pile === "knee") && `Here is your ${pile}`;
}

/** Says why cards that seem to fit cannot be played. @param {Dealt} context */
function heldBack(context) {
  const { unearned, cards } = plan.me(context);
  const pile = plan.secondPile(context);
  return (
    unearned && cards <= plan.SMALLEST_MELD + 1 && `Keep a card until a book earns your ${pile}. `
  );
}

/** Alone as a heading, "A 7" would read as two cards. @param {string[]} cards */
function counted(cards) {
  const whole = isRun(cards) && runsIn(cards, cards.length).length > 0;
  return capital(whole ? runInWords(cards) : inWords(cards).replace(/^an? /, "one "));
}

/** @param {Dealt} context @returns {[Child, Child]} */
function toOpen(context) {
  const { melds, points, minimum } = plan.opening(context);
  if (melds.length) {
    const next = plan.may(context, "play")
      ? "Tap the cards of another meld."
      : `You cannot make ${minimum} yet. Undo puts these back.`;
    if (points < minimum) return [`${minimum - points} more to open`, next];
    const refusal = whyNot(context, "open");
    return refusal
      ? ["Not an opening yet", refusal]
      : ["Ready to open", "Tap Open to lay these melds down."];
  }
  const { owed, must_ask } = plan.own(context);
  if (must_ask) return ["You could go out", "Ask your partner first, or discard."];
  const { book } = plan.rules(context).opening;
  const kind = book === "clean" ? "a book with no wilds" : "a book";
  const worth = `${minimum}${book === "none" ? "" : ` with ${kind}`}`;
  if (!plan.may(context, "play")) {
    return ["Now discard", `You cannot make ${worth} yet. Tap a card, then Discard.`];
  }
  const title = owed ? `Open with the ${rankName(rankOf(owed.card), 1)}` : "You can open";
  return [title, `Tap cards to make melds worth ${worth}.`];
}

/** Says where the lifted cards go, if that needs saying. @param {Dealt} context */
function whereTo(context) {
  const wildsOnly = plan.meldRank(plan.lifted(context)) === "wild";
  const choices = allowed(context, "play").length;
  return choices > 1 ? `Tap a glowing meld${wildsOnly ? "" : " to choose"}.` : "";
}

/** Says which wilds go with which rank, unless something stands in the way. @param {Dealt} context */
function aboutSeveral(context) {
  const { lifted } = context.local;
  const short = lifted.find((cards) => isShort(context, cards));
  if (short) return `${capital(inWords(short))}: a meld needs three. A wild can be one.`;
  const refusal = whyNot(context, "aside") ?? whyNot(context, "play", "open");
  return refusal ?? `${capital(meldsInWords(lifted))}.`;
}

/** @param {Dealt} context */
function aboutLifted(context) {
  if (uses(context).some(({ reason }) => reason === undefined)) return "";
  const cards = plan.lifted(context);
  const waiting = context.local.staged.length ? "Open first: a discard ends your turn." : null;
  const kept = whyNot(context, "discard");
  if (plan.isNeverMelded(context, rankOf(cards[0])))
    return kept ?? `It cannot be melded. ${waiting ?? "Discard it."}`;
  const enough = cards.length >= plan.SMALLEST_MELD;
  const refusal = whyNot(context, "aside") ?? whyNot(context, "play", "open");
  if (allowed(context, "play").length || (enough && !refusal)) {
    if (isRun(cards)) return "Tap a rank to add its card, or to put it back.";
    const one = kept ? "Play it." : "Play it, or discard it.";
    const more = "Use the button, add another rank, or tap them to put one back.";
    return whereTo(context) || (cards.length > 1 ? more : one);
  }
  const wildsOnly = plan.meldRank(cards) === "wild";
  if (wildsOnly && !enough) return kept ?? "2s and jokers are wild. Lift two of a rank with one.";
  if (refusal && (enough || plan.me(context).opened)) return refusal;
  if (cards.length > 1) return "A meld needs three. A wild can be one.";
  return kept ?? `Too few for a meld. ${waiting ?? "You can discard it."}`;
}
