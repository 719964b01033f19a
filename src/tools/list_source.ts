import { dirname } from "node:path/posix";
import { KbError } from "../base/errors.ts";
import { lowerBound } from "../text/sorted.ts";
import type { Structure } from "../code/structure/structure.ts";
import { formatOf } from "../extractors/table.ts";
import type { Gap } from "../files/gaps.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import { fileNotFound, normalisePath, onlyPathEndingIn, sourcePathForms } from "../files/paths.ts";
import { childPath } from "../files/roots.ts";
import { clipToTokens, TextBudget } from "../text/budget.ts";
import { plural } from "../text/format.ts";
import { printable } from "../text/printable.ts";
import { kbName, maxResults, maxTokens, offset, text } from "./parameters.ts";
import { describeSymbol, type SymbolView, viewSymbol } from "./symbol_view.ts";
import { defineTool } from "./tool.ts";

export interface FolderEntry {
  /** A run of folders that hold nothing but the next is one entry, such as "java/com/shop". */
  name: string;
  path: string;
  type: "folder" | "file";
  /** For a folder: how many files it holds, at any depth. */
  files?: number;
  /** For a file of code: what its first symbol says of itself. */
  summary?: string;
}

export interface OutlineEntry extends SymbolView {
  name: string;
  /** How many symbols it is nested in. */
  level: number;
}

export interface Listing {
  path: string;
  type: "folder" | "file";
  /** A folder's. Folders come first. */
  entries: FolderEntry[];
  /** A file's, in the order of its text. */
  symbols: OutlineEntry[];
  total: number;
  next_offset: number | null;
}

/** In a whole schema, the columns would bury the tables. */
const MOST_TABLES_WITH_COLUMNS = 5;

export const listSource = defineTool({
  name: "list_source",
  title: "List a folder or outline a file",
  description: "Lists a source folder, or outlines a file: its classes, methods and endpoints with their line ranges " +
    "and summaries. Use it to get your bearings, and before reading part of a long file.",
  route: "/list/source",
  parameters: {
    kb: kbName,
    path: text('A folder or file, such as "repos/shop". Empty for the top.', ""),
    max_results: maxResults(200),
    offset,
    max_tokens: maxTokens(),
  },
  needs: ["source"],
  prefers: ["code"],
  reliesOn: () => ["code"],
  searches: ["source", "code"],
  // A folder's listing lacks only what the scan skipped in it or is not converted yet, and an outline only its file.
  mayMiss(args): (gap: Gap) => boolean {
    const wanted = String(args.path).trim() === "/" ? "" : normalisePath(String(args.path));
    const forms = sourcePathForms(wanted).map((path) => childPath("source", path));
    return ({ path, cause }) => {
      const isUnlisted = cause === "skipped" || (cause === "pending" && formatOf(path)?.isText === false);
      return cause !== "encoding" &&
        (path === "" || forms.some((form) => path === form || (isUnlisted && dirname(path) === form)));
    };
  },

  run({ latestSource, code, files }, args): Listing {
    const source = latestSource!;
    const wanted = args.path.trim() === "/" ? "" : normalisePath(args.path);
    const end = args.offset + args.max_results;
    const paging = (total: number): Pick<Listing, "total" | "next_offset"> => ({
      total,
      next_offset: end < total ? end : null,
    });
    function* forms(): Generator<string> {
      yield* [...sourcePathForms(wanted), ...wanted === "source" ? [""] : []];
      const only = onlyPathEndingIn(wanted, source.paths);
      if (only) yield only;
    }
    for (const path of forms()) {
      if (source.has(path)) {
        const ids = code ? outlinedSymbols(code.structure, path) : [];
        const symbols = ids.slice(args.offset, end).map((id) => outlineEntry(code!.structure, id));
        return { path, type: "file", entries: [], symbols, ...paging(ids.length) };
      }
      const all = folderEntries(source.paths, path);
      if (all.length === 0 && path !== "") continue;
      const entries = all.slice(args.offset, end).map((entry) =>
        code && entry.type === "file" ? { ...entry, summary: fileSummary(code.structure, entry.path) } : entry
      );
      return { path, type: "folder", entries, symbols: [], ...paging(all.length) };
    }
    refuseIfNotServed(files, wanted);
    throw fileNotFound(wanted, withFolders(source.paths), "Call list_source without a path to start from the top.");
  },

  render({ path, type, entries, symbols, total }, args): string {
    const budget = new TextBudget(args.max_tokens);
    const isFolder = type === "folder";
    const place = printable(isFolder ? `${path || "source"}/` : path);
    budget.tryAdd(`${place}: ${isFolder ? plural(total, "entry", "entries") : plural(total, "symbol")}`);
    const shown = budget.addWhileFits((isFolder ? entries.map(entryLine) : symbols.map(symbolLine)).map(printable));
    const next = args.offset + shown;
    const note = total === 0
      ? isFolder ? "This KB has no source files." : "This file has no outline. read_source_file shows its text."
      : args.offset >= total
      ? `offset=${args.offset} is past the end.`
      : next < total
      ? `${total - next} more: ${shown > 0 ? `call again with offset=${next}` : "raise max_tokens"}.`
      : "";
    return clipToTokens(budget.finish(note), args.max_tokens);
  },
});

