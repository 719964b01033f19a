/** A text that is being searched for secrets, and those found so far. */

import { type Dialect, dialectOf, isTranslation } from "./dialect.ts";
import { matchAt, type Value } from "./reading.ts";
import { type Binding, isSecret, MASK, type Name, secretPart } from "./values.ts";

/** A name where it stands in the text. */
export interface Mention extends Name {
  start: number;
  end: number;
}

/** A kind of secret, and the words at which to look for it. */
export interface Finder {
  words: readonly string[];
  /** Is given where a word stands. If it returns a position, it is not called again before there. */
  find(found: Findings, start: number, end: number): number | undefined;
}

interface Span {
  start: number;
  end: number;
  mask: string;
}

/** Near enough for any language: a mistake with a quote lasts to the end of its line. */
const STRING_OR_COMMENT =
  /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|`[^`]*`?|"(?:[^"\\\n]|\\.){0,9999}"?|'(?:[^'\\\n]|\\.){0,9999}'?|\/\*[^]*?(?:\*\/|$)|<!--[^]*?(?:-->|$)|<<[<~-]['"]?([A-Z]{2,20})\b[^]*?(?:\n\s{0,40}\1|$)|(?:\/\/|(?<!\S)(?:#|-- )).*/g;

export class Findings {
  readonly text: string;
  readonly path: string;
  readonly dialect: Dialect;
  /** The columns of each table that the text has declared so far. */
  readonly sqlTables = new Map<string, string[]>();
  /** How far the text's drawn tables have been read. */
  tablesEnd = 0;
  readonly #spans: Span[] = [];
  #isTranslation: boolean | undefined;
  #freeText: Uint8Array | undefined;
  #lexed = 0;

  constructor(text: string, path: string) {
    this.text = text;
    this.path = path;
    this.dialect = dialectOf(path);
  }

  add(start: number, end: number, mask: string = MASK): void {
    this.#spans.push({ start, end, mask });
  }

  /** Masks the value if it is a secret. */
  offer(name: Name, { start, text }: Pick<Value, "start" | "text">, binding: Binding, mask?: string): boolean {
    if (!isSecret(name, text, binding)) return false;
    if ((this.#isTranslation ??= isTranslation(this.path)) && !isSecret(name, text, "nearby")) return false;
    const secret = secretPart(text);
    this.add(start + secret.offset, start + secret.offset + secret.text.length, mask);
    return true;
  }

  /** Whether an unquoted word here is a program's own, and not part of a string or a comment. */
  isCodeAt(position: number): boolean {
    if (this.dialect !== "code") return false;
    this.#freeText ??= new Uint8Array(this.text.length);
    while (this.#lexed <= position) {
      const run = matchAt(STRING_OR_COMMENT, this.text, this.#lexed);
      this.#lexed = run ? run.index + run[0].length : Infinity;
      if (run) this.#freeText.fill(1, run.index, this.#lexed);
    }
    return this.#freeText[position] === 0;
  }

  /** Each line of a secret becomes one mask, so that every line stays where it is. */
  masked(): string {
    let masked = "";
    let done = 0;
    for (const { start, end, mask } of this.merged()) {
      masked += this.text.slice(done, start) + this.text.slice(start, end).replace(/\S.*/g, mask);
      done = end;
    }
    return masked + this.text.slice(done);
  }

  byLine(): Map<number, string[]> {
    const secrets = new Map<number, string[]>();
    let [line, counted] = [1, 0];
    for (const { start, end } of this.merged()) {
      line += this.text.slice(counted, start).split("\n").length - 1;
      counted = start;
      for (const [below, part] of this.text.slice(start, end).split("\n").entries()) {
        if (!secrets.has(line + below)) secrets.set(line + below, []);
        if (part.trim() !== "") secrets.get(line + below)!.push(part.trim());
      }
    }
    return secrets;
  }

  /** In order, and without overlaps. */
  merged(): Span[] {
    const merged: Span[] = [];
    for (const span of this.#spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
      const last = merged.at(-1);
      if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
      else merged.push(span);
    }
    return merged;
  }
}
