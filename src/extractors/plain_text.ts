import { decode } from "./decode.ts";
import type { ExtractInput, Extraction } from "./extractor.ts";
import { withoutMarks } from "./markdown.ts";

/** Line for line, so that a hit's lines are those of the file. */
export function extractPlainText({ bytes, encoding }: ExtractInput): Extraction {
  const { text, warnings } = decode(bytes, encoding);
  return { markdown: withoutMarks(text), warnings };
}
