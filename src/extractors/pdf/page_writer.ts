/** Writes a PDF's lines as Markdown: larger type as headings, and paragraphs that stand side by side as tables. */

import { type Row, tableBlocks } from "../grid.ts";
import { heading, paragraph } from "../markdown.ts";
import {
  type Box,
  CJK_END,
  CJK_START,
  isBeside,
  isMarker,
  type Line,
  overlapAcross,
  type Paragraph,
  paragraphsOf,
  SIZE_STEP,
} from "./lines.ts";

const LONGEST_HEADING = 120;
const HEADING_LEVELS = 4;
/** A line that ends within this many characters of the margin was broken for lack of room. */
const RAGGED_CHARS = 2.5;
/** At the top or the bottom of a page. */
const MARGIN_BLOCKS = 3;
const WIDEST_TABLE = 60;
const BULLET = /^[•●○■▪◆◦➢] ?/;
const ITEM_START = /^(?:[•●○■▪◆◦➢]|第.{1,4}[章节条]|[(（]?[\d一二三四五六七八九十]{1,3}[)）、])/;

export class PageWriter {
  /** The sizes that are larger than the body's, from the largest down. */
  readonly #headingSizes: number[];
  /** In lower case, without those that the end of a line splits. */
  readonly #words: Set<string>;
  /** How often each line occurs, whatever its numbers. */
  readonly #repeats = new Map<string, number>();
  /** The header of a table that ran to the end of the page before. */
  #openHeader: Row | undefined;

  constructor(pages: Line[][]) {
    const lines = pages.flat();
    const characters = new Map<number, number>();
    for (const line of lines) characters.set(sizeOf(line), (characters.get(sizeOf(line)) ?? 0) + line.text.length);
    for (const pattern of lines.map(patternOf)) this.#repeats.set(pattern, (this.#repeats.get(pattern) ?? 0) + 1);
    const [body = 0] = [...characters].sort((a, b) => b[1] - a[1])[0] ?? [];
    this.#headingSizes = [...characters.keys()].filter((size) => size >= body * SIZE_STEP).sort((a, b) => b - a);
    const text = lines.map(({ text }) => text).join("\n").toLowerCase();
    this.#words = new Set(text.match(/[a-z]+(?:-\n[a-z]+)?/g));
  }

