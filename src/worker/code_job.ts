/** Builds the code index in a builder: gathers the outlines, cached or new, and has them linked and ranked. */

import type { BuildMemory } from "../code/build.ts";
import type { Linker } from "../code/link.ts";
import type { FileOutline } from "../code/outline.ts";
import {
  checksumOfOutlines,
  decodeOutlines,
  type PackedOutlines,
  packOutlines,
  type StoredOutline,
  unpackOutlines,
} from "../code/outline_files.ts";
import type { LinkRecord } from "../code/resolving/link_record.ts";
import type { BuildInput } from "../files/indexing.ts";
import { isSourcePath, SOURCE_PREFIX } from "../files/layout.ts";
import { isSameVersion, type Manifest, withHashesRead } from "../files/manifest.ts";
import { checkSourceSize } from "../source/size_limit.ts";
import type { BuildJob } from "./build_job.ts";
import type { Built } from "./snapshot_cache.ts";

/** What a builder keeps from one code build to the next. */
export interface CodeMemory extends BuildMemory {
  outlines?: Map<string, StoredOutline>;
}

type CodeBuilt = Omit<Built, "manifest">;

interface CodeJobHooks {
  /** From the cache. */
  read(name: string): Built | undefined;
  save(name: string, built: () => Built): void;
  saveAfterReply(name: string, built: () => Built): void;
  onLinked(linked: CodeBuilt): void;
}

const OUTLINES = "outlines";
const LINKS = "links";

/** Gives no snapshot if the index that is serving was built from the same outlines. */
export async function buildCodeIndex(
  { manifest, outlined, retry, servedInputs }: BuildJob,
  input: BuildInput<never>,
  memory: CodeMemory,
  { read, save, saveAfterReply, onLinked }: CodeJobHooks,
): Promise<CodeBuilt | { missing: string[] }> {
  if (!memory.outlines?.size) {
    const packed = read(OUTLINES)?.snapshot as PackedOutlines | undefined;
    memory.outlines = packed ? unpackOutlines(packed) : new Map();
  }
  const stored = memory.outlines;
  for (const [path, outline] of outlined ?? []) stored.set(path, outline);
  const paths = input.paths.filter(isSourcePath);
  const missing = paths.filter((path) => {
    const outline = stored.get(path);
    return !outlined?.has(path) && (!isSameVersion(outline, manifest.get(path)) || (retry && outline!.gap?.transient));
  });
  if (missing.length > 0) {
    checkSourceSize(input.files);
    return { missing };
  }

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
  const outlinedFrom = withHashesRead(manifest, input.files.hashesRead!);
  const { buildCode } = await import("../code/build.ts");
  memory.linker ??= await resumedLinker(read(LINKS), outlines, outlinedFrom);
  const snapshot = await buildCode(outlines, input, memory, (linked) => {
    if (!linksFirst) return;
    onLinked({ snapshot: linked, gaps });
    saveOutlines();
  });
  const record = memory.linker.last?.record;
  saveAfterReply(LINKS, () => ({ manifest: outlinedFrom, snapshot: record }));
  return { snapshot, inputs, gaps };
}

/** Starts from the cached record of the last link, so that the first edit after a start is not linked whole. */
async function resumedLinker(cached: Built | undefined, outlines: FileOutline[], versions: Manifest): Promise<Linker> {
  const linker = new (await import("../code/link.ts")).Linker();
  if (!cached?.snapshot) return linker;
  const unchanged = outlines.filter(({ path }) =>
    isSameVersion(cached.manifest.get(SOURCE_PREFIX + path), versions.get(SOURCE_PREFIX + path))
  );
  linker.last = { record: cached.snapshot as LinkRecord, outlines: new Set(unchanged) };
  return linker;
}
