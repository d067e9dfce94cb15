/** What the score pad's page keeps for itself. */
import type { GameContext } from "/static/lib/types.js";
import type { DoubtView, HandAndFootWire, PadTeam, SheetSection, SumAnswer } from "../wire.js";

export type * from "../wire.js";
export type Team = Pick<PadTeam, "name" | "seats">;

export type Line = "books" | "cards" | "left" | "bonus";
/** The round's total can be typed in place of its lines. */
export type Part = Line | "total";
export type Counts = Record<string, number>;

/** All on one line, to be added up. What is typed is kept as its keys were pressed: "100+85". */
export interface Figures {
  /** On the bonus, with the family's own lines. */
  counts: Counts;
  typed: string;
}

/** What has been tapped and typed. */
export type Marks = Record<Part, Figures> & { went_out: boolean };

export interface Cell {
  round: number;
  team: number;
}

/** What outlasts the pad's closing, and a reload. */
export interface Kept {
  marks: Marks;
  /** What the table had for this score when it was last seen, and whether that was on the sheet. */
  base: Marks;
  onSheet: boolean;
  /** The lines that another device has saved differently since. "total" stands for all of them. */
  conflicts: Part[];
}

/** A round being entered. */
export interface Draft extends Cell, Kept {
  /** Where the figures came from, if they were neither just entered nor copied from the sheet. */
  source: "kept" | "undone" | "merged" | null;
  line: Part;
  /** Whether the line is being typed rather than counted. */
  typing: boolean;
  /** What the next digit does to what is typed on the line. */
  digit: "replaces" | "adds" | "continues";
  /** What each key and tap replaced, for Erase. */
  trail: { line: Part; replaced: Partial<Marks>; digit: Draft["digit"] }[];
  /** The form for a line of one's own, while it is open. */
  naming: { label: string; points: string; sign: number } | null;
  /** The table's latest sum, the marks that it is for, and whether a later question failed. */
  sum: SumAnswer | null;
  summed: Marks | null;
  unanswered: boolean;
  doubts: DoubtView[];
}

/** The seat that is being replaced, and the newcomer's name as it is typed. */
export interface Replacing {
  seat: number;
  name: string;
}

export interface Local {
  changingPlayers: boolean;
  replacing: Replacing | null;
  tab: "round" | "sheet" | "race";
  draft: Draft | null;
  /** The rules in words, while they are shown. */
  ruleSheet: SheetSection[] | null;
}

export type PadContext = GameContext<HandAndFootWire, Local>;
