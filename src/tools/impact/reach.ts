/** What reaches some changed symbols, and what they touch. */

import type { Changes } from "../../code/changes/changed_symbols.ts";
import { entriesAt, type EntryPoint, isInComponent, pageAround } from "../../code/structure/entries.ts";
import type { StoredFact } from "../../code/structure/facts.ts";
import type { Structure } from "../../code/structure/structure.ts";
import { keySubject } from "../../code/tracing/keys.ts";
import type { Subject } from "../../code/tracing/subject.ts";
import { symbolSubject } from "../../code/tracing/targets.ts";
import { type Hop, walk, withMembers } from "../../code/tracing/walk.ts";
import { baseName } from "../../files/paths.ts";
import type { ChangedItem, EntryItem, ImpactLists } from "./reply.ts";

export interface Reach extends Pick<ImpactLists, "changed" | "entries" | "tables" | "tests"> {
  subjects: Subject[];
  /** The symbols that use a changed one directly, or are changed themselves. */
  linked: Set<number>;
  stoppedEarly: boolean;
  isTooLarge: boolean;
}

const MOST_HOPS = 20_000;
const MOST_SUBJECTS = 2_000;
/** A service's method reaches its tables through a mapper or two. */
const TABLE_DEPTH = 2;

export function reachOf(structure: Structure, changes: Changes, depth: number): Reach {
  const ids = [...changes.symbols.keys()];
  const inProduct = ids.filter((id) => !structure.isInTest(id));
  const subjects = [
    ...inProduct.slice(0, MOST_SUBJECTS).map((id) => symbolSubject(structure, { ids: [id] })),
    ...changes.keys.slice(0, MOST_SUBJECTS).flatMap(({ channel, key }) => keySubject(structure, channel, key) ?? []),
  ];
  // One step more shows whether the callers go on.
  const { hops: all, inTests } = walk(structure, subjects, {
    direction: "callers",
    depth: depth + 1,
    includeTests: false,
    limit: MOST_HOPS,
  });
  const hops = all.filter((hop) => hop.depth <= depth).sort((a, b) => a.depth - b.depth);
  const own = [...new Set(inProduct.flatMap((id) => withMembers(structure, id)))];
  const tests = [...ids.filter((id) => structure.isInTest(id)), ...inTests];
  const isTooLarge = all.length >= MOST_HOPS || Math.max(ids.length, own.length, changes.keys.length) > MOST_SUBJECTS;
  return {
    subjects,
    changed: changedItems(structure, changes),
    entries: entryItems(structure, own, hops, changes.keys),
    tables: tableItems(structure, own),
    tests: [...Map.groupBy(tests, (id) => structure.pathOf(id))].map(([path, [id]]) => (
      { symbol: structure.qualifiedNameOf(id!), path, line: structure.lineOf(id!) }
    )),
    linked: new Set([...own, ...inTests, ...hops.map(({ id }) => id)]),
    stoppedEarly: all.length > hops.length || isTooLarge,
    isTooLarge,
  };
}

function changedItems(structure: Structure, { symbols, containers, keys, untraced }: Changes): ChangedItem[] {
  const item = ([id, line]: [number, number]): ChangedItem => ({
    symbol: structure.qualifiedNameOf(id),
    path: structure.pathOf(id),
    line,
  });
  return [
    ...[...symbols].map(item),
    ...keys.map(({ key, symbol, line }) => ({ symbol: key, path: structure.pathOf(symbol), line })),
    ...[...containers].filter(([id]) => !symbols.has(id)).map((each) => ({
      ...item(each),
      note: "outside its known members",
    })),
    ...[...Map.groupBy(untraced, ({ path }) => path)].map(([path, [first]]) => (
      { symbol: baseName(path), path, line: first!.line, note: "no symbols to follow" }
    )),
  ];
}

function entryItems(structure: Structure, own: number[], hops: Hop[], keys: StoredFact[]): EntryItem[] {
  const origins = new Map(keys.map(({ symbol, key }) => [symbol, key]));
  const originOf = (id: number): string => origins.get(id) ?? structure.qualifiedNameOf(id);
  const items = new Map<string, EntryItem>();
  const starts = own.map((id) => ({
    id,
    from: id,
    depth: 0,
    relation: "calls",
    callLine: 0,
    certainty: "resolved" as const,
  }));
  const behindPage = new Set<number>();
  for (const { id, from, depth, relation, callLine, certainty } of [...starts, ...hops]) {
    const reaches = origins.getOrInsert(id, from < 0 ? "" : originOf(from));
    const page = pageAround(structure, id);
    // The handler that shows a page does not run the handler that the page's form posts to.
    if (behindPage.has(from) || (relation === "requests" && isInComponent(structure, id))) behindPage.add(id);
    // A function that registers many routes stands for those whose handlers are a library's.
    const isReached = ({ line }: EntryPoint): boolean =>
      depth === 0 || line <= structure.lineOf(id) || line === callLine;
    for (
      const entry of [...behindPage.has(id) ? [] : entriesAt(structure, id).filter(isReached), ...page ? [page] : []]
    ) {
      const { kind, name, method, detail } = entry;
      const key = `${entry.id} ${method} ${name}`;
      const known = items.get(key);
      const weakest = entry.certainty === "guessed" ? "guessed" : certainty;
      if (known && (known.certainty === "resolved" || weakest === "guessed")) continue;
      const summary = (kind === "page" && detail) || structure.summaryOf(entry.id);
      const place = {
        symbol: structure.qualifiedNameOf(entry.id),
        path: structure.pathOf(entry.id),
        line: structure.lineOf(entry.id),
      };
      items.set(key, { kind, name, method, summary, ...place, certainty: weakest, depth, reaches });
    }
  }
  return [...items.values()];
}

function tableItems(structure: Structure, own: number[]): ImpactLists["tables"] {
  const running: Subject = { targets: [], symbols: own.slice(0, MOST_SUBJECTS), keyUses: [], keys: [] };
  const { hops } = walk(structure, [running], {
    direction: "callees",
    depth: TABLE_DEPTH,
    includeTests: false,
    limit: MOST_HOPS,
  });
  const facts = [
    ...own.flatMap((id) => structure.facts.of(id)),
    ...hops.flatMap(({ id, certainty }) => certainty === "resolved" ? structure.facts.of(id, "consumes") : []),
  ].filter(({ channel }) => channel === "table");
  return [...Map.groupBy(facts, ({ key }) => key.split(".", 1)[0]!.toLowerCase()).values()].map((uses) => {
    const { key, symbol, line, access } = uses.find((use) => use.access === "writes") ?? uses[0]!;
    return { name: key.split(".", 1)[0]!, access, path: structure.pathOf(symbol), line };
  }).sort((a, b) => Number(b.access === "writes") - Number(a.access === "writes"));
}
