import { constants, inflateSync } from "node:zlib";
import { checkLimit, DOCUMENT_LIMITS } from "../limits.ts";

/** A stream's dictionary is looked for this far before it. */
const DICTIONARY_BYTES = 2_000;

/** PDF.js unpacks a stream whole, whatever its size, and outside the heap that a builder is limited to. */
export function checkUnpackedSize(bytes: Uint8Array): void {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let size = 0;
  for (let start = file.indexOf("stream"), end = 0; start >= 0; start = file.indexOf("stream", end)) {
    const before = file.toString("latin1", Math.max(end, start - DICTIONARY_BYTES), start);
    end = file.indexOf("endstream", start);
    if (end < 0) return;
    const data = file.subarray(start + "stream".length, end);
    end += "endstream".length;
    if (/\/Subtype\s*\/Image\b/.test(before.slice(before.lastIndexOf(" obj") + 1))) continue;
    const maxOutputLength = DOCUMENT_LIMITS.unpackedBytes - size + 1;
    try {
      const options = { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH };
      size += inflateSync(data.subarray(data[0] === 0x0d ? 2 : 1), options).length;
    } catch (error) {
      // Any other failure is a stream that is packed in another way, or not at all.
      if (error instanceof RangeError) size += maxOutputLength;
    }
    checkLimit("unpackedBytes", size);
  }
}
