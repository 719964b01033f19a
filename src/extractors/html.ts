import sniffEncoding from "html-encoding-sniffer";
import { DomUtils } from "htmlparser2";
import { decode } from "./decode.ts";
import { ExtractError, type ExtractInput, type Extraction } from "./extractor.ts";
import { htmlBlocks, parseHtml } from "./html_blocks.ts";
import { heading, joinBlocks, oneLine, paragraph } from "./markdown.ts";

export function extractHtml({ bytes, encoding = "utf-8" }: ExtractInput): Extraction {
  const { text, warnings } = decode(bytes, sniffEncoding(bytes, { defaultEncoding: encoding }));
  return { markdown: htmlToMarkdown(text), warnings };
}

function htmlToMarkdown(html: string): string {
  const children = parseHtml(html);
  const blocks = htmlBlocks(children);
  if (blocks.length === 0 && DomUtils.findOne(({ name }) => name === "script", children)) {
    throw new ExtractError("unsupported", "its text is made by scripts, which are not run. Save it from a browser.");
  }
  const element = DomUtils.findOne(({ name }) => name === "title", children);
  const title = element ? oneLine(DomUtils.textContent(element)) : "";
  if (blocks.includes(heading(1, title))) return joinBlocks(blocks);
  const hasOwnTitle = blocks.some((block) => block.startsWith("# "));
  return joinBlocks([hasOwnTitle ? paragraph(title) : heading(1, title), ...blocks]);
}
