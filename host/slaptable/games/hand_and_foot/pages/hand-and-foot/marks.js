/**
 * What has been tapped and typed for one score, and how it becomes an entry. No scoring is here.
 * @import { Counts, EnterScore, EntryView, Figures, Kept, Line, Marks, OwnLine, Part } from "./types.js"
 */

/** @type {Line[]} */
const LINE_NAMES = ["books", "cards", "left", "bonus"];
/** @type {Figures} */
export const BLANK = { counts: {}, typed: "" };

/** A family's own line is counted on the bonus like any other. @param {OwnLine} line */
export const ownKey = ({ label, points }) => `own ${points} ${label}`;

/** @param {string} key @returns {OwnLine | null} */
export function ownLine(key) {
  const [, points, label] = key.match(/^own (\S+) (.*)$/) ?? [];
  return points ? { label, points: Number(points) } : null;
}

/** "120+85-5" is 200. @param {string} text */
export const addedUp = (text) =>
  (text.match(/-?\d+/g) ?? []).reduce((sum, term) => sum + Number(term), 0);

/** What is left over is typed and shown as a plain number, and subtracted. @param {Part} line */
export const signOf = (line) => (line === "left" ? -1 : 1);

/** @param {Figures} figures */
export const isCounted = ({ counts }) => Object.values(counts).some(Boolean);

/** @param {Figures} figures */
const isBlank = (figures) => !/\d/.test(figures.typed) && !isCounted(figures);

/** Whether a typed total stands in for the lines. @param {Marks} marks */
export const isTotal = ({ total }) => !isBlank(total);

/** Whether a new score has one figure, typed on the first line. Books without their cards are
 * impossible, so that figure is the round's total until more is entered. @param {Kept} draft */
export const isLoneFigure = ({ marks, base, onSheet }) =>
  !(onSheet || isBlank(marks.books) || isCounted(marks.books)) &&
  [marks.cards, marks.left, marks.total].every(isBlank) &&
  same(marks.bonus, base.bonus);

/** Returns the marks as they would be saved. @param {Kept} draft @returns {Marks} */
export const meant = (draft) =>
  isLoneFigure(draft) ? { ...draft.marks, books: BLANK, total: draft.marks.books } : draft.marks;

/** @template T @param {(line: Line) => T} valueOn */
export const byLine = (valueOn) =>
  /** @type {Record<Line, T>} */ (
    Object.fromEntries(LINE_NAMES.map((line) => [line, valueOn(line)]))
  );

/** @param {EntryView} entry @param {number} goingOut the bonus for it @returns {Marks} */
export function fromEntry(entry, goingOut) {
  const { went_out, bonus, added, own } = entry;
  const lines = byLine((line) => {
    const given = entry[line];
    const [counts, typed] = typeof given === "number" ? [{}, given] : [given, added[line]];
    return { counts, typed: typed ? String(signOf(line) * typed) : "" };
  });
  // A bonus that came as one figure includes going out.
  let extra = typeof bonus === "number" ? bonus - (went_out ? goingOut : 0) : 0;
  /** @type {Counts} */
  const counts = { ...lines.bonus.counts };
  for (const line of own) {
    if (line.label) counts[ownKey(line)] = (counts[ownKey(line)] ?? 0) + 1;
    else extra += line.points;
  }
  const total = { ...BLANK, typed: String(entry.total ?? "") };
  return { went_out, ...lines, bonus: { counts, typed: extra ? String(extra) : "" }, total };
}

/** @param {Marks} marks @returns {EnterScore["entry"]} */
export function toEntry(marks) {
  if (isTotal(marks)) return { total: addedUp(marks.total.typed), went_out: marks.went_out };
  const { bonus: extra, ...typed } = byLine((line) => signOf(line) * addedUp(marks[line].typed));
  const counted = Object.entries(marks.bonus.counts);
  /** @type {OwnLine[]} */
  const own = counted.flatMap(([key, count]) => Array(ownLine(key) ? count : 0).fill(ownLine(key)));
  if (extra) own.push({ label: "", points: extra });
  return {
    ...byLine((line) => marks[line].counts),
    bonus: Object.fromEntries(counted.filter(([key]) => !ownLine(key))),
    added: Object.fromEntries(Object.entries(typed).filter(([, points]) => points)),
    own,
    went_out: marks.went_out,
  };
}

/** Whether two lines mean the same, however they were keyed in. @param {Figures} a @param {Figures} b */
export function same(a, b) {
  const keys = Object.keys({ ...a.counts, ...b.counts });
  const countedAlike = keys.every((key) => (a.counts[key] ?? 0) === (b.counts[key] ?? 0));
  return countedAlike && addedUp(a.typed) === addedUp(b.typed);
}

/** Whether two scores agree on a line, or for "total", on everything but going out.
 * @param {Marks} a @param {Marks} b @param {Part} part @returns {boolean} */
export function agree(a, b, part) {
  if (part !== "total") return same(a[part], b[part]);
  if (isTotal(a) !== isTotal(b)) return false;
  return isTotal(a) ? same(a.total, b.total) : LINE_NAMES.every((line) => same(a[line], b[line]));
}

/** @param {Marks} a @param {Marks} b */
export const allSame = (a, b) => a.went_out === b.went_out && agree(a, b, "total");

/** Returns `marks` with one part taken from `other`. @param {Marks} marks @param {Marks} other @param {Part} part */
export const withPart = (marks, other, part) =>
  part === "total" ? { ...other, went_out: marks.went_out } : { ...marks, [part]: other[part] };

/** Whether nothing has been entered, not even a 0. @param {Marks} marks @param {Marks} base */
export const isUntouched = (marks, base) =>
  allSame(marks, base) && LINE_NAMES.every((line) => marks[line].typed === base[line].typed);

/**
 * Applies both sets of changes to `base`, line by line, or whole if either is a total. Where both
 * changed a part, mine stands and the part is a conflict: a mix is a figure that nobody entered.
 * @param {Marks} base @param {Marks} mine @param {Marks} theirs
 * @returns {{marks: Marks, conflicts: Part[]}}
 */
export function merge(base, mine, theirs) {
  /** @type {Part[]} */
  const parts = isTotal(mine) || isTotal(theirs) ? ["total"] : LINE_NAMES;
  const changedByThem = parts.filter((part) => !agree(theirs, base, part));
  let marks = { ...mine, went_out: (mine.went_out === base.went_out ? theirs : mine).went_out };
  for (const part of changedByThem)
    if (agree(mine, base, part)) marks = withPart(marks, theirs, part);
  return { marks, conflicts: changedByThem.filter((part) => !agree(marks, theirs, part)) };
}
