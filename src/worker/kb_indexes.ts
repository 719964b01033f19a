/** All the indexes of one KB: keeps them in step with what is on disk. */

import { messageOf } from "../base/errors.ts";
import { ConvertedDocuments } from "../files/converted.ts";
import type { Gap } from "../files/gaps.ts";
import { conversionPending, KbFiles, type KbSettings } from "../files/kb_files.ts";
import { type ManifestEntry, totalBytes } from "../files/manifest.ts";
import { type Depth, FileTracker } from "../files/tracker.ts";
import type { Indexes, IndexName } from "../tools/tool.ts";
import { buildIndex, type BuildResult } from "./build_index.ts";
import type { Builders } from "./builder_pool.ts";
import { CodeText, type SourceVersion } from "./code_text.ts";
import { Conversions } from "./conversions.ts";
import { IndexSlot, type SlotJob, type SlotOwner } from "./index_slot.ts";
import { INDEX_KINDS, INDEX_NAMES } from "./index_table.ts";
import { ManifestPart } from "./manifest_part.ts";
import { type Built, type CacheLocation, SnapshotCache } from "./snapshot_cache.ts";

export interface KbOptions {
  settings: KbSettings;
  cache: CacheLocation | undefined;
  builders: Builders;
  watch: boolean;
  /** Something in the report may have changed. */
  onChange(): void;
}

const DEPTHS: Depth[] = ["events", "stamps", "content"];
/** How long other files wait for the documents that came with them. Later conversions are published in steps. */
const CONVERSION_WAIT_MS = { first: 5_000, edit: 1_000, step: 10_000 };

async function endsWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  const { promise: late, resolve } = Promise.withResolvers<boolean>();
  const timer = setTimeout(resolve, ms, false);
  return await Promise.race([work.then(() => true), late]).finally(() => clearTimeout(timer));
}

export class KbIndexes {
  readonly files: KbFiles;
  readonly slots: { [Name in IndexName]: IndexSlot<Name> };
  readonly tracker: FileTracker;
  readonly conversions: Conversions;
  /** Why the last scan failed. */
  scanFailure: string | undefined;
  /** The first load has ended, its conversions included. */
  loaded = false;

  readonly #options: KbOptions;
  readonly #cache: SnapshotCache | undefined;
  readonly #codeText = new CodeText();
  /** For the links that are served before their ranking. */
  #earlyText: CodeText | undefined;
  /** Snapshots that wait for their slot's first sync. */
  #cached: Map<IndexName, Built | undefined> | undefined;
  readonly #parts = new Map(INDEX_NAMES.map((name) => [name, new ManifestPart(INDEX_KINDS[name].reads)]));
  readonly #unconverted = new Map<IndexName, Gap[]>();
  #scanning: Promise<unknown> = Promise.resolve();
  /** Shared by all who ask before it starts. */
  #nextScan: { depth: Depth; updates?: Promise<Promise<void>[]> } | undefined;

