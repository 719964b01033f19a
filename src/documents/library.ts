/** The documents that are current in a snapshot, with what only shows across them: domains and twin pages. */

import type { Gap } from "../files/gaps.ts";
import { baseName } from "../files/paths.ts";
import type { DocumentSnapshot } from "./build.ts";
import { fullDomain } from "./domains.ts";
import { isStoredPointerList, type Segment, type StoredDocument } from "./stored.ts";

export interface IndexedDocument {
  /** Its place in `Library.documents`. */
  number: number;
  path: string;
  title: string;
  /** The full path, where the KB shows what it is. */
  domain: string;
  type: string;
  /** The raw source of a refined document, and the other way round. */
  twin?: IndexedDocument;
  segment: Segment;
  stored: StoredDocument;
  /** Passages are numbered through all segments; this is the number of its segment's first. */
  passageBase: number;
}

export interface Library {
  /** In order of path. */
  documents: IndexedDocument[];
  byPath: Map<string, IndexedDocument>;
  /** By document, its first passage and the one after its last, numbered through all segments. */
  firstPassages: Int32Array;
  endPassages: Int32Array;
  /** The passages that only list links or files. */
  pointerLists: Int32Array;
  /** The refined documents that have a twin. */
  twinned: IndexedDocument[];
  domains: string[];
  /** By path, why a file is missing or incomplete. */
  problems: Map<string, Gap>;
}

/** A shorter number in front of a file name is a chapter, unless the rest of the name agrees too. */
const PAGE_ID_DIGITS = 3;

export function isRaw(document: IndexedDocument): boolean {
  return document.path.startsWith("source/");
}

export function libraryOf({ layers, domainList }: DocumentSnapshot): Library {
  const documents: IndexedDocument[] = [];
  const problems = new Map<string, Gap>();
  const pointerLists: number[] = [];
  let passageBase = 0;
  for (const { segment, retired } of layers) {
    for (const stored of segment.documents) {
      const { path, title, domain, type } = stored;
      if (!retired.has(path)) documents.push({ number: 0, path, title, domain, type, segment, stored, passageBase });
    }
    for (const gap of segment.problems) if (!retired.has(gap.path)) problems.set(gap.path, gap);
    for (let passage = 0; passage < segment.postings.lengths.length; passage++) {
      if (isStoredPointerList(segment, passage)) pointerLists.push(passageBase + passage);
    }
    passageBase += segment.postings.lengths.length;
  }
  documents.sort((a, b) => a.path < b.path ? -1 : 1).forEach((document, number) => document.number = number);
  pairTwins(documents);
  const domains = settleDomains(documents, domainList.domains.map(({ path }) => path));
  return {
    documents,
    byPath: new Map(documents.map((document) => [document.path, document])),
    firstPassages: Int32Array.from(documents, ({ passageBase, stored }) => passageBase + stored.firstPassage),
    endPassages: Int32Array.from(documents, ({ passageBase, stored }) => passageBase + stored.endPassage),
    pointerLists: Int32Array.from(pointerLists),
    twinned: documents.filter((document) => document.twin && !isRaw(document)),
    domains,
    problems,
  };
}

/** A refined document names its raw page by the page's id, or by its file. */
function pairTwins(documents: IndexedDocument[]): void {
  const raws = documents.filter(isRaw);
  const byPageId = Map.groupBy(raws, ({ stored }) => stored.pageId);
  const byName = Map.groupBy(raws, ({ path }) => baseName(path));
  for (const refined of documents.filter((document) => !isRaw(document))) {
    const { pageId } = refined.stored;
    const source = refined.stored.source.replaceAll("\\", "/");
    const named = byName.get(baseName(source)) ?? [];
    const numbered = pageId && byPageId.get(pageId) || [];
    const raw = sole(named) ?? sole(named.filter(({ path }) => `/${path}`.endsWith(`/${source}`))) ??
      numbered.find(({ path }) => baseName(path) === baseName(refined.path)) ??
      (pageId.length >= PAGE_ID_DIGITS ? sole(numbered) : undefined);
    if (!raw || raw.twin) continue;
    [raw.twin, refined.twin] = [refined, raw];
    raw.domain ||= refined.domain;
  }
}

function sole<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** Gives each document its domain's full path, and returns all the paths. */
function settleDomains(documents: IndexedDocument[], listed: string[]): string[] {
  const written = new Set(documents.map(({ domain }) => domain).filter(Boolean));
  const paths = [...new Set([...listed, ...[...written].filter((name) => name.includes("/"))])];
  const settled = new Map([...written].map((name) => [name, fullDomain(name, paths)]));
  for (const document of documents) document.domain = settled.get(document.domain) ?? "";
  return [...new Set([...paths, ...settled.values()])].sort();
}
