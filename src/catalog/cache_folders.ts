/** Each KB has a snapshot folder of its own, so that its worker can be kept out of the others'. */

import { join } from "node:path";
import { messageOf } from "../base/errors.ts";
import { log } from "../base/log.ts";
import { sha256 } from "../files/sha256.ts";

const FOLDER_PREFIX = "kb-";
const UNUSED_FOR_MS = 7 * 24 * 3_600_000;

function cacheFolderName(key: string): string {
  return FOLDER_PREFIX + sha256(key).slice(0, 16);
}

export function cacheFolder(cacheRoot: string, key: string): string {
  return join(cacheRoot, cacheFolderName(key));
}

/** Removes the folders of KBs that left the registry. The delay spares those of another server with the same state. */
export function pruneCacheFolders(cacheRoot: string, keys: string[]): void {
  const inUse = new Set(keys.map(cacheFolderName));
  try {
    for (const { name } of [...Deno.readDirSync(cacheRoot)]) {
      if (!name.startsWith(FOLDER_PREFIX) || inUse.has(name)) continue;
      const path = join(cacheRoot, name);
      if (Date.now() - (Deno.statSync(path).mtime?.getTime() ?? 0) > UNUSED_FOR_MS) {
        Deno.removeSync(path, { recursive: true });
      }
    }
  } catch (error) {
    // The cache may be deleted at any time.
    if (!(error instanceof Deno.errors.NotFound)) log.warn(`Cannot prune the cache: ${messageOf(error)}`);
  }
}
