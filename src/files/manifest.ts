/** Records which content an index was built from, and finds what has changed since. */

import { crc32 } from "node:zlib";
import type { Pace } from "../base/pace.ts";
import type { FileRole } from "./roles.ts";

export interface ScannedFile {
  /** Its size and times, which differ whenever the file may have changed. */
  stamp: string;
  role: FileRole;
}

export interface ManifestEntry extends ScannedFile {
  /** Of its bytes. `UNREAD` when they could not be read, so that the file counts as changed once they can. */
  hash: string;
}

/** By KB-relative path. Never changed once it is made. */
export type Manifest = ReadonlyMap<string, ManifestEntry>;

/** Files that differ from what an index holds. Paths are relative to the KB. */
export interface Change {
  /** Added or edited. */
  changed: string[];
  removed: string[];
}

export const UNREAD = "";

const chunk = new Uint8Array(256 * 1024);

export function stampOf({ size, mtime, ctime }: Deno.FileInfo): string {
  // Joined, since V8 keeps a concatenation as a tree of its parts, at four times the size.
  return [size, mtime?.getTime(), ctime?.getTime()].join(":");
}

/** Empty for a file that is not there. */
export function stampOnDisk(real: string): string {
  try {
    return stampOf(Deno.statSync(real));
  } catch {
    return "";
  }
}

export function sizeOf({ stamp }: ScannedFile): number {
  return parseInt(stamp) || 0;
}

export function hashOf(bytes: Uint8Array): string {
  return [bytes.length, bytes.length > 0 ? crc32(bytes) : 0].join("-");
}

/** The same as `hashOf`, without holding the file or the thread. */
export async function hashFile(real: string, pace: Pace): Promise<string> {
  try {
    using file = Deno.openSync(real);
    let [checksum, length] = [0, 0];
    for (let size = file.readSync(chunk); size !== null; size = file.readSync(chunk)) {
      checksum = crc32(chunk.subarray(0, size), checksum);
      length += size;
      if (pace.due) await pace.rest();
    }
    return [length, checksum].join("-");
  } catch {
    // The build reports why.
    return UNREAD;
  }
}

export function isSameVersion(a: Omit<ManifestEntry, "stamp"> | undefined, b: ManifestEntry | undefined): boolean {
  return a === b || (a?.hash === b?.hash && a?.role === b?.role);
}

export function changeBetween(before: Manifest, after: Manifest): Change {
  const change: Change = { changed: [], removed: [] };
  if (before === after) return change;
  for (const [path, entry] of after) if (!isSameVersion(before.get(path), entry)) change.changed.push(path);
  for (const path of before.keys()) if (!after.has(path)) change.removed.push(path);
  change.changed.sort();
  return change;
}

export function sizeOfChange({ changed, removed }: Change): number {
  return changed.length + removed.length;
}

/** A file may change between the scan and its read. The result says what was really read, by path in `hashes`. */
export function withHashesRead(manifest: Manifest, hashes: ReadonlyMap<string, string>): Manifest {
  let corrected: Map<string, ManifestEntry> | undefined;
  for (const [path, hash] of hashes) {
    const entry = manifest.get(path);
    if (entry && entry.hash !== hash) (corrected ??= new Map(manifest)).set(path, { ...entry, stamp: "", hash });
  }
  return corrected ?? manifest;
}

export function totalBytes(manifest: Manifest): number {
  return manifest.values().reduce((sum, entry) => sum + sizeOf(entry), 0);
}
