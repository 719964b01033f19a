import assert from "node:assert/strict";
import { convert, drawn, markdownOf, pdf, PICTURE, saved } from "./samples.ts";

const row = (y: number, ...cells: string[]) => cells.map((text, column) => drawn(50 + column * 150, y, text)).join("");

Deno.test("headings, wrapped Chinese, a table with a wrapped cell and two columns are put together again", async () => {
  const markdown = await markdownOf("a.pdf", saved("handbook.pdf"));
  assert.match(markdown, /^<!-- page 1 -->\n.*# 托盘押金\n\n## 退还/s);
  assert.match(markdown, /司机归还托盘时[^\n]*押金退还手续。/);
  assert.match(markdown, /\| Pallet \| 木制托盘，适用于常温仓库里的普通货物周转 \| 50 \|\n\| {2}\| Plastic \| 80 \|/);
  assert.match(markdown.replace(/\s+/g, " "), /signs for pallets at the gate and what the clerk writes down/);
});

Deno.test("Chinese in a font that is not embedded, fake bold and hyphenation", async () => {
  const page = drawn(50, 700, "托盘押金") + drawn(50.2, 700, "托盘押金") + drawn(50, 600, "To read a com-") +
    drawn(50, 588, "plex rule, use read-") + drawn(50, 576, "only mode.");
  assert.equal(
    await markdownOf("a.pdf", pdf([page])),
    "<!-- page 1 -->\n\n托盘押金\n\nTo read a complex rule, use read-only mode.",
  );
});

Deno.test("a table that runs on to the next page has its header there too", async () => {
  const footer = (page: number) => drawn(50, 20, `Page ${page}`);
  const pages = [row(700, "Zone", "Fee") + row(680, "East", "1") + footer(1), row(700, "West", "2") + footer(2)];
  assert.match(await markdownOf("a.pdf", pdf(pages)), /page 2 -->\n\n\| Zone \| Fee \|\n.*\n\| West \| 2 \|/);
});

Deno.test("blank pages do not hide the scanned pages after them", async () => {
  const blank = drawn(50, 700, "   ");
  const { warnings } = await convert("a.pdf", pdf([drawn(50, 700, "Terms"), blank, blank, blank, PICTURE, PICTURE]));
  assert.deepEqual(warnings, ["Pages 5, 6 are scanned or only pictures, with no text layer. Run OCR on it."]);
});

Deno.test("a scanned page among others is named, and a blank one is not", async () => {
  const { warnings } = await convert("a.pdf", pdf([drawn(50, 700, "Terms"), drawn(50, 700, "   "), PICTURE]));
  assert.deepEqual(warnings, ["Page 3 is scanned or only pictures, with no text layer. Run OCR on it."]);
});
