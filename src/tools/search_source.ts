import { KbError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import { TextBudget } from "../text/budget.ts";
import { plural } from "../text/format.ts";
import { printable } from "../text/printable.ts";
import { numberedLine } from "./line_range.ts";
import { type Arguments, flag, integer, kbNameOrAll, maxResults, maxTokens, offset, text } from "./parameters.ts";
import { pathFilter } from "./search_source/path_filter.ts";
import { defineTool, type GapFilter, loadedOnUse, mergeByRank } from "./tool.ts";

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

export type SearchArguments = Arguments<typeof parameters>;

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

  async mayMiss(given): Promise<GapFilter> {
    const { query_text, regex, glob } = given as SearchArguments;
    const isWanted = await pathFilter(glob);
    // A wrong encoding leaves ASCII as it is.
    const isAscii = !/[^\0-\x7f]/.test(query_text) && !(regex && /\\[pPx]/.test(query_text));
    return ({ path, cause }) => {
      if (cause === "skipped") return true;
      if (!isWanted(path.slice(SOURCE_PREFIX.length))) return false;
      return cause !== "encoding" || !isAscii;
    };
  },

  run: loadedOnUse(async () => (await import("./search_source/run.ts")).runSearch),

  render(data: SourceMatches, args): string {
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

function totalInWords({ total, total_is_exact }: SourceMatches): string {
  if (total === undefined) return "There are more";
  return `${total_is_exact ? "" : "Over "}${total} lines match in all`;
}

function endOfMergedPage({ offset, max_results }: SearchArguments): number {
  return Math.min(offset + max_results, LIMITS.results);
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
