import { KbError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { unescapeProperties } from "../files/decode.ts";
import type { Gap } from "../files/gaps.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import { FILE_KINDS } from "../source/file_kind.ts";
import { globMatcher } from "../source/glob.ts";
import { anyLiteralPattern, literalPattern, type Pattern, regexPattern } from "../source/pattern.ts";
import type { Hit, SourceIndex } from "../source/source_index.ts";
import { TextBudget } from "../text/budget.ts";
import { plural } from "../text/format.ts";
import { printable } from "../text/printable.ts";
import { numberedLine } from "./line_range.ts";
import { type Arguments, flag, integer, kbNameOrAll, maxResults, maxTokens, offset, text } from "./parameters.ts";
import { defineTool, type KbView, mergeByRank } from "./tool.ts";

const SNIPPET_CHARS = 200;
const CHARS_BEFORE_MATCH = 60;
/** Counting goes on this far past the page. */
const COUNTED_MATCHES = 1_000;
/** A name with more symbols than this, such as `id`, has no definition to speak of. */
const MOST_DEFINITIONS = 200;
const MINOR_DEFINITIONS = ["field", "column", "variable", "accessor", "constructor"];

const parameters = {
  query_text: text("The exact text to find, such as a name, an error message or a URL. Case is ignored."),
  kb: kbNameOrAll,
  glob: text(
    'Only these files, at any depth: "*.java", "service/*.java", "*.{vue,ts}". A leading ! leaves files out: "!test/**".',
    "*",
  ),
  max_results: maxResults(50, "Most matching lines to return."),
  regex: flag("Read query_text as an RE2 regular expression, matched within one line."),
  context_lines: integer("Lines to show before and after each match.", {
    default: 0,
    min: 0,
    cap: LIMITS.contextLines,
  }),
  offset,
  max_tokens: maxTokens(),
};

type SearchArguments = Arguments<typeof parameters>;

export interface SourceMatch {
  path: string;
  line: number;
  text: string;
  before?: string[];
  after?: string[];
  kb?: string;
}

export interface SourceMatches {
  matches: SourceMatch[];
  /** Of matching lines. Where it is not exact, there are at least so many. */
  total: number;
  total_is_exact: boolean;
  next_offset: number | null;
  total_files: number;
  /** The glob matches no file, which is why nothing was found. */
  glob_is_empty: boolean;
  /** Lines too long for the regex to be matched over their whole length at once. */
  long_lines?: number;
}

export const searchSource = defineTool({
  name: "search_source",
  title: "Search source",
  description: "Finds the lines of source that hold an exact string or match a regex, like grep. " +
    "Use it for a known name, message, URL or setting; for a question in words, use ask. " +
    "A name's definition comes first, then hand-written code, documents, tests and generated files.",
  route: "/search/source",
  parameters,
  needs: ["source"],

  mayMiss(given): (gap: Gap) => boolean {
    const { query_text, regex, glob } = given as SearchArguments;
    const isWanted = globMatcher(glob);
    // A wrong encoding leaves ASCII as it is.
    const isAscii = !/[^\0-\x7f]/.test(query_text) && !(regex && /\\[pPx]/.test(query_text));
    return ({ path, cause }) => {
      if (cause === "skipped") return true;
      if (!isWanted(path.slice(SOURCE_PREFIX.length))) return false;
      return cause !== "encoding" || !isAscii;
    };
  },

  async run(kb, args): Promise<SourceMatches> {
    const pattern = patternOf(args);
    const isWanted = globMatcher(args.glob);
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
  },

  render(data, args): string {
    const { matches } = data;
    const files = new Set(matches.map(({ kb, path }) => kb === undefined ? path : `${kb}/${path}`)).size;
    const budget = new TextBudget(args.max_tokens);
    budget.tryAdd(printable(`search_source(kb='${args.kb}', query='${args.query_text}', glob='${args.glob}')`));
    budget.tryAdd(`  Scanned ${data.total_files} file(s), matched ${matches.length} line(s) across ${files} file(s)`);
    if (data.long_lines) {
      budget.tryAdd(
        `[A match thousands of characters long would be missed in ${plural(data.long_lines, "very long line")}.]`,
      );
    }
    if (matches.length === 0) return budget.finish(`(no matches found) ${adviceFor(data, args)}`);
    const shown = budget.addWhileFits(matches.map((_, index) => renderMatch(matches, index)));
    if (shown === matches.length && data.next_offset === null) return budget.finish();
    if (shown === 0) return budget.finish("[No match fits. Raise max_tokens, or lower context_lines.]");
    const left = shown < matches.length ? ` ${matches.length - shown} of these did not fit max_tokens.` : "";
    return budget.finish(
      `[${totalInWords(data)}.${left} Go on with offset=${args.offset + shown}, or narrow with glob.]`,
    );
  },

  /** Which matches fall on a page of the merge depends on all before it, so each KB gives its own from the first. */
  argumentsForEach(args): SearchArguments {
    if (args.offset >= LIMITS.results) {
      throw new KbError(
        "INVALID_ARGUMENT",
        `With kb="*", offset must be under ${LIMITS.results}. Name one kb to go further, or narrow with glob.`,
      );
    }
    return { ...args, offset: 0, max_results: endOfMergedPage(args) };
  },

  merge(answers, args): SourceMatches {
    const end = endOfMergedPage(args);
    const matches = mergeByRank(answers.map(({ kb, data }) => ({ kb, items: data.matches })), end + 1);
    const hasMore = matches.length > end || answers.some(({ data }) => data.next_offset !== null);
    const longLines = answers.reduce((sum, { data }) => sum + (data.long_lines ?? 0), 0);
    return {
      ...longLines > 0 && { long_lines: longLines },
      matches: matches.slice(args.offset, end),
      // A server of an earlier release gives no total.
      total: answers.reduce((sum, { data }) => sum + (data.total ?? data.matches.length), 0),
      total_is_exact: answers.every(({ data }) => data.total_is_exact ?? data.next_offset === null),
      next_offset: hasMore ? end : null,
      total_files: answers.reduce((sum, { data }) => sum + data.total_files, 0),
      glob_is_empty: answers.every(({ data }) => data.glob_is_empty),
    };
  },
});

/** Properties files are indexed with their `\uXXXX` decoded, and other files as they are written. */
function patternOf({ query_text: text, regex }: SearchArguments): Pattern {
  if (regex) return regexPattern(text);
  const decoded = unescapeProperties(text);
  return decoded === text ? literalPattern(text) : anyLiteralPattern([text, decoded]);
}

function totalInWords({ total, total_is_exact }: SourceMatches): string {
  if (total === undefined) return "There are more";
  return `${total_is_exact ? "" : "Over "}${total} lines match in all`;
}

function endOfMergedPage({ offset, max_results }: SearchArguments): number {
  return Math.min(offset + max_results, LIMITS.results);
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

/** A match between its context lines, less those that the match before or after it shows. */
function renderMatch(matches: SourceMatch[], index: number): string {
  const { kb, path, line, text, before = [], after = [] } = matches[index]!;
  const own = `  ${printable(kb === undefined ? path : `[${kb}] ${path}`)}:${line}: ${text}`;
  if (before.length + after.length === 0) return own;
  const inFile = (other: SourceMatch | undefined): SourceMatch | undefined =>
    other?.path === path && other.kb === kb ? other : undefined;
  const previous = inFile(matches[index - 1]);
  const next = inFile(matches[index + 1]);
  const shownUpTo = previous && previous.line < line ? previous.line + (previous.after?.length ?? 0) : 0;
  const nextLine = next && next.line > line ? next.line : Infinity;
  const context = (lines: string[], first: number, isNew: (number: number) => boolean): string[] =>
    lines.flatMap((text, at) => isNew(first + at) ? [numberedLine(first + at, text)] : []);
  return [
    ...index > 0 && (!shownUpTo || shownUpTo < line - before.length - 1) ? ["  --"] : [],
    ...context(before, line - before.length, (number) => number > shownUpTo),
    own,
    ...context(after, line + 1, (number) => number < nextLine),
  ].join("\n");
}

function adviceFor(data: SourceMatches, args: SearchArguments): string {
  if (data.total_files === 0) return "This knowledge base has no source files.";
  if (data.glob_is_empty) return 'No file matches the glob. Try one such as "*.java", or see list_source.';
  if (args.offset > 0) return "The offset may be past the last match.";
  if (args.query_text.includes("\n")) return "A match lies within one line, so search for one line of the text.";
  if (!args.regex && /\.[*+]|\\[bdsw.(]|\w\|\w/.test(args.query_text)) return "For a pattern, set regex=true.";
  return "Try a shorter part of the text, or use ask for a question in words. " +
    "What git ignores, and build output, is not searched.";
}
