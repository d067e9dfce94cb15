/** The dealt game's state (docs/hand-and-foot.md), and what its page keeps for itself. */
import type { GameContext, Json } from "../../lib/types.js";
import type { Counts, Score, Sheet, Team } from "../hand-and-foot/types.js";

export interface Meld {
  id: number;
  rank: string;
  kind: "clean" | "dirty" | "wild";
  cards: string[];
  wilds: number;
  closed: boolean;
  seat: number;
}

export interface Board extends Team {
  team: number;
  minimum: number;
  melds: Meld[];
  red_threes: string[];
  needs: string[];
}

export interface Player {
  seat: number;
  name: string;
  team: number;
  cards: number;
  foot: number;
  in_foot: boolean;
  opened: boolean;
  grabbed: number | null;
}

export interface Lay {
  cards: string[];
  onto?: number | null;
}

export interface Move {
  type: string;
  melds?: Lay[];
  card?: string;
  meld?: number;
  onto?: number;
  yes?: boolean;
}

export interface You {
  seat: number;
  hand: string[];
  joined: boolean;
  may: string[];
  moves: Move[];
  why_not_take: string | null;
}

export interface Told {
  number: number;
  type: string;
  seat: number;
  cards: string[];
  meld: number | null;
  text: string;
}

export interface LastRound {
  round: number;
  went_out: number | null;
  teams: (Score & { left_cards: Counts })[];
}

export interface State {
  phase: "grab" | "choose" | "draw" | "play" | "merge" | "answer" | "scored" | "over";
  turn: number | null;
  waiting_for: number[];
  permission: "free" | "unasked" | "asked" | "yes" | "no";
  stock: number;
  pile: { size: number; top: string | null };
  seats: Player[];
  teams: Board[];
  you: You | null;
  log: Told[];
  rules: Json;
  round: number;
  direction: "left" | "right" | "across" | "keep";
  first_seat: number;
  sheet: Sheet;
  last_round: LastRound | null;
}

/** A move in the making. Nobody else sees it, and it lasts until the game moves on. */
export interface Plan {
  /** How many cards of each rank stand up from the hand. */
  lifted: Counts;
  /** The melds set aside for an opening. */
  staged: string[][];
  /** Whether the discard pile's top card is being played, to take the pile. */
  taking: boolean;
  hint: { action: Move; reason: string } | null;
}

export type Tab = "round" | "sheet" | "race" | "table" | "rules";

export interface Local extends Plan {
  /** The cards that last came into the hand. */
  fresh: string[];
  /** When the finger went down to grab. */
  gripped_ms: number | null;
  tab: Tab;
  scoresOpen: boolean;
  ruleSheet: Json;
}

export type Dealt = GameContext<State, Local>;
