/** The text of every file under `source/`, searchable. All paths here are relative to `source/`. */

import type { Pace } from "../base/pace.ts";
import type { Gap } from "../files/gaps.ts";
import type { Change, Index } from "../files/indexing.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { SOURCE_PREFIX } from "../files/layout.ts";
import { sizeOf } from "../files/manifest.ts";
import type { SourceSnapshot } from "./build.ts";
import type { FileKind } from "./file_kind.ts";
import type { SourceFile } from "./pack_shard.ts";
import type { Pattern } from "./pattern.ts";
import { type Line, Shard } from "./shard.ts";

/** Past these, packing the edited files again at every patch costs more than a build saves. */
const MOST_PATCHED_FILES = 500;
const MOST_PATCHED_BYTES = 8 * 1024 * 1024;
/** A file is masked without a rest, and queries wait meanwhile. */
const MOST_PATCHED_FILE_BYTES = 2 * 1024 * 1024;

export interface Hit extends Line {
  path: string;
  /** Where in `text` the match starts. */
  column: number;
}

/** What has changed since the build. A patch replaces it whole, so a search under way sees one state. */
interface Edits {
  /** Null for a removed file. */
  files: Map<string, SourceFile | null>;
  /** Holds those files. Undefined until the first patch. */
  shard: Shard | undefined;
}

export class SourceIndex implements Index {
  readonly #built: Shard;
  #gaps: readonly Gap[];
  #edits: Edits;
  #paths: readonly string[];

  private constructor(built: Shard, edits: Edits, paths: readonly string[], gaps: readonly Gap[]) {
    this.#built = built;
    this.#edits = edits;
    this.#paths = paths;
    this.#gaps = gaps;
  }

  static open({ shard, gaps }: SourceSnapshot): SourceIndex {
    const edits = { files: new Map(), shard: undefined };
    return new SourceIndex(new Shard(shard), edits, shard.paths.toSorted(), gaps);
  }

