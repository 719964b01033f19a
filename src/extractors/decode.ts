import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { isUtf8 } from "node:buffer";
import { ExtractError } from "./extractor.ts";

export interface Decoded {
  /** With "\n" line ends. */
  text: string;
  warnings: string[];
}

const NUL_SHARE = 0.05;
const NOT_VALID = `It is not valid in its encoding (UTF-8 unless set). ` +
  `Set "encoding" in this KB's registry entry, such as {"*.csv": "gbk"}.`;

/** A byte order mark beats `encoding`. */
export function decode(bytes: Uint8Array, encoding = "utf-8"): Decoded {
  const text = legacyHookDecode(bytes, encoding).replace(/\r\n?/g, "\n");
  const isGarbled = text.includes("\ufffd") && !isUtf8(bytes);
  // Database exports have the odd NUL. UTF-16 and binary files have many, or are not valid either.
  const nuls = text.length - text.replaceAll("\0", "").length;
  if (nuls > (isGarbled ? 0 : text.length * NUL_SHARE)) {
    throw new ExtractError("broken", "it is not text. A file saved as UTF-16 needs a byte order mark.");
  }
  return { text: text.replaceAll("\0", ""), warnings: isGarbled ? [NOT_VALID] : [] };
}
