/** For each symbol, which names in its code are accounted for. A text search can then show the others. */

import { lowerBound } from "../../text/sorted.ts";
import { LAST_ASCII, lowerAscii } from "./columns.ts";

/** The entries of symbol `i` run from `starts[i]` to `starts[i + 1]`. */
export interface MentionColumns {
  starts: Uint32Array;
  names: Int32Array;
  /** The line of a use that could not be resolved, or 0 for a name that is tied to something. */
  lines: Uint32Array;
}

const ACCESSOR_VERB = /(?:get|set|is)(?=[A-Z_])/y;
const UNDERSCORE = 0x5f;
const DOLLAR = 0x24;

/** `getUserId`, `userId` and `user_id` count as one name. The hash is FNV-1a, and never 0. */
export function nameHash(name: string): number {
  ACCESSOR_VERB.lastIndex = 0;
  let hash = 0x811c9dc5 | 0;
  for (let at = ACCESSOR_VERB.test(name) ? ACCESSOR_VERB.lastIndex : 0; at < name.length; at++) {
    const code = name.charCodeAt(at);
    if (code === UNDERSCORE || code === DOLLAR) continue;
    const lower = code > LAST_ASCII ? name[at]!.toLowerCase().charCodeAt(0) : lowerAscii(code);
    hash = Math.imul(hash ^ lower, 0x01000193);
  }
  return hash || 1;
}

/** The symbols that have an unresolved use of a name. */
export function symbolsWithOpenUse({ starts, names, lines }: MentionColumns, hash: number): number[] {
  const symbols: number[] = [];
  for (let at = names.indexOf(hash); at >= 0; at = names.indexOf(hash, at + 1)) {
    if (lines[at] !== 0) symbols.push(lowerBound(starts.length, (symbol) => starts[symbol]! <= at) - 1);
  }
  return symbols;
}

/** "open" if a use of the name on that line is unresolved, "tied" if the symbol's uses of it are, else "unseen". */
export function mentionState(
  { starts, names, lines }: MentionColumns,
  symbol: number,
  hash: number,
  line: number,
): "open" | "tied" | "unseen" {
  let isTied = false;
  for (let at = starts[symbol]!; at < starts[symbol + 1]!; at++) {
    if (names[at] !== hash) continue;
    if (lines[at] === line) return "open";
    isTied ||= lines[at] === 0;
  }
  return isTied ? "tied" : "unseen";
}
