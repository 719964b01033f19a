/** The data of a `trace` reply. */

import type { Access } from "../../code/facts/fact.ts";
import type { Certainty, Relation } from "../../code/structure/columns.ts";
import type { KeyKind } from "../../code/tracing/subject.ts";
import type { Unlinked } from "../../code/tracing/unlinked.ts";
import type { Direction } from "../../code/tracing/walk.ts";
import type { SymbolView } from "../symbol_view.ts";

/** An id below 0 is that of a key, or of a line outside any symbol. */
export interface TracedSymbol extends Omit<SymbolView, "kind"> {
  kind: SymbolView["kind"] | KeyKind;
  /** What starts it without a call, such as "@Scheduled". */
  trigger?: string;
}

export interface TraceStep extends TracedSymbol {
  /** The id of the target or step that this one was reached from. */
  from: number;
  from_symbol: string;
  depth: number;
  relation: Relation;
  certainty: Certainty;
  /** In a trace of a field, table or column: what this step does to it, itself or through what it calls. */
  access?: Access;
  /** In this step's file for callers, and in that of `from` for callees. */
  call_line: number;
  /** For a caller the line of the call, and for a callee that of its declaration. */
  text: string;
  /** For a callee: the line of the call. */
  call_text?: string;
  /** The other lines on which a writer uses the target, or a holder has the key. */
  more_lines?: { line: number; text: string }[];
  more_lines_left_out?: number;
  /** What the caller really names, when that is the interface's method or a member of `from`. */
  via?: string;
}

/** A link between two symbols that are each a target or a step, on this page or an earlier one. */
export type OtherLink = Pick<
  TraceStep,
  "id" | "symbol" | "path" | "from" | "depth" | "relation" | "certainty" | "call_line"
>;

export interface Trace {
  direction: Direction;
  depth: number;
  targets: TracedSymbol[];
  /** How many more targets there are than `targets` has. */
  targets_left_out?: number;
  /** How many unrelated symbols have the name. With too many, `targets` lists them and nothing is traced. */
  meanings: number;
  suggestions: string[];
  /** Writers first, then the nearest. */
  steps: TraceStep[];
  /** A symbol is a step only once, so these are the rest of its links. */
  other_links: OtherLink[];
  /** Steps on all pages, or a lower bound if `total_is_exact` is false. */
  total: number;
  total_is_exact: boolean;
  unlinked: Unlinked;
  /** For a field: its column, and other types' fields of its name. */
  namesakes?: Pick<TracedSymbol, "symbol" | "path" | "line">[];
  /** For a column: how many statements write its table without naming their columns. */
  whole_rows?: { table: string; writers: number };
  left_out_in_tests: number;
  next_offset: number | null;
}

export const MOST_TRACED_MEANINGS = 6;
