/** Records, for each symbol, which names in its code are accounted for. A text search can then show the others. */

import { crc32 } from "node:zlib";
import { lowerBound } from "../../text/sorted.ts";

/** The entries of symbol `i` run from `starts[i]` to `starts[i + 1]`. */
export interface MentionColumns {
  starts: Uint32Array;
  names: Uint32Array;
  /** The line of a use that could not be resolved, or 0 for a name that is tied to something. */
  lines: Uint32Array;
}

/** `getUserId`, `userId` and `user_id` count as one name. */
export function nameHash(name: string): number {
  return crc32(name.replace(/^(get|set|is)(?=[A-Z_])/, "").replace(/[_$]/g, "").toLowerCase());
}

interface DeclaredName {
  hash: number;
  lastTiedIn: number;
}

export class MentionsBuilder {
  /** By hash. Only a name that some symbol has can be traced. */
  readonly #declared = new Map<number, DeclaredName>();
  /** The same by each spelling that was seen. */
  readonly #spellings = new Map<string, DeclaredName | null>();
  readonly #starts: Uint32Array;
  readonly #names: number[] = [];
  readonly #lines: number[] = [];
  #symbol = -1;

  constructor(symbolNames: readonly string[]) {
    for (const name of new Set(symbolNames)) {
      const hash = nameHash(name);
      this.#spellings.set(name, this.#declared.getOrInsert(hash, { hash, lastTiedIn: -1 }));
    }
    this.#starts = new Uint32Array(symbolNames.length + 1);
  }

  /** Called for every symbol, in order. */
  begin(symbol: number): void {
    this.#starts[symbol] = this.#names.length;
    this.#symbol = symbol;
  }

  tie(name: string): void {
    const declared = this.#find(name);
    if (!declared || declared.lastTiedIn === this.#symbol) return;
    declared.lastTiedIn = this.#symbol;
    this.#add(declared, 0);
  }

  leaveOpen(name: string, line: number): void {
    const declared = this.#find(name);
    if (declared) this.#add(declared, line);
  }

  finish(): MentionColumns {
    this.#starts[this.#starts.length - 1] = this.#names.length;
    return { starts: this.#starts, names: new Uint32Array(this.#names), lines: new Uint32Array(this.#lines) };
  }

  #add({ hash }: DeclaredName, line: number): void {
    this.#names.push(hash);
    this.#lines.push(line);
  }

  #find(name: string): DeclaredName | null {
    let declared = this.#spellings.get(name);
    if (declared === undefined) this.#spellings.set(name, declared = this.#declared.get(nameHash(name)) ?? null);
    return declared;
  }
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