  /** Takes the pages in order. */
  write(lines: Line[]): string[] {
    const groups = groupsOf(rowsOf(paragraphsOf(lines)));
    const carried = this.#openHeader;
    this.#openHeader = undefined;
    return groups.flatMap((group, index) => {
      if (group[0]!.length === 1) return this.#block(group[0]![0]!);
      const columns = columnsOf(group);
      const rows = group.map((row) => this.#cells(row, columns));
      const isFirst = index <= MARGIN_BLOCKS && groups.slice(0, index).every((above) => this.#isMargin(above));
      if (isFirst && carried?.length === columns.length && !isHeader(rows[0]!, rows[1], carried)) rows.unshift(carried);
      if (rows.length === 1 || columns.length === 1 || group.every(([first]) => isMarker(first!.lines[0]!))) {
        return group.map((row) => paragraph(row.map((cell) => this.#text(cell)).join(" ")));
      }
      if (
        index >= groups.length - MARGIN_BLOCKS - 1 && groups.slice(index + 1).every((below) => this.#isMargin(below))
      ) {
        this.#openHeader = rows[0];
      }
      return tableBlocks(rows);
    });
  }

  /** Whether it is a running header or footer, or a page number. */
  #isMargin(group: Paragraph[][]): boolean {
    return group.flat().every(({ lines }) => lines.every((line) => this.#repeats.get(patternOf(line))! > 1));
  }

  #block(block: Paragraph): string {
    const text = this.#text(block);
    const rank = this.#headingSizes.indexOf(sizeOf(block.lines[0]!));
    const isHeading = rank >= 0 && block.lines.length < 3 && text.length <= LONGEST_HEADING && /\p{L}{2}/u.test(text) &&
      !/[。;；,，]$/.test(text);
    return isHeading ? heading(Math.min(rank + 1, HEADING_LEVELS), text) : paragraph(text);
  }

  #cells(row: Paragraph[], columns: Box[]): Row {
    const cells: Row = [];
    for (const cell of row) {
      const overlapping = columns.findIndex((column) => overlapAcross(column, cell));
      const column = overlapping >= 0
        ? overlapping
        : Math.max(0, columns.findLastIndex(({ left }) => left < cell.left));
      cells[column] = { text: `${cells[column]?.text ?? ""} ${this.#text(cell).replaceAll("\n", " ")}` };
    }
    return cells;
  }

  /** Mends the words that the end of a line split, which would otherwise not be found. */
  #text({ lines, right }: Paragraph): string {
    return lines.map(({ text, right: end, size }, index) => {
      const line = text.replace(BULLET, "- ");
      const next = lines[index + 1]?.text;
      if (next === undefined) return line;
      const [start, rest] = [/\b([a-z]{2,})-$/i.exec(text)?.[1]?.toLowerCase(), /^[a-z]+/.exec(next)?.[0]];
      if (start && rest) return this.#isCompound(start, rest) ? line : line.slice(0, -1);
      const isWrapped = right - end < size * RAGGED_CHARS && !/[。；：！？]$/.test(text) && !ITEM_START.test(next);
      return isWrapped && CJK_END.test(text) && CJK_START.test(next) ? line : `${line}\n`;
    }).join("");
  }

  /** "read-only" keeps its hyphen, and "com-plex" does not. */
  #isCompound(start: string, rest: string): boolean {
    return !this.#words.has(start + rest) && [start, rest].some((word) => word.length > 3 && this.#words.has(word));
  }
}

function patternOf({ text }: Line): string {
  return text.replace(/\d+/g, "0");
}

/** Whether a page's first row is the last page's header again, or has words above numbers as a new header does. */
function isHeader(row: Row, next: Row | undefined, known: Row): boolean {
  const hasDigit = (cell: Row[number]): boolean => /\d/.test(cell?.text ?? "");
  return row.every((cell, column) => cell?.text === known[column]?.text) ||
    (!row.some(hasDigit) && next?.some(hasDigit) === true);
}

/** Rows of several cells that follow each other make one group. Any other row is a group of its own. */
function groupsOf(rows: Paragraph[][]): Paragraph[][][] {
  const groups: Paragraph[][][] = [];
  for (const row of rows) {
    const above = groups.at(-1)?.at(-1);
    if (above && above.length > 1 && row.length > 1 && !isFarBelow(above, row)) groups.at(-1)!.push(row);
    else groups.push([row]);
  }
  return groups;
}

function sizeOf({ size }: Line): number {
  return Math.round(size * 2) / 2;
}

/** Cells are drawn from left to right. The top of a page's second column is not beside the end of its first. */
function rowsOf(paragraphs: Paragraph[]): Paragraph[][] {
  const rows: Paragraph[][] = [];
  for (const next of paragraphs) {
    const row = rows.at(-1);
    if (row && row.length < WIDEST_TABLE && isBeside(boxAround(row), next)) row.push(next);
    else rows.push([next]);
  }
  return rows;
}

function boxAround(boxes: Box[]): Box {
  const all = (side: keyof Box): number[] => boxes.map((box) => box[side]);
  const [left, top] = [Math.min(...all("left")), Math.min(...all("top"))];
  return { left, top, right: Math.max(...all("right")), bottom: Math.max(...all("bottom")) };
}

function isFarBelow(above: Paragraph[], row: Paragraph[]): boolean {
  return Math.abs(boxAround(row).top - boxAround(above).bottom) > row[0]!.lines[0]!.size * 4;
}

/** The fullest rows lay out the columns. A cell that spans several of them adds none. */
function columnsOf(rows: Paragraph[][]): Box[] {
  const columns: Box[] = [];
  for (const row of rows.toSorted((a, b) => b.length - a.length)) {
    // A row as full as the first has the same columns, even where a centred header misses the short values under it.
    const isFull = row.length === columns.length;
    for (const [index, cell] of row.entries()) {
      const met = columns.filter((column) => overlapAcross(column, cell));
      const column = met.length === 1 ? met[0] : met.length === 0 && isFull ? columns[index] : undefined;
      if (column) Object.assign(column, boxAround([column, cell]));
      else if (met.length === 0 && columns.length < WIDEST_TABLE) columns.push(boxAround([cell]));
    }
    columns.sort((a, b) => a.left - b.left);
  }
  return columns;
}
