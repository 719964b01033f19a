/** The ways into a system: endpoints, pages, jobs, consumers, and the hooks that a framework runs. */

import type { ChannelName } from "../facts/fact.ts";
import type { Certainty } from "./columns.ts";
import type { StoredFact } from "./facts.ts";
import type { Structure } from "./structure.ts";

export type EntryKind = "endpoint" | "page" | "job" | "consumer" | "hook";

export interface EntryPoint {
  kind: EntryKind;
  /** An endpoint's or page's path, a job's name, or a consumer's topic. */
  name: string;
  /** For an endpoint: "GET", "POST" and so on, or "" for any. */
  method?: string;
  /** A page's title, a job's timing, or a listener's annotation. */
  detail: string;
  id: number;
  /** Where it is declared, in the file of `id`. */
  line: number;
  certainty: Certainty;
}

const CHANNELS: Record<EntryKind, ChannelName> = {
  endpoint: "http",
  page: "page",
  job: "schedule",
  consumer: "message",
  hook: "hook",
};
const KINDS = new Map(Object.entries(CHANNELS).map(([kind, channel]) => [channel, kind as EntryKind]));
const PAGE_FOLDER = /^.*\/(?:views?|pages?|templates|screens)(\/.*?)(?:\/index)?(?:\.\w+)+$/i;
const PART_FOLDER = /\/(components?|parts|partials|fragments|layouts?|shared|includes?)\/|\/_/i;

function entryOf({ channel, key, method, detail, symbol, line, certainty }: StoredFact): EntryPoint[] {
  const kind = KINDS.get(channel);
  return kind
    ? [{ kind, name: key, method: kind === "endpoint" ? method : undefined, detail, id: symbol, line, certainty }]
    : [];
}

/** Many systems keep their pages' routes in a database. Such a page goes by its place, if nothing else shows it. */
function unroutedPage(structure: Structure, id: number): EntryPoint[] {
  const name = structure.kindOf(id) === "component" ? PAGE_FOLDER.exec(structure.pathOf(id))?.[1] : undefined;
  if (name === undefined || PART_FOLDER.test(name)) return [];
  const isPart = structure.incoming(id, ["renders"]).some(({ from }) => structure.kindOf(from) === "component");
  return isPart ? [] : [{ kind: "page", name, detail: "", id, line: 1, certainty: "resolved" }];
}

/** The entry points that a symbol is. */
export function entriesAt(structure: Structure, id: number): EntryPoint[] {
  const stated = structure.facts.of(id, "provides").flatMap(entryOf);
  return stated.length > 0 ? stated : unroutedPage(structure, id);
}

/** The page that a symbol is, or is a part of. */
export function pageAround(structure: Structure, id: number): EntryPoint | undefined {
  for (let owner = id; owner >= 0; owner = structure.parentOf(owner)) {
    const page = entriesAt(structure, owner).find(({ kind }) => kind === "page");
    if (page) return page;
  }
}

/** All of one kind outside tests, in the order of their files. */
export function allEntries(structure: Structure, kind: EntryKind): EntryPoint[] {
  const entries = structure.facts.inChannel(CHANNELS[kind], "provides").flatMap(entryOf);
  const stated = new Set(entries.map(({ id }) => id));
  for (let file = 0; kind === "page" && file < structure.fileCount; file++) {
    const { start, end } = structure.symbolRange(file);
    if (start < end && !stated.has(start)) entries.push(...unroutedPage(structure, start));
  }
  return entries.filter(({ id }) => !structure.isInTest(id)).sort((a, b) => a.id - b.id);
}

/** Whether a symbol is in a Vue file or a template. */
export function isInComponent(structure: Structure, id: number): boolean {
  return structure.kindOf(structure.symbolRange(structure.fileOf(id)).start) === "component";
}
