/**
 * Small documents, built here. The files in saved/ are handbook.fodt and deck.fodp as LibreOffice saves them:
 * `soffice --headless --convert-to doc handbook.fodt`. The `.ppt` is gzipped.
 */

import * as SheetJS from "@e965/xlsx";
import { strToU8, zipSync } from "fflate";
import { gunzipSync } from "node:zlib";
import { extract, formatOf } from "../../src/extractors/table.ts";

const OFFICE = "http://schemas.openxmlformats.org";
const NAMESPACES = Object.entries({
  w: `${OFFICE}/wordprocessingml/2006/main`,
  r: `${OFFICE}/officeDocument/2006/relationships`,
  m: `${OFFICE}/officeDocument/2006/math`,
  a: `${OFFICE}/drawingml/2006/main`,
  c: `${OFFICE}/drawingml/2006/chart`,
  dgm: `${OFFICE}/drawingml/2006/diagram`,
  p: `${OFFICE}/presentationml/2006/main`,
  v: "urn:schemas-microsoft-com:vml",
}).map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`).join(" ");

export function convert(name: string, content: string | Uint8Array, encoding?: string) {
  return extract(formatOf(name)!, { bytes: typeof content === "string" ? strToU8(content) : content, encoding });
}

export const markdownOf = async (name: string, content: string | Uint8Array) => (await convert(name, content)).markdown;

export function saved(name: string) {
  const bytes = Deno.readFileSync(new URL(`saved/${name}`, import.meta.url));
  return name.endsWith(".gz") ? new Uint8Array(gunzipSync(bytes)) : bytes;
}

export function zip(parts: Record<string, string>) {
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])));
}

export const root = (name: string, content: string) => `<${name} ${NAMESPACES}>${content}</${name}>`;

/** From each type to its target. The id is the target too. */
export function relationships(...list: [type: string, target: string][]) {
  const items = list.map(([type, target]) =>
    `<Relationship Id="${target}" Type="${OFFICE}/officeDocument/2006/relationships/${type}" Target="${target}"/>`
  );
  return `<Relationships xmlns="${OFFICE}/package/2006/relationships">${items.join("")}</Relationships>`;
}

export const run = (text: string, style = "") => `<w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r>`;

/** `related` maps a relationship's type to the part's XML. The part is TYPE.xml. */
export function docx(body: string, related: Record<string, string> = {}) {
  return zip({
    "word/document.xml": root("w:document", `<w:body>${body}</w:body>`),
    "word/_rels/document.xml.rels": relationships(
      ...Object.keys(related).map((type) => [type, `${type}.xml`] as never),
    ),
    ...Object.fromEntries(Object.entries(related).map(([type, xml]) => [`word/${type}.xml`, xml])),
  });
}

export function shape(text: string, placeholder = "") {
  const role = placeholder && `<p:nvSpPr><p:nvPr><p:ph type="${placeholder}"/></p:nvPr></p:nvSpPr>`;
  return `<p:sp>${role}<p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
}

export const slide = (shapes: string, name = "p:sld") => root(name, `<p:cSld><p:spTree>${shapes}</p:spTree></p:cSld>`);

/** The slides' parts are numbered backwards, as after a reordering. `related` belongs to the last slide. */
export function pptx(slides: string[], related: Record<string, string> = {}) {
  const names = slides.map((_, index) => `s${slides.length - index}.xml`);
  const ids = names.map((name) => `<p:sldId id="1" r:id="${name}"/>`).join("");
  return zip({
    "ppt/presentation.xml": root("p:presentation", `<p:sldIdLst>${ids}</p:sldIdLst>`),
    "ppt/_rels/presentation.xml.rels": relationships(...names.map((name) => ["slide", name] as never)),
    "ppt/_rels/s1.xml.rels": relationships(...Object.keys(related).map((type) => [type, `${type}.xml`] as never)),
    ...Object.fromEntries(slides.map((shapes, index) => [`ppt/${names[index]}`, slide(shapes)])),
    ...Object.fromEntries(Object.entries(related).map(([type, xml]) => [`ppt/${type}.xml`, xml])),
  });
}

export function workbook(bookType: SheetJS.BookType, sheets: Record<string, unknown[][]>, merges: string[] = []) {
  const book = SheetJS.utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    const sheet = SheetJS.utils.aoa_to_sheet(rows);
    sheet["!merges"] = merges.map(SheetJS.utils.decode_range);
    SheetJS.utils.book_append_sheet(book, sheet, name);
  }
  return new Uint8Array(SheetJS.write(book, { type: "buffer", bookType }));
}

export const PICTURE = "q 500 0 0 700 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G ID abcd EI Q";

/** Draws text at a point. Chinese is set in a font that is not embedded, with a predefined encoding. */
export function drawn(x: number, y: number, text: string, size = 10) {
  const isChinese = /\p{Script=Han}/u.test(text);
  const codes = (isChinese ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text)).toString("hex");
  return `BT /${isChinese ? "Song" : "Latin"} ${size} Tf ${x} ${y} Td <${codes}> Tj ET\n`;
}

/** From each page's drawing commands. */
export function pdf(pages: string[], trailer = "") {
  const song = "/BaseFont /STSong-Light";
  const fonts = "/Latin << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> " +
    `/Song << /Type /Font /Subtype /Type0 ${song} /Encoding /UniGB-UCS2-H /DescendantFonts [<< /Type /Font ` +
    `/Subtype /CIDFontType0 ${song} /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> ` +
    "/FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>] >>";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, page) => `${3 + page * 2} 0 R`).join(" ")}] ` +
    `/MediaBox [0 0 600 800] /Resources << /Font << ${fonts} >> >> >>`,
    ...pages.flatMap((content, page) => [
      `<< /Type /Page /Parent 2 0 R /Contents ${4 + page * 2} 0 R >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ]),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return strToU8(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R ${trailer} >>\n%%EOF`);
}

export function webArchive(html: string) {
  const encoded = Array.from(Buffer.from(html), (byte) => `=${byte.toString(16).toUpperCase().padStart(2, "0")}`);
  return [
    "MIME-Version: 1.0",
    'Content-Type: multipart/related; boundary="part"\r\n\r\n--part',
    "Content-Type: text/html; charset=UTF-8",
    `Content-Transfer-Encoding: quoted-printable\r\n\r\n${encoded.join("=\r\n")}\r\n--part--\r\n`,
  ].join("\r\n");
}

/** A file for each way of reading, by name. Each says 押金. */
export function sampleOfEachKind() {
  const sheets = { Fees: [["Item", "Fee"], ["押金", 80]] };
  return {
    ...Object.fromEntries(["docx", "doc", "odt", "rtf"].map((type) => [`a.${type}`, saved(`handbook.${type}`)])),
    ...Object.fromEntries(
      (["xlsx", "xls", "xlsb", "ods"] as const).map((type) => [`a.${type}`, workbook(type, sheets)]),
    ),
    "a.pptx": pptx([shape("押金")]),
    "a.ppt": saved("deck.ppt.gz"),
    "a.odp": saved("deck.odp"),
    "a.pdf": pdf([drawn(50, 700, "托盘押金")]),
    "a.mht": webArchive("<p>押金</p>"),
    "a.html": "<p>押金</p>",
    "a.csv": "Item,Fee\n押金,80",
    "a.txt": "押金",
  };
}
