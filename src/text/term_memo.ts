import { withRoom } from "../base/with_room.ts";
import { hashText } from "./hash.ts";
import { firstKey, IntegerMap, nextKey } from "./integer_map.ts";
import { NumberLists } from "./number_lists.ts";

/**
 * Works out the term numbers of each distinct name once. Unlike a `Map`, it looks a piece of text up where it stands,
 * and keeps no string that would keep its whole text alive.
 */
export class TermMemo {
  readonly lists = new NumberLists();
  readonly #compute: (name: string, into: NumberLists) => void;
  readonly #byHash = new IntegerMap();
  /** The name of list `n` is at `#starts[n]` up to `#starts[n + 1]`. */
  #characters = new Uint16Array(256);
  #starts = new Uint32Array(64);

  /** `compute` pushes the terms of a name. It must not use this memo. */
  constructor(compute: (name: string, into: NumberLists) => void) {
    this.#compute = compute;
  }

  /** The number of the list that holds a name's terms. It also identifies the name. */
  listOf(text: string, start = 0, end = text.length): number {
    for (let key = firstKey(hashText(text, start, end));; key = nextKey(key)) {
      const list = this.#byHash.get(key);
      if (list < 0) return this.#byHash.add(key, this.#add(text.slice(start, end)));
      if (this.#isNamed(list, text, start, end)) return list;
    }
  }

  #isNamed(list: number, text: string, start: number, end: number): boolean {
    const characters = this.#characters;
    let own = this.#starts[list]!;
    if (this.#starts[list + 1]! - own !== end - start) return false;
    for (let at = start; at < end; at++) if (characters[own++] !== text.charCodeAt(at)) return false;
    return true;
  }

  #add(name: string): number {
    this.#compute(name, this.lists);
    const list = this.lists.close();
    const start = this.#starts[list]!;
    if (list + 2 > this.#starts.length) this.#starts = withRoom(this.#starts, list + 2);
    const characters = this.#characters = withRoom(this.#characters, start + name.length);
    for (let at = 0; at < name.length; at++) characters[start + at] = name.charCodeAt(at);
    this.#starts[list + 1] = start + name.length;
    return list;
  }
}
