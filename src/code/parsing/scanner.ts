/** Cuts a language of the C family into tokens, one at a time, so that its parser can go back or read a stretch itself. */

import { NO_CHILDREN, type Syntax } from "./syntax.ts";
import type { Span } from "./source_text.ts";

interface Word {
  text: string;
  /** The word itself if it is reserved, and else "name". */
  token: string;
}

/** A language's own words and signs, laid out so that a token is recognised without copying its text. */
export class Vocabulary {
  /** By first character and length. */
  readonly #words: Word[][] = Array.from({ length: ASCII * WORD_LENGTHS }, () => []);
  /** By first character, the longest first. */
  readonly #signs: string[][] = Array.from({ length: ASCII }, () => []);

  /** `contextual` words have a meaning in some places, and are names elsewhere. */
  constructor(reserved: readonly string[], contextual: readonly string[], signs: readonly string[]) {
    for (const text of [...reserved, ...contextual]) {
      const token = reserved.includes(text) ? text : "name";
      this.#words[text.charCodeAt(0) * WORD_LENGTHS + text.length]!.push({ text, token });
    }
    for (const sign of signs.toSorted((a, b) => b.length - a.length)) this.#signs[sign.charCodeAt(0)]!.push(sign);
  }

  wordAt(text: string, start: number, end: number): Word | undefined {
    const first = text.charCodeAt(start);
    if (first >= ASCII || end - start >= WORD_LENGTHS) return undefined;
    for (const word of this.#words[first * WORD_LENGTHS + end - start]!) {
      if (standsAt(word.text, text, start)) return word;
    }
  }

  /** Any other character is a sign by itself. */
  signAt(text: string, start: number, limit: number): string {
    for (const sign of this.#signs[text.charCodeAt(start)]!) {
      if (start + sign.length <= limit && standsAt(sign, text, start)) return sign;
    }
    return text[start]!;
  }
}

