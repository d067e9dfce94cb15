/** What the history's routes answer (docs/history.md), and what its pages keep for themselves. */
import type { Sheet } from "../games/hand-and-foot/types.js";
import type { Verdict } from "../games/photo-finish.js";
import type { Json, RouteContext } from "../lib/types.js";

export interface Side {
  name: string;
  seats: number[];
  score: number;
  won: boolean;
  best_round: number | null;
}

export interface Summary {
  id: number;
  kind: string;
  title: string;
  dealt: boolean;
  rules: string | null;
  started_at: string;
  over: boolean;
  progress: string;
  sides: Side[];
  seats: { seat: number; place: number; name: string; bot: string | null }[];
}

export interface Contest {
  number: number;
  verdict: Verdict;
  status: "stands" | "no-pair" | "undone";
}

export interface PastGame extends Summary {
  settings: Json;
  final_view: { sheet?: Sheet } | null;
  contests: Contest[];
}

export interface PlayerRecord {
  name: string;
  last_game: number;
  best_round: number | null;
  best_round_game: number | null;
  reaction_ms: number | null;
  form: { game: number; reaction_ms: number }[];
  games: number;
  wins: number;
  games_against_bots: number;
  wins_against_bots: number;
  slaps: number;
  slaps_last: number;
  fakes_made: number;
  fakes_fallen_for: number;
}

export interface Suggestion {
  place: number;
  name: string;
  reaction_ms: number;
  handicap_ms: number;
}

export interface Local {
  /** Which games are listed: a value for `over`, or null for all. */
  over: boolean | null;
  /** The `before` of each page turned so far. */
  trail: number[];
  removed: Summary | null;
  saving: boolean;
  /** The number of the contest on show. */
  contest: number | null;
}

export type HistoryContext = RouteContext<Local>;
