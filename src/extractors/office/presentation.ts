/** Slides with their notes. anydoc reads them as one run of blocks, so a token is put at the start of each. */

import { DomUtils } from "htmlparser2";
import type { Document } from "@firecrawl/anydoc-wasm";
import type { Extraction } from "../extractor.ts";
import { checkLimit } from "../limits.ts";
import { comment, heading, paragraph } from "../markdown.ts";
import { pageMark, readMark } from "../marks.ts";
import { prepareDrawings } from "./charts.ts";
import { Inserts } from "./inserts.ts";
import { ModelWriter, readModel } from "./model.ts";
import { child, findAll, type Package, runText } from "./package.ts";
import { finished } from "./text_document.ts";

const DRAWING = "http://schemas.openxmlformats.org/drawingml/2006/main";

export function extractPptx(parts: Package, main: string): Extraction {
  const slides = parts.listed(main, "sldId").map(({ target }) => target).filter(Boolean);
  checkLimit("pages", slides.length);
  if (slides.length === 0) return finished([], false);
  const inserts = new Inserts();
  for (const [index, slide] of slides.entries()) {
    prepareDrawings(parts, slide, inserts);
    const comments = parts.related(slide, "comments").flatMap((name) => findAll(parts.xml(name), "cm")).map((element) =>
      paragraph(comment(runText(element.children) || DomUtils.textContent(child(element, "text") ?? [])))
    );
    parts.edit(slide, (xml) => {
      const [, p = ""] = /<(\w+:)?spTree\b/.exec(xml) ?? [];
      const shape = (markdown: string): string =>
        `<${p}sp><${p}txBody><p xmlns="${DRAWING}"><pPr><buNone/></pPr><r><t>${
          inserts.add(markdown)
        }</t></r></p></${p}txBody></${p}sp>`;
      return xml.replace(/<(\w+:)?spTree\b[^<>]*>/, `$&${shape(pageMark(index + 1))}`)
        .replace(`</${p}spTree>`, `${comments.map(shape).join("")}$&`)
        // anydoc leaves out footers.
        .replaceAll(' type="ftr"', ' type="subTitle"');
    });
  }
  const hasPictures = slides.some((slide) => parts.related(slide, "image").length > 0);
  return slideDeck(readModel(parts.toBytes(), "pptx"), inserts, slides.length, hasPictures);
}

export function extractOdp(parts: Package): Extraction {
  const inserts = new Inserts();
  let count = 0;
  // On a page of its own, since a slide's title is moved to its front.
  const markPage = (): string =>
    `<draw:page><draw:frame><draw:text-box><text:p>${
      inserts.add(pageMark(++count))
    }</text:p></draw:text-box></draw:frame></draw:page>`;
  parts.edit(
    "content.xml",
    (xml) => xml.replace(/<draw:page[ >]/g, (opening) => markPage() + opening).replaceAll("&lt;number&gt;", ""),
  );
  checkLimit("pages", count);
  return slideDeck(
    readModel(parts.toBytes(), "odp"),
    inserts,
    count,
    parts.text("content.xml").includes("<draw:image"),
  );
}

/** The old format is not XML, so its slides get no marks. */
export function extractPpt(bytes: Uint8Array): Extraction {
  const document = readModel(bytes, "ppt");
  return finished(new ModelWriter(document).write(), document.assets.length > 0);
}

function slideDeck(document: Document, inserts: Inserts, count: number, hasPictures: boolean): Extraction {
  const slides: string[][] = [];
  for (const block of new ModelWriter(document, { inserts }).write()) {
    if (slides.length === 0 || readMark(block)) slides.push([]);
    slides.at(-1)!.push(block);
  }
  const warnings = slides.length < count ? [`${count - slides.length} of its ${count} slides are damaged.`] : [];
  return finished(slides.flatMap(titleFirst), hasPictures, warnings);
}

/** Shapes are stored from back to front. A slide without a title gets one, or it would stand under the last slide's. */
function titleFirst([mark = "", ...blocks]: string[]): string[] {
  if (blocks.length === 0) return [mark];
  const title = blocks.findIndex((block) => block.startsWith("## "));
  if (title < 0) return [mark, heading(2, `Slide ${readMark(mark)?.page ?? 1}`), ...blocks];
  return [mark, blocks[title]!, ...blocks.toSpliced(title, 1)];
}
