/** What the history's pages keep for themselves. */
import type { RouteContext } from "../lib/types.js";
import type { Record as PlayerRecord, StandingsRow } from "../lib/wire.js";

export type * from "../lib/wire.js";
export type { Record as PlayerRecord } from "../lib/wire.js";

export interface Local {
  /** Which games are listed, as a query. */
  which: "" | "over=false" | "over=true" | "removed=true";
  /** The `before` of each page turned so far. */
  trail: number[];
  removed: { id: number } | null;
  /** By a game's id, its date before it was corrected. */
  formerDates: Map<number, string>;
  saving: boolean;
  /** The number of the contest on show. */
  contest: number | null;
}

export type HistoryContext = RouteContext<Local>;

/** A player, with the place whose colour and shape they are drawn in. */
export type Player = PlayerRecord & { place: number };

export interface Column {
  key: Exclude<keyof StandingsRow, "name" | "people" | "form">;
  heading: string;
  format?: (value: number) => string;
  needs?: (row: StandingsRow) => boolean;
}

export type PlayersContext = RouteContext<{
  game: string;
  span: string;
  dates: string[];
  bots: boolean;
  sort: { key: Column["key"] | "name"; rising: boolean };
}>;
