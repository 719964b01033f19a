import { withRoom } from "../base/with_room.ts";

/** Many lists of numbers in one array, which the garbage collector need not walk. One list is open at a time. */
export class NumberLists {
  /** List `n` is at `start(n)` up to `end(n)`. The array is replaced when it grows. */
  items: Uint32Array;
  /** The items in use, those of the open list included. */
  length = 0;
  /** How many lists are closed, which is also the number of the open one. */
  count = 0;
  #starts = new Uint32Array(64);

  constructor(capacity = 256) {
    this.items = new Uint32Array(capacity);
  }

  start(list: number): number {
    return this.#starts[list]!;
  }

  end(list: number): number {
    return this.#starts[list + 1]!;
  }

  lengthOf(list: number): number {
    return this.end(list) - this.start(list);
  }

  /** Too slow for the hot loops, which read `items`. */
  view(list: number): Uint32Array {
    return this.items.subarray(this.start(list), this.end(list));
  }

  has(list: number, item: number): boolean {
    for (let at = this.start(list), end = this.end(list); at < end; at++) if (this.items[at] === item) return true;
    return false;
  }

  areEqual(list: number, other: number): boolean {
    const offset = this.start(other) - this.start(list);
    if (this.lengthOf(list) !== this.lengthOf(other)) return false;
    for (let at = this.start(list); at < this.end(list); at++) {
      if (this.items[at] !== this.items[at + offset]) return false;
    }
    return true;
  }

  push(item: number): void {
    if (this.length === this.items.length) this.items = withRoom(this.items, this.length + 1);
    this.items[this.length++] = item;
  }

  /** Pushes an item unless the open list has it. For short lists. */
  pushNew(item: number): void {
    for (let at = this.start(this.count); at < this.length; at++) if (this.items[at] === item) return;
    this.push(item);
  }

  pushList(from: NumberLists, list: number): void {
    const start = from.start(list);
    const count = from.end(list) - start;
    if (this.length + count > this.items.length) this.items = withRoom(this.items, this.length + count);
    const { items, length } = this;
    const source = from.items;
    for (let at = 0; at < count; at++) items[length + at] = source[start + at]!;
    this.length = length + count;
  }

  /** Returns the number of the list, and opens the next. */
  close(): number {
    if (this.count + 2 > this.#starts.length) this.#starts = withRoom(this.#starts, this.count + 2);
    this.#starts[this.count + 1] = this.length;
    return this.count++;
  }

  /** Keeps the first `count` lists. */
  truncate(count: number): void {
    this.count = count;
    this.length = this.start(count);
  }
}
