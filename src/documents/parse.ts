/** Reads a Markdown document's front matter and outline. Line numbers start at 1, and ranges include their end. */

import { findMarks, type Mark } from "../extractors/marks.ts";
import { formatOf } from "../extractors/table.ts";
import { baseName } from "../files/paths.ts";
import { type Block, findBlocks, unescape } from "./blocks.ts";
import { normalizeDomain } from "./domains.ts";
import { readFrontMatter } from "./front_matter.ts";
import { withoutInlineData } from "./inline_data.ts";
import { readableInline, readableTable } from "./readable.ts";

export interface Section {
  /** The headings above it and its own, joined by " > ". The document's title is left out. */
  heading: string;
  startLine: number;
  endLine: number;
}

export interface ParsedDocument {
  path: string;
  title: string;
  /** A full path, or only a leaf where the folder does not show the rest. Empty when there is none. */
  domain: string;
  type: string;
  /** The wiki page that it was exported or refined from, or empty. */
  pageId: string;
  /** Front matter, with keys in lower case. */
  fields: ReadonlyMap<string, string>;
  /**
   * One for each line of the file, as a reader sees it: without comments, tags and escapes. All the rows of an HTML
   * table stand in its first line, with line breaks between them, and its other lines are empty.
   */
  lines: string[];
  blocks: Block[];
  sections: Section[];
  marks: Mark[];
}

/** A heading, or a mark, which ends a section but not the headings above it. */
interface Boundary {
  level: number;
  text: string;
  line: number;
  /** The underline, for a heading that has one. */
  lastLine: number;
}

const LONGEST_HEADING = 200;

/** `text` is the file's, or for another format the Markdown that it was converted to. */
export function parseDocument(path: string, text: string): ParsedDocument {
  const lines = withoutInlineData(text).split("\n");
  if (lines.at(-1) === "") lines.pop();
  const isConverted = formatOf(path) !== undefined;
  const { fields, bodyStart } = readFrontMatter(isConverted ? [] : lines);
  const blocks = findBlocks(lines.map(asMarkdown(path)).fill("", 0, bodyStart), !isConverted);
  if (!isConverted) blocks.forEach((block) => makeReadable(lines, block));
  const marks = isConverted ? findMarks(lines) : [];
  const headings = blocks.filter(({ kind }) => kind === "heading").map(({ level, text, start, end }) => ({
    level,
    text: shortened(withoutMarkup(text.slice(0, LONGEST_HEADING * 5))),
    line: start + 1,
    lastLine: end,
  }));
  const [, idInName = "", titleInName = nameOf(path)] = /^(\d+)_(.+)$/.exec(nameOf(path)) ?? [];
  const title = shortened(
    fields.get("title") || (isConverted ? soleTopHeading(headings) : headings[0]?.text) || titleInName,
  );
  const breaks = marks.map(({ line }) => ({ level: Infinity, text: "", line: line + 1, lastLine: line }));
  for (const { line } of marks) lines[line - 1] = "";
  return {
    path,
    title,
    domain: domainOf(path, normalizeDomain(shortened(fields.get("domain") ?? ""))),
    type: shortened(fields.get("type") ?? ""),
    pageId: /page ?id\D{0,3}(\d+)/i.exec(fields.get("source") ?? "")?.[1] ?? idInName,
    fields,
    lines,
    blocks,
    sections: cutSections(lines, bodyStart, [...breaks, ...headings].sort((a, b) => a.line - b.line), title),
    marks,
  };
}

/** The file's name without its extension. */
export function nameOf(path: string): string {
  return baseName(path).replace(/\.\w+$/, "");
}

/** Rewrites the lines that make the outline of reStructuredText and AsciiDoc. */
function asMarkdown(path: string): (line: string) => string {
  if (/\.rst$/i.test(path)) return (line) => /^[~^"'`*+#]{3,}$/.test(line) ? "---" : line;
  if (!/\.adoc$/i.test(path)) return (line) => line;
  return (line) =>
    /^(----|\.\.\.\.)$/.test(line) ? "```" : line.replace(/^={1,6}(?= )/, (marks) => "#".repeat(marks.length));
}

function makeReadable(lines: string[], { kind, start, end }: Block): void {
  if (kind === "code") return;
  const text = end === start + 1 ? lines[start]! : lines.slice(start, end).join("\n");
  if (kind === "html table") lines.fill("", start, end)[start] = readableTable(text);
  else if (/[\\<&]/.test(text)) {
    const seen = kind === "comment" ? blankOpeningComment(text) : text;
    readableInline(seen, kind === "table", unescape).split("\n").forEach((line, index) => lines[start + index] = line);
  }
}

/** Nothing inside a comment counts, not even a backtick or another opening. */
function blankOpeningComment(text: string): string {
  const [start, end] = [text.indexOf("<!--"), text.indexOf("-->") + "-->".length];
  return text.slice(0, start) + text.slice(start, end).replace(/[^\n]+/g, "") + text.slice(end);
}

/** In a converted file the first heading is mostly a chapter, a slide or a sheet, and the file's name is the title. */
function soleTopHeading(headings: Boundary[]): string {
  return headings.findLastIndex(({ level }) => level === 1) === 0 ? headings[0]!.text : "";
}

/** Subdomains may share a name, and then only the folder shows which one is meant. */
function domainOf(path: string, written: string): string {
  const folder = normalizeDomain(shortened(/^domains\/(.+?)(?:\/代码模块说明\/.*|\/[^/]*)$/.exec(path)?.[1] ?? ""));
  return written === "" || folder.endsWith(`/${written}`) ? folder : written;
}

function withoutMarkup(heading: string): string {
  return readableInline(heading, false, unescape).replace(/!?\[([^\][]*)\]\([^()]*\)|\*\*|`/g, "$1");
}

function shortened(text: string): string {
  return text.trim().slice(0, LONGEST_HEADING).toWellFormed();
}

function cutSections(lines: readonly string[], bodyStart: number, boundaries: Boundary[], title: string): Section[] {
  const sections: Section[] = [];
  const trail: Boundary[] = [];
  const preamble: Boundary = { level: Infinity, text: "", line: bodyStart + 1, lastLine: bodyStart };
  for (const [index, own] of [preamble, ...boundaries].entries()) {
    const next = boundaries[index];
    while (trail.length > 0 && trail.at(-1)!.level >= own.level) trail.pop();
    trail.push(own);
    let [startLine, endLine] = [own.line, next ? next.line - 1 : lines.length];
    while (endLine > own.lastLine && /^(-{3,})?$/.test(lines[endLine - 1]!.trim())) endLine--;
    // A heading with nothing but subsections under it is found through their trails.
    if (endLine <= own.lastLine && (own.level === Infinity || (next && next.level > own.level && next.text))) continue;
    while (startLine < endLine && lines[startLine - 1]!.trim() === "") startLine++;
    const heading = trail.map(({ text }) => text).filter((text) => text !== "" && text !== title).join(" > ");
    sections.push({ heading, startLine, endLine });
  }
  return sections;
}
