/**
 * Blocks of text that are compressed one by one, in LZ4's block format, against a dictionary that they share.
 * A query unpacks dozens of them, and `node:zlib` takes ten to twenty times as long for each as this does.
 */

export interface CompressedBlocks {
  /** Samples of the text. It counts as standing just before each block. */
  dictionary: Uint8Array;
  bytes: Uint8Array;
  /** Where each block starts in `bytes`, and where the last one ends. */
  starts: Uint32Array;
  /** By block, its size when it is unpacked. */
  sizes: Uint32Array;
}

/** Bytes are copied this many at a time. So a match is no nearer or shorter. */
export const WORD_BYTES = 4;
/** A copy may run this far past its end, and each buffer has that much to spare. */
export const SPARE_BYTES = 4 * WORD_BYTES;
/** Half of a sequence's first byte holds a length. At this value, further bytes add to it. */
export const LONG_LENGTH = 15;
const USUAL_BLOCK_BYTES = 8_192;

/** The dictionary, with room for a block after it. */
export function windowAfter(dictionary: Uint8Array, blockBytes: number): DataView {
  const bytes = new Uint8Array(dictionary.length + blockBytes + SPARE_BYTES);
  bytes.set(dictionary);
  return new DataView(bytes.buffer);
}

export class BlockReader {
  readonly #blocks: CompressedBlocks;
  readonly #input: DataView;
  #window: DataView | undefined;
  /** The block that the window holds. */
  #held = -1;

  constructor(blocks: CompressedBlocks) {
    this.#blocks = blocks;
    this.#input = new DataView(blocks.bytes.buffer, blocks.bytes.byteOffset, blocks.bytes.length);
  }

  /** The next call may overwrite the result. */
  read(block: number): Uint8Array {
    const { dictionary, starts, sizes } = this.#blocks;
    const size = sizes[block]!;
    const isUsual = size <= USUAL_BLOCK_BYTES;
    const window = isUsual
      ? this.#window ??= windowAfter(dictionary, USUAL_BLOCK_BYTES)
      : windowAfter(dictionary, size);
    if (block !== this.#held) unpack(this.#input, starts[block]!, starts[block + 1]!, window, dictionary.length);
    if (isUsual) this.#held = block;
    return new Uint8Array(window.buffer, dictionary.length, size);
  }
}

/** Four words a turn. Most copies then take one turn, and the processor guesses the loop right. */
function copy(source: DataView, from: number, target: DataView, to: number, length: number): void {
  let at = 0;
  do {
    target.setInt32(to + at, source.getInt32(from + at, true), true);
    target.setInt32(to + at + 4, source.getInt32(from + at + 4, true), true);
    target.setInt32(to + at + 8, source.getInt32(from + at + 8, true), true);
    target.setInt32(to + at + 12, source.getInt32(from + at + 12, true), true);
    at += SPARE_BYTES;
  } while (at < length);
}

/** Each sequence is some literal bytes and then a match, which repeats earlier output. The last one has no match. */
function unpack(input: DataView, start: number, end: number, window: DataView, windowStart: number): void {
  for (let from = start, to = windowStart;;) {
    const lengths = input.getUint8(from++);
    let literals = lengths >> 4;
    for (let more = literals === LONG_LENGTH ? 255 : 0; more === 255;) literals += more = input.getUint8(from++);
    copy(input, from, window, to, literals);
    from += literals;
    to += literals;
    if (from === end) return;

    const match = to - input.getUint16(from, true);
    from += 2;
    let matched = lengths & LONG_LENGTH;
    for (let more = matched === LONG_LENGTH ? 255 : 0; more === 255;) matched += more = input.getUint8(from++);
    matched += WORD_BYTES;
    copy(window, match, window, to, matched);
    to += matched;
  }
}