const ASCII = 128;
const WORD_LENGTHS = 13;
const [SIGN, SPACE, QUOTE, LETTER, DIGIT] = [0, 1, 2, 3, 4];
const CLASSES = Uint8Array.from({ length: ASCII }, (_, code) => {
  const char = String.fromCharCode(code);
  if (code <= 32) return SPACE;
  // A backslash starts a Unicode escape in a name.
  return /\d/.test(char) ? DIGIT : /[\w$\\]/.test(char) ? LETTER : /["']/.test(char) ? QUOTE : SIGN;
});
const WIDE_SPACE = /[\s\u200b\u2060]/;
const NUMBER = /0x[\da-f_]*(?:(?:\.[\da-f_]*)?p[-+]?\d)?\w*|[\d_]*\.?[\d_]*(?:e[-+]?\d)?\w*/iy;
const GREATER_SIGNS = [">>>=", ">>>", ">>=", ">>", ">=", ">"];
const LINE_BREAK = /[\n\r]/g;
const [NEWLINE, RETURN, ASTERISK, DOT, SLASH, BACKSLASH] = [10, 13, 42, 46, 47, 92];
/** Looking ahead reads some text twice. Only contrived nesting reads it more often than this. */
const MAX_READS = 30;

function classOf(code: number): number {
  return code < ASCII ? CLASSES[code]! : WIDE_SPACE.test(String.fromCharCode(code)) ? SPACE : LETTER;
}

/** Like `startsWith`, where the first character is known to match. */
function standsAt(part: string, text: string, start: number): boolean {
  for (let at = 1; at < part.length; at++) if (part.charCodeAt(at) !== text.charCodeAt(start + at)) return false;
  return true;
}

export class Scanner {
  protected readonly text: string;
  /** Where the code ends in the text. */
  protected readonly limit: number;
  /** The comments before the current token. */
  protected readonly comments: Syntax[] = [];
  /** The current token: a sign or a reserved word as written, or "name", "number", "string" or "end". */
  protected token = "";
  /** The current token's text, if it is a word of the vocabulary. */
  protected word = "";
  protected start = 0;
  protected end = 0;
  protected startsLine = false;
  protected previousEnd = 0;
  readonly #vocabulary: Vocabulary;
  #charsLeft: number;
  /** No block comment ends after this position, so the search is not repeated. */
  #noCommentEndFrom = Infinity;

  constructor(vocabulary: Vocabulary, text: string, { start, end }: Span) {
    this.#vocabulary = vocabulary;
    this.text = text;
    this.limit = end;
    this.#charsLeft = (end - start + 100) * MAX_READS;
    this.seek(start);
  }

  protected at(token: string): boolean {
    return this.token === token;
  }

  /** Takes the current token if it is this one. */
  protected skip(token: string): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  protected atWord(word: string): boolean {
    return this.word === word;
  }

  protected skipWord(word: string): boolean {
    if (this.word !== word) return false;
    this.next();
    return true;
  }

  /** Goes on as if a token had ended at `position`, which may be behind or ahead. */
  protected seek(position: number): void {
    const { comments } = this;
    while (comments.length > 0 && comments.at(-1)!.start >= position) comments.pop();
    this.end = position;
    this.next();
  }

  /** Asks a question about the token after the current one. */
  protected peek(test: () => boolean): boolean {
    const { previousEnd } = this;
    this.next();
    const result = test();
    this.seek(previousEnd);
    return result;
  }

  protected next(): void {
    const { text, limit } = this;
    const start = this.start = this.#skipBlanks(this.previousEnd = this.end);
    this.word = "";
    if (start >= limit) {
      this.token = "end";
      this.end = limit;
      return;
    }
    const code = text.charCodeAt(start);
    const kind = classOf(code);
    if (kind === LETTER) {
      const word = this.#vocabulary.wordAt(text, start, this.end = this.endOfWord(start + 1));
      this.token = word?.token ?? "name";
      if (word) this.word = word.text;
    } else if (kind === QUOTE) {
      this.token = "string";
      this.end = this.endOfString(start);
    } else if (kind === DIGIT || (code === DOT && start + 1 < limit && classOf(text.charCodeAt(start + 1)) === DIGIT)) {
      this.token = "number";
      NUMBER.lastIndex = start;
      NUMBER.test(text);
      this.end = Math.min(NUMBER.lastIndex, limit);
    } else {
      this.token = this.#vocabulary.signAt(text, start, limit);
      // As in `a ?.5 : 1`.
      if (this.token === "?." && /\d/.test(text.charAt(start + 2))) this.token = "?";
      this.end = start + this.token.length;
    }
    if ((this.#charsLeft -= this.end - this.previousEnd) < 0) throw new Error("it takes too long to parse");
  }

  /** After a dot with nothing behind it: two words that start a line are the next statement, and no member. */
  protected get atNextStatement(): boolean {
    return this.startsLine && this.peek(() => this.at("name") && !this.startsLine && this.word === "");
  }

  /** Where an operator is due, makes one token of `>=`, `>>` and the like. */
  protected joinGreaterSigns(): void {
    if (this.token !== ">") return;
    this.token = GREATER_SIGNS.find((sign) => this.text.startsWith(sign, this.start))!;
    this.end = Math.min(this.start + this.token.length, this.limit);
  }

  protected endOfWord(from: number): number {
    const { text, limit } = this;
    let at = from;
    while (at < limit && classOf(text.charCodeAt(at)) >= LETTER) at++;
    return at;
  }

  protected endOfLine(from: number): number {
    LINE_BREAK.lastIndex = from;
    return LINE_BREAK.test(this.text) ? Math.min(LINE_BREAK.lastIndex - 1, this.limit) : this.limit;
  }

  /** A string that is left open ends with its line. */
  protected endOfString(start: number): number {
    const { text, limit } = this;
    const quote = text.charCodeAt(start);
    for (let at = start + 1; at < limit; at++) {
      const code = text.charCodeAt(at);
      if (code === quote) return at + 1;
      if (code === NEWLINE) return at;
      if (code === BACKSLASH) at += text.startsWith("\r\n", at + 1) ? 2 : 1;
    }
    return limit;
  }

  /** Collects the comments on the way. */
  #skipBlanks(from: number): number {
    const { text, limit } = this;
    let at = from;
    this.startsLine = false;
    while (at < limit) {
      const code = text.charCodeAt(at);
      if (classOf(code) === SPACE) {
        if (code === NEWLINE || code === RETURN) this.startsLine = true;
        at++;
        continue;
      }
      const second = code === SLASH && at + 1 < limit ? text.charCodeAt(at + 1) : 0;
      if (second !== SLASH && second !== ASTERISK) break;
      const end = second === SLASH ? this.endOfLine(at) : this.#endOfBlockComment(at);
      this.comments.push({ type: "comment", field: "", start: at, end, children: NO_CHILDREN });
      if (second === ASTERISK) this.startsLine ||= text.slice(at, end).includes("\n");
      at = end;
    }
    return at;
  }

  /** A comment that is left open ends with its line. */
  #endOfBlockComment(start: number): number {
    const end = start < this.#noCommentEndFrom ? this.text.indexOf("*/", start + 2) + 2 : 0;
    if (end > start + 2 && end <= this.limit) return end;
    this.#noCommentEndFrom = Math.min(start, this.#noCommentEndFrom);
    return this.endOfLine(start);
  }
}
