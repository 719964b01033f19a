import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import type { ExtractInput, Extraction } from "./extractor.ts";

export function extractPlainText({ bytes, encoding = "utf-8" }: ExtractInput): Extraction {
  return { markdown: legacyHookDecode(bytes, encoding).replace(/\r\n?/g, "\n"), warnings: [] };
}
