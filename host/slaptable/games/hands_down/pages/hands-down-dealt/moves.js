/**
 * A seat's own cards, and whatever it can do now.
 * @import { Child, Props } from "/static/lib/types.js"
 * @import { ClaimView, Dealt } from "../hands-down/types.js"
 */
import { cardBack } from "/static/lib/cards.js";
import { h } from "/static/lib/dom.js";
import { plural, upTo } from "/static/lib/format.js";
import { paddle } from "/static/lib/paddle.js";
import { nameTag } from "/static/lib/seat.js";
import { isYou } from "/static/lib/story.js";
import { button } from "/static/lib/widgets.js";
import { face } from "../hands-down/parts.js";
import { hasRivals } from "../hands-down/words.js";

/** @param {Dealt} context */
export function ownCards({ state: { you } }) {
  if (!you?.hand.length) return h(".contest-own.hd-cards.muted", null, "No cards in your hand");
  const { hand, pair, got } = you;
  const cards = hand.map((value, n) => {
    const copy = n - hand.indexOf(value);
    const isNew = value === got && n === hand.lastIndexOf(value);
    const paired = value === pair && copy < 2;
    const card = face(value, { class: [paired && "selected", isNew && "pop"] });
    return h(".hd-slot", { key: `${value} ${copy}` }, card);
  });
  return h(
    ".contest-own.hd-cards",
    { role: "group", "aria-label": "Your cards" },
    h(".hd-fan", null, cards),
  );
}

/** @param {Dealt} context @returns {Child} */
export function moves(context) {
  const { phase, turn, claims, you } = context.state;
  if (phase === "take" && isYou(context, claims[0].seat)) return pick(context, claims[0]);
  if (phase === "draw" && isYou(context, turn)) {
    return move(context, "Draw a card", { type: "draw" }, suggested(true));
  }
  if (phase === "play" && isYou(context, turn)) return slapFakeOrPass(context);
  const holding = Boolean(you?.hand.length);
  return paddle(context, {
    label: holding ? "Slap!" : "No cards",
    disabled: !holding || phase !== "play",
  });
}

/** What a tap on the pictured pile does, if anything. @param {Dealt} context */
export function drawCard(context) {
  const { phase, turn, paused_by } = context.state;
  if (phase !== "draw" || !isYou(context, turn) || paused_by) return undefined;
  return () => context.act({ type: "draw" });
}

/** What a touch on the pictured paddle does, if anything. @param {Dealt} context */
export function slap(context) {
  const { phase, turn, you, paused_by } = context.state;
  if (phase !== "play" || !you?.hand.length || paused_by) return undefined;
  if (!isYou(context, turn)) return (/** @type {Event} */ event) => context.press(event);
  if (!mayLunge(context)) return undefined;
  return () => context.act({ type: "lunge", fake: false });
}

/** What a tap on a player does, where there is a choice of whose cards. @param {Dealt} context */
export function chooseGiver(context) {
  const [claim] = context.state.claims;
  if (!claim || claim.among.length < 2 || !isYou(context, claim.seat)) return undefined;
  return (/** @type {number} */ giver) => Object.assign(context.local, { giver });
}

/** @param {Dealt} context */
const mayLunge = ({ state, view }) =>
  !state.lunge && view.referee.state === "armed" && Boolean(state.you?.hand.length);

/** The move that the rules suggest takes the focus, so Enter plays it. @param {boolean} is */
const suggested = (is) => ({
  class: is ? "primary big" : "big",
  mounted: (/** @type {HTMLElement} */ element) => is && element.focus({ preventScroll: true }),
});

/** @param {Dealt} context @param {string} label @param {Parameters<Dealt["act"]>[0]} action @param {Props} props */
const move = (context, label, action, props) =>
  button(label, () => context.act(action), {
    key: `${label} ${props.class} ${props.disabled}`,
    ...props,
  });

/** @param {Dealt} context */
function slapFakeOrPass(context) {
  const { you, lunge } = context.state;
  const referee = context.view.referee.state;
  const hasPair = Boolean(you?.pair);
  const real = { ...suggested(hasPair), disabled: !mayLunge(context) };
  const fake = { ...suggested(false), disabled: !mayLunge(context) || !hasRivals(context) };
  const pass = { ...suggested(!hasPair), disabled: Boolean(lunge) || referee === "contest" };
  return h(
    ".hd-choices",
    null,
    move(context, "Slap!", { type: "lunge", fake: false }, real),
    move(context, "Fake", { type: "lunge", fake: true }, fake),
    move(context, "Pass", { type: "pass" }, pass),
  );
}

/** First whose cards, where there is a choice; then which. @param {Dealt} context @param {ClaimView} claim */
function pick(context, { among }) {
  const { local, state } = context;
  const from = among.length === 1 ? among[0] : among.find((seat) => seat === local.giver);
  const held = (/** @type {number} */ seat) => state.players[seat - 1].cards;
  const choose = (/** @type {number | null} */ giver) => () => Object.assign(local, { giver });
  if (!from) {
    const giver = (/** @type {number} */ seat, /** @type {number} */ n) =>
      button([nameTag(context.seat(seat)), h("span.chip", null, held(seat))], choose(seat), {
        "aria-label": `Take from ${context.seat(seat).name}, who has ${plural(held(seat), "card")}`,
        mounted: suggested(n === 0).mounted,
      });
    return h(".hd-givers.scroll", { key: "givers" }, among.map(giver));
  }
  const back = (/** @type {number} */ n) =>
    h(
      "button",
      {
        "aria-label": `Pick ${context.seat(from).name}’s card ${n}`,
        onclick: () => context.act({ type: "take", from }),
        mounted: suggested(n === 1).mounted,
      },
      cardBack({ class: "rise" }),
    );
  return [
    h(
      ".hd-backs.scroll",
      { key: `backs ${from}`, class: held(from) > 4 && "hd-many" },
      upTo(held(from)).map(back),
    ),
    among.length > 1 && button("Someone else", choose(null), { class: "quiet", icon: "back" }),
  ];
}
