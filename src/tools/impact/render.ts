/** The text of an `impact` reply. What is uncertain comes first, so that no budget can cut it. */

import { estimateTokens, TextBudget } from "../../text/budget.ts";
import { plural } from "../../text/format.ts";
import { printable } from "../../text/printable.ts";
import { groupedByFile } from "../by_file.ts";
import { unlinkedLines } from "../trace/render.ts";
import type { EntryItem, Impact, ImpactLists } from "./reply.ts";

interface Section {
  title: string;
  list: keyof ImpactLists;
  /** One for each item. */
  rows: string[];
}

const UNLINKED_SHARE = 0.15;

export function renderImpact(data: Impact, maxTokens: number): string {
  const budget = new TextBudget(maxTokens, 0);
  budget.addWhileFits([verdict(data)]);
  const unlinked = unlinkedLines(data.unlinked, budget.left * UNLINKED_SHARE);
  const sections = sectionsOf(data).filter(({ rows }) => rows.length > 0);
  // Short lists take what they need, and the long ones share the rest.
  const costOf = ({ rows }: Section): number => estimateTokens(rows.join("\n")) + 30;
  let left = budget.left - estimateTokens(unlinked.join("\n")) - 5;
  const texts = new Map<Section, string>();
  sections.toSorted((a, b) => costOf(a) - costOf(b)).forEach((section, index) => {
    const text = sectionText(section, data.totals[section.list], left / (sections.length - index));
    texts.set(section, text);
    left -= estimateTokens(text, 1);
  });
  budget.addWhileFits([...sections.map((section) => texts.get(section)!), ...unlinked]);
  return budget.finish();
}

function verdict(data: Impact): string {
  const { totals, unlinked, stopped_early, is_too_large, unsearched_names, guessed_entries, unfollowed_changes } = data;
  const caveats = [
    totals.unmatched > 0 && `${plural(totals.unmatched, "hunk or file", "hunks or files")} could not be placed`,
    unfollowed_changes > 0 && "some changed lines are in no symbol that can be followed",
    (unlinked.total > 0 || !unlinked.total_is_exact) && "some mentions are unlinked",
    guessed_entries > 0 && "some links are guessed",
    is_too_large
      ? "the change is too large to follow whole, so give it in parts"
      : stopped_early && "callers go on beyond this depth",
    unsearched_names && `documents were not searched for ${plural(unsearched_names, "changed name")}`,
  ].filter(Boolean);
  const found = totals.changed + totals.unmatched === 0
    ? "The diff changes only comments and blank lines."
    : `${plural(totals.changed, "change")}, reached from ${plural(totals.entries, "entry point")}.`;
  return caveats.length > 0 ? `${found} This may be incomplete: ${caveats.join("; ")}.` : found;
}

function sectionText({ title, rows }: Section, total: number, maxTokens: number): string {
  const budget = new TextBudget(maxTokens, 25);
  const shown = budget.addWhileFits(rows);
  const more = shown < total
    ? `  ${total - shown} more: raise ${shown < rows.length ? "max_tokens" : "max_results"}.`
    : "";
  return `\n${title} (${total}):\n${budget.finish(more)}`;
}

function entryRow({ kind, method, name, summary, line, certainty, depth, reaches }: EntryItem): string {
  const label = kind === "endpoint" ? `${method} ${name}`.trim() : `${kind} ${name}`;
  const way = depth === 0 ? "changed" : `reaches ${reaches.slice(reaches.lastIndexOf(".") + 1)}`;
  return `${line}| ${label}${summary && ` — ${summary}`} (${way}${certainty === "guessed" ? ", guessed" : ""})`;
}

function sectionsOf({ changed, entries, tables, tests, documents, unmatched }: Impact): Section[] {
  const plain = (rows: string[]): string[] => rows.map((row) => `  ${printable(row)}`);
  const byFile = [...Map.groupBy(entries, ({ path }) => path).values()].flat();
  return [
    {
      title: "Not placed",
      list: "unmatched",
      rows: plain(unmatched.map(({ path, line, reason }) => `${path}:${line}: ${reason}`)),
    },
    {
      title: "Changed",
      list: "changed",
      rows: groupedByFile(changed, ({ symbol, line, note }) => `${line}| ${symbol}${note ? ` (${note})` : ""}`),
    },
    { title: "Entry points", list: "entries", rows: groupedByFile(byFile, entryRow) },
    {
      title: "Tables",
      list: "tables",
      rows: plain(tables.map(({ name, access }) => `${name} (${access ?? "definition"})`)),
    },
    { title: "Tests to run", list: "tests", rows: plain(tests.map(({ path }) => path)) },
    {
      title: "Documents to check",
      list: "documents",
      rows: plain(documents.map(({ path, line, mention }) => `${path}:${line} names ${mention}`)),
    },
  ];
}
