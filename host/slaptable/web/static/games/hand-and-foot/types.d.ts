/** The score pad's state (docs/score-pad.md), and what its page keeps for itself. */
import type { GameContext, Json } from "../../lib/types.js";

export type Line = "books" | "cards" | "left" | "bonus";
export type Score = Record<Line | "total", number>;
export type Counts = Record<string, number>;
export type Entry = Record<Line, Counts | number> & { went_out: boolean };

export interface Team {
  name: string;
  seats: number[];
}

export interface Sheet {
  rounds: Score[][];
  running_totals: number[][];
  totals: number[];
  over: boolean;
  winners: number[];
  progress: string;
}

export interface Counter {
  key: string;
  label: string;
  points: number;
  card: string | null;
}

export interface Written {
  entry: Entry;
  score: Score;
  overruled: boolean;
}

export interface Round {
  number: number;
  steps: string[];
  direction: "left" | "right" | "across" | "keep";
  passes: { from: number; to: number }[];
  first: number;
  grabs: number[];
  turn: number | null;
  going_out: "asked" | "yes" | "not-yet" | null;
}

export interface State {
  phase: "deal" | "play" | "score" | "over";
  rules: Json;
  decks: number;
  books_needed: string[];
  asks_partner: boolean;
  counters: Record<Line, Counter[]>;
  teams: (Team & { minimum: number | null })[];
  sheet: Sheet;
  entries: (Written | null)[][];
  round: Round | null;
  undo: string | null;
}

export interface Doubt {
  line: Line;
  text: string;
}

export interface Sum {
  score: Score;
  before: number;
  after: number;
  doubts: Doubt[];
}

/** A round being entered. A typed line is kept as its keys were pressed: "100+85". */
export interface Draft {
  round: number;
  team: number;
  correcting: boolean;
  lines: Record<Line, Counts | string>;
  wentOut: boolean;
  line: Line;
  /** Whether the line is being typed rather than counted. */
  typing: boolean;
  /** Whether the next digit starts the line afresh. */
  fresh: boolean;
  sum: Sum | null;
  doubts: Doubt[];
}

export interface Local {
  tab: "round" | "sheet" | "race";
  draft: Draft | null;
  /** The rules in words, while they are shown. */
  ruleSheet: Json;
}

export type PadContext = GameContext<State, Local>;
