/** Which lines of a file a URL asks for, and loading them. */

import type { LineRange } from "../../src/tools/line_range.ts";
import type { Reply, Tool } from "../core/api.ts";
import type { Params, Route } from "../core/route.ts";
import type { Range } from "../text/marks.ts";

/** A longer file is shown this many lines at a time. */
export const WINDOW_LINES = 4_000;

export function chosenLines({ line, end }: Route["params"]): Range | undefined {
  const first = Math.floor(Number(line));
  if (!(first > 0 && Number.isSafeInteger(first))) return undefined;
  const last = Number(end) > 0 ? Math.floor(Number(end)) : first;
  return [Math.min(first, last), Math.max(first, last)];
}

/** The window that holds a line. Windows never overlap, and leave no line out. */
export function windowAt(line: number): Range {
  const start = line - (line - 1) % WINDOW_LINES;
  return [start, start + WINDOW_LINES - 1];
}

export function wantedLine(params: Route["params"]): number {
  return (chosenLines(params) ?? chosenLines({ line: params.from }))?.[0] ?? 1;
}

/** All the lines asked for. A local KB gives them at once, and one on another server a budget at a time. */
export async function readLines(
  read: Tool<LineRange>,
  request: Params,
  signal: AbortSignal,
): Promise<Reply<LineRange>> {
  const reply = await read(request, signal);
  for (const { data } = reply; data?.next_line;) {
    const next = (await read({ ...request, start_line: data.next_line }, signal)).data!;
    // The file may have shrunk meanwhile.
    if (next.start_line !== data.next_line) break;
    const clipped_chars = data.clipped_chars + next.clipped_chars;
    Object.assign(data, { ...next, clipped_chars, start_line: data.start_line, text: `${data.text}\n${next.text}` });
  }
  return reply;
}
