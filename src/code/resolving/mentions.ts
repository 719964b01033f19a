/** Notes, for each symbol, which names in its code are accounted for. A text search can then show the others. */

import { IntegerMap } from "../../text/integer_map.ts";
import { type MentionColumns, nameHash } from "../structure/mentions.ts";
import { Rows } from "./rows.ts";

/** The cells of a mention's row. `line` is that of a use that could not be resolved, or else 0. */
export const MENTION = { symbol: 0, name: 1, line: 2, width: 3 } as const;

const USUAL_MENTIONS_PER_SYMBOL = 7;

/** A symbol's mentions must be noted in one run. */
export class Mentions {
  readonly rows: Rows;
  readonly #symbolCount: number;

  constructor(symbolCount: number) {
    this.rows = new Rows(MENTION.width, symbolCount * USUAL_MENTIONS_PER_SYMBOL);
    this.#symbolCount = symbolCount;
  }

  tie(symbol: number, name: string): void {
    this.#add(symbol, nameHash(name), 0);
  }

  leaveOpen(symbol: number, name: string, line: number): void {
    this.#add(symbol, nameHash(name), line);
  }

  /** Adds the mentions of an earlier table. `ids` has each symbol's number now, by its number then. */
  copy(cells: Int32Array, ids: Int32Array): void {
    for (let at = 0; at < cells.length; at += MENTION.width) {
      this.#add(ids[cells[at + MENTION.symbol]!]!, cells[at + MENTION.name]!, cells[at + MENTION.line]!);
    }
  }

  /** Only a name that some symbol has can be traced, so the others are left out. A tied name is listed once. */
  columns(symbolNames: readonly string[]): MentionColumns {
    const declared = new IntegerMap();
    symbolNames.map(nameHash).forEach((hash, number) => declared.get(hash) < 0 && declared.add(hash, number));
    const lastTiedIn = new Int32Array(symbolNames.length).fill(-1);
    const { cells, end } = this.rows;
    const kept = new Uint32Array(end / MENTION.width);
    const starts = new Uint32Array(this.#symbolCount + 1);
    let count = 0;
    for (let at = 0; at < end; at += MENTION.width) {
      const symbol = cells[at + MENTION.symbol]!;
      const name = declared.get(cells[at + MENTION.name]!);
      if (name < 0) continue;
      if (cells[at + MENTION.line] === 0) {
        if (lastTiedIn[name] === symbol) continue;
        lastTiedIn[name] = symbol;
      }
      kept[count++] = at;
      starts[symbol + 1]!++;
    }
    for (let symbol = 0; symbol < this.#symbolCount; symbol++) starts[symbol + 1]! += starts[symbol]!;
    const [names, lines, next] = [new Int32Array(count), new Uint32Array(count), starts.slice()];
    for (let index = 0; index < count; index++) {
      const at = kept[index]!;
      const place = next[cells[at + MENTION.symbol]!]!++;
      names[place] = cells[at + MENTION.name]!;
      lines[place] = cells[at + MENTION.line]!;
    }
    return { starts, names, lines };
  }

  #add(symbol: number, name: number, line: number): void {
    const at = this.rows.add();
    const { cells } = this.rows;
    cells[at + MENTION.symbol] = symbol;
    cells[at + MENTION.name] = name;
    cells[at + MENTION.line] = line;
  }
}
