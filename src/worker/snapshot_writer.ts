import { messageOf } from "../base/errors.ts";
import type { Built, SnapshotCache } from "./snapshot_cache.ts";

/** Writes a builder's snapshots, at once or when nobody waits for it. A failure is noted, and fails no build. */
export class SnapshotWriter {
  /** Why the last snapshot was not written. */
  problem: string | undefined;
  readonly #postponed = new Map<string, () => void>();

  write(cache: SnapshotCache | undefined, name: string, built: () => Built): void {
    this.#postponed.delete(name);
    try {
      cache?.write(name, built());
      this.problem = undefined;
    } catch (error) {
      this.problem = `Snapshots are not saved, so starts are slower: ${messageOf(error)}`;
    }
  }

  /** A later snapshot of the same name takes its place. */
  postpone(cache: SnapshotCache | undefined, name: string, built: () => Built): void {
    this.#postponed.set(name, () => this.write(cache, name, built));
  }

  flush(): void {
    for (const write of [...this.#postponed.values()]) write();
  }
}
