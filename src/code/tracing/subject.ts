/** One meaning of what a caller asks to trace. */

import type { Access, ChannelName } from "../facts/fact.ts";
import type { Certainty, Relation } from "../structure/columns.ts";

/** Stands for a key that no symbol declares, such as a table without DDL or an entity. */
export const NO_SYMBOL = -1;

/** What a reply shows as a target. */
export interface Target {
  id: number;
  /** For a key that is not a symbol itself: where it is set, or else first used. */
  key?: { name: string; kind: KeyKind; path: string; line: number; detail: string };
}

export type KeyKind = ChannelName | "string";

/** A use of a key, which no link between symbols stands for. */
export interface KeyUse {
  id: number;
  /** The target that it belongs to. */
  from: number;
  line: number;
  relation: Relation;
  certainty: Certainty;
}

export interface Subject {
  targets: Target[];
  /** For a key that is set in very many places: how many more there are. */
  targetsLeftOut?: number;
  /** The symbols whose links are followed: a method with its overloads and implementations, say. */
  symbols: number[];
  keyUses: KeyUse[];
  /** The keys that it stands for. */
  keys: string[];
  /** A field, a table or a column: each step then reads or writes it. */
  isData?: boolean;
  /** For a getter or setter that the source does not spell out. */
  only?: Access;
  /** The subclass through which an inherited member was named. */
  heir?: number;
  /** For a column: its table, and how many statements write that without naming their columns. */
  wholeRows?: { table: string; writers: number };
}
