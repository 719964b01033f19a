/**
 * The tools of the Python server, which answers in text alone, hides nothing and has no budget. Its text is taken
 * apart, filtered file by file, and put together again within `max_tokens`.
 */

import { KbError, quote } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { excerpt } from "../documents/excerpt.ts";
import { Question } from "../documents/question.ts";
import type { FileText } from "../files/kb_files.ts";
import { MASK } from "../files/masking.ts";
import { normalisePath, sourcePathForms } from "../files/paths.ts";
import { estimateTokens, TextBudget } from "../text/budget.ts";
import { formatBytes, plural } from "../text/format.ts";
import { lineRangeOf } from "../tools/line_range.ts";
import type { Arguments } from "../tools/parameters.ts";
import { readSourceFile } from "../tools/read_source_file.ts";
import { searchSource, type SourceMatch } from "../tools/search_source.ts";
import { pathFilter } from "../tools/search_source/path_filter.ts";
import { type ReplyFilter, stillMatches } from "./reply_filter.ts";
import { isRefusal } from "./upstream_errors.ts";

const SPARE_MATCHES = 50;
const MOST_MATCHES = 20_000;
const SNIPPET_CHARS = 200;
const LEAST_DOCUMENT_TOKENS = 120;
const NOTE_TOKENS = 15;
const BYTE_UNITS = ["B", "KB", "MB", "GB"];
/** A long line may be cut inside a password, before the "@" that shows it to be one. */
const CUT_URL = /(?<=:\/\/[^\s:/@]*:)[^\s/@]*\.{3}$/;
const DOCUMENT_START = /^(?=--- \[\d+\] .* \(score=[-\d.]+\) ---\n.*路径: )/m;

type Args = Record<string, unknown>;

export interface PythonServer {
  /** The text of a tool's reply for the KB. Throws if the tool fails. */
  ask(tool: string, args: Args): Promise<string>;
  filter: ReplyFilter;
}

export interface PythonReply {
  text: string;
  foundNothing: boolean;
}

/** The arguments that the Python server lacks and that are made up for here. */
export const SUPPLIED_ARGUMENTS = ["max_tokens", "offset"];

export async function askPython(server: PythonServer, tool: string, args: Args): Promise<PythonReply> {
  if (tool === searchSource.name) return search(server, args as Arguments<typeof searchSource.parameters>);
  if (tool === readSourceFile.name) return read(server, args as Arguments<typeof readSourceFile.parameters>);
  const text = await server.ask(tool, args);
  const [opening = "", ...documents] = text.split(DOCUMENT_START);
  if (documents.length > 0) return fitDocuments(server.filter, opening.trim(), documents, args);
  const shown = server.filter.text(withoutHiddenNodes(text, server.filter));
  return { text: fitLines(shown, args.max_tokens as number), foundNothing: /^\(.*\)$/.test(text) };
}

function fitLines(text: string, maxTokens: number): string {
  if (estimateTokens(text) <= maxTokens) return text;
  const lines = text.split("\n");
  const budget = new TextBudget(maxTokens, NOTE_TOKENS);
  const shown = budget.addWhileFits(lines);
  return budget.finish(`[${plural(lines.length - shown, "more line")}: raise max_tokens.]`);
}

/** A node of the graph is a `[type] label` line and those under it. Edges name the node at their other end by label. */
function withoutHiddenNodes(text: string, filter: ReplyFilter): string {
  const nodes = text.split(/^(?= *\[.*?\] )/m);
  const labelOf = (node: string): string => /^ *\[.*?\] (.*)/.exec(node)?.[1] ?? "";
  const hidden = nodes.filter((node) => filter.hides(/^ *location: (.*)/m.exec(node)?.[1] ?? ""));
  const labels = new Set(hidden.map(labelOf));
  const leadsToHidden = (line: string): boolean => labels.has(/^ *[→←] .*? [→←] (.*?)( \[\w+\])?$/.exec(line)?.[1]!);
  const lines = nodes.filter((node) => !hidden.includes(node)).join("").split("\n");
  return lines.filter((line) => !leadsToHidden(line)).join("\n");
}

/** The Python server sends documents whole. One that is over its share is cut to the part that matches best. */
function fitDocuments(filter: ReplyFilter, opening: string, blocks: string[], args: Args): PythonReply {
  const documents = blocks.flatMap((block) => {
    const [, header = "", path = "", body = ""] = /^([^\n]*\n[^\n]*?路径: ([^\n]*))(.*)/s.exec(block)!;
    return filter.hides(path) ? [] : [{ header: filter.mask(header), body: filter.mask(body.trim(), path) }];
  });
  if (documents.length === 0) return { text: "No document matches. Try other words.", foundNothing: true };
  const { words } = new Question(args.query_text as string);
  const budget = new TextBudget(args.max_tokens as number, NOTE_TOKENS);
  if (documents.length === blocks.length) budget.tryAdd(opening);
  const wanted = documents.slice(0, Math.max(1, budget.left / LEAST_DOCUMENT_TOKENS));
  let left = documents.length;
  for (const [index, { header, body }] of wanted.entries()) {
    const share = Math.floor(budget.left / (wanted.length - index)) - estimateTokens(`\n${header}\n\n`) - 1;
    const shown = share <= 0 ? "" : estimateTokens(body) <= share ? body : excerpt(body, words, share);
    if (budget.tryAdd(`\n${header}\n${shown}`)) left--;
  }
  const text = budget.finish(left > 0 ? `\n[${plural(left, "more document")}: raise max_tokens.]` : "").trimStart();
  return { text, foundNothing: false };
}

