// Generated from the Python types by `make types`. Do not edit.

export interface Wire {
  routes: Routes;
  quiz: QuizWire;
}
export interface Routes {}
/**
 * The kind `quiz`.
 */
export interface QuizWire {
  options: Options;
  settings: Settings;
  state: State;
  action: Ruling | Adjust | TimeUp;
  result: Result;
  question: any;
  answer: {
    [k: string]: any;
  };
}
export interface Options {
  teams?: number;
  target?: number;
  points?: number;
  penalty?: number;
  answer_s?: number;
}
/**
 * Seats join the `teams` in turn. A `target` or an `answer_s` of 0 means no limit.
 */
export interface Settings {
  teams: number;
  target: number;
  points: number;
  penalty: number;
  answer_s: number;
}
export interface State {
  phase: "reading" | "open" | "answering" | "over";
  question: number;
  teams: Team[];
  buzz: Buzz | null;
  latest: Latest | null;
  winners: number[];
  can_undo: boolean;
  settings: Settings;
}
export interface Team {
  team: number;
  name: string;
  seats: number[];
  score: number;
  locked_out: boolean;
}
/**
 * If several buzzes were too close to tell apart, `seat` was drawn by lot from `tied`.
 */
export interface Buzz {
  number: number;
  seat: number;
  tied: number[];
  time_up: boolean;
}
/**
 * The latest step of the quiz. `seat` is whoever answered.
 */
export interface Latest {
  type: "open" | "buzz" | "right" | "wrong" | "skip" | "adjust" | "end" | "undo";
  seat: number | null;
}
export interface Ruling {
  type: "open" | "right" | "wrong" | "skip" | "end" | "undo";
}
export interface Adjust {
  type: "adjust";
  team: number;
  by: number;
}
export interface TimeUp {
  type: "time_up";
}
export interface Result {
  contest?: number;
  seat?: number;
  undoes_verdict?: boolean;
  scores?: number[];
}
