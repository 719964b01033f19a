/** Turns a file's bytes into text, and says when they are not text, or not in the stated encoding. */

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { isUtf8 } from "node:buffer";
import type { Gap } from "./gaps.ts";

export interface Decoded {
  /** With "\n" line ends and no byte order mark. Undefined for a binary file. */
  text: string | undefined;
  /** The bytes are exactly `text` in UTF-8. */
  isVerbatim?: boolean;
  gap?: Gap;
}

/** Enough to tell text from binary. */
export const HEAD_BYTES = 8_192;
/** About a tenth of compressed data is control characters. Text has a stray NUL at most, in a string or a log. */
const MOST_CONTROL_SHARE = 0.02;
const CONTROL_ALLOWANCE = 2;
const utf8 = new TextDecoder();
const UNICODE_ESCAPE = /\\(?:\\|u([\da-fA-F]{4}))/g;

export function isBinary(bytes: Uint8Array, label: string): boolean {
  if ((getBOMEncoding(bytes) ?? label).startsWith("utf-16")) return false;
  const nul = bytes.indexOf(0);
  if (nul < 0) return false;
  // Some binary formats open with a long stretch of text.
  const sample = bytes.subarray(Math.max(0, Math.min(nul, bytes.length - HEAD_BYTES))).subarray(0, HEAD_BYTES);
  return countControls(sample) > CONTROL_ALLOWANCE + sample.length * MOST_CONTROL_SHARE;
}

function countControls(bytes: Uint8Array): number {
  return bytes.reduce((count, byte) => count + Number(byte < 9 || (byte > 13 && byte < 26)), 0);
}

/** Only for advice. Chinese takes two high bytes at a time, and a European letter takes one. */
function likelyEncoding(bytes: Uint8Array): string {
  return bytes.some((byte, at) => byte > 127 && bytes[at + 1]! > 127) ? "gbk" : "windows-1252";
}

/** `label` is the encoding that the settings give; a byte order mark wins. */
export function decode(path: string, bytes: Uint8Array, label: string): Decoded {
  if (isBinary(bytes, label)) return { text: undefined, gap: unmarkedUtf16(path, bytes) };
  const encoding = getBOMEncoding(bytes) ?? label;
  const misread = (problem: string, encoding?: string): Gap => (
    { path, cause: "encoding", message: `${path} ${problem}, so its non-ASCII text is garbled.`, encoding }
  );
  let text: string;
  let gap: Gap | undefined;
  try {
    text = encoding === "utf-8" && isUtf8(bytes)
      ? utf8.decode(bytes)
      : new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // Short compressed data may have no NUL at all.
    if (!encoding.startsWith("utf-16") && countControls(bytes) > bytes.length * MOST_CONTROL_SHARE) {
      return { text: undefined };
    }
    text = new TextDecoder(encoding).decode(bytes);
    const mendable = encoding === "utf-8" && !getBOMEncoding(bytes);
    gap = misread(`is not valid ${encoding.toUpperCase()}`, mendable ? likelyEncoding(bytes) : undefined);
  }
  // Chinese in UTF-8 is often valid GBK as well, and means nothing in it.
  if (!encoding.startsWith("utf-") && isUtf8(bytes) && /\p{Script=Han}{2}/u.test(utf8.decode(bytes))) {
    gap = misread(`is UTF-8, and "encoding" says ${encoding}`, "utf-8");
  }
  if (text.includes("\r")) return { text: text.replace(/\r\n?/g, "\n"), gap };
  return { text, gap, isVerbatim: encoding === "utf-8" && !gap && !getBOMEncoding(bytes) };
}

/** The text in the encoding that its gap advises, if it has such a gap. */
export function decodeAsAdvised(bytes: Uint8Array, gap: Gap | undefined): string | undefined {
  return gap?.encoding ? decode(gap.path, bytes, gap.encoding).text : undefined;
}

/** Its first characters are printable ASCII, each with a zero byte on the same side. */
function unmarkedUtf16(path: string, bytes: Uint8Array): Gap | undefined {
  const head = bytes.subarray(0, 16);
  const zeroAt = [1, 0].find((side) => head.every((byte, at) => at % 2 === side ? byte === 0 : byte > 8 && byte < 127));
  if (zeroAt === undefined || head.length < 8) return undefined;
  const message = `${path} is UTF-16 without a byte order mark, so it was taken for a binary file.`;
  return { path, cause: "unreadable", message, encoding: zeroAt === 1 ? "utf-16le" : "utf-16be" };
}

/** Java's properties files spell other characters as `\u5e93`. Those that would change the syntax or a line stay. */
export function unescapeProperties(text: string): string {
  if (!text.includes("\\u")) return text;
  return text.replace(UNICODE_ESCAPE, (escape, hex?: string) => {
    const code = hex ? parseInt(hex, 16) : 0;
    return code > 0xa0 && code !== 0x2028 && code !== 0x2029 ? String.fromCharCode(code) : escape;
  }).toWellFormed();
}
