/** Has one index built, after any outlines that it lacks. */

import type { StoredOutline } from "../code/outline_files.ts";
import { withHashesRead } from "../files/manifest.ts";
import type { BuildJob, BuildListener, BuildOutput } from "./build_job.ts";
import type { Builders } from "./builder_pool.ts";
import type { BuildRequest } from "./protocol.ts";
import type { Built } from "./snapshot_cache.ts";

export interface BuildResult extends Built {
  cacheProblem?: string;
}

/** Of a first code build, the part that parsing takes. */
const PARSING_SHARE = 0.7;

export async function buildIndex(
  builders: Builders,
  job: BuildJob,
  request: BuildRequest,
  { onProgress, onLinked }: BuildListener<Built> = {},
): Promise<BuildResult> {
  const outlined = new Map<string, StoredOutline>();
  const withManifest = ({ otherHashes, ...built }: BuildOutput): BuildResult => (
    { ...built, manifest: withHashesRead(job.manifest, otherHashes) }
  );
  for (let done = 0;; done = PARSING_SHARE) {
    const answer = await builders.build({ ...job, outlined }, request, {
      onProgress: (share) => onProgress?.(done + share * (1 - done)),
      onLinked: (linked) => onLinked?.(withManifest(linked)),
    });
    if (!("missing" in answer)) return withManifest(answer);
    const manifest = new Map(answer.missing.map((path) => [path, job.manifest.get(path)!]));
    let parsed = 0;
    await builders.processFiles({
      step: "outline",
      settings: job.settings,
      manifest,
      onResult({ path, hash, output }): void {
        outlined.set(path, { ...output, hash, role: manifest.get(path)!.role });
        if (++parsed % Math.ceil(manifest.size / 25) === 0) onProgress?.(PARSING_SHARE * parsed / manifest.size);
      },
    }, request);
  }
}
