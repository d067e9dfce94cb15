/** The state of Hands Down (docs/hands-down.md). */
import type { GameContext, Json } from "../../lib/types.js";
import type { Verdict } from "../photo-finish.js";

export type Reason = "draw" | "slap" | "fake" | "no-pair";

export interface Player {
  seat: number;
  cards: number;
  pairs: number;
  points: number;
  faces: number | null;
  laid?: number[];
}

export interface Contest {
  number: number;
  verdict: Verdict;
  outcome: "pair" | "no-pair" | "fake";
  fresh: boolean;
}

export interface Claim {
  seat: number;
  among: number[];
  reason: Reason;
}

export interface Happening {
  type: "pass" | "draw" | "take" | "pair";
  seat: number;
  from?: number;
  reason?: Reason;
}

export interface State {
  phase: "draw" | "play" | "take" | "tiebreak" | "over";
  turn: number;
  pile: number;
  players: Player[];
  claims: Claim[];
  contest: Contest | null;
  events: Happening[];
  joker: number | null;
  tied: number[];
  winners: number[];
}

export interface TrackedState extends State {
  can_call_no_pair: boolean;
  undo: string | null;
  undone: string | null;
}

export interface DealtState extends State {
  lunge: { stage: "reaching" | "landed" | "stopped"; reach_ms: number } | null;
  fakes: number;
  you: {
    seat: number;
    hand: number[];
    pair: number | null;
    got: number | null;
    lost: number | null;
  } | null;
}

export interface TrackedLocal {
  fix: { hands: number[]; pairs: number[]; turn: number } | null;
  counting: { seat: number; faces: number[] } | null;
}

export interface DealtLocal {
  /** Whose cards are spread out to pick from, where there is a choice. */
  giver: number | null;
  tapped_ms: number;
  helping: boolean;
}

export type Context = GameContext<State, Json>;
export type Tracked = GameContext<TrackedState, TrackedLocal>;
export type Dealt = GameContext<DealtState, DealtLocal>;
