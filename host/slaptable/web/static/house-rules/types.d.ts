/** What the house-rule routes answer (docs/house-rules.md), and what the page keeps for itself. */
import type { Json, RouteContext } from "../lib/types.js";

export interface TableSize {
  players: number;
  decks: number;
  teams: number[];
  usual_teams: number;
}

export interface Described {
  name: string;
  summary: string;
  rules: Json;
  tables: TableSize[];
}

export interface Shelf {
  default: string;
  presets: Described[];
  saved: Described[];
}

export type ValueType =
  | { type: "number"; low: number; high: number; none: string | null }
  | { type: "flag" }
  | { type: "choice"; choices: { value: string; label: string }[] }
  | { type: "list"; item: ValueType; fewest: number; most: number }
  | { type: "table"; item: ValueType; keys: string[] };

export type Key = ValueType & { section: string; key: string; label: string; help: string };

export interface FormSection {
  section: string;
  title: string;
  keys: Key[];
}

export interface SheetSection {
  title: string;
  lines: string[];
  points: [what: string, points: number][];
}

export interface Draft {
  /** The address that it was opened at. */
  from: string;
  rules: Json;
  /** The saved rules that it is a change to. */
  replaces: string | null;
  /** Why the table would refuse it. */
  refusal: string | null;
}

export interface Local {
  draft: Draft | null;
  sheet: SheetSection[] | null;
  deleted: Described | null;
  importRefusal: string | null;
}

export type RulesContext = RouteContext<Local>;
