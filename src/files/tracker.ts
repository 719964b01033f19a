/** Keeps a KB's manifest in step with the disk, by whole scans and, where it watches, by the folders that changed. */

import { setTimeout as delay } from "node:timers/promises";
import { Pace } from "../base/pace.ts";
import type { Folder } from "./folder.ts";
import type { Gap } from "./gaps.ts";
import { type GitHead, lockAgeMs, readHead } from "./git/repository.ts";
import type { KbFiles } from "./kb_files.ts";
import { DOCS_PREFIX, REPOS_PREFIX, SOURCE_PREFIX } from "./layout.ts";
import { hashFile, type Manifest, type ManifestEntry, sizeOf } from "./manifest.ts";
import { pathOnDisk, rootOf } from "./roots.ts";
import { type Scan, Scanner, type Stale } from "./scan.ts";
import { FolderWatcher } from "./watcher.ts";

/** What is looked at: the folders that events named, every file's size and times, or every file's content. */
export type Depth = "events" | "stamps" | "content";

export interface RepositoryState extends GitHead {
  name: string;
}

/** An older lock was left by a crash, or belongs to a commit whose message is being written. */
const LIVE_LOCK_MS = 10_000;
const LOCK_CHECK_MS = 25;
const MOST_RESCANS = 3;
const LOST_ROOT_CHECK_MS = 1_000;
/** Watching starts after the first load, whose every read would be an event, or else after this long. */
const WATCH_AFTER_MS = 30_000;

export class FileTracker {
  readonly #files: KbFiles;
  readonly #scanner: Scanner;
  readonly #watcher: FolderWatcher | undefined;
  #scan: Scan | undefined;
  /** The manifest that matches `#scan`. */
  #scanned: Manifest | undefined;
  #repositoryFolders: Folder[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Has the first watches opened. */
  #startWatching: (() => void) | undefined;
  repositories: RepositoryState[] = [];

  /** With `onChange`, files are watched, and it is called when an update by "events" is due. */
  constructor(files: KbFiles, onChange?: () => void) {
    this.#files = files;
    this.#scanner = new Scanner(files);
    this.#watcher = onChange && new FolderWatcher((path) => files.isHidden(path), onChange);
    this.#startWatching = onChange;
  }

  get gaps(): readonly Gap[] {
    return this.#scan?.gaps ?? [];
  }

