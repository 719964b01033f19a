/** Prints a symbol's source within a budget: all of it, or its declaration and the lines that match best. */

import type { Keyword } from "../../code/ranking/ranker.ts";
import { estimateTokens } from "../../text/budget.ts";
import { hasWord } from "../../text/has_word.ts";
import { printable } from "../../text/printable.ts";
import { numberedLine } from "../line_range.ts";
import type { CodeHit } from "./answer.ts";

const GAP = "      …";
const GAP_TOKENS = 2;
/** The number, the bar and the line break. */
const MARGIN_TOKENS = 3;
const LONGEST_LINE = 200;
/** The most that constants may take from a listing that is cut. */
const VALUES_SHARE = 0.2;
/** A match lends this share of its score to the next line, and less to the line before: a comment comes first. */
const [FADE_AFTER, FADE_BEFORE] = [0.8, 0.55];
/** A log line repeats the words of the logic around it, and is the last thing worth showing. */
const LOGGING = /^\s*(log|logger|console)\./;
const MESSAGE = /"[^"]*\p{Script=Han}/u;
const LOGGING_SHARE = 0.25;
const CLUTTER =
  /^\s*(?:(?:\/\*\*?|\*\/?|@Override|\* *@(?:param +\w+|return))\s*$|\* *@(?:author|date|since|throws)\b|import |$)/;

interface Line {
  number: number;
  text: string;
  tokens: number;
}

/** A constant that the source reads. */
interface Value {
  name: string;
  text: string;
  tokens: number;
}

export class Listing {
  /** What it costs in whole. */
  readonly tokens: number;
  readonly #lines: Line[] = [];
  /** The lines of its name and its focus. */
  readonly #keptLines: (number | undefined)[];
  readonly #values: Value[];

  constructor(hit: CodeHit) {
    const source = hit.outline.length > 0 ? hit.outline.map(({ text }) => text) : hit.text.split("\n");
    const indent = Math.max(0, source[0]!.search(/\S/));
    source.forEach((written, index) => {
      if (CLUTTER.test(written)) return;
      const dedented = written.slice(Math.min(indent, written.search(/\S/)));
      const text = dedented.length > LONGEST_LINE ? `${dedented.slice(0, LONGEST_LINE).toWellFormed()}…` : dedented;
      const number = hit.outline[index]?.line ?? hit.start_line + index;
      this.#lines.push({ number, text, tokens: estimateTokens(text) + MARGIN_TOKENS });
    });
    this.#values = hit.constants.map(({ name, text: declaration, summary }) => {
      // The comment above a message is more often the heading of a whole group of them.
      const comment = declaration.includes(summary) || MESSAGE.test(declaration) ? "" : ` // ${summary}`;
      const text = `   where ${printable(declaration + comment)}`;
      return { name, text, tokens: estimateTokens(text) + 1 };
    });
    this.tokens = totalOf(this.#lines) + totalOf(this.#values);
    this.#keptLines = [hit.line, hit.focus?.line];
  }

  print(maxTokens: number, keywords: readonly Keyword[]): { text: string; isWhole: boolean } {
    const lines = this.#lines;
    const isWhole = totalOf(lines) <= maxTokens;
    const forLines = maxTokens - Math.min(totalOf(this.#values), maxTokens * VALUES_SHARE) - GAP_TOKENS;
    const chosen = isWhole ? lines.map(() => true) : this.#choose(forLines, keywords);
    const printed: string[] = [];
    lines.forEach(({ number, text }, index) => {
      if (chosen[index]) printed.push(numberedLine(number, text));
      else if (index > 0 && chosen[index - 1]) printed.push(GAP);
    });
    const source = printed.join("\n");
    if (this.#values.length === 0) return { text: source, isWhole };
    let left = maxTokens - estimateTokens(source);
    const values = this.#values.filter(({ name, tokens }) => hasWord(source, name) && (left -= tokens) >= 0);
    return { text: [source, ...values.map(({ text }) => text)].join("\n"), isWhole };
  }

  #choose(maxTokens: number, keywords: readonly Keyword[]): boolean[] {
    const lines = this.#lines;
    if (maxTokens <= 0) return [];
    const scores = this.#scores(keywords);
    const chosen = lines.map(() => false);
    let left = maxTokens;
    for (const index of [...lines.keys()].sort((a, b) => scores[b]! - scores[a]! || a - b)) {
      const neighbours = Number(chosen[index - 1] === true) + Number(chosen[index + 1] === true);
      left -= lines[index]!.tokens + GAP_TOKENS * (1 - neighbours);
      if (left < 0) break;
      chosen[index] = true;
    }
    return chosen;
  }

  #scores(keywords: readonly Keyword[]): number[] {
    const folded = this.#lines.map(({ text }) => text.toLowerCase());
    const scores = folded.map(() => 0);
    const whole = folded.join("\n");
    let end = 0;
    const ends = folded.map(({ length }) => end += length + 1);
    for (const { weight, spellings } of keywords) {
      const matching = linesWith(spellings, whole, ends);
      // A word that is on every other line does not say which of them to show.
      for (const index of matching) scores[index]! += weight / Math.sqrt(matching.size);
    }
    folded.forEach((text, index) => {
      if (scores[index]! > 0 && LOGGING.test(text)) scores[index]! *= LOGGING_SHARE;
    });
    const focus = this.#lines.findIndex(({ number }) => number === this.#keptLines[1]);
    if (focus >= 0) scores[focus] = 1 + Math.max(...scores);
    const [after, before] = [[...scores], [...scores]];
    for (let index = 1; index < scores.length; index++) {
      const mirrored = scores.length - 1 - index;
      after[index] = Math.max(after[index]!, after[index - 1]! * FADE_AFTER);
      before[mirrored] = Math.max(before[mirrored]!, before[mirrored + 1]! * FADE_BEFORE);
    }
    return this.#lines.map(({ number }, index) =>
      this.#keptLines.includes(number) ? Number.MAX_VALUE : Math.max(after[index]!, before[index]!)
    );
  }
}

/** The indexes of the lines of `text` that have any of `words`. `ends` says where the line after each starts. */
function linesWith(words: readonly string[], text: string, ends: readonly number[]): Set<number> {
  const found = new Set<number>();
  for (const word of words) {
    let [line, at] = [0, text.indexOf(word)];
    while (at >= 0 && line < ends.length) {
      while (ends[line]! <= at) line++;
      found.add(line);
      at = text.indexOf(word, ends[line++]);
    }
  }
  return found;
}

function totalOf(parts: readonly { tokens: number }[]): number {
  return parts.reduce((sum, { tokens }) => sum + tokens, 0);
}
