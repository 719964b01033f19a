/** Turns a grid of cells into Markdown tables whose first row is really the header. */

import { checkLimit } from "./limits.ts";
import { linesOf, paragraph } from "./markdown.ts";

export interface Cell {
  text: string;
  /** Set on the cells that a merged one covers, whose `text` is that cell's: "left" if it starts in an earlier column. */
  mergedWith?: "left" | "above";
}

/** An empty cell may be left out. */
export type Row = (Cell | undefined)[];

/** A title or a note stands at most this many rows above the header. */
const TITLE_ROWS = 8;
const HEADER_ROWS = 3;
/** A merged cell is repeated in each of its rows, so that a row reads alone. Past this length it is prose. */
const REPEATED_CHARS = 120;
const NUMBER = /^[-+(¥￥$€£]{0,2}\d[\d.,:/ -]*[%)]?$/;

const isOwn = (cell: Cell | undefined): boolean => cell !== undefined && !cell.mergedWith && cell.text.trim() !== "";
const isFilled = (cell: Cell | undefined): boolean => cell !== undefined && cell.text.trim() !== "";
const isNumber = (cell: Cell | undefined): boolean => isOwn(cell) && NUMBER.test(cell!.text.trim());
const valueCount = (row: Row): number => row.filter((cell) => isFilled(cell) && cell!.mergedWith !== "left").length;

/** The blocks for one table: the titles above its header, and the table. */
export function tableBlocks(allRows: Row[]): string[] {
  const rows = allRows.filter((row) => row.some(isOwn));
  // A box around some paragraphs, or a list in one column.
  if (rows.every((row) => valueCount(row) <= 1)) return rows.map(proseOf);
  let start = 0;
  while (start < TITLE_ROWS && isTitle(rows, start)) start++;
  return [...rows.slice(0, start).map(proseOf), pipeTable(rows.slice(start))];
}

/** A sheet may hold several tables, with empty rows between them. An empty row may also be only a gap in one. */
export function sheetBlocks(rows: Row[]): string[] {
  const tables: Row[][] = [];
  for (const group of groupsOf(rows)) {
    const table = tables.at(-1);
    if (!table || startsTable(group, table)) tables.push(group);
    else for (const row of group) table.push(row);
  }
  return tables.flatMap(tableBlocks);
}

function groupsOf(rows: Row[]): Row[][] {
  const groups: Row[][] = [[]];
  for (const row of rows) {
    if (row.some(isFilled)) groups.at(-1)!.push(row);
    else groups.push([]);
  }
  return groups.filter((group) => group.length > 0);
}

/** It does if it opens with a header: words where the rows above have numbers, or more columns than they have. */
function startsTable(group: Row[], above: Row[]): boolean {
  const last = above.at(-1)!;
  if (above.length <= TITLE_ROWS && above.every((row) => valueCount(row) <= 1)) return true;
  const header = group.find((row) => valueCount(row) > 1);
  if (!header || header === group.at(-1) || header.some(isNumber)) return false;
  const isNew = (column: number): boolean => !above.slice(0, TITLE_ROWS).some((row) => isFilled(row[column]));
  const next = group[group.indexOf(header) + 1]!;
  return header.some((cell, column) =>
    isOwn(cell) && (isNumber(last[column]) || isNumber(next[column]) || isNew(column))
  );
}

/** A title has one value, and a line such as "Prepared by: … Date: …" has far fewer than the rows below it. */
function isTitle(rows: Row[], index: number): boolean {
  const row = rows[index]!;
  const below = rows.slice(index + 1, index + 1 + TITLE_ROWS);
  const width = Math.max(0, ...below.map(valueCount));
  if (width < 2 || below[0]!.some((cell) => cell?.mergedWith === "above")) return false;
  // The corner of a header is often empty.
  if (valueCount(row) === 1) return width > 2 || !below.some((next) => next.findIndex(isOwn) < row.findIndex(isOwn));
  const header = below.find((next) => valueCount(next) * 2 > width)!;
  const isLabelled = row.some((cell) => isOwn(cell) && /[:：]/.test(cell!.text));
  return !header.some(isNumber) && (isLabelled ? valueCount(row) < width : row.filter(isFilled).length * 2 < width);
}

function proseOf(row: Row): string {
  return paragraph(row.filter(isOwn).map((cell) => cell!.text).join(" "));
}

/** Rows under the first belong to the header while they divide its merged cells. */
function headerHeight(rows: Row[]): number {
  let height = 1;
  for (; height < Math.min(HEADER_ROWS, rows.length - 1); height++) {
    const [upper, lower] = [rows[height - 1]!, rows[height]!];
    const divides = upper.some((cell, column) => cell?.mergedWith === "left" && isOwn(lower[column]));
    const isBeside = lower.some((cell) => cell?.mergedWith === "above") || !isFilled(upper[lower.findIndex(isOwn)]);
    if (!divides || !isBeside) break;
  }
  return height;
}

function pipeTable(rows: Row[]): string {
  const used = new Set<number>();
  for (const row of rows) row.forEach((cell, column) => isOwn(cell) && used.add(column));
  checkLimit("cells", used.size * rows.length);
  const columns = [...used].sort((a, b) => a - b);
  const height = headerHeight(rows);
  const names = columns.map((column) => {
    const cells = rows.slice(0, height).map((row) => row[column]).filter(isFilled);
    return height === 1 ? bodyText(cells[0]) : [...new Set(cells.map((cell) => cell!.text))].join(" / ");
  });
  const body = rows.slice(height).map((row) => columns.map((column) => bodyText(row[column])));
  return [names, columns.map(() => "---"), ...body].map(pipeRow).join("\n");
}

function bodyText(cell: Cell | undefined): string {
  if (!cell || cell.mergedWith === "left") return "";
  return cell.mergedWith && cell.text.length > REPEATED_CHARS ? "(as above)" : cell.text;
}

function pipeRow(texts: string[]): string {
  return `| ${texts.map((text) => linesOf(text).join(" <br> ").replaceAll("|", "\\|")).join(" | ")} |`;
}

/** Marks the cells that the one at `top`, `left` covers. */
export function merge(rows: Row[], top: number, left: number, height: number, width: number): void {
  const text = rows[top]?.[left]?.text;
  if (text === undefined) return;
  for (let row = top; row < Math.min(top + height, rows.length); row++) {
    for (let column = left; column < left + width; column++) {
      if (row > top || column > left) rows[row]![column] ??= { text, mergedWith: column > left ? "left" : "above" };
    }
  }
}
