/** Has each document of a KB converted once for each version of it. */

import { messageOf } from "../base/errors.ts";
import { formatOf } from "../extractors/table.ts";
import type { Conversion } from "../files/converted.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { type ManifestEntry, totalBytes, UNREAD } from "../files/manifest.ts";
import type { Builders } from "./builder_pool.ts";
import { stoppedOutput } from "./file_steps.ts";

export class Conversions {
  readonly #files: KbFiles;
  readonly #builders: Builders;
  /** By entry name in the cache. */
  readonly #running = new Map<string, Promise<void>>();
  #done = new Set<string>();
  #wanted = 0;

  constructor(files: KbFiles, builders: Builders) {
    this.#files = files;
    this.#builders = builders;
  }

  get progress(): number {
    return this.#wanted === 0 ? 1 : Math.min(1, this.#done.size / this.#wanted);
  }

  get isBusy(): boolean {
    return this.#running.size > 0;
  }

  isDone(path: string, { hash }: ManifestEntry): boolean {
    return this.#done.has(this.#files.converted.entryName(path, hash));
  }

  /**
   * Drops the text of documents that are gone, and starts on those that have none, or are in `again`.
   * `started` ends with those, and `all` with those of earlier calls too. Each is undefined if there are none.
   */
  update(rebuild: boolean, again: ReadonlySet<string>): { started?: Promise<void>; all?: Promise<unknown> } {
    const { manifest, converted } = this.#files;
    const documents = [...manifest].filter(([path, { role }]) => role === "document" && formatOf(path));
    const names = documents.map(([path, { hash }]) => converted.entryName(path, hash));
    this.#wanted = names.length;
    this.#done = converted.keepOnly(new Set(names.filter((_, at) => !again.has(documents[at]![0]))));
    const missing = documents.filter((_, at) => !this.#done.has(names[at]!) && !this.#running.has(names[at]!));
    const started = missing.length > 0 ? this.#convert(new Map(missing), rebuild) : undefined;
    return { started, all: this.#running.size > 0 ? Promise.all(new Set(this.#running.values())) : undefined };
  }

  /** Converts a document as it is on disk now, for a caller who waits. */
  convertNow(path: string): Promise<void> {
    return this.#convert(new Map([[path, { stamp: "0", hash: UNREAD, role: "document" }]]), false);
  }

  #convert(manifest: Map<string, ManifestEntry>, rebuild: boolean): Promise<void> {
    const { converted, settings } = this.#files;
    const unfinished = new Map(manifest);
    const store = (path: string, hash: string, output: Conversion): void => {
      unfinished.delete(path);
      converted.set(path, hash, output);
      this.#done.add(converted.entryName(path, hash));
    };
    const names = Array.from(manifest, ([path, { hash }]) => converted.entryName(path, hash));
    const running = this.#builders.processFiles({
      step: "convert",
      settings,
      manifest,
      onResult: ({ path, hash, output }) => store(path, hash, output),
    }, { priority: totalBytes(manifest), rebuild }).catch((error) => {
      for (const [path, { hash }] of unfinished) store(path, hash, stoppedOutput("convert", path, messageOf(error)));
    }).finally(() => names.forEach((name) => this.#running.delete(name)));
    for (const name of names) this.#running.set(name, running);
    return running;
  }
}
