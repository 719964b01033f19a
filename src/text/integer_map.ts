/** A map from non-zero 32-bit integers to numbers from 0 up. A large one misses the cache far less than a `Map`. */
export class IntegerMap {
  /** Keys and values in turn. */
  #slots = new Int32Array(1024);
  #size = 0;

  /** -1 when there is none. */
  get(key: number): number {
    const at = this.#placeOf(key);
    return this.#slots[at] === 0 ? -1 : this.#slots[at + 1]!;
  }

  /** `key` must be new. Returns `value`. */
  add(key: number, value: number): number {
    if (4 * ++this.#size > this.#slots.length) {
      const old = this.#slots;
      this.#slots = new Int32Array(2 * old.length);
      for (let at = 0; at < old.length; at += 2) if (old[at] !== 0) this.#put(old[at]!, old[at + 1]!);
    }
    this.#put(key, value);
    return value;
  }

  #put(key: number, value: number): void {
    const at = this.#placeOf(key);
    this.#slots[at] = key;
    this.#slots[at + 1] = value;
  }

  #placeOf(key: number): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let at = (Math.imul(key, 0x9e3779b1) >>> Math.clz32(mask)) & mask;
    while (slots[at] !== key && slots[at] !== 0) at = (at + 2) & mask;
    return at;
  }
}

/** The key to try first for something with this hash. Such keys are odd, and so never zero. */
export function firstKey(hash: number): number {
  return hash << 1 | 1;
}

/** The key to try when something else has taken `key`. */
export function nextKey(key: number): number {
  return key + 2 | 0;
}
