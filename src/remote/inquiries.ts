/** What a gateway asks another ewankb-server in order to filter its replies. Every release has these tools. */

import { KbError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { LineRange } from "../tools/line_range.ts";
import { fileOf, isKbRelative, itemsIn } from "./reply_data.ts";
import { isRefusal } from "./upstream_errors.ts";

/** A tool's data. Throws an Outage or a KbError. */
export type Ask = (tool: string, args: Record<string, unknown>) => Promise<unknown>;

const MOST_TARGETS = 20;
const FILE_NAME = /^[^/].*\.[a-z]{1,5}$/;

function filesIn(items: unknown): string[] {
  return [...itemsIn(items)].flatMap((item) => fileOf(item) ?? []);
}

/** The files that define a symbol, a route, a table or a key, or whose path ends so. */
export async function locate(ask: Ask, name: string): Promise<string[] | undefined> {
  try {
    const trace = await ask("trace", { target: name, max_results: MOST_TARGETS, max_tokens: LIMITS.replyTokens });
    const defining = filesIn((trace as { targets: unknown }).targets);
    if (defining.length > 0 || !FILE_NAME.test(name)) return defining;
    const search = await ask("search_source", { query_text: "\\S", regex: true, glob: name, max_results: 1 });
    return filesIn((search as { matches: unknown }).matches);
  } catch (error) {
    // A KB without a code index has no symbols to name.
    if (error instanceof KbError && error.code === "KB_UNAVAILABLE") return [];
    if (!isRefusal(error) || error.code === "CANCELLED") throw error;
  }
}

/** Empty if the file has gone since it was indexed. */
export async function readWhole(ask: Ask, path: string): Promise<string> {
  const tool = isKbRelative(path) ? "read_document" : "read_source_file";
  const pages: string[] = [];
  try {
    for (let line: number | null = 1, size = 0; line && size < LIMITS.fileBytes; size += pages.at(-1)!.length + 1) {
      const page = await ask(tool, { path, start_line: line, max_tokens: LIMITS.replyTokens }) as LineRange;
      pages.push(page.text);
      line = page.next_line! > line ? page.next_line : null;
    }
  } catch (error) {
    if (!isRefusal(error) || error.code === "CANCELLED") throw error;
  }
  return pages.join("\n");
}
