/** Every sheet of a workbook, read by SheetJS. */

import { type CellObject, read, set_cptable, SSF, type WorkBook, type WorkSheet } from "@e965/xlsx";
import * as codePages from "@e965/xlsx/dist/cpexcel.full.mjs";
import { messageOf } from "../../base/errors.ts";
import { type Extraction, passwordError } from "../extractor.ts";
import { merge, type Row, sheetBlocks } from "../grid.ts";
import { checkLimit } from "../limits.ts";
import { comment, heading, joinBlocks, link, paragraph } from "../markdown.ts";
import { sheetMark } from "../marks.ts";
import { chartTitles } from "./charts.ts";
import { attribute, type Package, runText } from "./package.ts";

/** Excel keeps this many digits. */
const PRECISION = 15;
const AMERICAN_DATE = /^\d+\/\d+\/\d+$/;

set_cptable(codePages);

/** With the text of the shapes and charts that lie on each sheet. An OpenDocument file has no `main` part. */
export function extractZippedWorkbook(parts: Package, main: string | undefined): Extraction {
  const drawn = new Map<string, string[]>();
  let values = 0;
  for (const { element, target } of main?.endsWith(".xml") ? parts.listed(main, "sheet") : []) {
    // Counted ahead, since SheetJS would take long to read what is then refused.
    for (const _ of parts.text(target).matchAll(/<\/(?:\w+:)?(?:v|is)>/g)) checkLimit("cells", ++values);
    const blocks = parts.related(target, "drawing").flatMap((drawing) => [
      ...[drawing, ...parts.related(drawing, "diagramData")].map((name) => paragraph(runText(parts.xml(name)))),
      ...parts.related(drawing, "chart").map((chart) => chartTitles(parts, chart)),
    ]);
    drawn.set(attribute(element, "name"), blocks);
  }
  return extractWorkbook(parts.toBytes(), drawn);
}

export function extractWorkbook(bytes: Uint8Array, drawn = new Map<string, string[]>()): Extraction {
  const { SheetNames, Sheets, Workbook } = open(bytes);
  const date1904 = Boolean(Workbook?.WBProps?.date1904);
  const warnings: string[] = [];
  let cells = 0;
  const blocks = SheetNames.flatMap((name, index) => {
    const sheet = Sheets[name];
    if (!sheet) warnings.push(`Its sheet "${name}" is damaged.`);
    const rows = sheet ? rowsOf(sheet, date1904, (count) => checkLimit("cells", cells += count)) : [];
    const content = joinBlocks([...sheetBlocks(rows), ...drawn.get(name) ?? []]);
    const title = heading(2, Workbook?.Sheets?.[index]?.Hidden ? `${name} (hidden)` : name);
    return content ? [sheetMark(name), title, content] : [];
  });
  return { markdown: joinBlocks(blocks), warnings };
}

function open(bytes: Uint8Array): WorkBook {
  // SheetJS prints remarks on what it meets, which would end up among the log lines or in MCP's stdio.
  const { log, warn, error } = console;
  console.log = console.warn = console.error = (): void => {};
  try {
    // Some writers state a sheet's extent wrongly, and `nodim` does not rely on it.
    return read(bytes, { dense: true, nodim: true, cellNF: true, cellHTML: false, sheetStubs: true });
  } catch (error) {
    throw /password|encrypt/i.test(messageOf(error)) ? passwordError() : error;
  } finally {
    Object.assign(console, { log, warn, error });
  }
}

function rowsOf(sheet: WorkSheet, date1904: boolean, count: (cells: number) => void): Row[] {
  const rows = Array.from(sheet["!data"] ?? [], (cells: CellObject[] | undefined) => {
    const row: Row = [];
    cells?.forEach((cell, column) => {
      const text = cell && cellText(cell, date1904);
      if (text) row[column] = { text };
    });
    count(row.length);
    return row;
  });
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  for (const { s: start, e: end } of sheet["!merges"] ?? []) {
    const [down, across] = [Math.min(end.r + 1, rows.length) - start.r, Math.min(end.c + 1, width) - start.c];
    count(Math.max(0, down - 1) * Math.max(0, across));
    merge(rows, start.r, start.c, down, across);
  }
  return rows;
}

function cellText(cell: CellObject, date1904: boolean): string {
  const comments = cell.c?.map(({ t }) => comment(t?.replaceAll("\0", "") ?? "")) ?? [];
  return link(valueText(cell, date1904), cell.l?.Target ?? "") + comments.join("");
}

/** As Excel shows it, but with dates in one unmistakable order, and long numbers whole. */
function valueText({ t: type, v: value, w: shown, z, f: formula }: CellObject, date1904: boolean): string {
  // A program that writes a formula often stores no result.
  if (type === "z" || value === undefined) return formula ? `=${formula}` : "";
  if (type !== "n" || typeof value !== "number") return type === "s" ? String(value) : shown ?? String(value);
  const plain = String(Number.isInteger(value) ? value : Number(value.toPrecision(PRECISION)));
  // SheetJS names no format for the dates that are built into the Chinese Excel, and shows them in the American order.
  const format = typeof z === "string" ? z : AMERICAN_DATE.test(shown ?? "") ? "m/d/yy" : "";
  if (/^(general|@)$/i.test(format) || (format === "" && shown?.includes("E+"))) return plain;
  return (SSF.is_date(format) && dateText(value, format, date1904)) || shown?.trim() || plain;
}

/** Empty where the format has no date in it, as for a time or a duration. */
function dateText(serial: number, format: string, date1904: boolean): string {
  const codes = format.replace(/"[^"]*"|\[[^\]]*\]|\\./g, "").toLowerCase();
  if (!/[yd]/.test(codes) || !SSF.parse_date_code(serial, { date1904 })) return "";
  const day = codes.includes("d") ? "yyyy-mm-dd" : codes.includes("m") ? "yyyy-mm" : "yyyy";
  const time = codes.includes("s") ? " hh:mm:ss" : codes.includes("h") ? " hh:mm" : "";
  return SSF.format(day + time, serial, { date1904 });
}
