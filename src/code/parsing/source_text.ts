/** What every language needs to turn positions and comments into symbols. */

import { firstAtLeast } from "../../text/sorted.ts";
import type { OutlineSymbol, SymbolKind } from "../outline.ts";

export interface Span {
  start: number;
  end: number;
}

const SIGNATURE_CHARS = 240;
const STRING_CHARS = 2_000;

export class SourceText {
  readonly text: string;
  readonly #lineEnds: number[] = [];

  constructor(text: string) {
    this.text = text;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#lineEnds.push(at);
  }

  lineAt(index: number): number {
    return firstAtLeast(this.#lineEnds, index) + 1;
  }

  of(span: Span | undefined): string {
    return span ? this.text.slice(span.start, span.end) : "";
  }

  /** A symbol that covers `span` and has its name at `nameAt`. */
  symbol(kind: SymbolKind, name: string, parent: number, span: Span, nameAt = span.start): OutlineSymbol {
    return {
      kind,
      name,
      parent,
      startLine: this.lineAt(span.start),
      line: this.lineAt(nameAt),
      endLine: this.lineAt(Math.max(span.start, span.end - 1)),
      signature: "",
      doc: "",
    };
  }

  /** A symbol that covers the whole file. */
  wholeFile(kind: SymbolKind, name: string): OutlineSymbol {
    return this.symbol(kind, name, -1, { start: 0, end: this.text.length });
  }
}

export function oneLine(text: string, limit = SIGNATURE_CHARS): string {
  const line = text.replace(/\s{2,}|[^\S ]/g, " ").trim();
  return line.length > limit ? `${line.slice(0, limit).toWellFormed()}…` : line;
}

export function commentText(comment: string): string {
  if (/^(\/\/|#)/.test(comment)) return comment.replace(/^(\/+|#+)/, "").trim();
  return comment.slice(2, -2).split("\n").map((line) => line.replace(/^\s*\*+/, "").trim()).filter(Boolean).join("\n");
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\n", t: "\t" };

/** A string literal's content with the usual escapes undone. Others, such as a pattern's `\d`, stay as written. */
export function unescaped(content: string): string {
  if (!content.includes("\\")) return content;
  return content.replace(
    /\\(?:u([\da-fA-F]{4})|([nrt"'`\\]))/g,
    (_, code, letter) => code ? String.fromCharCode(parseInt(code, 16)) : ESCAPES[letter] ?? letter,
  ).toWellFormed();
}

export function addText(symbol: OutlineSymbol, list: "comments" | "strings" | "labels", text: string): void {
  if (text.length > 0) (symbol[list] ??= []).push(text.slice(0, STRING_CHARS).toWellFormed());
}

/** A file's name without its folder and extension. An index file goes by its folder's name. */
export function moduleName(path: string): string {
  const [file, folder] = path.split("/").reverse();
  const stem = file!.replace(/\.[^.]*$/, "");
  return (stem === "index" && folder ? folder : stem).replaceAll(".", "_");
}
