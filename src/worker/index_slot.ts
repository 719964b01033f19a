/** Keeps one index of a KB in step with its files. Whatever fails, the last good index goes on serving. */

import { messageOf } from "../base/errors.ts";
import { Pace } from "../base/pace.ts";
import type { Gap } from "../files/gaps.ts";
import type { Change, Index } from "../files/indexing.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { GRAPH_PATH } from "../files/layout.ts";
import { changeBetween, type Manifest, sizeOfChange, withHashesRead } from "../files/manifest.ts";
import type { Indexes, IndexName } from "../tools/tool.ts";
import type { BuildResult } from "./build_index.ts";
import type { BuildJob } from "./build_job.ts";
import { INDEX_KINDS } from "./index_table.ts";
import type { Built, SnapshotCache } from "./snapshot_cache.ts";

export type SlotJob = Pick<BuildJob, "manifest" | "retry" | "onlySave" | "savesLater" | "servedInputs">;

export interface SlotOwner {
  files: KbFiles;
  cache: SnapshotCache | undefined;
  /** `isEdit` says that only a few files changed. */
  build(slot: IndexSlot, job: SlotJob, isEdit: boolean, onLinked?: (linked: Built) => void): Promise<BuildResult>;
  /** Waited for before an index that is serving is updated. */
  beforeUpdate?(slot: IndexSlot): Promise<void>;
  /** Called at once when the slot's index, manifest or state has changed. */
  onChange(): void;
}

const MOST_FILES_IN_AN_EDIT = 20;
const MOST_DROPPED_IN_A_ROW = 2;
const SAVE_AFTER_MS = 10_000;

export class IndexSlot<Name extends IndexName = IndexName> {
  readonly name: Name;
  index: Indexes[Name] | undefined;
  /** The versions of the files that `index` was really read from. */
  held: Manifest = new Map();
  /** What the build under way has handed over: newer than `index`, but not all of it. */
  early: { index: Indexes[Name]; held: Manifest; gaps: readonly Gap[] } | undefined;
  /** Why the files as they are now could not be indexed. */
  failure: string | undefined;
  cacheProblem: string | undefined;
  loadedAt: number | undefined;
  /** The share of the current load that is done. */
  progress = 0;
  /** The first load has ended, well or badly. */
  settled = false;
  /** How many updates in a row were dropped because the files changed under them. The owner must scan again. */
  dropped = 0;

