/** Cuts Kotlin into tokens, and steps through them. A string is its quotes, with its text and templates between them. */

import type { Span } from "../../parsing/source_text.ts";
import type { Comment } from "./tree.ts";

export interface Token extends Span {
  kind: "name" | "number" | "char" | "sign" | "open quote" | "text" | "close quote" | "end";
  /** As written, and empty for a string's text. A name in backticks has them. */
  text: string;
  startsLine: boolean;
}

const CODE = new RegExp(
  [
    String.raw`(\s+)`,
    String.raw`([\p{L}_][\p{L}\p{N}_]*|\x60[^\x60\n]{1,500}\x60)`,
    String.raw`(\d\w*(?:\.\d\w*)?)`,
    String.raw`('(?:[^'\\\n]|\\u\w{4}|\\.)')`,
    `([$]{0,4}"(?:"")?)`,
    String.raw`//.*|/\*|!i[ns]\b|\?[.:]|::|->|\.\.<?|&&|\|\||\+\+|--|!!|[=!]==?|[-+*/%<]=|[^]`,
  ].join("|"),
  "uy",
);
const KINDS = ["name", "number", "char", "open quote"] as const;
const TEMPLATE_NAME = /[\p{L}_][\p{L}\p{N}_]*/uy;
/** Looking ahead reads some tokens twice. Only contrived nesting reads them more often than this. */
const MAX_READS_PER_TOKEN = 20;

interface OpenString {
  quote: string;
  /** What starts a template: one dollar sign, or as many as stand before the quote. */
  dollars: string;
  /** How many braces are open in the template that is being read. 0 in the text itself. */
  braces: number;
}

class Tokenizer {
  readonly tokens: Token[] = [];
  readonly comments: Comment[] = [];
  readonly #text: string;
  readonly #strings: OpenString[] = [];
  #at = 0;
  #startsLine = true;

  constructor(text: string) {
    this.#text = text;
    while (this.#at < text.length) {
      const string = this.#strings.at(-1);
      if (string?.braces === 0) this.#readString(string);
      else this.#readCode(string);
    }
    this.#add("end", text.length);
  }

  #add(kind: Token["kind"], end: number, text = this.#text.slice(this.#at, end)): void {
    this.tokens.push({ kind, text, start: this.#at, end, startsLine: this.#startsLine });
    this.#at = end;
    this.#startsLine = false;
  }

  #readCode(string: OpenString | undefined): void {
    CODE.lastIndex = this.#at;
    const [text, space, ...groups] = CODE.exec(this.#text)!;
    const end = CODE.lastIndex;
    if (space) {
      this.#startsLine ||= space.includes("\n");
      this.#at = end;
      return;
    }
    if (text === "/*") return this.#addComment("block_comment", this.#endOfComment(end));
    if (text.startsWith("//")) return this.#addComment("line_comment", end);
    const kind = KINDS[groups.findIndex(Boolean)] ?? "sign";
    if (kind === "open quote") {
      this.#strings.push({ quote: text.replaceAll("$", ""), dollars: text.replaceAll('"', "") || "$", braces: 0 });
    } else if (string) string.braces += text === "{" ? 1 : text === "}" ? -1 : 0;
    this.#add(kind, end);
  }

  #addComment(type: Comment["type"], end: number): void {
    this.comments.push({ type, field: "", children: [], start: this.#at, end });
    this.#at = end;
  }

  /** Comments nest. */
  #endOfComment(from: number): number {
    const text = this.#text;
    let at = from;
    for (let depth = 1; depth > 0 && at < text.length;) {
      const change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
      depth += change;
      at += change ? 2 : 1;
    }
    return Math.min(at, text.length);
  }

  /** Up to the next template, or the string's end. One that is left open ends with its line. */
  #readString(string: OpenString): void {
    const text = this.#text;
    const { quote, dollars } = string;
    const isRaw = quote.length > 1;
    for (let at = this.#at; at < text.length; at += !isRaw && text[at] === "\\" ? 2 : 1) {
      const closes = text.startsWith(quote, at) && !(isRaw && text[at + 3] === '"');
      if (closes || (!isRaw && text[at] === "\n")) {
        this.#add("text", at, "");
        this.#strings.pop();
        return this.#add("close quote", closes ? at + quote.length : at);
      }
      if (!text.startsWith(dollars, at)) continue;
      const after = TEMPLATE_NAME.lastIndex = at + dollars.length;
      if (text[after] !== "{" && !TEMPLATE_NAME.test(text)) continue;
      this.#add("text", at, "");
      this.#at = after;
      if (text[after] !== "{") return this.#add("name", TEMPLATE_NAME.lastIndex);
      string.braces = 1;
      return this.#add("sign", after + 1);
    }
    this.#add("text", text.length, "");
  }
}

export class Tokens {
  position = 0;
  readonly #tokens: Token[];
  readonly #comments: Comment[];
  #nextComment = 0;
  #readsLeft: number;

  constructor(text: string) {
    ({ tokens: this.#tokens, comments: this.#comments } = new Tokenizer(text));
    this.#readsLeft = this.#tokens.length * MAX_READS_PER_TOKEN;
  }

  get next(): Token {
    return this.peek(0);
  }

  /** Where the last token that was taken ends. */
  get end(): number {
    return this.#tokens[this.position - 1]?.end ?? 0;
  }

  /** Nothing stands between the last token and the next. */
  get isAdjacent(): boolean {
    return this.next.start === this.end;
  }

  get isDone(): boolean {
    return this.next.kind === "end";
  }

  peek(ahead: number): Token {
    return this.#tokens[this.position + ahead] ?? this.#tokens.at(-1)!;
  }

  at(...texts: string[]): boolean {
    return texts.includes(this.next.text);
  }

  take(): Token {
    if (--this.#readsLeft < 0) throw new Error("it takes too long to parse");
    const token = this.next;
    if (token.kind !== "end") this.position++;
    return token;
  }

  /** Takes the next token if it is one of these. */
  skip(...texts: string[]): boolean {
    return this.at(...texts) && Boolean(this.take());
  }

  /** The comments before a position that have not been taken yet. */
  takeComments(before: number): Comment[] {
    const first = this.#nextComment;
    while ((this.#comments[this.#nextComment]?.start ?? Infinity) < before) this.#nextComment++;
    return this.#comments.slice(first, this.#nextComment);
  }
}

export function nameOf({ text }: Token): string {
  return text.startsWith("`") ? text.slice(1, -1) : text;
}
