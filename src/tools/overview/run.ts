import { KbError } from "../../base/errors.ts";
import type { IndexedDocument } from "../../documents/library.ts";
import { findFolder, normalisePath } from "../../files/paths.ts";
import type { SourceIndex } from "../../source/source_index.ts";
import { lowerBound } from "../../text/sorted.ts";
import type { OverviewArguments } from "../overview.ts";
import type { KbView } from "../tool.ts";
import { codeItems, documentItems } from "./lists.ts";
import type { Item, ListName } from "./items.ts";
import type { Overview } from "./render.ts";
import { countsOf, summarise, type Summary } from "./summary.ts";

const COMMENT_AFTER = /\s(?:#|\/\/)\s*(.+)/;
const COMMENT_ABOVE = /^\s*(?:#|\/\/|;)\s*([^=:]+)$/;

export function runOverview(
  { code: { structure }, source, documents }: KbView<"code" | "source">,
  args: OverviewArguments,
): Overview {
  if (args.kind === "documents" && !documents) {
    throw new KbError("KB_UNAVAILABLE", "The documents index did not load. list_kbs says why.");
  }
  const allDocuments = documents?.documents ?? [];
  const path = args.path && folderMeant(args.path, source.paths, allDocuments);
  const listOf = (list: ListName): readonly Item[] =>
    list === "documents" ? documentItems(allDocuments, path) : codeItems(list, structure, path);
  const { modules = [], ...summary }: Partial<Summary> = args.kind ? {} : summarise(structure, path);
  if (summary.counts) {
    summary.counts = { ...summary.counts, ...countsOf(new Map([["documents", listOf("documents")]])) };
  }
  const items = matching(args.kind ? listOf(args.kind) : modules, args.filter);
  const end = args.offset + args.max_results;
  return {
    path,
    ...summary,
    total: items.length,
    items: items.slice(args.offset, end).map((item) => item.kind === "config" ? withComment(source, item) : item),
    next_offset: end < items.length ? end : null,
  };
}

/** Most callers give a whole path of the source, which its sorted paths show at once. */
function folderMeant(given: string, paths: readonly string[], documents: readonly IndexedDocument[]): string {
  const wanted = normalisePath(given);
  const folder = `${wanted}/`;
  if (paths[lowerBound(paths.length, (at) => paths[at]! < folder)]?.startsWith(folder)) return wanted;
  return findFolder(given, paths.concat(documents.map(({ path }) => path)));
}

function matching(items: readonly Item[], filter: string): readonly Item[] {
  const words = filter.toLowerCase().split(/[\s,，]+/).filter(Boolean);
  return words.length === 0 ? items : items.filter(({ method, name, summary, symbol, detail, path }) => {
    const text = [method, name, summary, symbol, detail, path.slice(path.lastIndexOf("/"))].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/** A setting's own comment says more than that of the field which takes it. */
function withComment(source: SourceIndex, item: Item): Item {
  const lines = source.lines(item.path, Math.max(1, item.line - 1), item.line);
  const comment = COMMENT_AFTER.exec(lines.at(-1) ?? "")?.[1] ??
    (lines.length > 1 ? COMMENT_ABOVE.exec(lines[0]!)?.[1] : undefined);
  return comment ? { ...item, summary: comment.trim().slice(0, 80).toWellFormed() } : item;
}
