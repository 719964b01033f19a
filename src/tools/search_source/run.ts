import { unescapeProperties } from "../../files/decode.ts";
import { FILE_KINDS } from "../../source/file_kind.ts";
import { anyLiteralPattern, literalPattern, type Pattern } from "../../source/pattern.ts";
import type { Hit, SourceIndex } from "../../source/source_index.ts";
import type { SearchArguments, SourceMatch, SourceMatches } from "../search_source.ts";
import type { KbView } from "../tool.ts";
import { pathFilter } from "./path_filter.ts";

const SNIPPET_CHARS = 200;
const CHARS_BEFORE_MATCH = 60;
/** Counting goes on this far past the page. */
const COUNTED_MATCHES = 1_000;
/** A name with more symbols than this, such as `id`, has no definition to speak of. */
const MOST_DEFINITIONS = 200;
const MINOR_DEFINITIONS = ["field", "column", "variable", "accessor", "constructor"];

export async function runSearch(kb: KbView<"source">, args: SearchArguments): Promise<SourceMatches> {
  const pattern = args.regex
    ? (await import("../../source/regex.ts")).regexPattern(args.query_text)
    : patternOf(args.query_text);
  const isWanted = await pathFilter(args.glob);
  const page: Hit[] = [];
  let skip = args.offset;
  // One hit past the page shows whether there is another.
  const take = (hit: Hit): boolean => skip-- > 0 || page.push(hit) <= args.max_results;
  const first = args.regex ? [] : definitions(kb, args.query_text).filter(({ path }) => isWanted(path));
  if (first.every(take)) {
    const lines = new Set(first.map(({ line }) => line));
    const isTaken = ({ path, line }: Hit): boolean =>
      lines.has(line) && first.some((hit) => hit.line === line && hit.path === path);
    await kb.source.search(pattern, isWanted, kb.pace, (hit) => isTaken(hit) || take(hit));
  }
  const matches: SourceMatch[] = [];
  for (const hit of page.slice(0, args.max_results)) {
    matches.push(describe(hit, kb.source, args.context_lines));
    if (kb.pace.due) await kb.pace.rest();
  }
  const { longLines } = pattern;
  const hasMore = page.length > args.max_results;
  const counted = args.offset + args.max_results + COUNTED_MATCHES;
  const total = hasMore
    ? await kb.source.count(pattern, isWanted, kb.pace, counted)
    : args.offset - Math.max(0, skip) + page.length;
  return {
    matches,
    total: Math.min(total, counted),
    total_is_exact: total <= counted,
    next_offset: hasMore ? args.offset + args.max_results : null,
    ...longLines && { long_lines: longLines },
    total_files: kb.source.paths.length,
    glob_is_empty: page.length === 0 && !await hasWantedFile(kb, isWanted),
  };
}

/** Properties files are indexed with their `\uXXXX` decoded, and other files as they are written. */
function patternOf(text: string): Pattern {
  const decoded = unescapeProperties(text);
  return decoded === text ? literalPattern(text) : anyLiteralPattern([text, decoded]);
}

/** The lines that declare `name`, in the order of their files' kinds. None until the code index is loaded. */
function definitions({ code, source }: KbView<"source">, name: string): Hit[] {
  const symbols = code?.structure.named(name) ?? [];
  if (!code || symbols.length > MOST_DEFINITIONS) return [];
  const { structure } = code;
  const rank = (id: number): number =>
    FILE_KINDS.indexOf(structure.fileKind(structure.fileOf(id))) * 4 +
    Number(MINOR_DEFINITIONS.includes(structure.kindOf(id))) * 2 + Number(structure.nameOf(id) !== name);
  const hits = new Map<string, Hit>();
  for (const id of symbols.sort((a, b) => rank(a) - rank(b) || a - b)) {
    const [path, line] = [structure.pathOf(id), structure.lineOf(id)];
    // The source may be newer than the code index.
    const [text = ""] = source.lines(path, line, line);
    const column = text.toLowerCase().indexOf(name.toLowerCase());
    if (column >= 0) hits.set(`${line}:${path}`, { path, line, text, column });
  }
  return [...hits.values()];
}

async function hasWantedFile(
  { source, pace }: KbView<"source">,
  isWanted: (path: string) => boolean,
): Promise<boolean> {
  for (const path of source.paths) {
    if (isWanted(path)) return true;
    if (pace.due) await pace.rest();
  }
  return false;
}

function describe({ path, line, text, column }: Hit, source: SourceIndex, context: number): SourceMatch {
  const indent = text.length - text.trimStart().length;
  const match = { path, line, text: snippet(text.trim(), column - indent) };
  if (context === 0) return match;
  const lines = (from: number, to: number): string[] => source.lines(path, from, to).map((text) => snippet(text, 0));
  return { ...match, before: lines(line - context, line - 1), after: lines(line + 1, line + context) };
}

function snippet(line: string, column: number): string {
  if (line.length <= SNIPPET_CHARS) return line;
  const start = Math.max(0, Math.min(column - CHARS_BEFORE_MATCH, line.length - SNIPPET_CHARS));
  const end = start + SNIPPET_CHARS;
  return `${start > 0 ? "..." : ""}${line.slice(start, end).toWellFormed()}${end < line.length ? "..." : ""}`;
}
