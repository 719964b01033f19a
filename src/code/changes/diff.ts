/** Reads a unified diff, or a list of paths. */

import parse from "parse-diff";
import { KbError } from "../../base/errors.ts";

export interface HunkLine {
  /** "-" is only in the old text, "+" only in the new, and " " in both. */
  mark: " " | "-" | "+";
  text: string;
}

export interface Hunk {
  oldStart: number;
  newStart: number;
  lines: HunkLine[];
}

export interface FileChange {
  /** Undefined for a new file. */
  from: string | undefined;
  /** Undefined for a deleted file. */
  to: string | undefined;
  /** None for a listed path, a pure rename or a binary file. */
  hunks: Hunk[];
}

const MARKS = { normal: " ", del: "-", add: "+" } as const;
const IS_DIFF = /^(diff --git |@@ -\d|--- .*\n\+\+\+ )/m;
/** What `git status --short` and `git diff --name-status` put before a path. */
const STATUS = /^\s*(?:[MADRCT?]{1,2}|[RC]\d+)\s+(?=\S)/;
// deno-lint-ignore no-control-regex
const COLOUR = /\x1b\[[\d;]*m/g;

export function readChanges(given: string): FileChange[] {
  const text = given.replace(/^\ufeff/, "").replace(COLOUR, "").replace(/\r+\n?/g, "\n");
  if (/^diff --(cc|combined) /m.test(text)) {
    throw new KbError(
      "INVALID_ARGUMENT",
      "diff is a merge's combined diff. Give one against a single parent, as `git diff HEAD^` prints.",
    );
  }
  if (!IS_DIFF.test(text)) return text.split("\n").filter((line) => line.trim()).map(listedPath);
  return parse(text).map(({ from, to, chunks, new: isNew, deleted }) => ({
    from: isNew ? undefined : pathOf(from),
    to: deleted ? undefined : pathOf(to),
    hunks: chunks.map(({ oldStart, newStart, changes }) => ({
      oldStart,
      newStart,
      lines: changes.filter(({ content }) => !content.startsWith("\\")).map(({ type, content }) => (
        { mark: MARKS[type], text: content.slice(1) }
      )),
    })),
  }));
}

function listedPath(line: string): FileChange {
  const paths = line.replace(STATUS, "").trim().split(/\t| -> /).map(pathOf);
  return { from: paths[0], to: paths.at(-1), hunks: [] };
}

/** Git quotes a path that is not ASCII, and writes its bytes in octal. Subversion and diff add a note after a tab. */
function pathOf(written: string | undefined): string | undefined {
  if (!written || written === "/dev/null") return undefined;
  return written.replace(/\t.*/, "").replace(/^"|"$/g, "")
    .replace(
      /(?:\\[0-3][0-7]{2})+/g,
      (run) => new TextDecoder().decode(Uint8Array.from(run.slice(1).split("\\"), (octal) => parseInt(octal, 8))),
    )
    .replace(/\\"/g, '"').replace(/\\+/g, "/").replace(/^\.\//, "");
}
