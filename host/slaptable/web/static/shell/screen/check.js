/**
 * The paddle check: what the table knows of the unit, then each switch in turn.
 * @import { CheckedPaddle, View } from "../../lib/types.js"
 */
import { h, run } from "../../lib/dom.js";
import { ms, plural } from "../../lib/format.js";
import { hand, icon } from "../../lib/icons.js";
import { announce } from "../../lib/messages.js";
import { badge, placeClass } from "../../lib/seat.js";
import { sound } from "../../lib/sound.js";
import { button, headline } from "../../lib/widgets.js";
import { Context } from "../context.js";
import { close } from "../frame.js";
import { table } from "../table.js";
import { NEXT } from "./keys.js";

/** @import { Finding } from "../../lib/wire.js" */
/** @typedef {NonNullable<View["check"]>} Check */

const MARKS = /** @type {const} */ ({ ok: "check", warn: "warning", fail: "close" });

const source = new Context();
/** The switches that have been pressed or skipped. @type {Set<number>} */
const done = new Set();
/** @type {{paddle: number, presses: number} | null} */
let turn = null;
/** The switch that this page last asked for. @type {number | null} */
let wanted = null;
let lastSeen = "";

/** @param {number} paddle */
const switchName = (paddle) => (paddle === NEXT ? "NEXT" : `paddle ${paddle}`);

/** Draws the parts of a text that are between backticks as code. @param {string} text */
export const withCommands = (text) =>
  text.split("`").map((part, index) => (index % 2 ? h("code", null, part) : part));

/** @param {number} paddle */
function askFor(paddle) {
  done.delete(paddle);
  wanted = paddle;
  return table.api("PUT", "/api/check", { paddle });
}

export function startCheck() {
  close();
  return table.api("POST", "/api/actions/check", {});
}

/** @param {Check} check */
function moveOn({ paddle, paddles }) {
  done.add(paddle);
  const next = paddles.find((other) => !done.has(other.paddle));
  return next && askFor(next.paddle);
}

table.addEventListener("view", () => {
  const { check, unit } = table.view;
  if (!check) {
    done.clear();
    turn = wanted = null;
    return;
  }
  const asked = check.paddles.find(({ paddle }) => paddle === check.paddle);
  if (!asked) return;
  if (turn?.paddle !== asked.paddle) {
    if (turn && asked.paddle !== wanted) done.add(turn.paddle); // A tap of NEXT has skipped it.
    turn = { paddle: asked.paddle, presses: asked.presses };
    announce(`Press ${switchName(asked.paddle)}.`);
  } else if (asked.presses > turn.presses && !asked.down) {
    turn.presses = asked.presses;
    sound("good");
    run(() => moveOn(check));
  }
  const seen = JSON.stringify([
    unit.state,
    unit.message,
    check.paddles.map((one) => ({ ...one, down: null })),
  ]);
  if (seen !== lastSeen) source.reload();
  lastSeen = seen;
});

/** @param {Check} check */
export function checkStage(check) {
  /** @type {{unit: Finding[], paddles: Finding[]}} */
  const report = source.load("/api/check") ?? { unit: [], paddles: [] };
  // A switch that nobody has tried yet has not failed.
  const verdicts = check.paddles.map((one, index) =>
    done.has(one.paddle) || one.stuck ? report.paddles[index] : undefined,
  );
  const faults = verdicts
    .filter((finding) => finding !== undefined)
    .filter(({ level }) => level !== "ok");
  const ready = table.view.unit.state === "ready";
  const finished = done.size === check.paddles.length;
  return h(
    "main.stage.check",
    { key: "check" },
    h(
      "section.stack.check-walk",
      null,
      instruction(check, ready, finished, faults.length),
      h(
        ".check-switches",
        null,
        check.paddles.map((one, index) =>
          switchTile(one, ready && !finished && one.paddle === check.paddle, verdicts[index]),
        ),
      ),
      h(
        ".row.centred",
        null,
        ready && !finished && button("Nothing happens", () => moveOn(check)),
        button("Done", () => table.api("DELETE", "/api/check"), {
          class: (finished || !ready) && "primary",
        }),
      ),
    ),
    h(
      "ul.findings.paper.scroll",
      { tabindex: 0, "aria-label": "Findings" },
      [...faults, ...report.unit].map(findingLine),
    ),
  );
}

/** @param {Check} check @param {boolean} ready @param {boolean} finished @param {number} faults */
function instruction({ paddle }, ready, finished, faults) {
  if (!ready) return headline("No paddles yet", "The check begins when the unit answers.");
  if (!finished) {
    return headline(
      paddle === NEXT ? "Press NEXT" : `Slap paddle ${paddle}`,
      paddle === NEXT ? "It has no lamp." : "Its lamp should be the only one lit.",
    );
  }
  return faults
    ? headline("Nearly there", "A seat can move to a paddle that works.")
    : headline("All is well", "Every switch answers.");
}

/** @param {CheckedPaddle} one @param {boolean} asked @param {Finding} [finding] */
function switchTile({ paddle, presses, jolts, bounce_us, down, stuck }, asked, finding) {
  const bounce = bounce_us === null ? "heard" : `${ms(bounce_us)} bounce`;
  const heard = jolts ? plural(jolts, "jolt") : presses && bounce;
  const status = stuck ? "stuck down" : heard || (finding ? "silent" : "not tried");
  return h(
    "button.check-switch.panel",
    {
      type: "button",
      class: [paddle !== NEXT && placeClass(paddle), asked && "lit", down && "down"],
      onclick: () => askFor(paddle),
    },
    paddle === NEXT ? icon("forward") : hand(),
    h("b", null, paddle === NEXT ? "NEXT" : [badge(paddle), ` Paddle ${paddle}`]),
    h("span.small.muted", null, status),
    finding && mark(finding.level),
  );
}

/** @param {Finding["level"]} level */
const mark = (level) =>
  h(
    "span.mark",
    {
      class: level,
      role: "img",
      "aria-label": { ok: "Good", warn: "Doubtful", fail: "Failed" }[level],
    },
    icon(MARKS[level]),
  );

/** @param {Finding} finding */
const findingLine = ({ topic, level, text, remedy }) =>
  h(
    "li",
    null,
    mark(level),
    h(
      "div",
      null,
      h("b", null, topic),
      h("p", null, withCommands(text)),
      remedy && h("p.remedy", null, withCommands(remedy)),
    ),
  );