  readonly #owner: SlotOwner;
  readonly #settling = Promise.withResolvers<void>();
  #built: Pick<Built, "gaps" | "inputs"> = {};
  #failedOn: Manifest | undefined;
  #wanted: Manifest = new Map();
  readonly #behind = new WeakMap<Manifest, { wanted: Manifest; gaps: Gap[] }>();
  #queue: Promise<void> = Promise.resolve();
  /** What the cached snapshot was built from. */
  #saved: Manifest | undefined;
  #saveTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(name: Name, owner: SlotOwner) {
    this.name = name;
    this.#owner = owner;
  }

  get whenSettled(): Promise<void> {
    return this.#settling.promise;
  }

  /** Ends when every update that was asked for so far has. */
  get whenUpdated(): Promise<void> {
    return this.#queue;
  }

  get gaps(): readonly Gap[] {
    return this.#built.gaps ?? (this.index as Index | undefined)?.gaps ?? [];
  }

  /** The changes that an index which was read from `held` does not have yet, or could not take. */
  behind(held: Manifest): readonly Gap[] {
    const wanted = this.#wanted;
    if (!this.index || held === wanted) return [];
    if (this.#behind.get(held)?.wanted !== wanted) {
      const { changed, removed } = changeBetween(held, wanted);
      const gaps = [...changed, ...removed].map((path): Gap => (
        { path, cause: "pending", message: `${path} has changed, and the ${this.name} index does not have that yet.` }
      ));
      this.#behind.set(held, { wanted, gaps });
    }
    return this.#behind.get(held)!.gaps;
  }

  /** Brings the index to `manifest`, starting from a cached build if one is given. Never rejects. */
  sync(manifest: Manifest, options: { retry: boolean; cached?: Built }): Promise<void> {
    this.#wanted = manifest;
    return this.#queue = this.#queue.then(async () => {
      if (options.cached) await this.#adoptCached(options.cached).catch(() => {});
      if (this.settled) await this.#owner.beforeUpdate?.(this);
      // Syncs that piled up behind a build all aim at the newest state.
      const wanted = this.#wanted;
      if (!options.retry && this.#failedOn && sizeOfChange(changeBetween(this.#failedOn, wanted)) === 0) return;
      try {
        await this.#update(wanted, options.retry);
        this.#failedOn = undefined;
        this.settle(undefined);
      } catch (error) {
        [this.#failedOn, this.dropped] = [wanted, 0];
        this.settle(messageOf(error));
      }
      this.#forgetRemoved();
    });
  }

  settle(failure: string | undefined): void {
    this.failure = failure;
    this.early = undefined;
    this.progress = 1;
    this.settled = true;
    this.#owner.onChange();
    this.#settling.resolve();
  }

  close(): void {
    clearTimeout(this.#saveTimer);
  }

  async #adoptCached(cached: Built): Promise<void> {
    this.#saved = cached.manifest;
    if (this.#wanted.size === 0) return;
    this.#hold(await INDEX_KINDS[this.name].open(cached.snapshot as never, new Pace()), cached.manifest, cached);
  }

  async #update(wanted: Manifest, retry: boolean): Promise<void> {
    const change = changeBetween(this.held, wanted);
    const again = this.gaps.filter(({ path, transient }) => retry && transient && wanted.has(path));
    if (again.length > 0) change.changed = [...new Set([...change.changed, ...again.map(({ path }) => path)])].sort();
    if (this.index) {
      if (sizeOfChange(change) === 0) {
        // Lets go of the snapshot's own copy of the manifest.
        if (this.#saved === this.held) this.#saved = wanted;
        return void ([this.held, this.dropped] = [wanted, 0]);
      }
      // The builder deletes the graph before it writes the next one.
      if (change.removed.includes(GRAPH_PATH)) throw new Error(`${GRAPH_PATH} is missing`);
      if (await this.#patch(this.index, change, wanted)) return;
    }
    this.progress = 0;
    const isEdit = this.settled && sizeOfChange(change) <= MOST_FILES_IN_AN_EDIT;
    // Only the code's builder stays after an edit, and a deleted file's text must leave the cache at once.
    const savesLater = isEdit && this.name === "code" && change.removed.length === 0;
    const job = { manifest: wanted, retry: again.length > 0, savesLater, servedInputs: this.#built.inputs };
    let opening: Promise<void> | undefined;
    const built = await this.#owner.build(this, job, isEdit, (linked) => {
      // Without the early part, its tools only wait for the whole.
      opening = this.#holdEarly(linked, wanted).catch(() => {});
    }).finally(() => opening);
    this.cacheProblem = built.cacheProblem;
    this.#saved = built.manifest;
    if (this.#drops(change, built.manifest, wanted)) return;
    const { snapshot } = built;
    const index = snapshot === undefined
      ? this.index!
      : await INDEX_KINDS[this.name].open(snapshot as never, new Pace());
    this.#hold(index, built.manifest, built);
  }

  async #holdEarly({ snapshot, manifest, gaps = [] }: Built, wanted: Manifest): Promise<void> {
    if (!this.settled || sizeOfChange(changeBetween(manifest, wanted)) > 0) return;
    this.early = { index: await INDEX_KINDS[this.name].open(snapshot as never, new Pace()), held: manifest, gaps };
    this.#owner.onChange();
  }

  async #patch(serving: Index, change: Change, wanted: Manifest): Promise<boolean> {
    const index = serving.fork?.() ?? serving;
    const files = this.#owner.files.recording(wanted);
    if (!await index.patch?.(change, files, new Pace())) return false;
    const read = withHashesRead(wanted, files.hashesRead);
    if (index === serving || !this.#drops(change, read, wanted)) this.#hold(index as Indexes[Name], read, {});
    return true;
  }

  /** Several files that changed again while they were read may be half of one commit and half of the next. */
  #drops(change: Change, read: Manifest, wanted: Manifest): boolean {
    if (!this.settled || !this.index || sizeOfChange(change) < 2 || this.dropped >= MOST_DROPPED_IN_A_ROW) return false;
    if (sizeOfChange(changeBetween(read, wanted)) === 0) return false;
    this.dropped++;
    return true;
  }

  #hold(index: Indexes[Name], manifest: Manifest, { gaps, inputs }: Pick<Built, "gaps" | "inputs">): void {
    [this.index, this.held, this.#built, this.dropped] = [index, manifest, { gaps, inputs }, 0];
    this.early = undefined;
    this.loadedAt = Date.now();
    this.#owner.onChange();
  }

  /** A snapshot that holds a deleted file's text is removed at once, and another is saved when changes pause. */
  #forgetRemoved(): void {
    const { cache } = this.#owner;
    if (!cache || this.#saved === this.held || !this.#saved?.keys().some((path) => !this.held.has(path))) return;
    cache.remove(this.name);
    this.#saved = undefined;
    clearTimeout(this.#saveTimer);
    this.#saveTimer = setTimeout(async () => {
      if (this.#saved) return;
      // Without this snapshot the next start is only slower.
      const built = await this.#owner.build(this, { manifest: this.held, onlySave: true }, false).catch(() =>
        undefined
      );
      this.#saved = built?.manifest ?? this.#saved;
      this.#forgetRemoved();
    }, SAVE_AFTER_MS);
  }
}
