import { findFolder } from "../files/paths.ts";
import type { SourceIndex } from "../source/source_index.ts";
import { clipToTokens } from "../text/budget.ts";
import { type Item, itemsOf, itemsUnder, type ListName, LISTS } from "./overview/items.ts";
import { type Overview, renderOverview } from "./overview/render.ts";
import { countsOf, summarise, type Summary } from "./overview/summary.ts";
import { choice, kbName, maxResults, maxTokens, offset, text } from "./parameters.ts";
import { defineTool } from "./tool.ts";

const COMMENT_AFTER = /\s(?:#|\/\/)\s*(.+)/;
const COMMENT_ABOVE = /^\s*(?:#|\/\/|;)\s*([^=:]+)$/;

export const overview = defineTool({
  name: "overview",
  title: "Overview of a system",
  description: "The first call on a system that is new to you: its modules, stack and size. With kind, a complete " +
    "list of its endpoints, pages, jobs, consumers, tables, enums, config keys or documents, each with its wording.",
  route: "/overview",
  parameters: {
    kb: kbName,
    kind: choice("What to list. Empty for the summary.", ["", ...LISTS]),
    path: text("Only this folder or module.", ""),
    filter: text("Only items that have all of these words.", ""),
    max_results: maxResults(200),
    offset,
    max_tokens: maxTokens(),
  },
  needs: ["code", "source"],
  prefers: ["documents"],

  run({ code: { structure }, source, documents }, args): Overview {
    const path = args.path &&
      findFolder(args.path, source.paths.concat(documents?.documents.map(({ path }) => path) ?? []));
    const listOf = (list: ListName): readonly Item[] => itemsUnder(path, itemsOf(list, structure, documents));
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
  },

  render: (data, args) => clipToTokens(renderOverview(data, args), args.max_tokens),
});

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
