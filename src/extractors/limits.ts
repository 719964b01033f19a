import { ExtractError } from "./extractor.ts";

/** For one document. docs/documents.md lists them for users. */
export const DOCUMENT_LIMITS = {
  /** Of an Office file's XML, or a PDF's streams. Pictures do not count. */
  unpackedBytes: 256 * 1024 * 1024,
  parts: 20_000,
  /** Or slides. */
  pages: 2_000,
  /** Of a table or a workbook, with the empty ones between those that have text. */
  cells: 2_000_000,
  characters: 16_000_000,
} as const;

const UNITS: Record<keyof typeof DOCUMENT_LIMITS, string> = {
  unpackedBytes: "bytes when unpacked",
  parts: "parts",
  pages: "pages",
  cells: "cells",
  characters: "characters of text",
};

/** Refuses the document if `count` is past the limit. */
export function checkLimit(name: keyof typeof DOCUMENT_LIMITS, count: number): void {
  const limit = DOCUMENT_LIMITS[name];
  if (count <= limit) return;
  throw new ExtractError("too large", `it has over ${limit.toLocaleString("en")} ${UNITS[name]}. Split it.`);
}
