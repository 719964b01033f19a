/** The Markdown of converted documents, one cache file for each. Without a cache folder, it is kept in memory. */

import { join } from "node:path";
import { writeAtomically } from "../base/atomic_write.ts";
import { formatOf } from "../extractors/table.ts";
import type { Gap } from "./gaps.ts";
import { hashOf } from "./manifest.ts";
import { sha256 } from "./sha256.ts";

export interface Conversion {
  /** Masked. Undefined when `gap` says why there is none. */
  text?: string;
  gap?: Gap;
}

/** All that another thread needs to see the same conversions. */
export interface ConvertedState {
  dir: string | undefined;
  /** Covers the settings and the program, so that text made under others is never found. */
  key: string;
  /** By entry name: what could not be written. */
  memory: Map<string, Conversion>;
}

export class ConvertedDocuments {
  readonly state: ConvertedState;

  constructor(state: ConvertedState = { dir: undefined, key: "", memory: new Map() }) {
    this.state = state;
  }

  /** `hash` is that of the document's bytes. */
  entryName(path: string, hash: string): string {
    const identity = JSON.stringify([this.state.key, path, hash, formatOf(path)?.version]);
    return sha256(identity).slice(0, 32);
  }

  get(path: string, hash: string): Conversion | undefined {
    const { dir, memory } = this.state;
    const name = this.entryName(path, hash);
    if (memory.has(name) || !dir) return memory.get(name);
    try {
      const bytes = Deno.readFileSync(join(dir, name));
      const json = bytes.subarray(bytes.indexOf(10) + 1);
      const decoder = new TextDecoder();
      if (decoder.decode(bytes.subarray(0, -json.length - 1)) === hashOf(json)) return JSON.parse(decoder.decode(json));
      Deno.removeSync(join(dir, name));
    } catch {
      // The cache may be deleted at any time. The document is then converted again.
    }
  }

  set(path: string, hash: string, conversion: Conversion): void {
    const { dir, memory } = this.state;
    const name = this.entryName(path, hash);
    memory.set(name, conversion);
    if (!dir) return;
    try {
      const encoder = new TextEncoder();
      const json = encoder.encode(JSON.stringify(conversion));
      Deno.mkdirSync(dir, { recursive: true, mode: 0o700 });
      writeAtomically(join(dir, name), [encoder.encode(`${hashOf(json)}\n`), json], { durable: false });
      memory.delete(name);
    } catch {
      // The snapshots go in the same folder, and their failure is reported.
    }
  }

  /** Removes every entry but those named, and returns the names of those that are left. */
  keepOnly(wanted: ReadonlySet<string>): Set<string> {
    const { dir, memory } = this.state;
    for (const name of memory.keys()) if (!wanted.has(name)) memory.delete(name);
    const left = new Set(memory.keys());
    try {
      for (const { name } of dir ? [...Deno.readDirSync(dir)] : []) {
        if (wanted.has(name)) left.add(name);
        else removeEntry(join(dir!, name));
      }
    } catch {
      // There is no folder until the first document is converted.
    }
    return left;
  }
}

function removeEntry(path: string): void {
  try {
    Deno.removeSync(path);
  } catch {
    // A replica that shares the folder may have removed it.
  }
}