  fork(): SourceIndex {
    return new SourceIndex(this.#built, this.#edits, this.#paths, this.#gaps);
  }

  /** The same index, lacking these files. */
  without(paths: readonly string[]): SourceIndex {
    if (paths.length === 0) return this;
    const files = new Map([...this.#edits.files, ...paths.map((path) => [path, null] as const)]);
    const kept = this.#paths.filter((path) => files.get(path) !== null);
    return new SourceIndex(this.#built, { files, shard: this.#edits.shard }, kept, this.#gaps);
  }

  get gaps(): readonly Gap[] {
    return this.#gaps;
  }

  /** The files whose text depends on their encoding. */
  nonAsciiPaths(): string[] {
    return this.#paths.filter((path) => this.#shardOf(path)!.isNonAscii(path));
  }

  /** Every file, binary ones too, sorted. A patch makes a new array. */
  get paths(): readonly string[] {
    return this.#paths;
  }

  summary(): { files: number; bytes: number } {
    let bytes = this.#built.size + (this.#edits.shard?.size ?? 0);
    for (const path of this.#edits.files.keys()) if (this.#built.has(path)) bytes -= this.#built.sizeOf(path);
    return { files: this.#paths.length, bytes };
  }

  #shardOf(path: string): Shard | undefined {
    const edited = this.#edits.files.get(path);
    return edited ? this.#edits.shard : edited === undefined && this.#built.has(path) ? this.#built : undefined;
  }

  has(path: string): boolean {
    return this.#shardOf(path) !== undefined;
  }

  kind(path: string): FileKind | undefined {
    return this.#shardOf(path)?.kind(path);
  }

  /** Empty for a binary file. */
  text(path: string): string | undefined {
    return this.#shardOf(path)?.text(path);
  }

  /** Those of the lines `from` to `to`, counted from 1 and both included, that the file has. */
  lines(path: string, from: number, to: number): string[] {
    return this.#shardOf(path)?.lines(path, from, to) ?? [];
  }

  /** Gives `visit` each matching line of the wanted files, the most useful files first, until it returns false. */
  async search(
    pattern: Pattern,
    isWanted: (path: string) => boolean,
    pace: Pace,
    visit: (hit: Hit) => boolean,
  ): Promise<void> {
    for (const { shard, block, path } of this.#candidates(pattern)) {
      if (pace.due) await pace.rest();
      if (!isWanted(path)) continue;
      for (const { line, text } of shard.linesOfBlock(block, pattern.needle)) {
        const found = pattern.find(text, pace);
        const column = typeof found === "number" ? found : await found;
        if (column >= 0 && !visit({ path, line, text, column })) return;
      }
    }
  }

  /** How many lines of the wanted files match. Counting stops soon after `limit`. */
  async count(pattern: Pattern, isWanted: (path: string) => boolean, pace: Pace, limit: number): Promise<number> {
    let count = 0;
    if (!pattern.isNeedle) await this.search(pattern, isWanted, pace, () => ++count <= limit);
    for (const { shard, block, path } of pattern.isNeedle ? this.#candidates(pattern) : []) {
      if (pace.due) await pace.rest();
      if (!isWanted(path)) continue;
      count += shard.countInBlock(block, pattern.needle!) ??
        shard.linesOfBlock(block, undefined).filter(({ text }) => pattern.find(text, pace) !== -1).length;
      if (count > limit) break;
    }
    return count;
  }

  /** The current blocks that may match, from both shards in one order. */
  *#candidates(pattern: Pattern): Generator<{ shard: Shard; block: number; path: string }> {
    const { files: edited, shard: patched } = this.#edits;
    const built = this.#built;
    const builtBlocks = built.candidates(pattern.required);
    const patchedBlocks = patched?.candidates(pattern.required) ?? [];
    for (let b = 0, p = 0; b < builtBlocks.length || p < patchedBlocks.length;) {
      const takeBuilt = p === patchedBlocks.length ||
        (b < builtBlocks.length && built.orderOfBlock(builtBlocks[b]!) < patched!.orderOfBlock(patchedBlocks[p]!));
      const shard = takeBuilt ? built : patched!;
      const block = takeBuilt ? builtBlocks[b++]! : patchedBlocks[p++]!;
      const path = shard.pathOfBlock(block);
      if (takeBuilt ? !edited.has(path) : edited.get(path)) yield { shard, block, path };
    }
  }

  async patch({ changed, removed }: Change, files: KbFiles, pace: Pace): Promise<boolean> {
    const edited = new Map(this.#edits.files);
    if (edited.size + changed.length + removed.length > MOST_PATCHED_FILES) return false;
    const isLarge = (path: string): boolean => {
      const entry = files.manifest.get(path);
      return entry !== undefined && sizeOf(entry) > MOST_PATCHED_FILE_BYTES && files.isIndexable(path, sizeOf(entry));
    };
    if (changed.some(isLarge)) return false;
    // Loaded at the first edit, so that a KB that never changes holds no builder's code.
    const [{ readSourceFile }, { packShard }] = await Promise.all([import("./build.ts"), import("./pack_shard.ts")]);
    const touched = new Set([...changed, ...removed]);
    const gaps = this.#gaps.filter(({ path }) => !touched.has(path));
    let bytes = this.#edits.shard?.size ?? 0;
    for (const kbPath of changed) {
      const file = readSourceFile(files, kbPath);
      bytes += file.bytes.length - (edited.get(file.path)?.bytes.length ?? 0);
      if (bytes > MOST_PATCHED_BYTES) return false;
      edited.set(file.path, file);
      if (file.gap) gaps.push(file.gap);
      if (pace.due) await pace.rest();
    }
    for (const kbPath of removed) edited.set(kbPath.slice(SOURCE_PREFIX.length), null);
    const shard = new Shard(await packShard([...edited.values()].filter((file) => file !== null), pace));

    const added = shard.paths.filter((path) => !this.has(path));
    this.#edits = { files: edited, shard };
    if (added.length + removed.length > 0) {
      this.#paths = [...this.#paths.filter((path) => edited.get(path) !== null), ...added].sort();
    }
    this.#gaps = gaps;
    return true;
  }
}
