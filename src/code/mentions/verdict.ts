/** What the judges of symbols, files and endpoints share. */

import type { Pace } from "../../base/pace.ts";
import { literalPattern } from "../../source/pattern.ts";
import type { SourceIndex } from "../../source/source_index.ts";
import { hasWord } from "../../text/has_word.ts";
import type { Structure } from "../structure/structure.ts";

export interface CheckedCode {
  structure: Structure;
  source: SourceIndex;
  pace: Pace;
}

/**
 * How firmly a name belongs to the project. "sure" is reported from any document, "likely" from one that is otherwise
 * about this code, and "possible" only from one that the builder wrote for this code.
 */
export type Confidence = "sure" | "likely" | "possible";

/**
 * A name that the source lacks is stale only if it was ever this project's. Most are a library's, another system's
 * or an example's, so a judge says "foreign" unless something ties the name to the project.
 */
export type Verdict =
  | { status: "present" | "foreign" }
  | {
    status: "missing";
    confidence: Confidence;
    /** A last look at the text of the source, which costs more than the rest. */
    isInText?(): Promise<boolean>;
    suggest(): string[];
  };

export const PRESENT: Verdict = { status: "present" };
export const FOREIGN: Verdict = { status: "foreign" };

/** Whether any code or configuration has `text` as a whole word, in this letter case. */
export async function occursInCode({ source, pace }: CheckedCode, text: string): Promise<boolean> {
  let found = false;
  const isCode = (path: string): boolean => !path.startsWith("docs/") && source.kind(path) !== "document";
  await source.search(literalPattern(text), isCode, pace, (hit) => !(found = hasWord(hit.text, text)));
  return found;
}
