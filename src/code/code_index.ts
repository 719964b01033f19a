/** A KB's code: its symbols, how they are linked, and which of them answer a question. */

import type { Pace } from "../base/pace.ts";
import type { Index } from "../files/indexing.ts";
import { type Lexicon, loadLexicon } from "../text/lexicon.ts";
import { NotRanked } from "./not_ranked.ts";
import { Ranker, type Ranking, type RankOptions } from "./ranking/ranker.ts";
import type { RankingSnapshot } from "./ranking/snapshot.ts";
import type { StructureColumns } from "./structure/columns.ts";
import { Structure } from "./structure/structure.ts";

export interface CodeSnapshot {
  structure: StructureColumns;
  /** Absent for the links that a build hands over while it is still ranking. */
  ranking?: RankingSnapshot;
  warnings: string[];
}

export class CodeIndex implements Index {
  readonly structure: Structure;
  readonly warnings: readonly string[];
  readonly #ranker: Ranker | undefined;

  private constructor(snapshot: CodeSnapshot, lexicon: Lexicon) {
    this.structure = new Structure(snapshot.structure);
    this.#ranker = snapshot.ranking && new Ranker(snapshot.ranking, this.structure, lexicon);
    this.warnings = [...snapshot.warnings, ...snapshot.ranking?.warnings ?? []];
  }

  static async open(snapshot: CodeSnapshot, pace: Pace): Promise<CodeIndex> {
    await pace.rest();
    return new CodeIndex(snapshot, await loadLexicon());
  }

  get ranker(): Ranker {
    if (!this.#ranker) throw new NotRanked();
    return this.#ranker;
  }

  /** The symbols that best answer a question in Chinese or English, or that it names. */
  rank(question: string, limit: number, options?: RankOptions): Ranking {
    return this.ranker.rank(question, limit, options);
  }

  summary(): { symbols: number } {
    return { symbols: this.structure.symbolCount };
  }
}
