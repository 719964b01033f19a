/** The links found so far, by the numbers of their symbols. They may repeat. */

import { type Relation, relationOf } from "../structure/columns.ts";
import { Rows } from "./rows.ts";

/** The cells of a link's row. `previous` is the place of the link before it that has the same `from`, or -1. */
export const LINK = { from: 0, to: 1, kind: 2, line: 3, receiver: 4, previous: 5, width: 6 } as const;

const USUAL_LINKS_PER_SYMBOL = 4;

export class Links {
  readonly rows: Rows;
  /** By symbol: the place of the last link that starts there, or -1. */
  readonly #last: Int32Array;

  constructor(symbolCount: number) {
    this.rows = new Rows(LINK.width, symbolCount * USUAL_LINKS_PER_SYMBOL);
    this.#last = new Int32Array(symbolCount).fill(-1);
  }

  add(from: number, to: number, kind: number, line: number, receiver: number): void {
    const at = this.rows.add();
    const { cells } = this.rows;
    cells[at + LINK.from] = from;
    cells[at + LINK.to] = to;
    cells[at + LINK.kind] = kind;
    cells[at + LINK.line] = line;
    cells[at + LINK.receiver] = receiver;
    cells[at + LINK.previous] = this.#last[from]!;
    this.#last[from] = at;
  }

  /** Adds the links of an earlier table. `ids` has each symbol's number now, by its number then. */
  copy(cells: Int32Array, ids: Int32Array): void {
    for (let at = 0; at < cells.length; at += LINK.width) {
      const receiver = cells[at + LINK.receiver]!;
      this.add(
        ids[cells[at + LINK.from]!]!,
        ids[cells[at + LINK.to]!]!,
        cells[at + LINK.kind]!,
        cells[at + LINK.line]!,
        receiver < 0 ? receiver : ids[receiver]!,
      );
    }
  }

  /** The places of the links that start at a symbol, in the order in which they were added. */
  placesFrom(from: number): number[] {
    const places: number[] = [];
    for (let at = this.#last[from]!; at >= 0; at = this.rows.cells[at + LINK.previous]!) places.push(at);
    return places.reverse();
  }

  targets(from: number, relation: Relation): number[] {
    const { cells } = this.rows;
    const found: number[] = [];
    for (let at = this.#last[from]!; at >= 0; at = cells[at + LINK.previous]!) {
      if (relationOf(cells[at + LINK.kind]!) === relation) found.push(cells[at + LINK.to]!);
    }
    return found.reverse();
  }
}
