/** Word's single-file XML formats, which report generators write under the name `.doc`. */

import { DomUtils } from "htmlparser2";
import { strToU8, zipSync } from "fflate";
import { decode } from "../decode.ts";
import type { ExtractInput, Extraction } from "../extractor.ts";
import { attribute, child, findAll, parseXml } from "./package.ts";
import { extractZipped } from "./zipped.ts";

const WORD_2003 = "http://schemas.microsoft.com/office/word/2003/wordml";
const WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

/** Both hold the XML of a `.docx` file, near enough, so they are packed as one. */
export async function extractWordXml({ bytes, encoding }: ExtractInput): Promise<Extraction> {
  const { text, warnings } = decode(bytes, encoding);
  const parts: Record<string, Uint8Array> = {};
  if (text.includes("<w:wordDocument")) {
    const document = text.replace(WORD_2003, WORD).replaceAll("w:wordDocument", "w:document");
    parts["word/document.xml"] = strToU8(document.replace(/<\/?wx:(?:sect|sub-section|pBdrGroup)>/g, ""));
  } else {
    for (const part of findAll(parseXml(text), "part")) {
      const data = child(part, "xmlData");
      if (data) parts[attribute(part, "name").slice(1)] = strToU8(DomUtils.getInnerHTML(data, { xmlMode: true }));
    }
  }
  const packed = await extractZipped({ bytes: zipSync(parts, { level: 0 }) });
  return { markdown: packed.markdown, warnings: [...warnings, ...packed.warnings] };
}
