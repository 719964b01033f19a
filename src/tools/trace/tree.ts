/** Draws the steps of a trace as a tree within a budget. Siblings are grouped by file, so a path stands once. */

import type { Relation } from "../../code/structure/columns.ts";
import type { Direction } from "../../code/tracing/walk.ts";
import { baseName } from "../../files/paths.ts";
import { estimateTokens } from "../../text/budget.ts";
import { plural } from "../../text/format.ts";
import { printable } from "../../text/printable.ts";
import { describeSymbol } from "../symbol_view.ts";
import type { OtherLink, Trace, TracedSymbol, TraceStep } from "./reply.ts";

interface Branch {
  path: string;
  level: number;
  lines: string[];
  /** The steps below it, by their access and file. */
  groups: Map<string, Branch[]>;
  /** Its links to symbols that are drawn elsewhere. */
  also?: string;
}

const RELATION_NOTES: Partial<Record<Relation, string>> = {
  overrides: "implementation",
  requests: "over HTTP",
  invokes: "over RPC",
  notifies: "sends",
  creates: "new",
  extends: "subtype",
  references: "names it",
  renders: "renders",
  reads: "reads",
  writes: "writes",
};

export class Tree {
  /** How many steps fit. */
  shown = 0;
  readonly targetsLeftOut: number;
  readonly #direction: Direction;
  readonly #roots: Branch[] = [];
  readonly #byId = new Map<number, Branch>();
  /** Null for a name that several files have. Any other file goes by its name after its first mention. */
  readonly #pathsByName = new Map<string, string | null>();
  readonly #charged = new Set<string>();
  #left: number;

  /** Steps are taken in the reply's order, so that a short budget costs the readers and the far steps. */
  constructor({ direction, targets, steps, other_links }: Trace, tokens: number, isContinued: boolean) {
    this.#direction = direction;
    this.#left = tokens;
    for (const { path } of targets.concat(steps)) {
      const name = baseName(path);
      if (this.#pathsByName.getOrInsert(name, path) !== path) this.#pathsByName.set(name, null);
    }
    for (const target of targets) {
      if (this.#roots.length > 0 && this.#left < tokens / 2) break;
      this.#addRoot(target.id, target.path, targetLine(target));
    }
    this.targetsLeftOut = targets.length - this.#roots.length;
    while (this.shown < steps.length && this.#addStep(steps[this.shown]!)) this.shown++;
    if (other_links.length === 0) return;
    const drawable = other_links.filter(({ id, from }) => this.#byId.has(from) && (isContinued || this.#byId.has(id)));
    for (const [from, links] of Map.groupBy(drawable, ({ from }) => from)) {
      const branch = this.#byId.get(from)!;
      const line = indented(branch.level + 1, otherLinksLine(links, direction));
      if (this.#spend(line)) branch.also = line;
    }
  }

  lines(): string[] {
    const named = new Set(this.#roots.map(({ path }) => path));
    const lines: string[] = [];
    const draw = (branch: Branch): void => {
      lines.push(...branch.lines);
      let isFirst = true;
      for (const group of branch.groups.values()) {
        const { path, level } = group[0]!;
        if (!isFirst || path !== branch.path) lines.push(indented(level, this.#fileLabel(path, !named.has(path))));
        named.add(path);
        isFirst = false;
        group.forEach(draw);
      }
      if (branch.also) lines.push(branch.also);
    };
    // The places where a key is set come before the one that has its users below it.
    const isKey = this.#roots.length > 1 && this.#roots.filter(({ groups }) => groups.size > 0).length === 1;
    (isKey ? this.#roots.toSorted((a, b) => a.groups.size - b.groups.size) : this.#roots).forEach(draw);
    return lines;
  }

  #fileLabel(path: string, isNew: boolean): string {
    return printable(
      isNew || /\/index\.\w+$/.test(path) || !this.#pathsByName.get(baseName(path)) ? path : `in ${baseName(path)}`,
    );
  }

  #spend(...lines: string[]): boolean {
    for (const line of lines) this.#left -= estimateTokens(line, 1);
    return this.#left >= 0;
  }

  #addRoot(id: number, path: string, line: string): Branch {
    const root = { path, level: 0, lines: [line], groups: new Map() };
    this.#spend(line);
    this.#charged.add(path);
    this.#roots.push(root);
    return this.#byId.getOrInsert(id, root);
  }

  #addStep(step: TraceStep): boolean {
    const { id, from, path, access } = step;
    const known = this.#byId.get(from);
    const level = (known?.level ?? 0) + 1;
    const lines = stepLines(step, this.#direction).map((line) => indented(level, line));
    const key = `${access} ${path}`;
    // The first mention in the text may be at another level than the first here, so each is charged at the deepest.
    const heading = known?.groups.has(key)
      ? []
      : [indented(level + 2, this.#fileLabel(path, !this.#charged.has(path)))];
    const continued = `${printable(step.from_symbol)} (continued)`;
    if (!this.#spend(...heading, ...lines, ...known ? [] : [continued + continued])) return false;
    const parent = known ?? this.#addRoot(from, "", continued);
    const branch = { path, level, lines, groups: new Map() };
    this.#charged.add(path);
    parent.groups.getOrInsertComputed(key, () => []).push(branch);
    this.#byId.getOrInsert(id, branch);
    return true;
  }
}

function indented(level: number, line: string): string {
  return "  ".repeat(level) + line;
}

export function targetLine(target: TracedSymbol): string {
  const { symbol, kind, summary, trigger, path, line } = target;
  const described = kind === "config" && summary ? ` = ${summary}` : describeSymbol(target);
  return printable(`${symbol}${trigger ? ` (${trigger})` : ""}${described}  ${path}:${line}`);
}

function ownName(symbol: string): string {
  return symbol.slice(symbol.lastIndexOf(".") + 1);
}

function arrowFor(direction: Direction): string {
  return direction === "callers" ? "←" : "→";
}

function otherLinksLine(links: OtherLink[], direction: Direction): string {
  const names = links.map(({ symbol, certainty }) => certainty === "guessed" ? `${symbol} (guessed)` : symbol);
  return printable(`${arrowFor(direction)} also ${names.join(", ")} (listed elsewhere)`);
}

function relationNote({ kind, relation }: TraceStep, direction: Direction): string | undefined {
  if (kind === "statement" && relation === "overrides") return "its SQL";
  if (relation === "notifies" && direction === "callees") return "listens";
  return kind === "interface" && relation === "calls" ? "inherited method" : RELATION_NOTES[relation];
}

function stepLines(step: TraceStep, direction: Direction): string[] {
  const notes = [
    relationNote(step, direction),
    step.trigger,
    step.via && !step.access && ownName(step.via) !== ownName(step.from_symbol) && `via ${ownName(step.via)}`,
    step.certainty === "guessed" && "guessed",
  ].filter(Boolean);
  const noted = notes.length > 0 ? ` (${notes.join(", ")})` : "";
  const head = `${arrowFor(direction)} ${step.symbol}${direction === "callees" ? `:${step.line}` : ""}${noted}${
    describeSymbol(step)
  }`;
  const source = direction === "callers"
    ? `  ${step.call_line}| ${step.text}`
    : step.call_text
    ? `  from ${step.call_line}| ${step.call_text}`
    : "";
  const more = step.more_lines?.map(({ line, text }) => `    ${line}| ${text}`) ?? [];
  if (step.more_lines_left_out) more.push(`    and ${plural(step.more_lines_left_out, "more line")}`);
  return [head + source, ...more].map(printable);
}
