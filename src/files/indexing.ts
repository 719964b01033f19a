/** What the loader and each of the four indexes agree on. */

import type { Pace } from "../base/pace.ts";
import type { Gap } from "./gaps.ts";
import type { KbFiles } from "./kb_files.ts";
import type { Change } from "./manifest.ts";

export type { Change };

/**
 * A build runs in a builder thread and returns a snapshot: plain data that can be cloned and cached.
 * Typed arrays in it move to the serving worker without a copy, so bulk data belongs in them.
 */
export interface BuildInput<Snapshot> {
  files: KbFiles;
  /** Every file of this index, sorted. */
  paths: string[];
  /** The cached snapshot and what has changed since. There is none once a file was removed, whose text must go. */
  previous(): { snapshot: Snapshot; change: Change } | undefined;
  progress(done: number, total: number): void;
}

export interface Index {
  /** Every file that it lacks, wholly or in part. */
  readonly gaps?: readonly Gap[];
  /** Other problems for the operator, each naming its cause. The worker caps the list. */
  readonly warnings?: readonly string[];
  /** A copy that shares the bulk, for a patch that may have to be dropped. */
  fork?(): Index;
  /**
   * Applies a few changed files in place, while queries run between its rests.
   * Returns false, having changed nothing, when a fresh build is the better way.
   */
  patch?(change: Change, files: KbFiles, pace: Pace): Promise<boolean>;
}
