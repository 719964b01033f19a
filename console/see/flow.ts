/** Joins the traces of a target's callers and callees into one chart. */

import type { Trace, TracedSymbol, TraceStep } from "../../src/tools/trace/reply.ts";

export interface FlowLink {
  from: string;
  to: string;
  guessed: boolean;
  /** On the callers' side, where `to` is the end nearer the target. */
  upstream: boolean;
}

export interface Flow {
  /** `folded` counts the next steps that are not shown. */
  steps:
    (TracedSymbol & Pick<TraceStep, "access"> & { isTarget: boolean; folded?: { count: number; upstream: boolean } })[];
  links: FlowLink[];
}

const UNFOLDED_EACH_WAY = 20;

export function flowOf(traces: Trace[]): Flow {
  const { targets } = traces[0]!;
  const symbols = new Map([...traces.flatMap(({ steps }) => steps), ...targets].map((symbol) => [symbol.id, symbol]));
  const hops = traces.flatMap(({ steps, other_links, direction }) =>
    [...steps, ...other_links.filter(({ id }) => symbols.has(id))].sort((a, b) =>
      a.depth - b.depth || a.call_line - b.call_line
    ).map((
      { id, from, relation, certainty },
    ) => ({
      ...direction === "callers" ? { from: id, to: from } : { from, to: id },
      upstream: direction === "callers",
      implemented: relation === "overrides",
      guessed: certainty === "guessed",
    }))
  );
  // A name stands for a method and its implementations, and the trace has no step between those.
  const declared = targets.filter(({ path }) => path === targets[0]!.path);
  for (const target of targets.filter((target) => !declared.includes(target) && target.kind === "method")) {
    const from = declared.find((other) => arity(other) === arity(target)) ?? declared[0]!;
    hops.push({ from: from.id, to: target.id, upstream: false, implemented: true, guessed: false });
  }

  // An interface's method with one implementation is the same step to a reader, so the two share a box.
  const boxOf = (id: number): number => {
    const [only, other] = hops.filter(({ from, implemented }) => implemented && from === id);
    return only && !other ? only.to : id;
  };
  const summaryOf = (box: number): string =>
    symbols.get(box)!.summary ||
    ([...symbols.values()].find(({ id, summary }) => summary && boxOf(id) === box)?.summary ?? "");
  const targetBoxes = new Set(targets.map(({ id }) => boxOf(id)));
  const links = hops.map(({ from, to, guessed, upstream }) => ({
    from: `${boxOf(from)}`,
    to: `${boxOf(to)}`,
    guessed,
    upstream,
  }));
  return {
    steps: [...new Set([...symbols.keys()].map(boxOf))].map((id) => ({
      ...symbols.get(id)!,
      summary: summaryOf(id),
      isTarget: targetBoxes.has(id),
    })),
    links: [
      ...new Map(links.filter(({ from, to }) => from !== to).map((link) => [`${link.from} ${link.to}`, link])).values(),
    ],
  };
}

/** Shows whole levels on each side while they are few, and beyond those only the branches that the reader opened. */
export function foldedFlow({ steps, links }: Flow, opened: string[]): Flow {
  const shown = new Set(steps.filter(({ isTarget }) => isTarget).map(({ id }) => `${id}`));
  const targets = [...shown];
  const folded = new Map<string, { count: number; upstream: boolean }>();
  for (const upstream of [true, false]) {
    const beyond = (id: string): string[] =>
      links.filter((link) => link.upstream === upstream && (upstream ? link.to : link.from) === id)
        .map(({ from, to }) => upstream ? from : to).filter((next) => !shown.has(next));
    let room = UNFOLDED_EACH_WAY;
    for (let level = targets; level.length > 0;) {
      room -= level.flatMap(beyond).length;
      const isOpen = (id: string): boolean => level === targets || room >= 0 || opened.includes(id);
      for (const id of level) {
        if (!isOpen(id) && beyond(id).length > 0) folded.set(id, { count: beyond(id).length, upstream });
      }
      level = [...new Set(level.filter(isOpen).flatMap(beyond))];
      for (const id of level) shown.add(id);
    }
  }
  return {
    steps: steps.filter(({ id }) => shown.has(`${id}`)).map((step) => ({ ...step, folded: folded.get(`${step.id}`) })),
    links: links.filter(({ from, to }) => shown.has(from) && shown.has(to)),
  };
}

function arity({ signature }: TracedSymbol): number {
  return signature.includes("()") ? 0 : signature.split(",").length;
}
