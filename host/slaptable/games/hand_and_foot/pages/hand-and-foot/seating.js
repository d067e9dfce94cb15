/**
 * The players round the table, with arrows for the piles that they pass.
 * @import { PadContext, PadRound } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { badge, placeClass } from "/static/lib/seat.js";

/**
 * A point on a circle in a 100 by 100 box. Chairs count clockwise from 0, at the bottom.
 * @param {number} chair @param {number} players @param {number} radius
 */
function spot(chair, players, radius) {
  const angle = (2 * Math.PI * chair) / players;
  return { x: 50 - radius * Math.sin(angle), y: 50 + radius * Math.cos(angle) };
}

/** An arrow bends along the table's edge between neighbours, and otherwise goes straight across.
 * @param {{from: number, to: number}} pass @param {PadRound} round */
function arrow(pass, { order, direction: way }) {
  const [from, to, players] = [order.indexOf(pass.from), order.indexOf(pass.to), order.length];
  const sign = way === "right" ? -1 : 1;
  const along = (from + sign + players) % players === to && way !== "across";
  const radius = along ? 19 : 12;
  const start = spot(from + (along ? sign * 0.18 : 0), players, radius);
  const end = spot(to - (along ? sign * 0.24 : 0), players, radius);
  const course = along ? `A${radius} ${radius} 0 0 ${Number(sign > 0)}` : "L";
  return h("path", { d: `M${start.x} ${start.y}${course} ${end.x} ${end.y}` });
}

/** @param {PadContext} context @param {PadRound} round */
export function seating(context, round) {
  const passes = context.state.phase === "deal" ? round.passes : [];
  const head = { id: "hf-arrowhead", orient: "auto", refX: 1, refY: 1.5, overflow: "visible" };
  return h(
    ".hf-seating",
    { role: "group", "aria-label": "Seating", class: round.order.length > 5 && "crowded" },
    h(
      "svg",
      { viewBox: "0 0 100 100", "aria-hidden": true },
      h("marker", head, h("polygon", { points: "0,0 3,1.5 0,3" })),
      h("circle", { cx: 50, cy: 50, r: 25 }),
      passes.map((pass) => arrow(pass, round)),
    ),
    round.order.map((seat) => chair(context, round, seat)),
  );
}

/** During the deal, tapping a player marks an exact grab. @param {PadContext} context @param {PadRound} round @param {number} seat */
function chair(context, round, seat) {
  const { name, place } = context.seat(seat);
  const { x, y } = spot(round.order.indexOf(seat), round.order.length, 40);
  const exact = round.grabs.includes(seat);
  const grabbing = context.state.phase === "deal" && round.exact_grab;
  const claim = grabbing &&
    !context.you && {
      type: "button",
      "aria-label": `${name} grabbed exactly`,
      "aria-pressed": exact,
      onclick: () => context.act({ type: "grab", seat, exact: !exact }),
    };
  return h(
    claim ? "button.hf-chair" : ".hf-chair",
    {
      class: [placeClass(place), seat === (round.turn ?? round.first) && "lit"],
      style: { left: `${x}%`, top: `${y}%` },
      ...claim,
    },
    badge(place),
    h("bdi.name", null, name),
    exact && h("span.chip.gold.pop", null, `+${round.exact_grab?.bonus}`),
  );
}