/** The whole file is fetched, since a range that begins inside a secret would not show what it is. */
async function fetchFile({ ask, filter }: PythonServer, path: string): Promise<FileText> {
  filter.refuseIfHidden(path);
  const reply = await ask(readSourceFile.name, { path });
  if (reply.length > LIMITS.fileBytes) {
    throw new KbError("TOO_LARGE", `${quote(path)} is too large to serve (over ${formatBytes(LIMITS.fileBytes)}).`);
  }
  const [, size = 0, unit = "B"] = /File size: ([\d.]+) ?(\w+)/.exec(reply) ?? [];
  const text = reply.split("\n").flatMap((line) => /^ *\d+\| ?(.*)/s.exec(line)?.[1]?.concat("\n") ?? []).join("");
  const binary = text.includes("\0");
  const bytes = Math.round(Number(size) * 1024 ** BYTE_UNITS.indexOf(unit));
  return { text: binary ? "" : filter.mask(text, path), binary, bytes };
}

async function read(server: PythonServer, args: Arguments<typeof readSourceFile.parameters>): Promise<PythonReply> {
  let missing: unknown;
  for (const path of sourcePathForms(normalisePath(args.path))) {
    try {
      const range = lineRangeOf(path, await fetchFile(server, path), args);
      return { text: readSourceFile.render(range, args), foundNothing: false };
    } catch (error) {
      if (!(error instanceof KbError && error.code === "FILE_NOT_FOUND")) throw error;
      missing ??= error;
    }
  }
  throw missing;
}

async function search(server: PythonServer, args: Arguments<typeof searchSource.parameters>): Promise<PythonReply> {
  const { query_text, offset } = args;
  const end = offset + args.max_results;
  const isWanted = await pathFilter(args.glob);
  // Python's glob has no braces and no "!", and follows ".." out of the KB.
  const glob = /[{\\]|\.\.|^[/!]/.test(args.glob) ? "*" : args.glob;
  const maskedLine = lineMasker(server, query_text);
  // Matches in hidden files use up the other side's limit, so it is raised until the page is full.
  for (let limit = end + SPARE_MATCHES;; limit *= 8) {
    const reply = await server.ask(searchSource.name, { query_text, glob, max_results: Math.min(limit, MOST_MATCHES) });
    const found = parseMatches(reply);
    const matches: SourceMatch[] = [];
    for (const match of found) {
      if (matches.length > end) break;
      if (server.filter.hides(match.path) || !isWanted(match.path)) continue;
      const text = await maskedLine(match);
      if (text !== undefined) matches.push({ ...match, text });
    }
    const isComplete = matches.length > end || found.length < Math.min(limit, MOST_MATCHES);
    if (!isComplete && limit < MOST_MATCHES) continue;
    const page = matches.slice(offset, end);
    const text = searchSource.render({
      matches: page,
      total: Math.min(matches.length, end),
      total_is_exact: isComplete && matches.length <= end,
      next_offset: matches.length > end ? end : null,
      // Its count is of the files that match the glob.
      total_files: Math.max(1, Number(/Scanned (\d+)/.exec(reply)?.[1] ?? 0)),
      glob_is_empty: reply.includes("Scanned 0 "),
    }, args);
    const limitNote = isComplete ? "" : `[Only the first ${MOST_MATCHES} matches were examined. Narrow with glob.]\n`;
    return { text: limitNote + text, foundNothing: page.length === 0 };
  }
}

function parseMatches(reply: string): SourceMatch[] {
  // The header repeats the query, which may hold line breaks.
  const body = reply.slice(Math.max(0, reply.lastIndexOf("\n  Scanned ")));
  return body.split("\n").flatMap((row) => {
    const [, path, line, text = ""] = /^ {2}(.+?):(\d+): ?(.*)$/s.exec(row) ?? [];
    return path ? [{ path: path.replaceAll("\\", "/"), line: Number(line), text }] : [];
  });
}

/** A matching line, masked within its file, since alone it may not tell. Undefined if only a secret matched. */
function lineMasker(server: PythonServer, query: string): (match: SourceMatch) => Promise<string | undefined> {
  const linesOf = new Map<string, string[]>();
  return async ({ path, line, text }) => {
    if (!server.filter.masks) return text;
    if (!linesOf.has(path)) {
      const file = await fetchFile(server, path).catch((error) => {
        if (!isRefusal(error) || error.code === "CANCELLED") throw error;
      });
      linesOf.set(path, file?.text.split("\n") ?? []);
    }
    const inFile = linesOf.get(path)![line - 1]?.trim();
    const masked = inFile?.includes(MASK)
      ? inFile
      : server.filter.mask(text.length > SNIPPET_CHARS ? text.replace(CUT_URL, "...") : text, path);
    if (masked === text) return text;
    if (!stillMatches(masked, query)) return undefined;
    return masked.length > SNIPPET_CHARS ? `${masked.slice(0, SNIPPET_CHARS).toWellFormed()}...` : masked;
  };
}
