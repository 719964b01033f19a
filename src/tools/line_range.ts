/** What the two read tools share: their parameters, their data and their text. */

import { KbError } from "../base/errors.ts";
import { withAdvice } from "../files/gaps.ts";
import type { FileText } from "../files/kb_files.ts";
import { clipToTokens, estimateTokens } from "../text/budget.ts";
import { formatBytes } from "../text/format.ts";
import { printable } from "../text/printable.ts";
import { type Arguments, integer, maxTokens } from "./parameters.ts";

export const lineRangeParameters = {
  start_line: integer("First line to show, counted from 1.", { default: 1, min: -Infinity, floor: 1 }),
  end_line: integer("Last line to show; 0 reads to the end.", { default: 0, min: -Infinity, floor: 0 }),
  max_tokens: maxTokens(16_000),
};

export interface LineRange {
  path: string;
  start_line: number;
  /** The last line in `text`, which the budget may have lowered. */
  end_line: number;
  total_lines: number;
  bytes: number;
  text: string;
  /** Where to go on when the budget ended the range early. */
  next_line: number | null;
  /** Characters cut from a line that alone was over the budget. */
  clipped_chars: number;
  warning: string | null;
}

/** The header and the closing note, without the path and the warning. */
const FRAME_TOKENS = 80;
/** A reply shows at least this much of its first line, so that a caller can always get on. */
const LEAST_LINE_TOKENS = 20;

/** The lines that `args` asks for and that fit its budget. `path` is the one that the caller can pass again. */
export function lineRangeOf(path: string, file: FileText, args: Arguments<typeof lineRangeParameters>): LineRange {
  if (args.end_line > 0 && args.end_line < args.start_line) {
    const problem = `end_line (${args.end_line}) is before start_line (${args.start_line})`;
    throw new KbError("INVALID_ARGUMENT", `${problem}. Give a later line, or 0 to read to the end.`);
  }
  const lines = file.text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  const first = Math.max(1, Math.min(args.start_line, lines.length));
  const last = Math.min(args.end_line || lines.length, lines.length);
  const warning = warningFor(file);

  let left = args.max_tokens - FRAME_TOKENS - estimateTokens(path + (warning ?? ""));
  const shown: string[] = [];
  let clipped = 0;
  for (let number = first; number <= last && clipped === 0; number++) {
    const line = lines[number - 1]!;
    const cost = estimateTokens(`${numberedLine(number, line)}\n`);
    if (cost > left && shown.length > 0) break;
    shown.push(cost > left ? clipToTokens(line, Math.max(left, LEAST_LINE_TOKENS)) : line);
    clipped = line.length - shown.at(-1)!.length;
    left -= cost;
  }
  const end = first + shown.length - 1;
  return {
    path,
    start_line: first,
    end_line: end,
    total_lines: lines.length,
    bytes: file.bytes,
    text: shown.join("\n"),
    next_line: end < last ? end + 1 : null,
    clipped_chars: clipped,
    warning,
  };
}

function warningFor({ gap, binary }: FileText): string | null {
  return gap ? withAdvice(gap) : binary ? "This is a binary file, so it has no lines to show." : null;
}

export function numberedLine(number: number, text: string): string {
  return `${String(number).padStart(6)}| ${text}`;
}

/** The first two lines are the Python server's, which clients may parse. */
export function renderLineRange(toolName: string, kb: string, range: LineRange): string {
  const { start_line: first, end_line: last } = range;
  const lines = last < first ? [] : range.text.split("\n");
  const notes = [
    range.clipped_chars > 0 && `Line ${last} goes on for ${range.clipped_chars} more characters; raise max_tokens.`,
    range.next_line !== null && `Cut at max_tokens. Go on with start_line=${range.next_line}.`,
    range.warning,
  ];
  return [
    printable(`${toolName}(kb='${kb}', path='${range.path}', L${first}-${last} / ${range.total_lines} total)`),
    `  File size: ${formatBytes(range.bytes)}, Showing: ${lines.length} line(s)`,
    "",
    ...lines.map((line, index) => numberedLine(first + index, line)),
    ...notes.flatMap((note) => note ? [`[${printable(note)}]`] : []),
  ].join("\n");
}
