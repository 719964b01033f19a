/** Builds one index in this thread, and caches it. */

import type { StoredOutline } from "../code/outline_files.ts";
import { ConvertedDocuments, type ConvertedState } from "../files/converted.ts";
import type { BuildInput } from "../files/indexing.ts";
import { KbFiles, type KbSettings } from "../files/kb_files.ts";
import { GRAPH_PATH } from "../files/layout.ts";
import { changeBetween, type Manifest, stampOnDisk, UNREAD, withHashesRead } from "../files/manifest.ts";
import { pathOnDisk, rootOf } from "../files/roots.ts";
import type { IndexName } from "../tools/tool.ts";
import type { CodeMemory } from "./code_job.ts";
import { type Built, type CacheLocation, SnapshotCache } from "./snapshot_cache.ts";
import { SnapshotWriter } from "./snapshot_writer.ts";

export interface BuildJob {
  index: IndexName;
  settings: KbSettings;
  cache: CacheLocation | undefined;
  converted: ConvertedState;
  manifest: Manifest;
  /** Files that ran out of time before are to be tried again. */
  retry?: boolean;
  /** The snapshot is wanted in the cache, and not by the caller. */
  onlySave?: boolean;
  /** More edits may follow, so the cache is written when the builder rests. */
  savesLater?: boolean;
  /** For the code index: the outlines that an earlier answer said were missing. */
  outlined?: Map<string, StoredOutline>;
  /** For the code index: `inputs` of the one that is serving. */
  servedInputs?: string;
}

/** The caller has the job's manifest, so only the hashes that were read differently come back. */
export interface BuildOutput extends Omit<Built, "manifest"> {
  otherHashes: Map<string, string>;
  cacheProblem?: string;
}

/** A code build names the files that need an outline first, so that they are parsed where they can be stopped. */
export type BuildAnswer = BuildOutput | { missing: string[] };

/** What a builder keeps from one job to the next. */
export class BuilderMemory {
  readonly code: CodeMemory = {};
  readonly snapshots = new SnapshotWriter();
}

export interface BuildListener<Linked = BuildOutput> {
  /** Gets the share that is done, from 0 to 1. */
  onProgress?(share: number): void;
  /** Gets the links of a code index that replaces another, before they are ranked. The build goes on using them. */
  onLinked?(linked: Linked): void;
}

const PROGRESS_EVERY_MS = 400;

const BUILDERS: Record<Exclude<IndexName, "code">, (input: BuildInput<never>) => Promise<unknown>> = {
  source: async (input) => (await import("../source/build.ts")).buildSource(input),
  documents: async (input) => (await import("../documents/build.ts")).buildDocuments(input),
  graph: async (input) => (await import("../graph/build.ts")).buildGraph(input),
};

export async function runBuildJob(
  job: BuildJob,
  memory = new BuilderMemory(),
  { onProgress, onLinked }: BuildListener = {},
): Promise<BuildAnswer> {
  const files = new KbFiles(job.settings, job.manifest, new ConvertedDocuments(job.converted)).recording(job.manifest);
  const cache = job.cache && new SnapshotCache(job.cache, job.settings);
  const { snapshots } = memory;
  const save = (name: string, built: () => Built): void =>
    job.savesLater ? snapshots.postpone(cache, name, built) : snapshots.write(cache, name, built);
  const otherHashes = (): Map<string, string> =>
    new Map(files.hashesRead.entries().filter(([path, hash]) => job.manifest.get(path)?.hash !== hash));
  let reportedAt = performance.now();
  const input: BuildInput<never> = {
    files,
    paths: [...job.manifest.keys()].sort(),
    previous: () => {
      const built = job.retry ? undefined : cache?.read(job.index);
      const change = built && changeBetween(built.manifest, job.manifest);
      return change?.removed.length === 0 ? { snapshot: built!.snapshot as never, change } : undefined;
    },
    progress: (done, total) => {
      if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
      reportedAt = performance.now();
      onProgress?.(done / total);
    },
  };
  const answer = job.index === "code"
    ? await (await import("./code_job.ts")).buildCodeIndex(job, input, memory.code, {
      read: (name) => cache?.read(name),
      save,
      saveAfterReply(name, built): void {
        // Until then, the old one would hold the text of files that were deleted.
        if (!job.savesLater) cache?.remove(name);
        snapshots.postpone(cache, name, built);
      },
      onLinked: (linked) => onLinked?.({ ...linked, otherHashes: otherHashes() }),
    })
    : { snapshot: await BUILDERS[job.index](input) };
  if ("missing" in answer) return answer;
  if (graphWasRewritten(job)) files.hashesRead.set(GRAPH_PATH, UNREAD);
  if (answer.snapshot !== undefined) {
    save(job.index, () => ({ ...answer, manifest: withHashesRead(job.manifest, files.hashesRead) }));
  }
  const cacheProblem = snapshots.problem;
  return { ...answer, ...job.onlySave && { snapshot: undefined }, otherHashes: otherHashes(), cacheProblem };
}

/** The graph is read as a stream, so only its stamp shows a change during the build. */
function graphWasRewritten({ manifest, settings }: BuildJob): boolean {
  const entry = manifest.get(GRAPH_PATH);
  return entry !== undefined && entry.stamp !== stampOnDisk(pathOnDisk(rootOf(settings.layout, "")!, GRAPH_PATH));
}
