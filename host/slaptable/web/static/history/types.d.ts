/** What the history's pages keep for themselves. */
import type { RouteContext } from "../lib/types.js";

export type * from "../lib/wire.js";
export type { Record as PlayerRecord } from "../lib/wire.js";

export interface Local {
  /** Which games are listed, as a query. */
  which: "" | "over=false" | "over=true" | "removed=true";
  /** The `before` of each page turned so far. */
  trail: number[];
  removed: { id: number } | null;
  saving: boolean;
  /** The number of the contest on show. */
  contest: number | null;
}

export type HistoryContext = RouteContext<Local>;
