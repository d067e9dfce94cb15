/**
 * The teacher shows each rule once, when it matters. A device remembers what each name has read.
 * @import { Dealt, Lesson, Lessons } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { number } from "/static/lib/format.js";
import { recall, remember } from "/static/lib/remembered.js";
import { button, toggle } from "/static/lib/widgets.js";
import { showTheHand } from "./hand.js";
import { playsAlone } from "./plan.js";

const MOST_REMEMBERED = 200;

/** @param {Dealt} context */
const choiceKey = ({ you }) => `teacher.${you?.name}`;
/** @param {Dealt} context */
const readKey = ({ you }) => `lessons.${you?.name}`;

/** @param {Dealt} context */
const alreadyRead = (context) => recall(readKey(context))?.split("\n") ?? [];

/** @param {Lesson} lesson */
const wordsOf = ({ title, lines, points }) =>
  [`${title}.`, ...lines, ...points.map(([what, value]) => `${what}: ${value}.`)].join(" ");

/** Until somebody chooses, the teacher speaks only where nobody else could explain.
 * @param {Dealt} context */
function isTeaching(context) {
  const chosen = recall(choiceKey(context));
  return chosen ? context.you !== null && chosen === "on" : playsAlone(context);
}

/** @param {Dealt} context */
function unread(context) {
  const read = alreadyRead(context);
  return context.local.lessons.filter((lesson) => !read.includes(wordsOf(lesson)));
}

/** @param {Dealt} context */
function markRead(context) {
  const words = unread(context).slice(0, 1).map(wordsOf);
  const read = [...alreadyRead(context), ...words].slice(-MOST_REMEMBERED);
  remember(readKey(context), read.join("\n"));
}

/** Whoever moves has done with the lesson on show. @param {Dealt} context @param {boolean} moved */
export async function prepareLessons(context, moved) {
  const { local, state, game } = context;
  if (moved && local.lessons.length && !local.hint) markRead(context);
  const hasAMove = Boolean(state.you?.may.length);
  if (moved || !hasAMove) local.lessons = [];
  if (!hasAMove || !isTeaching(context)) return;
  /** @type {Lessons | null} */
  const answer = await context.ask({ type: "lessons" }, { quiet: true });
  if (answer && context.game.version === game.version) local.lessons = answer.lessons;
}

/** @param {Dealt} context @param {boolean} on */
function choose(context, on) {
  remember(choiceKey(context), on ? "on" : "off");
  remember(readKey(context), null);
  context.local.lessons = [];
  return prepareLessons(context, false);
}

/** @param {Dealt} context */
export const teacherSwitch = (context) =>
  context.you &&
  toggle("Teach me the rules as I play", isTeaching(context), (on) => choose(context, on));

/** @param {Dealt} context */
export function lesson(context) {
  const [shown, ...more] = context.local.lessons.length ? unread(context) : [];
  if (!shown) return null;
  function goOn() {
    markRead(context);
    if (!more.length) showTheHand();
  }
  function stop() {
    showTheHand();
    context.toast("To have lessons again, tap Scores.");
    return choose(context, false);
  }
  /** @param {Element} note */
  function present(note) {
    note.scrollIntoView({ block: "nearest" });
    context.announce(wordsOf(shown));
  }
  return h(
    ".paper.hfd-lesson.rise",
    { key: wordsOf(shown), role: "note", "aria-label": "Lesson", mounted: present },
    h("p", null, h("b", null, `${shown.title}. `), shown.lines.join(" ")),
    shown.points.length > 0 &&
      h(
        "dl.row",
        null,
        shown.points.map(([what, value]) =>
          h("div", null, h("dt", null, `${what}:`), " ", h("dd.figure", null, number(value))),
        ),
      ),
    h(
      ".row.spread",
      null,
      button("No lessons", stop, { class: "quiet", icon: "close" }),
      button(more.length ? "Next" : "Got it", goOn, {
        "data-means": shown.title,
      }),
    ),
  );
}
