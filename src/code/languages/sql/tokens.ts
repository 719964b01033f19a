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

/** The patterns for a dialect's strings: of one token, and of the rest of an insert on its line. */
function patterns(string: string): { token: RegExp; rows: RegExp } {
  const rows = String.raw`(?:[^'"\x60;\n$#/-]+|-(?!-)|"[^"\n]{0,200}"|\x60[^\x60\n]{1,200}\x60|${string}){1,5000}`;
  return { token: tokenPattern(string), rows: new RegExp(rows, "y") };
}

const STANDARD = patterns(String.raw`[nN]?'[^']*(?:''[^']*)*'?`);
const MYSQL = patterns(String.raw`[nN]?'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'?`);

/** Only in MySQL does a backslash escape a quote. A backtick alone may be part of a row. */
const MYSQL_MARK = /\b(into|table|exists|from|join|update) {1,9}`|\bengine ?= ?(innodb|myisam)/i;

/** Most of a dump is inserts. With `skipsRows`, what follows an `INSERT` that starts a line comes as one string. */
export function* tokensOf(sql: string, { skipsRows = false } = {}): Generator<Token> {
  const { token, rows } = MYSQL_MARK.test(sql) ? MYSQL : STANDARD;
  for (let end = 0;;) {
    token.lastIndex = end;
    const match = token.exec(sql);
    if (!match) return;
    let group = 1;
    while (match[group] === undefined) group++;
    const [kind, written, start] = [KINDS[group - 1]!, match[0], match.index];
    const keyword = kind === "word" || kind === "symbol" ? written.toLowerCase() : "";
    yield { kind, text: contentOf(kind, written), keyword, start, end: end = start + written.length };
    if (!skipsRows || keyword !== "insert" || sql[start - 1] !== "\n") continue;
    rows.lastIndex = end;
    while (rows.test(sql)) end = rows.lastIndex;
    yield { kind: "string", text: "", keyword: "", start: start + written.length, end };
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
