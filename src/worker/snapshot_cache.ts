/** Index snapshots on disk, for warm starts. A snapshot that is stale, foreign or damaged reads as absent. */

import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { PARTIAL_SUFFIX, writeAtomically } from "../base/atomic_write.ts";
import { VERSION } from "../base/product.ts";
import type { ConvertedState } from "../files/converted.ts";
import type { Gap } from "../files/gaps.ts";
import type { KbSettings } from "../files/kb_files.ts";
import type { Manifest } from "../files/manifest.ts";
import { sha256 } from "../files/sha256.ts";
import { decodeSnapshot, encodeSnapshot } from "./snapshot_file.ts";

const FORMAT_VERSION = 2;
const ABANDONED_AFTER_MS = 10 * 60_000;

export interface CacheLocation {
  /** This KB's own cache folder. */
  dir: string;
  /** Differs between builds of the program, so that changed code never meets an old snapshot. */
  programId: string;
}

export interface Built {
  manifest: Manifest;
  snapshot: unknown;
  /** For an index that does not list its own. */
  gaps?: Gap[];
  /** Equal for two builds that would give the same index. */
  inputs?: string;
}

export class SnapshotCache {
  readonly #dir: string;
  readonly #key: string;
  readonly #conversionKey: string;

  constructor({ dir, programId }: CacheLocation, settings: KbSettings) {
    this.#dir = dir;
    const identity = JSON.stringify([FORMAT_VERSION, VERSION, Deno.version.v8, programId, settings]);
    this.#key = sha256(identity).slice(0, 16);
    this.#conversionKey = JSON.stringify([
      VERSION,
      programId,
      settings.encoding,
      settings.maskSecrets,
      settings.maxFileBytes,
    ]);
  }

  #path(index: string): string {
    return join(this.#dir, `${index}.${this.#key}.snapshot`);
  }

  /** A conversion depends on fewer settings than an index does, and takes far longer to make again. */
  convertedState(): ConvertedState {
    return { dir: join(this.#dir, "converted"), key: this.#conversionKey, memory: new Map() };
  }

  read(index: string): Built | undefined {
    try {
      using file = Deno.openSync(this.#path(index));
      return decodeSnapshot(file) as Built;
    } catch {
      return undefined;
    }
  }

  write(index: string, built: Built): void {
    this.#prune();
    // A write lost to a power cut fails its checksum, so there is no need to wait for the disk.
    writeAtomically(this.#path(index), encodeSnapshot(built), { durable: false });
  }

  remove(index: string): void {
    try {
      rmSync(this.#path(index), { force: true });
    } catch {
      // A folder that cannot be written is reported by the next write.
    }
  }

  /** Removes snapshots made under other settings, and what an interrupted write left. */
  #prune(): void {
    Deno.mkdirSync(this.#dir, { recursive: true, mode: 0o700 });
    for (const { name } of [...Deno.readDirSync(this.#dir)]) {
      const path = join(this.#dir, name);
      if (!name.includes(".snapshot") || name.endsWith(`.${this.#key}.snapshot`)) continue;
      // A replica that shares the folder may be writing this very file, or have just renamed or removed it.
      const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
      if (!name.endsWith(PARTIAL_SUFFIX) || age > ABANDONED_AFTER_MS) rmSync(path, { force: true });
    }
  }
}
