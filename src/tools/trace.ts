import { quote } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { CodeIndex } from "../code/code_index.ts";
import type { Certainty, Relation } from "../code/structure/columns.ts";
import { findTargets } from "../code/tracing/targets.ts";
import { type Direction, type Hop, walk } from "../code/tracing/walk.ts";
import { clipToTokens, estimateTokens, TextBudget } from "../text/budget.ts";
import { plural } from "../text/format.ts";
import { printable } from "../text/printable.ts";
import { choice, flag, integer, kbName, maxResults, maxTokens, offset, text } from "./parameters.ts";
import { describeSymbol, type SymbolView, viewSymbol } from "./symbol_view.ts";
import { defineTool } from "./tool.ts";

export interface TracedSymbol extends SymbolView {
  /** What starts it without a call, such as "@Scheduled". */
  trigger?: string;
}

export interface TraceStep extends TracedSymbol {
  /** The id of the target or step that this one was reached from. */
  from: number;
  from_symbol: string;
  depth: number;
  relation: Relation;
  certainty: Certainty;
  access?: "reads" | "writes";
  /** In this step's file for callers, and in that of `from` for callees. */
  call_line: number;
  /** What the caller really names, when that is the interface's method or a member of `from`. */
  via?: string;
}

/** A link between two symbols that are each a target or a step, on this page or an earlier one. */
export type OtherLink = Pick<
  TraceStep,
  "id" | "symbol" | "path" | "from" | "depth" | "relation" | "certainty" | "call_line"
>;

export interface Trace {
  direction: Direction;
  depth: number;
  targets: TracedSymbol[];
  /** How many unrelated symbols have the name. With too many, `targets` lists them and nothing is traced. */
  meanings: number;
  suggestions: string[];
  /** Nearest first. */
  steps: TraceStep[];
  /** A symbol is a step only once, so these are the rest of its links. */
  other_links: OtherLink[];
  /** Steps on all pages, or a lower bound if `total_is_exact` is false. */
  total: number;
  total_is_exact: boolean;
  left_out_in_tests: number;
  next_offset: number | null;
}

const MOST_TRACED_MEANINGS = 6;
/** How far past the page a walk goes on counting. */
const COUNTED_BEYOND_PAGE = 1_000;
/** A URL's callers are its API functions and the pages that use them. */
const URL_CALLER_DEPTH = 2;
const DESCRIBED = 5;
const HAN = /\p{Script=Han}/u;
const NOTE_TOKENS = 60;

export const trace = defineTool({
  name: "trace",
  title: "Trace callers or callees",
  description: "Shows who calls a method, or what it calls, as a tree with files and lines: through interfaces, down " +
    "to mapper XML, and from front-end pages to controllers. Use callers with depth 3 or 4 for what a change affects. " +
    "Given a URL, it finds the controller method and the pages that request it.",
  route: "/trace",
  parameters: {
    target: text(
      '"Class.method", any name (class, constant, function, table), "path:line", or a URL such as "/api/order/12".',
    ),
    kb: kbName,
    direction: choice("Who uses the target, or what it uses.", ["callers", "callees"]),
    depth: integer("Calls to follow. Passing through an interface is free.", {
      default: 1,
      min: 1,
      max: LIMITS.traceDepth,
    }),
    include_tests: flag("Also show test code."),
    max_results: maxResults(100),
    offset,
    max_tokens: maxTokens(),
  },
  needs: ["code"],

  run({ code }, args): Trace {
    const { structure } = code;
    const { direction, include_tests: includeTests } = args;
    const { groups, isUrl, suggestions } = findTargets(structure, args.target, includeTests);
    const depth = isUrl && direction === "callers" ? Math.max(args.depth, URL_CALLER_DEPTH) : args.depth;
    const end = args.offset + args.max_results;
    const limit = end + COUNTED_BEYOND_PAGE;
    const isTraced = groups.length <= MOST_TRACED_MEANINGS;
    const { hops, repeats, inTests } = walk(structure, isTraced ? groups : [], {
      direction,
      depth,
      includeTests,
      limit,
    });
    const targets = isTraced ? groups.flat() : groups.slice(args.offset, end).map(([first]) => first!);
    const view = (id: number): TracedSymbol =>
      Object.assign(viewSymbol(structure, id), { trigger: structure.triggerOf(id)?.label });
    const isDescription = groups.length === 0 && suggestions.length === 0 && HAN.test(args.target);
    return {
      direction,
      depth,
      targets: targets.slice(0, LIMITS.results).map(view),
      meanings: groups.length,
      suggestions: isDescription ? describedBy(code, args.target) : suggestions,
      steps: hops.slice(args.offset, end).map((hop) => ({
        ...view(hop.id),
        from: hop.from,
        from_symbol: structure.qualifiedNameOf(hop.from),
        depth: hop.depth,
        relation: hop.relation,
        certainty: hop.certainty,
        call_line: hop.callLine,
        via: hop.via === undefined ? undefined : structure.qualifiedNameOf(hop.via),
      })),
      other_links: repeatsOnPage(repeats, hops, args.offset, end).map(({ callLine, via: _, ...link }) => (
        { ...link, symbol: structure.qualifiedNameOf(link.id), path: structure.pathOf(link.id), call_line: callLine }
      )),
      total: hops.length,
      total_is_exact: hops.length < limit,
      left_out_in_tests: inTests,
      next_offset: end < (isTraced ? hops : groups).length ? end : null,
    };
  },

  render(data, args): string {
    const whole = data.meanings === 0
      ? renderMiss(data, args.target)
      : data.meanings > MOST_TRACED_MEANINGS
      ? renderCandidates(data, args)
      : renderTree(data, args);
    return clipToTokens(whole, args.max_tokens);
  },

  foundNothing: (data) => data.meanings === 0,
});

