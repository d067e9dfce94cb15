/** What the house-rule page keeps for itself. */
import type { RouteContext } from "/static/lib/types.js";
import type { FormSection, ListField, Routes as Own, SheetSection } from "../wire.js";

declare module "/static/lib/routes.js" {
  interface Routes extends Own {}
}

export type * from "../wire.js";
export type ValueType = ListField["item"];
export type Key = FormSection["keys"][number];

/** A key's value as it stands in the form, where a number may be any text. */
export type Value = boolean | number | string | Value[] | Table;
export interface Table {
  [key: string]: Value;
}
export type Sections = Record<string, Table>;

/** Rules in the making. */
export interface Edited {
  name: string;
  extends: string;
  sections: Sections;
  from_round: Record<string, Sections>;
}

export interface Draft {
  /** The address that it was opened at, after "house-rules". */
  path: string[];
  rules: Edited;
  /** The rules as they were opened; null if the table has no copy. Some stored drafts spell them. */
  opened: Edited | string | null;
  /** The saved rules that it is a change to. */
  replaces: string | null;
  /** Why the table would refuse it. */
  refusal: string | null;
}

export interface Local {
  draft: Draft | null;
  /** The saved rules that the draft would replace, while it is asked about their changes. */
  newer: Edited | null;
  /** A rule sheet: of the rules on show, or of those that the answers come to. */
  sheet: SheetSection[] | null;
  /** What the answers to the questions come to. */
  found: Edited | null;
  /** The name of the rules that have just gone into the bin. */
  deleted: string | null;
  importRefusal: string | null;
}

export type RulesContext = RouteContext<Local>;