/** `paths` is sorted, so each subfolder is one run of it, which a binary search skips. */
function folderEntries(paths: readonly string[], folder: string): FolderEntry[] {
  const prefix = folder && `${folder}/`;
  const endOf = (start: string): number =>
    lowerBound(paths.length, (index) => paths[index]! < start || paths[index]!.startsWith(start));
  const [folders, files]: [FolderEntry[], FolderEntry[]] = [[], []];
  const end = endOf(prefix);
  for (let at = lowerBound(paths.length, (index) => paths[index]! < prefix); at < end;) {
    const first = paths[at]!;
    const slash = first.indexOf("/", prefix.length);
    if (slash < 0) {
      files.push({ name: first.slice(prefix.length), path: first, type: "file" });
      at++;
      continue;
    }
    const after = endOf(first.slice(0, slash + 1));
    const path = commonFolder(first, paths[after - 1]!);
    folders.push({ name: path.slice(prefix.length), path, type: "folder", files: after - at });
    at = after;
  }
  return [...folders, ...files];
}

function commonFolder(first: string, last: string): string {
  let shared = 0;
  while (shared < first.length && first[shared] === last[shared]) shared++;
  return first.slice(0, first.lastIndexOf("/", shared - 1));
}

function withFolders(paths: readonly string[]): Set<string> {
  const all = new Set<string>();
  for (const path of paths) {
    for (let end = path.length; end > 0 && !all.has(path.slice(0, end)); end = path.lastIndexOf("/", end - 1)) {
      all.add(path.slice(0, end));
    }
  }
  return all;
}

/** A hidden path, or a link that leads outside, is refused as the read tools refuse it. */
function refuseIfNotServed(files: KbFiles, path: string): void {
  try {
    files.locate(SOURCE_PREFIX + path);
  } catch (error) {
    if (error instanceof KbError && error.code === "PATH_REFUSED") throw error;
  }
}

function outlinedSymbols(structure: Structure, path: string): number[] {
  const file = structure.fileNumber(path);
  if (file < 0) return [];
  const { start, end } = structure.symbolRange(file);
  const ids = Array.from({ length: end - start }, (_, index) => start + index);
  const tables = ids.filter((id) => structure.kindOf(id) === "table");
  return tables.length > MOST_TABLES_WITH_COLUMNS ? tables : ids.filter((id) => structure.kindOf(id) !== "window");
}

function fileSummary(structure: Structure, path: string): string | undefined {
  const [first] = outlinedSymbols(structure, path);
  return first === undefined || structure.kindOf(first) === "table"
    ? undefined
    : structure.symbol(first).summary || undefined;
}

function outlineEntry(structure: Structure, id: number): OutlineEntry {
  let level = 0;
  for (let owner = structure.parentOf(id); owner >= 0; owner = structure.parentOf(owner)) level++;
  return { ...viewSymbol(structure, id), name: structure.nameOf(id), level };
}

/** Whole paths, so that each can be passed on as it stands. */
function entryLine({ path, type, files, summary }: FolderEntry): string {
  return type === "folder" ? `  ${path}/ (${plural(files!, "file")})` : `  ${path}${summary ? ` — ${summary}` : ""}`;
}

function symbolLine(entry: OutlineEntry): string {
  const { level, start_line, end_line, signature, kind, name } = entry;
  const lines = start_line === end_line ? `${start_line}` : `${start_line}-${end_line}`;
  return `${"  ".repeat(level + 1)}${lines} ${signature || `${kind} ${name}`}${describeSymbol(entry)}`;
}
