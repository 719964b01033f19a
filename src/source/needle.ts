import { ASCII_LOWER, hasNonAsciiCase } from "./trigrams.ts";

/** Bounds the worst case. Lines that hold this much of the text are checked in full by the caller. */
const LONGEST_NEEDLE = 48;
const SHIFT_SLOTS = 1_024;
const encoder = new TextEncoder();

/** Setting bit 5 folds ASCII case. It also joins some other bytes, which only shortens a shift. */
function slotOf(first: number, second: number): number {
  return (((first | 32) << 4) ^ (second | 32)) & (SHIFT_SLOTS - 1);
}

/** Horspool's search over pairs of UTF-8 bytes, ignoring ASCII case. It saves decoding the blocks that do not match. */
export class Needle {
  /** It has letters whose other case only a decoded search finds. */
  readonly hasNonAsciiCase: boolean;
  /** It is all of the text, so a hit needs no further check. */
  readonly isWhole: boolean;
  readonly #bytes: Uint8Array;
  /** By the pair that ends a window: how far the window may move, or 0 if the needle lacks that pair. */
  readonly #shifts = new Uint8Array(SHIFT_SLOTS);

  /** `text` may not be empty. */
  constructor(text: string) {
    this.hasNonAsciiCase = hasNonAsciiCase(text);
    const whole = encoder.encode(text.toLowerCase());
    this.isWhole = whole.length <= LONGEST_NEEDLE;
    const bytes = this.#bytes = whole.subarray(0, LONGEST_NEEDLE);
    const last = bytes.length - 1;
    for (let at = 1; at < last; at++) this.#shifts[slotOf(bytes[at - 1]!, bytes[at]!)] = last - at;
    this.#shifts[slotOf(bytes[Math.max(0, last - 1)]!, bytes[last]!)] ||= Math.max(1, last);
  }

  /** The first match that lies within `start` and `end`, or -1. */
  find(haystack: Uint8Array, start: number, end: number): number {
    const bytes = this.#bytes;
    const shifts = this.#shifts;
    const last = bytes.length - 1;
    const stride = Math.max(1, last);
    const previous = Math.min(1, last);
    for (let tail = start + last; tail < end;) {
      const shift = shifts[slotOf(haystack[tail - previous]!, haystack[tail]!)]!;
      // The usual case moves by a constant, so the processor can read ahead.
      if (shift === 0) {
        tail += stride;
        continue;
      }
      let back = 0;
      while (ASCII_LOWER[haystack[tail - back]!] === bytes[last - back]) if (back++ === last) return tail - last;
      tail += shift;
    }
    return -1;
  }
}
