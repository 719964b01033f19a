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
/** A line's number and its end. */
const MOST_MARGIN_TOKENS = 4;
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

  const asked = lines.slice(first - 1, last);
  const room = args.max_tokens - FRAME_TOKENS - estimateTokens(path + (warning ?? ""));
  // No character costs more than a token, so most files fit without being counted.
  const fitsSurely = file.text.length + asked.length * MOST_MARGIN_TOKENS <= room;
  const shown = fitsSurely ? asked : linesThatFit(asked, first, room);
  const end = first + shown.length - 1;
  return {
    path,
    start_line: first,
    end_line: end,
    total_lines: lines.length,
    bytes: file.bytes,
    text: shown.join("\n"),
    next_line: end < last ? end + 1 : null,
    clipped_chars: (asked[0]?.length ?? 0) - (shown[0]?.length ?? 0),
    warning,
  };
}

/** A first line that alone is over the budget is clipped. */
function linesThatFit(lines: string[], firstNumber: number, maxTokens: number): string[] {
  let left = maxTokens;
  const over = lines.findIndex((line, at) => (left -= estimateTokens(line, margin(firstNumber + at).length + 1)) < 0);
  if (over === 0) return [clipToTokens(lines[0]!, Math.max(maxTokens, LEAST_LINE_TOKENS))];
  return over < 0 ? lines : lines.slice(0, over);
}

function warningFor({ gap, binary }: FileText): string | null {
  return gap ? withAdvice(gap) : binary ? "This is a binary file, so it has no lines to show." : null;
}

function margin(number: number): string {
  return `${String(number).padStart(6)}| `;
}

export function numberedLine(number: number, text: string): string {
  return margin(number) + text;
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
  let text = printable(`${toolName}(kb='${kb}', path='${range.path}', L${first}-${last} / ${range.total_lines} total)`);
  text += `\n  File size: ${formatBytes(range.bytes)}, Showing: ${lines.length} line(s)\n`;
  for (let at = 0; at < lines.length; at++) text += `\n${numberedLine(first + at, lines[at]!)}`;
  for (const note of notes) if (note) text += `\n[${printable(note)}]`;
  return text;
}
