/** What the dealt game's page keeps for itself. */
import type { GameContext } from "/static/lib/types.js";
import type {
  Checked,
  CheckQuestion,
  FinishedBoards,
  HandAndFootDealtWire,
  Hint,
  Lesson,
  SheetSection,
} from "../wire.js";

export type * from "../wire.js";

type Action = HandAndFootDealtWire["action"];
type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;
type WithKeys<Union, Key extends PropertyKey> = Union extends unknown
  ? Union & { [Absent in Exclude<Key, keyof Union>]?: undefined }
  : never;
/** An action, of which any action's key may be read. */
export type Move = WithKeys<Action, KeyOfAny<Action>>;

/** A move in the making. Nobody else sees it, and it lasts until the game moves on. */
export interface Plan {
  /** The cards that stand up from the hand, in one list for each meld that they are meant for. */
  lifted: string[][];
  /** The melds set aside for an opening. */
  staged: string[][];
  /** Whether the discard pile's top card is being played, to take the pile. */
  taking: boolean;
  /** Whether the pile is about to be picked up, its top card to be played later. */
  pickingUp: boolean;
  /** Whether the player is being asked if they mean to discard, with melds set aside. */
  discarding: boolean;
  /** The hint on show keeps the melds that were set aside before it. */
  hint: (Hint & { replaced: string[][] }) | null;
}

/** Something that could be done with the lifted cards. */
export interface Use {
  kind: "play" | "open" | "aside" | "join" | "discard";
  action: CheckQuestion["actions"][number];
  /** The index of the meld that is set aside, which the cards would join. */
  joins?: number;
  /** Why the table would refuse it: null if it would not, and undefined until it has said. */
  reason?: string | null;
}

export type Tab = "round" | "sheet" | "race" | "table" | "rules";

export interface Local extends Plan {
  /** Taps that came while the player's own move was on its way to the table. */
  waitingTaps: (() => unknown)[];
  /** The cards that last came into the hand. */
  fresh: string[];
  /** This keeps the reason why the pile could not be taken, as the page then draws unasked. */
  whyNotTaken: string | null;
  /** The latest question about the lifted cards, and the table's answer. */
  checked: (Checked & { asked: string }) | null;
  /** When the finger went down to grab. */
  gripped_ms: number | null;
  tab: Tab;
  /** The lessons that matter now, read or not. */
  lessons: Lesson[];
  scoresOpen: boolean;
  /** The finished round whose boards are shown, if not the latest. */
  roundShown: number | null;
  /** The boards that have been asked for, by round. Each is null until it arrives. */
  finished: Map<number, FinishedBoards | null>;
  ruleSheet: SheetSection[] | null;
}

export type Dealt = GameContext<HandAndFootDealtWire, Local>;
