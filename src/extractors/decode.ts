import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { isUtf8 } from "node:buffer";
import { ExtractError } from "./extractor.ts";

export interface Decoded {
  /** With "\n" line ends. */
  text: string;
  warnings: string[];
}

const NOT_VALID = `It is not valid in its encoding (UTF-8 unless set). ` +
  `Set "encoding" in this KB's registry entry, such as {"*.csv": "gbk"}.`;

/** A byte order mark beats `encoding`. */
export function decode(bytes: Uint8Array, encoding = "utf-8"): Decoded {
  const text = legacyHookDecode(bytes, encoding).replace(/\r\n?/g, "\n");
  if (text.includes("\0")) {
    throw new ExtractError("broken", "it is not text. A file saved as UTF-16 needs a byte order mark.");
  }
  return { text, warnings: text.includes("\ufffd") && !isUtf8(bytes) ? [NOT_VALID] : [] };
}