  get warnings(): string[] {
    return [...this.#watcher?.problem ? [this.#watcher.problem] : [], ...this.#scan?.warnings ?? []];
  }

  /**
   * Sets `files.manifest`, which stays the same object if no file was touched. `known` has hashes from an earlier run.
   * One update must end before the next begins. Throws if the KB's folder cannot be read.
   */
  async update(depth: Depth, known: Manifest = this.#files.manifest): Promise<void> {
    let lost = this.#files.settings.layout.roots.map(({ at }) => at);
    try {
      await this.#update(depth, known);
      lost = lost.filter((at) => !this.#scan!.folders.some(({ path }) => path === at));
    } finally {
      // No watch tells when a folder that was deleted is back, as it is after a fresh clone.
      clearTimeout(this.#timer);
      if (this.#watcher && lost.length > 0) {
        this.#timer = setTimeout(() => this.#watcher!.recheck(lost), LOST_ROOT_CHECK_MS);
      } else if (this.#startWatching) this.#timer = setTimeout(() => this.catchUp(), WATCH_AFTER_MS);
    }
  }

  async #update(depth: Depth, known: Manifest): Promise<void> {
    const pace = new Pace();
    const watcher = this.#scan && this.#watcher;
    if (watcher) this.#startWatching = undefined;
    if (depth === "content" && watcher) watcher.problem = undefined;
    let manifest: Manifest = depth === "content" ? new Map() : known;
    // Files that change during a scan may be half of a checkout, so the scan is repeated for the other half.
    for (let round = 0;; round++) {
      await this.gitAtRest();
      const changes = watcher?.take();
      const stale = depth === "events" || round > 0 ? changes : depth === "content" ? this.#allTrees() : undefined;
      const scan = await this.#scanner.scan(pace, stale);
      const isReshaped = scan.folders !== this.#scan?.folders;
      const isFirst = !this.#scan;
      this.#scan = scan;
      if (isReshaped) this.#repositoryFolders = scan.folders.filter((folder) => folder.repository || isListed(folder));
      const isWhole = isReshaped || manifest !== this.#scanned;
      manifest = this.#scanned = await this.#withHashes(scan, manifest, isWhole, changes?.files, pace);
      watcher?.recheck(await watcher.follow(scan.folders, pace));
      const isUnsettled = this.#gitIsWriting() || watcher?.hasChangesBeyond(changes!.files);
      if (isFirst || !isUnsettled || round === MOST_RESCANS) break;
      await watcher?.quiet();
    }
    this.#files.manifest = manifest;
    this.repositories = this.#repositoryFolders.filter(isListed).map(stateOf);
  }

  #allTrees(): Stale {
    return { folders: new Set(), trees: new Set(this.#files.settings.layout.roots.map(({ at }) => at)) };
  }

  /** Starts to watch, which lists the folders once more for what came before. It is put off for the first load's sake. */
  catchUp(): void {
    const start = this.#scan && this.#startWatching;
    if (!start) return;
    this.#startWatching = undefined;
    start();
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#startWatching = undefined;
    this.#watcher?.close();
  }

  /** Waits while git changes the working files, but not for a lock that is older than `liveMs`. */
  async gitAtRest(liveMs = LIVE_LOCK_MS): Promise<void> {
    const giveUpAt = performance.now() + liveMs;
    while (this.#gitIsWriting(liveMs) && performance.now() < giveUpAt) await delay(LOCK_CHECK_MS);
  }

  #gitIsWriting(liveMs = LIVE_LOCK_MS): boolean {
    return this.#repositoryFolders.some(({ repository }) => repository && lockAgeMs(repository) < liveMs);
  }

  /**
   * Unless `isWhole`, `known` differs at most in the stamps of the listed folders' files. Two saves within one tick of
   * the file system's clock have the same stamp, so `touched` files are always read.
   */
  async #withHashes(
    scan: Scan,
    known: Manifest,
    isWhole: boolean,
    touched: Set<string> | undefined,
    pace: Pace,
  ): Promise<Manifest> {
    const { layout } = this.#files.settings;
    let manifest = isWhole ? new Map<string, ManifestEntry>() : undefined;
    let isSame = true;
    for (const { files } of isWhole ? scan.folders : scan.listed) {
      if (pace.due) await pace.rest();
      for (const file of files) {
        const { path, stamp, role } = file;
        const entry = known.get(path);
        if (entry?.stamp === stamp && entry.role === role && !touched?.has(path)) {
          if (isWhole) manifest!.set(path, entry);
          continue;
        }
        isSame = false;
        const hash = this.#files.isIndexable(path, sizeOf(file))
          ? await hashFile(pathOnDisk(rootOf(layout, path)!, path), pace)
          : `${sizeOf(file)}`;
        (manifest ??= new Map(known)).set(path, { stamp, role, hash });
      }
    }
    return !manifest || (isSame && manifest.size === known.size) ? known : manifest;
  }
}

/** Each folder under `repos/` is listed as a repository, and so is every other true one, such as a submodule. */
function isListed({ path, repository }: Folder): boolean {
  if (path.startsWith(REPOS_PREFIX)) return repository !== undefined || !path.includes("/", REPOS_PREFIX.length);
  return repository !== undefined && `${path}/`.startsWith(DOCS_PREFIX);
}

function stateOf({ path, repository }: Folder): RepositoryState {
  const name = path.slice(path.startsWith(REPOS_PREFIX) ? REPOS_PREFIX.length : SOURCE_PREFIX.length);
  return { name, ...repository ? readHead(repository) : { branch: null, commit: null } };
}
