import { withRoom } from "../../base/with_room.ts";

/** A growing table of integers. Hundreds of thousands of small objects would keep the garbage collector busy. */
export class Rows {
  readonly #width: number;
  /** Row after row. It is replaced as the table grows. */
  cells: Int32Array;
  /** One past the last cell in use. */
  end = 0;

  constructor(width: number, expectedRows: number) {
    this.#width = width;
    this.cells = new Int32Array(width * (expectedRows + 1));
  }

  /** Adds a row, and gives the place of its first cell. */
  add(): number {
    if (this.end === this.cells.length) this.cells = withRoom(this.cells, this.end + this.#width);
    this.end += this.#width;
    return this.end - this.#width;
  }
}
