/** Word, OpenDocument and RTF texts. anydoc reads the body and the notes; comments, headers and footers are added here. */

import type { Block, Document } from "@firecrawl/anydoc-wasm";
import { DomUtils } from "htmlparser2";
import { ExtractError, type ExtractInput, type Extraction } from "../extractor.ts";
import type { Node } from "../html_blocks.ts";
import { comment, joinBlocks, linesOf, paragraph } from "../markdown.ts";
import { replaceCharts } from "./charts.ts";
import { Inserts } from "./inserts.ts";
import { ModelWriter, readModel, type WritingOptions } from "./model.ts";
import { markChineseLevels } from "./numbering.ts";
import { attribute, findAll, type Package, parseXml, runText } from "./package.ts";

const IMPORTED = "Part of it is a file that Word imports on opening. Open it in Word and save it again.";
const LONGEST_BOLD_HEADING = 50;
/** The boxes and ticks of forms, which Word keeps as characters of the Wingdings fonts. */
const SYMBOLS: Record<string, string> = { F0FE: "☑", F052: "☑", F0A8: "☐", F0A3: "☐", F0FC: "✓", F0FB: "✗" };

export function extractDocx(parts: Package, main: string): Extraction {
  const inserts = new Inserts();
  replaceCharts(parts, main, inserts);
  for (const name of parts.related(main, "numbering")) parts.edit(name, markChineseLevels);
  const comments = new Map(
    parts.related(main, "comments").flatMap((name) => findAll(parts.xml(name), "comment")).map((element) => [
      attribute(element, "id"),
      comment(runText(element.children), attribute(element, "author")),
    ]),
  );
  for (const name of [main, ...parts.related(main, "footnotes", "endnotes")]) {
    parts.edit(name, (xml) => withPlainText(xml, comments));
  }
  const margins = parts.related(main, "header", "footer").map((name) => runText(parts.xml(name)));
  const body = textBlocks(readModel(parts.toBytes(), "docx"), { inserts });
  const has = (type: string): boolean => parts.related(main, type).length > 0;
  return finished([...body, marginLines(margins.join("\n"))], has("image"), has("aFChunk") ? [IMPORTED] : []);
}

/** Turns what anydoc would pass over into text. */
function withPlainText(xml: string, comments: Map<string, string>): string {
  const [, w = "w"] = /xmlns:(\w+)="[^"]*\/wordprocessingml\/(?:2006\/)?main"/.exec(xml) ?? [];
  const text = (content: string): string => `<${w}:t>${escaped(content)}</${w}:t>`;
  const empty = new RegExp(`<${w}:(commentReference|noBreakHyphen|sym)\\b([^<>]*)/>`, "g");
  return xml.replace(empty, (_, name, attributes) => {
    const [, value = ""] = /:(?:id|char)="(\w+)"/.exec(attributes) ?? [];
    if (name === "sym") return text(SYMBOLS[value.toUpperCase().replace(/^00/, "F0")] ?? "");
    return text(name === "noBreakHyphen" ? "-" : comments.get(value) ?? "");
  }).replace(
    // WordArt.
    /<v:textpath\b[^<>]*? string="([^"]+)"[^<>]*\/>/g,
    `<${w}:txbxContent><${w}:p><${w}:r><${w}:t>$1</${w}:t></${w}:r></${w}:p></${w}:txbxContent>`,
  );
}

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

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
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
