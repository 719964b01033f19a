/** OpenDocument and RTF texts, and what Word's formats share with them. */

import type { Block, Document } from "@firecrawl/anydoc-wasm";
import { DomUtils } from "htmlparser2";
import { ExtractError, type ExtractInput, type Extraction } from "../extractor.ts";
import type { Node } from "../html_blocks.ts";
import { comment, joinBlocks, linesOf, paragraph } from "../markdown.ts";
import { ModelWriter, readModel, type WritingOptions } from "./model.ts";
import { escaped, findAll, type Package, parseXml } from "./package.ts";

const LONGEST_BOLD_HEADING = 50;

export function extractOdt(parts: Package): Extraction {
  const paragraphs = (nodes: Node[]): string => findAll(nodes, "p").map(DomUtils.textContent).join("\n");
  parts.edit("content.xml", (xml) =>
    xml.split(/(?=<office:annotation[ >])/).map((piece) => {
      const [annotation, rest] = piece.split("</office:annotation>");
      return rest === undefined ? piece : escaped(comment(paragraphs(parseXml(annotation!)))) + rest;
    }).join(""));
  const styles = parts.xml("styles.xml");
  const margins = marginLines(paragraphs([...findAll(styles, "header"), ...findAll(styles, "footer")]));
  const hasPictures = parts.text("content.xml").includes("<draw:image");
  return finished([...textBlocks(readModel(parts.toBytes(), "odt")), margins], hasPictures);
}

export function extractRtf({ bytes }: ExtractInput): Extraction {
  const source = Buffer.from(bytes).toString("latin1");
  // anydoc would give a tracked deletion as live text. It does report struck text.
  const changed = source.replace(/(?<!\\)\\deleted(?![a-z])/g, "\\strike");
  const document = readModel(Buffer.from(changed, "latin1"), "rtf");
  return finished(textBlocks(document, { omitStruck: changed !== source }), document.assets.length > 0);
}

/** Each line of the headers and footers once, without the bare page numbers. */
export function marginLines(text: string): string {
  return paragraph([...new Set(linesOf(text))].filter((line) => !/^[\d -]+$/.test(line)).join("\n"));
}

/** Many writers use no heading styles, and only make a short line bold. */
export function textBlocks(document: Document, options?: WritingOptions): string[] {
  const hasHeadings = document.blocks.filter(({ kind }) => kind === "heading").length > 1;
  const blocks = document.blocks.map((block, index): Block => {
    const isHeading = !hasHeadings && index < document.blocks.length - 1 && isBoldLine(block);
    return isHeading ? { ...block, kind: "heading", level: 2 } : block;
  });
  return new ModelWriter({ ...document, blocks }, options).write();
}

function isBoldLine({ kind, content = [] }: Block): boolean {
  const runs = content.filter(({ kind, text }) => kind !== "anchor" && text?.trim() !== "");
  const text = runs.map(({ text }) => text).join("").trim();
  return kind === "paragraph" && runs.every(({ style }) => style?.bold) && text.length <= LONGEST_BOLD_HEADING &&
    /^[^\ue000].*[^。.！!；;，,]$/.test(text);
}

/** Refuses a document that is only pictures. */
export function finished(blocks: string[], hasPictures: boolean, warnings: string[] = []): Extraction {
  if (hasPictures && blocks.every((block) => block === "" || block.startsWith("<!--"))) {
    throw new ExtractError("scanned", "it holds only pictures, and no text. Run OCR on it.");
  }
  return { markdown: joinBlocks(blocks), warnings };
}