  constructor(options: KbOptions) {
    const { settings, cache, builders, watch } = this.#options = options;
    this.#cache = cache && new SnapshotCache(cache, settings);
    this.files = new KbFiles(settings, new Map(), new ConvertedDocuments(this.#cache?.convertedState()));
    this.tracker = new FileTracker(this.files, watch ? () => this.sync("events") : undefined);
    this.conversions = new Conversions(this.files, builders);
    const owner: SlotOwner = {
      files: this.files,
      cache: this.#cache,
      build: (...given) => this.#build(...given),
      beforeUpdate: async ({ name }) => {
        if (name !== "code") return;
        await this.slots.source.whenUpdated;
        this.#codeText.keep(this.#sourceVersion());
      },
      onChange: () => {
        const source = this.#sourceVersion();
        if (!source) return;
        const { held, early } = this.slots.code;
        this.#earlyText = early && (this.#earlyText ?? this.#codeText.fork());
        this.#earlyText?.follow(early!.held, source);
        this.#codeText.follow(held, source);
      },
    };
    this.slots = Object.fromEntries(INDEX_NAMES.map((name) => [name, new IndexSlot(name, owner)])) as never;
  }

  /** The indexes that may answer now. A cached one waits until it has been checked against the files. */
  serving(): Partial<Indexes> {
    const { source, documents, code, graph } = this.slots;
    const usable = <Name extends IndexName>(slot: IndexSlot<Name>): Indexes[Name] | undefined =>
      slot.settled ? slot.index : undefined;
    return { source: usable(source), documents: usable(documents), code: usable(code), graph: usable(graph) };
  }

  /** The code index, or its `early` links, with the source index as it was when that was built. */
  codeWithSource(early: boolean): Partial<Indexes> {
    const { source, code } = this.slots;
    const [index, text] = early && code.early ? [code.early.index, this.#earlyText] : [code.index, this.#codeText];
    return { code: index, source: source.settled ? text?.source : undefined };
  }

  /** The files that these indexes lack, or do not have as they are now. A path may come more than once. */
  gaps(names: readonly IndexName[], early = false): Gap[] {
    const served = (name: IndexName): Pick<IndexSlot, "held" | "gaps"> =>
      (early && this.slots[name].early) || this.slots[name];
    const { scanFailure: message } = this;
    const gaps: Gap[] = message
      ? [{ path: "", cause: "skipped", message: `${message} What was last loaded is served.` }]
      : [];
    return gaps.concat(
      ...names.map((name) => this.slots[name].behind(served(name).held).concat(this.#unconverted.get(name) ?? [])),
      this.tracker.gaps,
      ...names.map((name) => served(name).gaps),
    );
  }

  get progress(): number {
    const shares = [...INDEX_NAMES.map((name) => this.slots[name].progress), this.conversions.progress];
    return shares.reduce((sum, share) => sum + share) / shares.length;
  }

  /** Follows the files. A sync by "content" also retries what has failed. Never rejects. */
  async sync(depth: Depth): Promise<void> {
    // Only the scans take turns: an edit must not wait behind another index's long rebuild.
    const next = this.#nextScan ??= { depth };
    if (DEPTHS.indexOf(depth) > DEPTHS.indexOf(next.depth)) next.depth = depth;
    this.#scanning = next.updates ??= this.#scanning.then(() => {
      this.#nextScan = undefined;
      return this.#startUpdates(next.depth);
    });
    await Promise.all((await next.updates).map((update) => update.then(this.#options.onChange)));
    if (Object.values(this.slots).some(({ dropped }) => dropped > 0) && !this.scanFailure) await this.sync("stamps");
    this.loaded ||= Object.values(this.slots).every(({ settled }) => settled) && !this.conversions.isBusy;
    this.tracker.catchUp();
    this.#options.onChange();
  }

  close(): void {
    this.tracker.close();
    for (const slot of Object.values(this.slots)) slot.close();
  }

  async #startUpdates(depth: Depth): Promise<Promise<void>[]> {
    const [before, hadFailed] = [this.files.manifest, this.scanFailure !== undefined];
    try {
      const isFirst = !this.#cached;
      this.#cached ??= new Map(INDEX_NAMES.map((name) => [name, this.#cache?.read(name)]));
      const known = isFirst ? new Map(this.#cached.values().flatMap((built) => built?.manifest ?? [])) : undefined;
      await this.tracker.update(depth, known);
      this.scanFailure = undefined;
    } catch (error) {
      this.scanFailure = `Cannot read the KB's folder: ${messageOf(error)}.`;
      for (const slot of Object.values(this.slots)) if (!slot.settled) slot.settle(this.scanFailure);
      return [];
    }
    if (depth === "events" && !hadFailed && this.files.manifest === before) return [];
    const retry = depth === "content";
    const again = this.slots.documents.gaps.flatMap(({ path, transient }) => retry && transient ? path : []);
    const conversions = this.conversions.update(this.loaded, new Set(again));
    return INDEX_NAMES.map(async (name) => {
      const { started, all } = INDEX_KINDS[name].converts ? conversions : {} as typeof conversions;
      if (started) await endsWithin(started, this.loaded ? CONVERSION_WAIT_MS.edit : CONVERSION_WAIT_MS.first);
      while (all && !await endsWithin(all, 0)) {
        await this.#syncSlot(name, false);
        this.#options.onChange();
        // The sync that started the conversions publishes them, so another only has to wait.
        await (started ? endsWithin(all, CONVERSION_WAIT_MS.step) : all);
      }
      await this.#syncSlot(name, retry);
    });
  }

  /** A document that is not converted yet stays as the index has it, or stays out. */
  #syncSlot(name: IndexName, retry: boolean): Promise<void> {
    const [slot, { converts }] = [this.slots[name], INDEX_KINDS[name]];
    const cached = this.#cached!.get(name);
    this.#cached!.delete(name);
    const part = this.#parts.get(name)!.of(this.files.manifest);
    let ready: Map<string, ManifestEntry> | undefined;
    const unconverted: Gap[] = [];
    part.forEach((entry, path) => {
      if (entry.role !== "document" || !converts?.(path) || this.conversions.isDone(path, entry)) return;
      const version = (cached?.manifest ?? slot.held).get(path);
      ready ??= new Map(part);
      if (version) ready.set(path, version);
      else ready.delete(path);
      if (version?.hash !== entry.hash) unconverted.push(conversionPending(path));
    });
    this.#unconverted.set(name, unconverted);
    return slot.sync(ready ?? part, { retry, cached });
  }

  #sourceVersion(): SourceVersion | undefined {
    const { index, held } = this.slots.source;
    return index && { index, manifest: held };
  }

  #build(slot: IndexSlot, job: SlotJob, isEdit: boolean, onLinked?: (linked: Built) => void): Promise<BuildResult> {
    const { settings, cache, builders, onChange } = this.#options;
    const whole = { ...job, index: slot.name, settings, cache, converted: this.files.converted.state };
    // Source search is the first thing that should work; after it, small KBs go before large ones.
    const order = slot.name === "source" ? 0 : totalBytes(this.files.manifest) + INDEX_NAMES.indexOf(slot.name);
    return buildIndex(builders, whole, { priority: job.onlySave ? Infinity : order, rebuild: slot.settled, isEdit }, {
      onProgress(share): void {
        if (job.onlySave) return;
        slot.progress = share * 0.95;
        onChange();
      },
      onLinked,
    });
  }
}
