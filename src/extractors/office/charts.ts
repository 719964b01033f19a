/** A chart's titles and the values that it shows. anydoc leaves out scatter charts, and shifts values after a gap. */

import { DomUtils } from "htmlparser2";
import { type Row, tableBlocks } from "../grid.ts";
import type { Element } from "../html_blocks.ts";
import { joinBlocks, oneLine, paragraph } from "../markdown.ts";
import type { Inserts } from "./inserts.ts";
import { attribute, child, findAll, type Package, runText } from "./package.ts";

const DAY_MS = 86_400_000;
/** Day 0 in each of the two date systems that a workbook may have. */
const EPOCHS = { usual: Date.UTC(1899, 11, 30), of1904: Date.UTC(1904, 0, 1) };

function textOf(element: Element | undefined): string {
  return oneLine(runText(element?.children ?? []) || findAll(element, "v").map(DomUtils.textContent).join(" "));
}

/** By the point's index. Categories of several levels are joined. */
function pointsOf(source: Element | undefined, epoch: number): Map<string, string> {
  const isDate = /y{2}|m\/d/i.test(DomUtils.textContent(findAll(source, "formatCode")));
  const points = new Map<string, string>();
  for (const point of findAll(source, "pt")) {
    let text = textOf(point);
    if (/^-?\d+\.\d{10,}(E-?\d+)?$/.test(text)) text = String(Number(Number(text).toPrecision(15)));
    if (isDate && /^\d{5}$/.test(text)) text = new Date(epoch + Number(text) * DAY_MS).toISOString().slice(0, 10);
    const index = attribute(point, "idx");
    points.set(index, points.has(index) ? `${text} / ${points.get(index)}` : text);
  }
  return points;
}

export function chartTitles(parts: Package, name: string): string {
  return paragraph(findAll(parts.xml(name), "title").map(textOf).join("\n"));
}

function chartMarkdown(parts: Package, name: string): string {
  const header: Row = [{ text: "Category" }];
  const rows = new Map<string, Row>();
  const chart = parts.xml(name);
  const is1904 = findAll(chart, "date1904").some((flag) => !/^(0|false)$/.test(attribute(flag, "val")));
  const epoch = is1904 ? EPOCHS.of1904 : EPOCHS.usual;
  for (const series of findAll(chart, "ser")) {
    const column = header.push({ text: textOf(child(series, "tx")) || "Value" }) - 1;
    const categories = pointsOf(child(series, "cat") ?? child(series, "xVal"), epoch);
    const values = pointsOf(child(series, "val") ?? child(series, "yVal"), epoch);
    for (const index of new Set([...categories.keys(), ...values.keys()])) {
      const category = categories.get(index) ?? String(Number(index) + 1);
      const key = `${index} ${category}`;
      if (!rows.has(key)) rows.set(key, [{ text: category }]);
      rows.get(key)![column] = { text: values.get(index) ?? "" };
    }
  }
  return joinBlocks([chartTitles(parts, name), ...rows.size > 0 ? tableBlocks([header, ...rows.values()]) : []]);
}

/** Replaces each chart of a part with one whose title is a token for its Markdown, and spaces out SmartArt's lines. */
export function prepareDrawings(parts: Package, owner: string, inserts: Inserts): void {
  for (const name of parts.related(owner, "diagramData")) {
    parts.edit(name, (xml) => xml.replace(/<\/a:p>|<a:br\b/g, "<a:r><a:t> </a:t></a:r>$&"));
  }
  for (const name of parts.related(owner, "chart")) {
    const markdown = chartMarkdown(parts, name);
    // Several slides may share one chart.
    if (inserts.find(markdown) !== undefined) continue;
    const title = `<title><v>${inserts.add(markdown)}</v></title>`;
    const namespace = "http://schemas.openxmlformats.org/drawingml/2006/chart";
    parts.edit(name, () => `<chartSpace xmlns="${namespace}"><chart>${title}</chart></chartSpace>`);
  }
}
