/** The text of a `trace` reply. */

import { quote } from "../../base/errors.ts";
import type { Unlinked } from "../../code/tracing/unlinked.ts";
import { estimateTokens, TextBudget } from "../../text/budget.ts";
import { plural } from "../../text/format.ts";
import { printable } from "../../text/printable.ts";
import { MOST_TRACED_MEANINGS, type Trace } from "./reply.ts";
import { targetLine, Tree } from "./tree.ts";

interface Page {
  target: string;
  offset: number;
  max_tokens: number;
}

const KEY_KINDS = /^(string|config|text)$/;
const NOTE_TOKENS = 60;
const UNLINKED_SHOWN = { narrowed: 4, whole: 20 };
const UNLINKED_SHARE = 0.2;

export function renderTrace(data: Trace, page: Page): string {
  if (data.meanings === 0) return renderMiss(data, page);
  return data.meanings > MOST_TRACED_MEANINGS ? renderCandidates(data, page) : renderSteps(data, page);
}

function renderMiss({ suggestions, unlinked }: Trace, { target, max_tokens }: Page): string {
  const next = suggestions.length > 0
    ? `Did you mean: ${suggestions.map(printable).join(", ")}`
    : 'Try "Class.method", a URL path, "table.column" or a key. search_source finds any text, and ask takes a question.';
  const mentions = unlinkedLines(unlinked, max_tokens / 2);
  return [`No symbol or endpoint matches ${printable(quote(target))}. ${next}`, ...mentions].join("\n");
}

function renderCandidates({ targets, meanings }: Trace, { target, offset, max_tokens }: Page): string {
  const budget = new TextBudget(max_tokens);
  budget.tryAdd(
    `${printable(quote(target))} is ambiguous: ${meanings} candidates. Trace one by its name or path:line.`,
  );
  const next = offset + budget.addWhileFits(targets.map((candidate) => `  ${targetLine(candidate)}`));
  return budget.finish(next < meanings ? `${meanings - next} more: call again with offset=${next}.` : "");
}

function renderSteps(data: Trace, { target, offset, max_tokens }: Page): string {
  const { direction, depth, meanings, total } = data;
  const count = `${data.total_is_exact ? "" : "at least "}${total}`;
  const users = data.steps.some(({ access }) => access)
    ? "Writers and readers"
    : KEY_KINDS.test(data.targets[0]?.kind ?? "")
    ? "Uses"
    : "Callers";
  const budget = new TextBudget(max_tokens, NOTE_TOKENS);
  budget.addWhileFits([
    `${direction === "callers" ? users : "Callees"} of ${printable(quote(target))} to depth ${depth}: ${count}`,
    ...meanings > 1
      ? [`The name is ambiguous: all ${meanings} candidates are traced. Pick one by its name or path:line.`]
      : [],
  ]);
  const unlinked = offset > 0 ? [] : [
    ...unlinkedLines(data.unlinked, total === 0 ? budget.left / 2 : budget.left * UNLINKED_SHARE),
    ...namesakeLines(data, budget.left * UNLINKED_SHARE),
  ];
  const tree = new Tree(
    data,
    budget.left - estimateTokens(unlinked.map((line) => `${line}\n\n\n\n`).join("")),
    offset > 0,
  );
  budget.addWhileFits([...tree.lines(), ...unlinked]);
  return budget.finish(closingNote(data, offset, tree));
}

/** The count always shows, and as many of the lines as `maxTokens` allows. */
export function unlinkedLines({ total, total_is_exact, is_narrowed, matches }: Unlinked, maxTokens: number): string[] {
  if (total === 0) return total_is_exact ? [] : ["The name is too common to check for unlinked uses."];
  const budget = new TextBudget(maxTokens, 0);
  const shown = budget.addWhileFits(
    matches.slice(0, UNLINKED_SHOWN[is_narrowed || !total_is_exact ? "narrowed" : "whole"]).map((
      { path, line, text },
    ) => printable(`  ${path}:${line}: ${text}`)),
  );
  const count = `${total_is_exact ? "" : "at least "}${plural(total, "line")}`;
  const heading = `Unlinked, so perhaps further uses: ${count} with this name${is_narrowed ? " in related files" : ""}${
    shown < total ? " (search_source lists them)" : ""
  }`;
  return shown > 0 ? [`${heading}:`, budget.finish()] : [`${heading}.`];
}

function namesakeLines({ namesakes = [] }: Trace, maxTokens: number): string[] {
  if (namesakes.length === 0) return [];
  const budget = new TextBudget(maxTokens, 20);
  const shown = budget.addWhileFits(
    namesakes.map(({ symbol, path, line }) => printable(`  ${symbol}  ${path}:${line}`)),
  );
  return [
    `Its column, or fields of this name that may be copied to or from it: ${namesakes.length}`,
    ...shown > 0 ? [budget.finish()] : [],
  ];
}

function closingNote(data: Trace, offset: number, tree: Tree): string {
  const { shown } = tree;
  const targetsLeftOut = tree.targetsLeftOut + (data.targets_left_out ?? 0);
  const notes: string[] = [];
  const next = offset + shown;
  if (targetsLeftOut > 0) notes.push(`${plural(targetsLeftOut, "more target")} not shown.`);
  if (data.total === 0) notes.push(emptyNote(data));
  else if (offset >= data.total) notes.push(`offset=${offset} is past the last step.`);
  else if (next < data.total) {
    const how = shown > 0 ? `call again with offset=${next}` : "raise max_tokens";
    notes.push(`${data.total - next}${data.total_is_exact ? "" : " or"} more: ${how}.`);
  }
  const { table, writers = 0 } = data.whole_rows ?? {};
  if (writers > 0) notes.push(printable(`${writers} more save or delete whole rows: trace ${table} lists them.`));
  if (data.left_out_in_tests > 0) notes.push(`${data.left_out_in_tests} in tests: include_tests=true shows them.`);
  return notes.join(" ");
}

function emptyNote({ direction, unlinked, left_out_in_tests, targets }: Trace): string {
  if (direction === "callees") {
    return "It calls nothing else in the source. Getters, setters and library calls are not listed.";
  }
  if (unlinked.total > 0 || !unlinked.total_is_exact || left_out_in_tests > 0) {
    return "No use outside tests could be linked.";
  }
  if (targets.some(({ kind }) => kind === "config")) return "No code names this key: a library may read it.";
  return targets.some(({ routes, trigger }) => routes.length > 0 || trigger)
    ? "No callers in the source: it is an entry point."
    : "No callers in the source, and no other code names it. A library or a computed name may still reach it.";
}
