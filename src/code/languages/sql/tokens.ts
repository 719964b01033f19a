/** Cuts SQL of any common dialect into tokens, in one pass. */

import type { Span } from "../../parsing/source_text.ts";

export interface Token extends Span {
  /** "name" is a quoted identifier, and "parameter" any placeholder: `?`, `:id`, `#{id}`, `{}`. */
  kind: "word" | "name" | "string" | "number" | "parameter" | "comment" | "symbol";
  /** Without quotes or comment marks. */
  text: string;
  /** For a word or a symbol: its text in lower case, to compare with keywords. Otherwise "". */
  keyword: string;
}

const KINDS = ["comment", "string", "name", "parameter", "number", "word", "symbol"] as const;

function tokenPattern(string: string): RegExp {
  const comment = String.raw`--.*|#(?![{\w>#]).*|/\*[^]*?(?:\*/|$(?![^]))`;
  const name = String.raw`\x60[^\x60\n]{1,200}\x60|"[^"\n]{0,200}"|\[[\p{L}_][^\]\n]{0,200}\]`;
  const parameter = String.raw`[#$]?\{[^{}]{0,500}\}|\?\d*|(?<!:):\w+|@@?\w+|\$\d+|%(?:\(\w+\))?[sdv]\b`;
  const word = String.raw`[\p{L}_](?:[\p{L}\p{N}_]|\$(?![{$]))*`;
  return new RegExp(
    String.raw`(${comment})|(${string})|(${name})|(${parameter})|(\d[\w.]*)|(${word})|(\$\$|::|\S)`,
    "gu",
  );
}

const STANDARD = tokenPattern(String.raw`[nN]?'[^']*(?:''[^']*)*'?`);
const MYSQL = tokenPattern(String.raw`[nN]?'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'?`);

export function* tokensOf(sql: string): Generator<Token> {
  // Only MySQL has backticks, and only there does a backslash escape a quote.
  for (const match of sql.matchAll(sql.includes("`") ? MYSQL : STANDARD)) {
    let group = 1;
    while (match[group] === undefined) group++;
    const [kind, written] = [KINDS[group - 1]!, match[0]];
    const keyword = kind === "word" || kind === "symbol" ? written.toLowerCase() : "";
    yield { kind, text: contentOf(kind, written), keyword, start: match.index, end: match.index + written.length };
  }
}

function contentOf(kind: Token["kind"], written: string): string {
  if (kind === "name") return written.slice(1, -1);
  if (kind === "string") return written.slice(written.indexOf("'") + 1, -1);
  return kind === "comment" ? written.replace(/^(-+|#|\/\*+)|\*\/$/g, "").trim() : written;
}

export function isIdentifier(token: Token | undefined): token is Token {
  return token?.kind === "word" || token?.kind === "name";
}

/** The parts of a dotted name that starts at `at`, and the position after it. */
export function dottedName(tokens: readonly Token[], at: number): { parts: string[]; next: number } {
  const parts = [tokens[at]?.text ?? ""];
  let next = at + 1;
  for (; tokens[next]?.keyword === "." && tokens[next + 1]; next += 2) parts.push(tokens[next + 1]!.text);
  return { parts, next };
}
