/** What `ask` returns as data. Source paths are relative to source/. */

import type { Finding } from "../../code/mentions/finding.ts";
import type { SymbolKind } from "../../code/outline.ts";
import type { Keyword } from "../../code/ranking/ranker.ts";
import type { Certainty } from "../../code/structure/columns.ts";
import type { DocumentHit } from "../../documents/hits.ts";
import type { EndpointContract } from "./contract.ts";

/** `kb` is set when several KBs were asked. */
export interface Place {
  symbol: string;
  path: string;
  start_line: number;
  end_line: number;
  kb?: string;
}

export interface CodeHit extends Place {
  kind: SymbolKind;
  /** The line of its name. */
  line: number;
  summary: string;
  score: number;
  /** The lines from `start_line` to `end_line`, which for a very long symbol is before its `last_line`. */
  text: string;
  last_line: number;
  /** The methods of a long class, which say more about it than its first lines. */
  outline: { line: number; text: string }[];
  /** The constants that it reads, each with its declaration on one line. */
  constants: { name: string; path: string; line: number; text: string; summary: string }[];
  /** For a frame or a log line: the line that it points at, and why. */
  focus?: { line: number; reason: string };
  /** Ways in, each from a page, route or job down to the symbol's caller. */
  reached_from: string[][];
}

export interface CodeRelation {
  from: string;
  to: string;
  relation: string;
  certainty: Certainty;
  kb?: string;
}

export interface Suggestion extends Place {
  reason: string;
}

export interface Passage extends DocumentHit {
  /** Classes, methods, files and endpoints that the passage mentions and the source does not have. */
  stale_mentions: Finding[];
  /** Whether it has enough of the question to count as evidence. */
  is_relevant: boolean;
}

export type Strength = "strong" | "weak" | "none";

export interface Answer {
  /** Whether the best hits account for enough of the question. */
  evidence: { documents: Strength; code: Strength };
  /** The share of the question, from 0 to 1, that the best code accounts for. */
  coverage: number;
  keywords: Keyword[];
  /** The question's distinctive words that the KB has in no form. */
  missing_words: string[];
  documents: Passage[];
  code: CodeHit[];
  relations: CodeRelation[];
  read_next: Suggestion[];
  /** Set when the question names a URL. */
  endpoints?: EndpointContract[];
  notes: string[];
  /** Set when the domain that was asked for does not exist. */
  known_domains?: string[];
}