/** The names of the symbols that some words describe best. */
function describedBy(code: CodeIndex, words: string): string[] {
  const names = code.rank(words, DESCRIBED).hits.map(({ id }) => code.structure.qualifiedNameOf(id));
  return [...new Set(names)].filter(Boolean);
}

/** A link goes on the page that first has both of its ends. */
function repeatsOnPage(repeats: Hop[], hops: Hop[], start: number, end: number): Hop[] {
  if (repeats.length === 0) return [];
  const places = new Map(hops.map(({ id }, place) => [id, place] as const).reverse());
  return repeats.filter(({ id, from }) => {
    const place = Math.max(places.get(id)!, places.get(from) ?? 0);
    return start <= place && place < end;
  });
}

interface Page {
  target: string;
  offset: number;
  max_tokens: number;
}

function renderMiss({ suggestions }: Trace, target: string): string {
  const next = suggestions.length > 0
    ? `Did you mean: ${suggestions.map(printable).join(", ")}`
    : 'Try "Class.method" or a URL path. Only Java, JavaScript, TypeScript, Vue, MyBatis XML and SQL are traced: ' +
      "search_source finds any text, and ask takes a question.";
  return `No symbol or endpoint matches ${printable(quote(target))}. ${next}`;
}

function targetLine(target: TracedSymbol): string {
  const trigger = target.trigger ? ` (${target.trigger})` : "";
  return printable(`${target.symbol}${trigger}${describeSymbol(target)}  ${target.path}:${target.line}`);
}

function renderCandidates({ targets, meanings }: Trace, { target, offset, max_tokens }: Page): string {
  const budget = new TextBudget(max_tokens);
  budget.tryAdd(
    `${printable(quote(target))} is ambiguous: ${meanings} candidates. Trace one by its name or path:line.`,
  );
  const next = offset + budget.addWhileFits(targets.map((candidate) => `  ${targetLine(candidate)}`));
  return budget.finish(next < meanings ? `${meanings - next} more: call again with offset=${next}.` : "");
}

