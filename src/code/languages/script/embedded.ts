/** Parses the many small pieces of script in markup in one go, since each call of the parser has a high fixed cost. */

import { SourceText, type Span } from "../../parsing/source_text.ts";
import type { Parse, Syntax } from "../../parsing/syntax.ts";

export interface Piece extends Span {
  /** An event handler may be several statements. */
  isStatements?: boolean;
  /** Set by `parsePieces`, with positions in the file. */
  syntax?: Syntax;
}

const DOTTED_NAME = /^[A-Za-z_$][\w$]*(\.[A-Za-z_$][\w$]*){0,8}$/;
const NAMES_NOTHING = /^(true|false|null|undefined|[\d.-]*)$/;

/** `text` is the file's, or one of the same length. */
export function parsePieces(parse: Parse, text: string, pieces: readonly Piece[]): void {
  const queued: { piece: Piece; start: number; end: number }[] = [];
  let batch = "";
  for (const piece of pieces) {
    const code = text.slice(piece.start, piece.end);
    if (NAMES_NOTHING.test(code)) continue;
    if (DOTTED_NAME.test(code)) {
      piece.syntax = dottedName(code, piece.start);
      continue;
    }
    const start = batch.length;
    batch += piece.isStatements && !code.startsWith("{") ? `{${code}\n}\n` : `(${code}\n);\n`;
    queued.push({ piece, start, end: batch.length });
  }
  if (queued.length === 0) return;
  let next = 0;
  for (const statement of parse(new SourceText(batch), { start: 0, end: batch.length }).children) {
    while (next < queued.length - 1 && queued[next]!.end <= statement.start) next++;
    const { piece, start, end } = queued[next]!;
    // A broken piece may swallow those after it, whose positions would then be wrong.
    if (statement.start !== start || statement.end > end) continue;
    shift(statement, piece.start - start - 1, piece);
    piece.syntax = statement.type === "expression_statement" ? statement.children[0] : statement;
  }
}

function shift(node: Syntax, by: number, within: Span): void {
  node.start = Math.min(Math.max(node.start + by, within.start), within.end);
  node.end = Math.min(node.end + by, within.end);
  for (const child of node.children) shift(child, by, within);
}

/** Most pieces are a name such as `form.title`, which needs no parser. */
function dottedName(code: string, start: number): Syntax {
  const [first, ...properties] = code.split(".");
  const type = first === "this" ? "this" : "identifier";
  let node: Syntax = { type, field: "object", start, end: start + first!.length, children: [] };
  for (const { length } of properties) {
    const end = node.end + 1 + length;
    const property = { type: "property_identifier", field: "property", start: node.end + 1, end, children: [] };
    node = { type: "member_expression", field: "object", start, end, children: [node, property] };
  }
  return node;
}
