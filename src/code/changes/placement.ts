/** Finds a hunk in a file that may hold the text before the change or after it, at these lines or others. */

import { MASK } from "../../files/masking/values.ts";
import type { Hunk, HunkLine } from "./diff.ts";

/** One run of changed lines, as the file has it. */
export interface Edit {
  /** The numbers of the run's lines that the file has. */
  lines: number[];
  /** The line before the run. */
  after: number;
  /** The run's lines that the file lacks: the added ones before the change, and the removed ones after it. */
  absent: string[];
}

export interface Placement {
  side: "before" | "after";
  edits: Edit[];
  /** How many lines of context had to be ignored. */
  fuzz: number;
}

const MOST_FUZZ = 3;
/** A few braces are found anywhere. */
const LEAST_ANCHOR_CHARS = 12;
const MOST_TRIES = 200;

/** A file's lines without their indentation, and where each one stands. */
export class FileLines {
  readonly lines: string[];
  readonly #positions = new Map<string, number[]>();

  constructor(text: string) {
    this.lines = text.split("\n").map((line) => line.trim());
    this.lines.forEach((line, index) => this.#positions.getOrInsertComputed(line, () => []).push(index));
  }

  /** Where `wanted` starts, nearest to `expected`, or -1. */
  find(wanted: readonly string[], expected: number): number {
    const counts = wanted.map((line) => this.#positions.get(line)?.length ?? Infinity);
    const anchor = counts.indexOf(counts.reduce((a, b) => Math.min(a, b), Infinity));
    const starts = (this.#positions.get(wanted[anchor]!) ?? []).map((index) => index - anchor)
      .sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected));
    const fits = (start: number): boolean =>
      start >= 0 && wanted.every((line, offset) => isSame(this.lines[start + offset], line));
    return [expected, ...starts.slice(0, MOST_TRIES)].find(fits) ?? -1;
  }
}

/** A masked line stands for any that starts alike, so that a diff cannot confirm a secret. */
function isSame(held: string | undefined, given: string): boolean {
  if (held === undefined) return false;
  return held === given || (held.includes(MASK) && given.startsWith(held.slice(0, held.indexOf(MASK))));
}

export function placeHunk(file: FileLines, hunk: Hunk): Placement | undefined {
  const count = (mark: HunkLine["mark"]): number => hunk.lines.filter((line) => line.mark === mark).length;
  // The shorter side may be a part of the longer, so the longer is tried first.
  const sides = count("+") >= count("-") ? ["after", "before"] as const : ["before", "after"] as const;
  const first = hunk.lines.findIndex(({ mark }) => mark !== " ");
  const last = hunk.lines.findLastIndex(({ mark }) => mark !== " ");
  for (let fuzz = 0; fuzz <= MOST_FUZZ; fuzz++) {
    const dropped = Math.min(fuzz, first);
    const lines = hunk.lines.slice(dropped, Math.max(last + 1, hunk.lines.length - fuzz));
    for (const side of sides) {
      const absent = side === "after" ? "-" : "+";
      const wanted = lines.filter(({ mark }) => mark !== absent).map(({ text }) => text.trim());
      const stated = side === "after" ? hunk.newStart : hunk.oldStart;
      if (fuzz > 0 && wanted.join("").length < LEAST_ANCHOR_CHARS) continue;
      // A side with no lines, as in a diff without context, gives the line before it.
      const start = wanted.length > 0
        ? file.find(wanted, stated - 1 + dropped)
        : stated <= file.lines.length
        ? stated
        : -1;
      if (start >= 0) return { side, fuzz, edits: editsOf(lines, start, absent) };
    }
  }
}

function editsOf(lines: readonly HunkLine[], start: number, absent: HunkLine["mark"]): Edit[] {
  const edits: Edit[] = [];
  let [number, open]: [number, Edit | undefined] = [start, undefined];
  for (const { mark, text } of lines) {
    if (mark === " ") open = undefined;
    else if (!open) edits.push(open = { lines: [], after: number, absent: [] });
    if (mark === absent) open!.absent.push(text.trim());
    else open?.lines.push(number + 1);
    if (mark !== absent) number++;
  }
  return edits;
}