function renderTree(data: Trace, { target, offset, max_tokens }: Page): string {
  const { direction, depth, meanings, targets, steps, total } = data;
  const count = `${data.total_is_exact ? "" : "at least "}${total}`;
  const heading = [
    `${direction === "callers" ? "Callers" : "Callees"} of ${printable(quote(target))} to depth ${depth}: ${count}`,
  ];
  if (meanings > 1) {
    heading.push(`The name is ambiguous: all ${meanings} candidates are traced. Pick one by its name or path:line.`);
  }
  const budget = new TextBudget(max_tokens, NOTE_TOKENS);
  budget.addWhileFits(heading);

  // Lines are chosen nearest first, so that a short budget costs the far steps, and only then arranged as a tree.
  const roots = new Map<number, string>();
  const below = new Map<number, { id: number; line: string }[]>();
  const placed = new Map<number, { path: string; level: number }>();
  let left = budget.left;
  for (const each of targets) {
    if (roots.size > 0 && left < budget.left / 2) break;
    roots.set(each.id, targetLine(each));
    placed.set(each.id, { path: each.path, level: 0 });
    left -= estimateTokens(`${targetLine(each)}\n`);
  }
  const targetsLeftOut = targets.length - roots.size;
  let shown = 0;
  for (const step of steps) {
    const parent = placed.get(step.from);
    const level = (parent?.level ?? 0) + 1;
    const root = parent || roots.has(step.from) ? "" : `${printable(step.from_symbol)} (continued)`;
    const line = "  ".repeat(level) + stepLine(step, direction, parent?.path);
    left -= estimateTokens(`${line}\n`) + (root ? estimateTokens(`${root}\n`) : 0);
    if (left < 0) break;
    if (root) roots.set(step.from, root);
    const isFirst = !placed.has(step.id) && !roots.has(step.id);
    if (isFirst) placed.set(step.id, { path: step.path, level });
    below.set(step.from, [...below.get(step.from) ?? [], { id: isFirst ? step.id : -1, line }]);
    shown++;
  }
  // These get only what the steps leave.
  const drawable = data.other_links.filter(({ id, from }) => placed.has(from) && (offset > 0 || placed.has(id)));
  for (const [from, links] of Map.groupBy(drawable, ({ from }) => from)) {
    const line = "  ".repeat(placed.get(from)!.level + 1) + otherLinksLine(links, direction);
    left -= estimateTokens(`${line}\n`);
    if (left >= 0) below.set(from, [...below.get(from) ?? [], { id: -1, line }]);
  }
  const branch = (id: number, line: string): string[] => [
    line,
    ...(below.get(id) ?? []).flatMap((child) => branch(child.id, child.line)),
  ];
  budget.addWhileFits([...roots].flatMap(([id, line]) => branch(id, line)));
  return budget.finish(closingNote(data, offset, shown, targetsLeftOut));
}

const RELATION_NOTES: Partial<Record<Relation, string>> = {
  overrides: "implementation",
  requests: "over HTTP",
  notifies: "event",
  creates: "new",
  extends: "subtype",
  references: "in its declaration",
  renders: "in template",
  reads: "reads",
  writes: "writes",
};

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

function relationNote({ kind, relation }: TraceStep): string | undefined {
  if (kind === "statement" && relation === "overrides") return "its SQL";
  return kind === "interface" && relation === "calls" ? "inherited method" : RELATION_NOTES[relation];
}

function stepLine(step: TraceStep, direction: Direction, parentPath: string | undefined): string {
  const notes = [
    relationNote(step),
    step.trigger,
    step.via && ownName(step.via) !== ownName(step.from_symbol) && `via ${ownName(step.via)}`,
    step.certainty === "guessed" && "guessed",
  ]
    .filter(Boolean);
  const line = direction === "callers" ? step.call_line : step.line;
  const place = step.path === parentPath ? `same file:${line}` : `${step.path}:${line}`;
  const noted = notes.length > 0 ? ` (${notes.join(", ")})` : "";
  return printable(`${arrowFor(direction)} ${step.symbol}${noted}${describeSymbol(step)}  ${place}`);
}

function closingNote(data: Trace, offset: number, shown: number, targetsLeftOut: number): string {
  const notes: string[] = [];
  const next = offset + shown;
  if (targetsLeftOut > 0) notes.push(`${plural(targetsLeftOut, "more target")} not shown.`);
  if (data.total === 0) {
    notes.push(
      data.direction === "callers"
        ? "No callers in the source: it may be an entry point, or reached by reflection or configuration. Try search_source."
        : "It calls nothing else in the source. Getters, setters and library calls are not listed.",
    );
  } else if (offset >= data.total) notes.push(`offset=${offset} is past the last step.`);
  else if (next < data.total) {
    const how = shown > 0 ? `call again with offset=${next}` : "raise max_tokens";
    notes.push(`${data.total - next}${data.total_is_exact ? "" : " or"} more: ${how}.`);
  }
  if (data.left_out_in_tests > 0) notes.push(`${data.left_out_in_tests} in tests: include_tests=true shows them.`);
  return notes.join(" ");
}
