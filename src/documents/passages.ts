import type { Block } from "./blocks.ts";
import type { ParsedDocument, Section } from "./parse.ts";

/** A section, or a part of a long one. */
export interface Passage extends Section {
  /** A part that starts inside a table has the table's header in front, from above its own lines. */
  text: string;
}

/** A line of a section's text. */
interface Line {
  /** Where it starts in that text. */
  offset: number;
  text: string;
  /** The lines of the file that it comes from, which for a row of an HTML table are the whole table's. */
  startLine: number;
  endLine: number;
  /** For a row of a table's body, the table's first two lines. Otherwise empty. */
  header: string;
  /** One of those two lines. */
  isHeader: boolean;
}

/** Long enough to hold a rule with its conditions, and short enough that its terms are about one thing. */
const PASSAGE_CHARS = 1_000;
/** A longer row is cut like prose, and a longer header is clipped. */
const LONGEST_ROW = 3_000;
const LABEL_LINE = /^(#+ |\*\*[^*]+\*\*\s*$)/;
const POINTER_LINE = /^\s*([-*+]|\d+\.)\s+(\[[^\]]+\]\(|`[^`\s/]+\/[^`\s]+\.\w+`)/;
const MAY_POINT = /[-*+.]\s+[[`]/;
const POINTER_SHARE = 0.7;

/** Cuts each long section into parts: at a paragraph, else at a line, else at a sentence. */
export function* cutPassages({ lines, blocks, sections }: ParsedDocument): Generator<Passage> {
  const tables = new Map(blocks.filter(({ kind }) => kind.endsWith("table")).map((block) => [block.start, block]));
  for (const section of sections) yield* cutSection(section.heading, linesOf(section, lines, tables));
}

function linesOf({ startLine, endLine }: Section, texts: string[], tables: Map<number, Block>): Line[] {
  const lines: Line[] = [];
  let offset = 0;
  const add = (text: string, startLine: number, endLine: number, header = "", isHeader = false): void => {
    lines.push({ offset, text, startLine, endLine, header, isHeader });
    offset += text.length + 1;
  };
  for (let index = startLine - 1; index < endLine;) {
    const table = tables.get(index);
    const end = table?.end ?? index + 1;
    if (!table) add(texts[index]!, end, end);
    else {
      const isHtml = table.kind === "html table";
      const rows = isHtml ? texts[index]!.split("\n") : texts.slice(index, end);
      // Titles may stand above the header of an HTML table.
      const bodyStart = isHtml ? rows.findIndex((row) => row.startsWith("| ---")) + 1 || Infinity : 2;
      const header = rows.slice(bodyStart - 2, bodyStart).map(compact).join("\n");
      for (const [place, row] of rows.entries()) {
        const line = index + 1 + (isHtml ? 0 : place);
        const isInBody = place >= bodyStart;
        add(row, line, isHtml ? end : line, isInBody ? header : "", !isInBody && place >= bodyStart - 2);
      }
    }
    index = end;
  }
  return lines;
}

/** Without the padding that lines a table up. */
function compact(row: string): string {
  const short = row.replace(/ +/g, " ").replace(/-{4,}/g, "---");
  return short.length > LONGEST_ROW ? `${short.slice(0, LONGEST_ROW).toWellFormed()}…` : short;
}

function* cutSection(heading: string, lines: Line[]): Generator<Passage> {
  const text = lines.map(({ text }) => text).join("\n");
  let current = 0;
  const lineAt = (offset: number): Line => {
    while (current + 1 < lines.length && lines[current + 1]!.offset <= offset) current++;
    return lines[current]!;
  };
  for (let start = 0; start < text.length;) {
    const first = lineAt(start);
    let end = endOfPart(text, start);
    let cut = lineAt(end - 1);
    // A header stays with its first row, and a row stays whole.
    while (cut.isHeader && cut.text.length <= LONGEST_ROW && cut !== lines.at(-1)) {
      cut = lineAt(end = cut.offset + cut.text.length + 1);
    }
    if ((cut.header || cut.isHeader) && cut.text.length <= LONGEST_ROW) end = cut.offset + cut.text.length;
    const header = first.header ? `${first.header}\n${start > first.offset ? "…" : ""}` : "";
    yield { heading, startLine: first.startLine, endLine: cut.endLine, text: header + text.slice(start, end) };
    for (start = end; text[start] === "\n";) start++;
  }
}

/** Whether a passage mostly points elsewhere: a table of contents, or a list of files. */
export function isPointerList(text: string): boolean {
  if (!MAY_POINT.test(text)) return false;
  const lines = text.split("\n").filter((line) => line.trim() !== "" && !LABEL_LINE.test(line));
  return lines.filter((line) => POINTER_LINE.test(line)).length > lines.length * POINTER_SHARE;
}

function endOfPart(text: string, start: number): number {
  const left = text.length - start;
  if (left <= PASSAGE_CHARS) return text.length;
  // Stopping at two thirds of what is left keeps the last part from being a scrap.
  const window = text.slice(start, start + Math.min(PASSAGE_CHARS, Math.floor(left * 2 / 3)));
  for (const mark of ["\n\n", "\n", "。", ". ", "，", " "]) {
    const at = window.lastIndexOf(mark);
    if (at >= window.length / 2) return start + at + (mark[0] === "\n" ? 0 : mark.length);
  }
  return start + window.replace(/[\ud800-\udbff]$/, "").length;
}
