/**
 * Reads an Office file or a PDF as what it holds. Names mislead: systems export HTML as `.xls` and `.doc`, people rename
 * `.doc` to `.docx`, and WPS has extensions of its own for the same formats.
 */

import { ExtractError, type ExtractInput, type Extraction, type Extractor } from "./extractor.ts";

const HEAD_BYTES = 1_024;
const ZIP = "PK\x03\x04";
const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
/** The marks that company-wide file encryption leaves at the start of a file. */
const LOCKED = /E-SafeNet|^%TSD-Header/;
const MARKUP = /^(?:\xef\xbb\xbf)?\s*<|^\xff\xfe<\0/;

/** `readText` is for a file that turns out to be plain text. */
export async function extractByContent(input: ExtractInput, readText?: Extractor): Promise<Extraction> {
  const head = String.fromCharCode(...input.bytes.subarray(0, HEAD_BYTES));
  if (head.startsWith(ZIP)) return (await import("./office/zipped.ts")).extractZipped(input);
  if (head.startsWith(COMPOUND_FILE)) return (await import("./office/compound.ts")).extractCompound(input);
  if (head.includes("%PDF-")) return (await import("./pdf/pdf.ts")).extractPdf(input);
  if (head.startsWith("{\\rtf")) return (await import("./office/text_document.ts")).extractRtf(input);
  if (/^MIME-Version:/im.test(head)) return (await import("./web_archive.ts")).extractWebArchive(input);
  if (MARKUP.test(head)) return extractMarkup(input, head);
  if (head === "") throw new ExtractError("broken", "it is empty (0 bytes).");
  if (head.startsWith("version https://git-lfs")) {
    throw new ExtractError("broken", 'it is only a Git LFS pointer. Run "git lfs pull".');
  }
  if (LOCKED.test(head)) {
    throw new ExtractError("encrypted", "it is encrypted by document protection software. Save a decrypted copy.");
  }
  if (readText && (head.startsWith("\xff\xfe") || !head.includes("\0"))) return readText(input);
  throw new ExtractError("broken", "its content is not what its name says. It is damaged, or encrypted as a whole.");
}

async function extractMarkup(input: ExtractInput, head: string): Promise<Extraction> {
  if (/<(\w+:)?Workbook\b/.test(head)) return (await import("./office/workbook.ts")).extractWorkbook(input.bytes);
  if (/<(w:wordDocument|pkg:package)\b/.test(head)) {
    return (await import("./office/word_xml.ts")).extractWordXml(input);
  }
  return (await import("./html.ts")).extractHtml(input);
}
