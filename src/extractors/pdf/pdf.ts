/** Has PDF.js read each page's text, and says why a page has none. */

import { getDocument, OPS, type PDFDocumentProxy, type PDFPageProxy } from "unpdf/pdfjs";
import { messageOf } from "../../base/errors.ts";
import { ExtractError, type ExtractInput, type Extraction, passwordError } from "../extractor.ts";
import { checkLimit } from "../limits.ts";
import { comment, joinBlocks, paragraph } from "../markdown.ts";
import { pageMark } from "../marks.ts";
import { CMAPS } from "./cmaps.ts";
import { type Line, linesOfPage } from "./lines.ts";
import { PageWriter } from "./page_writer.ts";
import { checkUnpackedSize } from "./unpacked_size.ts";

interface Page {
  number: number;
  lines: Line[];
  /** Comments and the values of form fields. */
  notes: string[];
  problem?: keyof typeof PROBLEMS;
}

const PROBLEMS = {
  scanned: "scanned or only pictures, with no text layer. Run OCR on it.",
  unsupported: "set in fonts that do not say which characters they draw. Export it again, or run OCR on it.",
  broken: "damaged.",
};
/** A scanner's stamp or a page number is no more than this. */
const STAMP_CHARS = 40;
/** Looking for a picture decodes it, which is slow. After this many problems, other pages without text get the last. */
const PROBLEMS_INSPECTED = 3;
/** A page with more paths than this is a drawing, or letters that were turned into outlines. */
const OUTLINE_PATHS = 40;
const PICTURES: number[] = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
const UNREADABLE = /[\p{Cc}\p{Co}\ufffd]/gu;
const PAGES_NAMED = 10;

export async function extractPdf({ bytes }: ExtractInput): Promise<Extraction> {
  checkUnpackedSize(bytes);
  const missing = new Set<string>();
  /** Where PDF.js asks for its data files. */
  class BinaryDataFactory {
    async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
      const name = filename.replace(/\.bcmap$/, "");
      // A copy, since PDF.js takes the buffer away.
      if (Object.hasOwn(CMAPS, name)) return (await CMAPS[name]!()).default.slice();
      if (name !== filename) missing.add(`Its text in the font encoding ${name} could not be read.`);
      throw new Error(`${filename} is not bundled`);
    }
  }
  const options = { useWorkerFetch: false, useWasm: false, useSystemFonts: false, disableFontFace: true, verbosity: 0 };
  const task = getDocument({ data: new Uint8Array(bytes), BinaryDataFactory, ...options });
  try {
    const pages = await readPages(await task.promise);
    const writer = new PageWriter(pages.map(({ lines }) => lines));
    const blocks = pages.flatMap(({ number, lines, notes }) => [pageMark(number), ...writer.write(lines), ...notes]);
    return { markdown: joinBlocks(blocks), warnings: [...warningsOf(pages), ...missing] };
  } catch (error) {
    throw (error as Error).name === "PasswordException" || /encryption/i.test(messageOf(error))
      ? passwordError()
      : error;
  } finally {
    await task.destroy();
  }
}

async function readPages(pdf: PDFDocumentProxy): Promise<Page[]> {
  checkLimit("pages", pdf.numPages);
  const pages: Page[] = [];
  let characters = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await readPage(pdf, number).catch((): Page => ({ number, lines: [], notes: [], problem: "broken" }));
    checkLimit("characters", characters += textOf(page).length);
    pages.push(page);
  }
  const stamps = new Set(pages.map((page) => textOf(page).replace(/\d/g, "")));
  const isOnlyStamped = pages.length > 1 && stamps.size === 1 && [...stamps][0]!.length <= STAMP_CHARS;
  const bare = pages.filter(({ lines, problem }) => !problem && (isOnlyStamped || lines.length === 0));
  const found: Page["problem"][] = [];
  for (const page of bare) {
    if (found.length >= PROBLEMS_INSPECTED) page.problem = found.at(-1);
    else page.problem = await pdf.getPage(page.number).then(inspect).catch(() => "broken" as const);
    // Text that was read is not unreadable.
    if (page.problem === "unsupported" && page.lines.length > 0) page.problem = undefined;
    if (page.problem) found.push(page.problem);
  }
  return pages;
}

function textOf({ lines }: Page): string {
  return lines.map(({ text }) => text).join("");
}

async function readPage(pdf: PDFDocumentProxy, number: number): Promise<Page> {
  const source = await pdf.getPage(number);
  const { items } = await source.getTextContent();
  const lines = linesOfPage(items.filter((item) => "str" in item));
  const page = { number, lines, notes: (await source.getAnnotations()).map(noteOf).filter(Boolean) };
  source.cleanup();
  const text = textOf(page);
  if (text.replace(UNREADABLE, "").length < text.length / 2) return { ...page, lines: [], problem: "unsupported" };
  for (const line of lines) line.text = line.text.replace(UNREADABLE, "");
  return page;
}

interface Annotation {
  subtype: string;
  fieldName?: string;
  fieldValue?: string | string[] | null;
  password?: boolean;
  contentsObj?: { str: string };
}

function noteOf({ subtype, fieldName, fieldValue, password, contentsObj }: Annotation): string {
  if (subtype === "Link" || subtype === "Popup" || password) return "";
  if (subtype !== "Widget") return paragraph(comment(contentsObj?.str ?? ""));
  const value = String(fieldValue ?? "");
  return value === "" || value === "Off" ? "" : paragraph(`${fieldName}: ${value}`);
}

/** Why a page gave no text. Undefined if it is blank. */
async function inspect(page: PDFPageProxy): Promise<Page["problem"]> {
  const { fnArray, argsArray } = await page.getOperatorList();
  // A picture that PDF.js cannot decode here is still an object that the page depends on, as otherwise only fonts are.
  const hasPicture = fnArray.some((code) => PICTURES.includes(code)) ||
    (fnArray.includes(OPS.dependency) && !fnArray.includes(OPS.setFont));
  if (hasPicture || fnArray.filter((code) => code === OPS.constructPath).length > OUTLINE_PATHS) return "scanned";
  // A font that could not be loaded gives no glyphs at all.
  const isText = (glyphs: { unicode?: string }[]): boolean =>
    glyphs.length === 0 || glyphs.some(({ unicode }) => unicode?.trim());
  const drawsGlyphs = fnArray.some((code, index) => code === OPS.showText && isText(argsArray[index][0]));
  return drawsGlyphs ? "unsupported" : undefined;
}

/** Throws if no page could be read. */
function warningsOf(pages: Page[]): string[] {
  const failed = Map.groupBy(pages.filter(({ problem }) => problem), ({ problem }) => problem!);
  const [first] = failed.keys();
  if (first && pages.every(({ problem, lines, notes }) => (problem || lines.length === 0) && notes.length === 0)) {
    throw new ExtractError(first, `its pages are ${PROBLEMS[first]}`);
  }
  return Array.from(failed, ([problem, affected]) => {
    const { length } = affected;
    const numbers = affected.slice(0, PAGES_NAMED).map(({ number }) => number);
    const more = length > PAGES_NAMED ? ` and ${length - PAGES_NAMED} more` : "";
    return `${length > 1 ? "Pages" : "Page"} ${numbers.join(", ")}${more} ${length > 1 ? "are" : "is"} ${
      PROBLEMS[problem]
    }`;
  });
}
