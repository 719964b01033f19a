/** For code that stands among a template's markup. */

import type { Outline, OutlineSymbol } from "../outline.ts";
import { Recorder } from "./recorder.ts";
import { SourceText } from "./source_text.ts";
import type { Syntax } from "./syntax.ts";
import type { Parse } from "./tree_sitter.ts";

/** Gives a template one function for all its code in `language`, which `read` fills. */
export function addServerCode(
  outline: Outline,
  source: SourceText,
  language: string,
  read: (recorder: Recorder, code: OutlineSymbol) => void,
): void {
  const recorder = new Recorder(source);
  for (const symbol of outline.symbols) recorder.symbols.push(symbol);
  const code = recorder.declare("function", "render", { start: 0, end: source.text.length });
  code.parent = 0;
  read(recorder, code);
  // The template has the words already, and its lines stay its own.
  for (const list of ["strings", "comments"] as const) delete code[list];
  code.endLine = code.startLine;
  for (const symbol of recorder.symbols.slice(outline.symbols.length)) outline.symbols.push({ ...symbol, language });
}

/** Parses `code`, which is at `start` in its file, between two texts that make it whole. Positions are the file's. */
export function parseWrapped(parse: Parse, before: string, code: string, start: number, after: string): Syntax[] {
  const text = before + code + after;
  const shift = start - before.length;
  const moved = (node: Syntax): Syntax => ({
    ...node,
    start: node.start + shift,
    end: node.end + shift,
    children: node.children.map(moved),
  });
  return parse(new SourceText(text), { start: 0, end: text.length }).children.map(moved);
}
