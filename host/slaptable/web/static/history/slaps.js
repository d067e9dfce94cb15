/**
 * A stored game's contests, one at a time, each as its photo finish.
 * @import { Contest, HistoryContext, PastGame } from "./types.js"
 */
import { photoFinish } from "../games/photo-finish.js";
import { h } from "../lib/dom.js";
import { capital, list, ms } from "../lib/format.js";
import { badge } from "../lib/seat.js";
import { iconButton } from "../lib/widgets.js";

const STATUSES = { stands: "", "no-pair": "No pair", undone: "Undone" };

/** @param {HistoryContext} context @param {PastGame} game */
export function slaps({ local, announce }, game) {
  const { contests } = game;
  const closest = closestOf(contests);
  const shown = contests[(local.contest ?? 0) - 1] ?? closest ?? contests[0];
  const { number, verdict, status } = shown;
  /** @param {number} wanted */
  const show = (wanted) => () => {
    local.contest = wanted;
    announce(story(game, contests[wanted - 1]));
  };
  return h(
    "section.past-replay",
    { "aria-label": "Slaps" },
    h(
      "header",
      null,
      iconButton("back", "Earlier slap", show(number - 1), { disabled: number === 1 }),
      h(
        ".grow",
        null,
        h(
          "p.eyebrow",
          null,
          `${number} of ${contests.length} · ${occasion(game, shown)} `,
          shown === closest && h("span.chip.gold", null, "Closest"),
          status !== "stands" && h("span.chip", null, STATUSES[status]),
        ),
        h("h2", null, story(game, shown)),
      ),
      iconButton("forward", "Later slap", show(number + 1), {
        disabled: shown === contests.at(-1),
      }),
    ),
    photoFinish(verdict, game.seats, number),
    h(
      ".scroll.past-reel",
      null,
      contests.map((each) => frame(game, each, each === shown, show(each.number))),
    ),
  );
}

/** @param {Contest[]} contests */
function closestOf(contests) {
  /** @param {Contest} contest */
  const gap_us = ({ verdict }) => (isTie(verdict) ? 0 : (verdict.margin_us ?? Infinity));
  const races = contests.filter(
    (each) => each.status === "stands" && each.verdict.kind === "slap" && gap_us(each) < Infinity,
  );
  return races.length > 1 ? races.sort((a, b) => gap_us(a) - gap_us(b))[0] : undefined;
}

/** @param {Contest["verdict"]} verdict */
const isTie = ({ last, absent }) => last.length > 1 && !absent.length;

/** Whom a contest singled out. @param {Contest} contest */
function named({ verdict: { kind, first, last, caught, current }, status }) {
  if (status === "no-pair" && current) return [current];
  return { burst: first, slap: last, fake: caught }[kind];
}

/** @param {PastGame} game @param {Contest} contest */
const occasion = (game, { verdict: { kind, current } }) =>
  current ? `${game.seats[current - 1].name}’s ${kind}` : capital(kind);

/** @param {PastGame} game @param {Contest} contest */
function story(game, contest) {
  const { verdict, status } = contest;
  const seats = named(contest);
  const who = list(seats.map((seat) => game.seats[seat - 1].name));
  if (!who) return "Nobody else held cards";
  if (status === "no-pair") return `${who} slapped with no pair`;
  if (verdict.kind === "fake") return `${who} fell for it`;
  if (verdict.kind === "burst") return `${who} ${seats.length > 1 ? "tied for" : "was"} first`;
  if (verdict.absent.length) return `${who} never slapped`;
  if (isTie(verdict)) return `${who} tied for last`;
  return `${who} was last${verdict.margin_us === null ? "" : `, by ${ms(verdict.margin_us)}`}`;
}

/** @param {PastGame} game @param {Contest} contest @param {boolean} shown @param {() => void} onclick */
const frame = (game, contest, shown, onclick) =>
  h(
    "button.past-frame",
    {
      type: "button",
      class: contest.status === "undone" && "undone",
      "aria-label": `${contest.number}: ${story(game, contest)}`,
      "aria-pressed": shown,
      onclick,
    },
    h("b", null, contest.number),
    h(
      "span",
      null,
      named(contest)
        .slice(0, 2)
        .map((seat) => badge(game.seats[seat - 1].place)),
    ),
    shown && h("i", { mounted: bringIntoView }),
  );

/** @param {Element} mark */
const bringIntoView = (mark) =>
  mark.parentElement?.scrollIntoView({ block: "nearest", inline: "center" });
