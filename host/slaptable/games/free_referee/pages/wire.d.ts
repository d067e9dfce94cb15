// Generated from the Python types by `make types`. Do not edit.

export interface Wire {
  routes: Routes;
  "free-referee": FreeRefereeWire;
}
export interface Routes {}
/**
 * The kind `free-referee`.
 */
export interface FreeRefereeWire {
  options: Options;
  settings: Settings;
  state: State;
  action: Clear | MoveSpotlight | Undo;
  result: Result;
  question: any;
  answer: {
    [k: string]: any;
  };
}
export interface Options {
  /**
   * Handicaps count only towards who was last.
   */
  spotlight?: "first" | "last";
}
export interface Settings {
  spotlight: "first" | "last";
}
/**
 * `undone` is the burst that the latest action took back.
 */
export interface State {
  spotlight: "first" | "last";
  contest: Burst | null;
  players: Player[];
  undone: Burst | null;
}
/**
 * A burst is `fresh` until it is cleared.
 */
export interface Burst {
  number: number;
  verdict: VerdictView;
  fresh: boolean;
}
/**
 * A verdict as pages, programs and the store have it.
 */
export interface VerdictView {
  kind: "slap" | "fake" | "burst";
  current: number | null;
  landings: LandingView[];
  last: number[];
  caught: number[];
  absent: number[];
  first: number[];
  margin_us: number | null;
}
export interface LandingView {
  seat: number;
  offset_us: number;
  handicap_us: number;
  uncertainty_us: number;
}
export interface Player {
  seat: number;
  firsts: number;
  lasts: number;
}
export interface Clear {
  type: "clear";
}
export interface MoveSpotlight {
  type: "spotlight";
  on: "first" | "last";
}
export interface Undo {
  type: "undo";
}
export interface Result {
  contest?: number;
  undid?: "verdict";
  undoes_verdict?: boolean;
}
