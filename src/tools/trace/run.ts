import { LIMITS } from "../../base/limits.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import { findStringKey } from "../../code/tracing/string_keys.ts";
import { findSubjects } from "../../code/tracing/targets.ts";
import type { Searched } from "../../code/tracing/text_lines.ts";
import { findMentions, findUnlinked, namesakesOf, noneUnlinked } from "../../code/tracing/unlinked.ts";
import { type Hop, walk } from "../../code/tracing/walk.ts";
import type { KbView } from "../tool.ts";
import type { TraceArguments } from "../trace.ts";
import { MOST_TRACED_MEANINGS, type Trace } from "./reply.ts";
import { StepViews } from "./steps.ts";

/** How far past the page a walk goes on counting. */
const COUNTED_BEYOND_PAGE = 1_000;
/** A URL's callers are its API functions and the pages that use them, as a key's are its constant and its users. */
const INDIRECT_DEPTH = 2;
const DESCRIBED = 5;
const HAN = /\p{Script=Han}/u;

export async function runTrace(
  { code, source, pace }: KbView<"code" | "source">,
  args: TraceArguments,
): Promise<Trace> {
  const { structure } = code;
  const { direction, include_tests: includeTests } = args;
  const searched: Searched = { structure, source, pace, includeTests };
  const found = findSubjects(structure, args.target, includeTests);
  const stringKey = found.subjects.length === 0 ? await findStringKey(searched, found.wanted) : undefined;
  const subjects = stringKey ? [stringKey.subject] : found.subjects;
  const isTraced = subjects.length <= MOST_TRACED_MEANINGS;
  const traced = isTraced ? subjects : [];
  const isIndirect = stringKey
    ? stringKey.subject.keyUses.some(({ id }) => structure.kindOf(id) === "constant")
    : found.isUrl;
  const depth = isIndirect && direction === "callers" ? Math.max(args.depth, INDIRECT_DEPTH) : args.depth;
  const end = args.offset + args.max_results;
  const limit = end + COUNTED_BEYOND_PAGE;
  const { hops, repeats, inTests } = walk(structure, traced, { direction, depth, includeTests, limit });
  const targets = isTraced
    ? subjects.flatMap(({ targets }) => targets)
    : subjects.slice(args.offset, end).map(({ targets }) => targets[0]!);
  const targetsLeftOut = traced.reduce((sum, { targetsLeftOut = 0 }) => sum + targetsLeftOut, 0) +
    Math.max(0, targets.length - LIMITS.results);
  const views = new StepViews(structure, source, direction, traced);
  const elsewhere = direction === "callers" ? stringKey?.elsewhere ?? [] : [];
  const namesakes = direction === "callers" && traced.length === 1 ? namesakesOf(structure, traced[0]!) : [];
  const total = hops.length + elsewhere.length;
  const linked = new Set(inTests);
  for (const hop of hops.concat(repeats)) if (hop.depth === 1) linked.add(hop.id);
  return {
    direction,
    depth,
    targets: targets.slice(0, LIMITS.results).map((target) => views.target(target)),
    targets_left_out: targetsLeftOut || undefined,
    meanings: subjects.length,
    suggestions: found.subjects.length > 0 ? [] : suggestionsFor(code, args.target, found.suggest()),
    steps: [...hops, ...elsewhere].slice(args.offset, end)
      .map((each, index) => "depth" in each ? views.step(each) : views.lineStep(each, args.offset + index)),
    other_links: repeatsOnPage(repeats, hops, args.offset, end).map((hop) => views.otherLink(hop)),
    total,
    total_is_exact: hops.length < limit && (stringKey?.isComplete ?? true),
    unlinked: subjects.length === 0
      ? await findMentions(searched, found.wanted.slice(found.wanted.lastIndexOf(".") + 1))
      : direction === "callers"
      ? await findUnlinked(searched, traced, linked)
      : noneUnlinked(),
    namesakes: namesakes.length === 0 ? undefined : namesakes.map((id) => ({
      symbol: structure.qualifiedNameOf(id),
      path: structure.pathOf(id),
      line: structure.lineOf(id),
    })),
    whole_rows: direction === "callers" ? traced[0]?.wholeRows : undefined,
    left_out_in_tests: inTests.size,
    next_offset: end < (isTraced ? total : subjects.length) ? end : null,
  };
}

/** Near names, or for a description the symbols that it fits best. */
function suggestionsFor(code: CodeIndex, target: string, near: string[]): string[] {
  if (near.length > 0 || !HAN.test(target)) return [...new Set(near)];
  const names = code.rank(target, DESCRIBED).hits.map(({ id }) => code.structure.qualifiedNameOf(id));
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
