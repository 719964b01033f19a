/** The text of an `overview` reply. */

import { TextBudget } from "../../text/budget.ts";
import { plural } from "../../text/format.ts";
import { printable } from "../../text/printable.ts";
import { groupedByFile } from "../by_file.ts";
import type { Item } from "./items.ts";
import type { Module, Summary } from "./summary.ts";

export interface Overview extends Partial<Omit<Summary, "modules">> {
  /** The folder that was looked at, or "". */
  path: string;
  total: number;
  /** A summary's items are its modules. */
  items: Item[];
  next_offset: number | null;
}

interface Page {
  kind: string;
  filter: string;
  offset: number;
  max_tokens: number;
}

const NOTE_TOKENS = 60;
const SHORTEST_SHARED_FOLDER = 50;

export function renderOverview(data: Overview, { kind, filter, offset, max_tokens }: Page): string {
  const budget = new TextBudget(max_tokens, NOTE_TOKENS);
  const place = data.path ? ` in ${printable(data.path)}` : "";
  const matching = filter.trim() ? " that match the filter" : "";
  budget.addWhileFits(
    kind ? [`${kind[0]!.toUpperCase()}${kind.slice(1)}${place}${matching}: ${data.total}`] : summaryLines(data),
  );
  const next = offset + budget.addWhileFits(kind ? rowsOf(data.items) : (data.items as Module[]).map(moduleRow));
  const more = next >= data.total
    ? ""
    : next > offset
    ? `${data.total - next} more: call again with offset=${next}, or narrow by path or filter. `
    : "Raise max_tokens. ";
  const advice = kind
    ? data.total > 0 || matching ? "" : "None that can be read from the source; search_source finds any text."
    : `kind=${Object.keys(data.counts ?? {}).join("|")} lists those; path= looks at one module.`;
  return budget.finish((more + advice).trim());
}

function counted(counts: Record<string, number> = {}): string {
  return Object.entries(counts).map(([name, count]) => `${count} ${count === 1 ? name.replace(/s$/, "") : name}`).join(
    ", ",
  );
}

function summaryLines({ path, languages, frameworks = [], counts, total }: Overview): string[] {
  return [
    `${path ? `${printable(path)}: files` : "Files"} of code: ${counted(languages) || "none"}`,
    ...frameworks.length > 0 ? [`Stack: ${frameworks.join(", ")}`] : [],
    `Has: ${counted(counts) || "nothing to list"}`,
    ...total > 0 ? [`Modules (${total}), largest first:`] : [],
  ];
}

function moduleRow({ path, files, counts, summary }: Module): string {
  const { config: _, enums: __, ...main } = counts;
  return printable(
    `  ${path} (${[plural(files, "file"), counted(main)].filter(Boolean).join(", ")})${summary && ` — ${summary}`}`,
  );
}

function rowsOf(items: Item[]): string[] {
  const row = ({ kind, name, method, summary, symbol, detail, certainty }: Item): string => {
    const head = kind === "config" ? `${name} = ${detail}` : `${method ?? ""} ${name}`.trim();
    const handler = kind === "consumer" || kind === "endpoint" ? symbol?.slice(symbol.lastIndexOf(".") + 1) : undefined;
    const notes = [summary ? undefined : handler, kind === "config" ? "" : detail, certainty].filter(Boolean);
    return `${head}${summary && ` — ${summary}`}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}`;
  };
  // Where most files have one item, a heading for each would only add lines.
  const isSparse = new Set(items.map(({ path }) => path)).size > items.length * 0.8;
  if (!isSparse) return groupedByFile(items, (item) => `${item.line}| ${row(item)}`);
  const folder = sharedFolder(items.map(({ path }) => path));
  return items.map((item, index) =>
    (index === 0 && folder ? `Under ${printable(folder)}\n` : "") +
    printable(`${row(item)}  ${item.path.slice(folder.length)}${item.line > 1 ? `:${item.line}` : ""}`)
  );
}

/** The folder that holds all the paths, if it is long enough to be worth saying once. */
function sharedFolder(paths: string[]): string {
  const sorted = paths.toSorted();
  const [first = "", last = ""] = [sorted[0], sorted.at(-1)];
  const differs = first.split("").findIndex((character, index) => character !== last[index]);
  const folder = first.slice(0, first.lastIndexOf("/", differs - 1) + 1);
  return differs > 0 && folder.length >= SHORTEST_SHARED_FOLDER ? folder : "";
}
