/** Any other code: runs of lines, so that it can still be ranked. */

import type { Outline, OutlineSymbol } from "../outline.ts";
import type { SourceText } from "./source_text.ts";

const WINDOW_LINES = 40;
const WINDOW_CHARS = 4_000;
/** A longer file is data rather than code. `search_source` still finds all of it. */
const MAX_LINES = 10_000;

export function outlineWindows({ text }: SourceText): Outline {
  const lines = text.trimEnd().split("\n", MAX_LINES + 1);
  const omission = lines.splice(MAX_LINES).length > 0 ? `Only its first ${MAX_LINES} lines are ranked.` : undefined;
  const symbols: OutlineSymbol[] = [];
  for (let first = 0; first < lines.length; first += WINDOW_LINES) {
    const window = lines.slice(first, first + WINDOW_LINES);
    const content = window.map((line) => line.trim()).join("\n").trim().slice(0, WINDOW_CHARS).toWellFormed();
    if (!content) continue;
    const range = { startLine: first + 1, line: first + 1, endLine: first + window.length };
    symbols.push({ kind: "window", name: "", parent: -1, ...range, signature: "", doc: "", strings: [content] });
  }
  return { namespace: "", imports: [], symbols, omission };
}
