import { Pace } from "../base/pace.ts";
import type { BuildInput, Change } from "../files/indexing.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { DOMAINS_PATH } from "../files/layout.ts";
import { type DomainList, readDomains } from "./domains.ts";
import { buildSegments } from "./segment.ts";
import type { Segment } from "./stored.ts";

export interface Layer {
  segment: Segment;
  /** Paths whose copy in this segment is out of date. */
  retired: Set<string>;
  /** Whether it was added to an earlier snapshot. */
  isPatch: boolean;
}

export interface DocumentSnapshot {
  layers: Layer[];
  domainList: DomainList;
}

/** Past these, the retired copies and the extra segments cost more than a fresh build. */
const MAX_PATCHES = 32;
const MAX_STALE_SHARE = 0.2;
const STALE_ALLOWANCE = 32;

function isDocument(path: string): boolean {
  return path !== DOMAINS_PATH;
}

export async function buildDocuments(input: BuildInput<DocumentSnapshot>): Promise<DocumentSnapshot> {
  const { files, paths, progress } = input;
  const pace = new Pace();
  const previous = input.previous();
  const updated = previous && await withChange(previous.snapshot, previous.change, files, pace);
  if (updated) return updated;
  const segments = await buildSegments(files, paths.filter(isDocument), pace, progress);
  return { layers: segments.map((segment) => layerOf(segment, false)), domainList: readDomains(files) };
}

function layerOf(segment: Segment, isPatch: boolean): Layer {
  return { segment, retired: new Set(), isPatch };
}

/** A snapshot that shares the old one's segments, or undefined when a fresh build is the better way. */
export async function withChange(
  snapshot: DocumentSnapshot,
  change: Change,
  files: KbFiles,
  pace: Pace,
): Promise<DocumentSnapshot | undefined> {
  const outdated = new Set([...change.changed, ...change.removed]);
  const layers = snapshot.layers.flatMap(({ segment, retired, isPatch }) => {
    const paths = new Set([...segment.documents, ...segment.problems].map(({ path }) => path));
    const nowRetired = retired.union(paths.intersection(outdated));
    return nowRetired.size < paths.size ? [{ segment, retired: nowRetired, isPatch }] : [];
  });
  const changed = change.changed.filter(isDocument);
  const stale = layers.reduce((sum, { retired }) => sum + retired.size, changed.length);
  const stored = layers.reduce((sum, { segment }) => sum + segment.documents.length, 0);
  const patches = layers.filter(({ isPatch }) => isPatch).length;
  if (patches >= MAX_PATCHES || stale > STALE_ALLOWANCE + stored * MAX_STALE_SHARE) return undefined;
  const added = changed.length > 0 ? await buildSegments(files, changed, pace) : [];
  for (const segment of added) layers.push(layerOf(segment, true));
  return { layers, domainList: readDomains(files) };
}
