/** The data of an `impact` reply. */

import type { Unmatched } from "../../code/changes/changed_symbols.ts";
import type { Access } from "../../code/facts/fact.ts";
import type { Certainty } from "../../code/structure/columns.ts";
import type { EntryKind } from "../../code/structure/entries.ts";
import type { Unlinked } from "../../code/tracing/unlinked.ts";

interface Place {
  path: string;
  line: number;
}

export interface ChangedItem extends Place {
  symbol: string;
  /** Why nothing was followed from it. */
  note?: string;
}

export interface EntryItem extends Place {
  kind: EntryKind;
  name: string;
  method?: string;
  summary: string;
  symbol: string;
  certainty: Certainty;
  /** How many calls away the change is, and the changed symbol that it reaches. */
  depth: number;
  reaches: string;
}

export interface ImpactLists {
  changed: ChangedItem[];
  /** The nearest first. */
  entries: EntryItem[];
  tables: (Place & { name: string; access?: Access })[];
  tests: (Place & { symbol: string })[];
  documents: (Place & { title: string; mention: string })[];
  unmatched: Unmatched[];
}

export interface Impact extends ImpactLists {
  /** The length of each list before `max_results` cut it. */
  totals: Record<keyof ImpactLists, number>;
  unlinked: Unlinked;
  /** Callers go on beyond `depth`, or were too many to follow. */
  stopped_early: boolean;
  /** More symbols changed, or lead to the change, than can be followed. */
  is_too_large?: true;
  /** How many of the changed names the documents were not searched for. */
  unsearched_names?: number;
  /** These count the whole lists: the entry points behind a guess, and the changes that lead nowhere. */
  guessed_entries: number;
  unfollowed_changes: number;
}
