/** Builds one index in this thread, and caches it. */

import { messageOf } from "../base/errors.ts";
import type { PackedOutlines, StoredOutline } from "../code/outline_files.ts";
import { ConvertedDocuments, type ConvertedState } from "../files/converted.ts";
import type { BuildInput } from "../files/indexing.ts";
import { KbFiles, type KbSettings } from "../files/kb_files.ts";
import { GRAPH_PATH, isSourcePath } from "../files/layout.ts";
import { changeBetween, isSameVersion, type Manifest, stampOnDisk, UNREAD, withHashesRead } from "../files/manifest.ts";
import { pathOnDisk, rootOf } from "../files/roots.ts";
import type { IndexName } from "../tools/tool.ts";
import { releaseMemory } from "./release_memory.ts";
import { type Built, type CacheLocation, SnapshotCache } from "./snapshot_cache.ts";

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
  /** For the code index: the outlines that an earlier answer said were missing. */
  outlined?: Map<string, StoredOutline>;
  /** For the code index: `inputs` of the one that is serving. */
  servedInputs?: string;
}

export interface BuildResult extends Built {
  cacheProblem?: string;
}

/** A code build names the files that need an outline first, so that they are parsed where they can be stopped. */
export type BuildAnswer = BuildResult | { missing: string[] };

/** What a builder keeps from one job to the next. */
export interface BuilderMemory {
  outlines?: Map<string, StoredOutline>;
}

export interface BuildListener {
  /** Gets the share that is done, from 0 to 1. */
  onProgress?(share: number): void;
  /** Gets the links of a code index that replaces another, before they are ranked. The build goes on using them. */
  onLinked?(linked: Built): void;
}

const OUTLINES = "outlines";
const MANY_OUTLINES = 1_000;

const BUILDERS: Record<Exclude<IndexName, "code">, (input: BuildInput<never>) => Promise<unknown>> = {
  source: async (input) => (await import("../source/build.ts")).buildSource(input),
  documents: async (input) => (await import("../documents/build.ts")).buildDocuments(input),
  graph: async (input) => (await import("../graph/build.ts")).buildGraph(input),
};

export async function runBuildJob(
  job: BuildJob,
  memory: BuilderMemory = {},
  { onProgress, onLinked }: BuildListener = {},
): Promise<BuildAnswer> {
  const files = new KbFiles(job.settings, job.manifest, new ConvertedDocuments(job.converted)).recording(job.manifest);
  const cache = job.cache && new SnapshotCache(job.cache, job.settings);
  let cacheProblem: string | undefined;
  const save = (name: string, built: () => Built): void => {
    try {
      cache?.write(name, built());
    } catch (error) {
      cacheProblem = `Snapshots are not saved, so starts are slower: ${messageOf(error)}`;
    }
  };
  let reported = 0;
  const input: BuildInput<never> = {
    files,
    paths: [...job.manifest.keys()].sort(),
    previous: () => {
      const built = job.retry ? undefined : cache?.read(job.index);
      const change = built && changeBetween(built.manifest, job.manifest);
      return change?.removed.length === 0 ? { snapshot: built!.snapshot as never, change } : undefined;
    },
    progress: (done, total) => {
      if (done / total >= reported + 0.02) onProgress?.(reported = done / total);
    },
  };
  const answer = job.index === "code"
    ? await buildCodeIndex(job, input, memory, cache, save, onLinked)
    : { snapshot: await BUILDERS[job.index](input) };
  if ("missing" in answer) return answer;
  if (graphWasRewritten(job)) files.hashesRead.set(GRAPH_PATH, UNREAD);
  const built = { ...answer, manifest: withHashesRead(job.manifest, files.hashesRead) };
  if (built.snapshot !== undefined) save(job.index, () => built);
  return { ...built, ...job.onlySave && { snapshot: undefined }, cacheProblem };
}

/** The graph is read as a stream, so only its stamp shows a change during the build. */
function graphWasRewritten({ manifest, settings }: BuildJob): boolean {
  const entry = manifest.get(GRAPH_PATH);
  return entry !== undefined && entry.stamp !== stampOnDisk(pathOnDisk(rootOf(settings.layout, "")!, GRAPH_PATH));
}

/** Gives no snapshot if the index that is serving was built from the same outlines. */
async function buildCodeIndex(
  { manifest, outlined, retry, servedInputs }: BuildJob,
  input: BuildInput<never>,
  memory: BuilderMemory,
  cache: SnapshotCache | undefined,
  save: (name: string, built: () => Built) => void,
  onLinked: BuildListener["onLinked"],
): Promise<Omit<Built, "manifest"> | { missing: string[] }> {
  const { checksumOfOutlines, decodeOutlines, packOutlines, unpackOutlines } = await import("../code/outline_files.ts");
  if (!memory.outlines?.size) {
    const packed = cache?.read(OUTLINES)?.snapshot as PackedOutlines | undefined;
    memory.outlines = packed ? unpackOutlines(packed) : new Map();
  }
  const stored = memory.outlines;
  for (const [path, outline] of outlined ?? []) stored.set(path, outline);
  const paths = input.paths.filter(isSourcePath);
  const missing = paths.filter((path) => {
    const outline = stored.get(path);
    return !outlined?.has(path) && (!isSameVersion(outline, manifest.get(path)) || (retry && outline!.gap?.transient));
  });
  if (missing.length > 0) return { missing };

  for (const path of stored.keys()) if (!manifest.has(path)) stored.delete(path);
  const saveOutlines = (): void => save(OUTLINES, () => ({ manifest: new Map(), snapshot: packOutlines(stored) }));
  const files = paths.map((path) => stored.get(path)!);
  files.forEach(({ hash }, at) => input.files.hashesRead!.set(paths[at]!, hash));
  const others = input.paths.filter((path) => !isSourcePath(path)).map((path) => path + manifest.get(path)!.hash);
  const inputs = [checksumOfOutlines(files), ...others].join("\n");
  const gaps = files.flatMap(({ gap }) => gap ?? []);
  // After an edit the links are waited for, and little parsing is lost if the build fails.
  const linksFirst = servedInputs !== undefined && inputs !== servedInputs;
  if (!linksFirst) saveOutlines();
  if (inputs === servedInputs) return { snapshot: undefined, inputs, gaps };
  const outlines = decodeOutlines(files, (done) => input.progress(done, 4 * files.length));
  const snapshot = await (await import("../code/build.ts")).buildCode(outlines, input, (linked) => {
    if (linksFirst) {
      onLinked?.({ snapshot: linked, manifest: withHashesRead(manifest, input.files.hashesRead!), gaps });
      saveOutlines();
    }
    // Two thirds of the heap are now the linker's garbage, and V8 would put the ranking on top of it.
    if (outlines.length > MANY_OUTLINES) releaseMemory({ keepCode: true });
  });
  return { snapshot, inputs, gaps };
}
