/** Keeps a KB's manifest in step with the disk, by whole scans and, where it watches, by the folders that changed. */

import { setTimeout as delay } from "node:timers/promises";
import { Pace } from "../base/pace.ts";
import type { Gap } from "./gaps.ts";
import { type GitHead, type GitLocation, lockAgeMs, readHead } from "./git/repository.ts";
import type { KbFiles } from "./kb_files.ts";
import { DOCS_PREFIX, REPOS_PREFIX, SOURCE_PREFIX } from "./layout.ts";
import { hashFile, type Manifest, type ManifestEntry, sizeOf } from "./manifest.ts";
import { pathOnDisk, rootOf } from "./roots.ts";
import { type Scan, Scanner } from "./scan.ts";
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

export class FileTracker {
  readonly #files: KbFiles;
  readonly #scanner: Scanner;
  readonly #watcher: FolderWatcher | undefined;
  #scan: Scan | undefined;
  #gitLocations: GitLocation[] = [];
  #lostRootTimer: ReturnType<typeof setTimeout> | undefined;
  #newlyWatched: string[] = [];
  repositories: RepositoryState[] = [];

  /** With `onChange`, files are watched, and it is called when an update by "events" is due. */
  constructor(files: KbFiles, onChange?: () => void) {
    this.#files = files;
    this.#scanner = new Scanner(files);
    this.#watcher = onChange && new FolderWatcher((path) => files.isHidden(path), onChange);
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
      clearTimeout(this.#lostRootTimer);
      if (this.#watcher && lost.length > 0) {
        this.#lostRootTimer = setTimeout(() => this.#watcher!.recheck(lost), LOST_ROOT_CHECK_MS);
      }
    }
  }

  async #update(depth: Depth, known: Manifest): Promise<void> {
    const pace = new Pace();
    const watcher = this.#watcher;
    const isFirst = !this.#scan;
    if (depth === "content" && watcher) watcher.problem = undefined;
    let manifest: Manifest = depth === "content" ? new Map() : known;
    // Files that change during a scan may be half of a checkout, so the scan is repeated for the other half.
    for (let round = 0;; round++) {
      await this.gitAtRest();
      const changes = watcher?.take();
      const scan = this.#scan = await this.#scanner.scan(pace, depth === "events" || round > 0 ? changes : undefined);
      this.#gitLocations = scan.folders.flatMap(({ repository }) => repository ?? []);
      manifest = await this.#withHashes(scan, manifest, changes?.files, pace);
      const added = await watcher?.follow(scan.folders, pace) ?? [];
      if (isFirst) this.#newlyWatched = added;
      else watcher?.recheck(added);
      const isUnsettled = this.#gitIsWriting() || watcher?.hasChangesBeyond(changes!.files);
      if (isFirst || !isUnsettled || round === MOST_RESCANS) break;
      await watcher?.quiet();
    }
    this.#files.manifest = manifest;
    this.repositories = repositoriesIn(this.#scan);
  }

  /** Lists the folders once more for what came before their watches. It is put off so as not to slow the first load. */
  catchUp(): void {
    this.#watcher?.recheck(this.#newlyWatched.splice(0));
  }

  close(): void {
    clearTimeout(this.#lostRootTimer);
    this.#watcher?.close();
  }

  /** Waits while git changes the working files, but not for a lock that is older than `liveMs`. */
  async gitAtRest(liveMs = LIVE_LOCK_MS): Promise<void> {
    const giveUpAt = performance.now() + liveMs;
    while (this.#gitIsWriting(liveMs) && performance.now() < giveUpAt) await delay(LOCK_CHECK_MS);
  }

  #gitIsWriting(liveMs = LIVE_LOCK_MS): boolean {
    return this.#gitLocations.some((repository) => lockAgeMs(repository) < liveMs);
  }

  /** Two saves within one tick of the file system's clock have the same stamp, so `touched` files are always read. */
  async #withHashes(scan: Scan, known: Manifest, touched: Set<string> | undefined, pace: Pace): Promise<Manifest> {
    const { layout } = this.#files.settings;
    const manifest = new Map<string, ManifestEntry>();
    let isSame = scan.files.size === known.size;
    for (const [path, file] of scan.files) {
      const entry = known.get(path);
      if (entry?.stamp === file.stamp && entry.role === file.role && !touched?.has(path)) {
        manifest.set(path, entry);
        continue;
      }
      isSame = false;
      const hash = this.#files.isIndexable(path, sizeOf(file))
        ? await hashFile(pathOnDisk(rootOf(layout, path)!, path), pace)
        : `${sizeOf(file)}`;
      manifest.set(path, { ...file, hash });
    }
    return isSame ? known : manifest;
  }
}

/** Each folder under `repos/`, and every other repository, such as a submodule. */
function repositoriesIn({ folders }: Scan): RepositoryState[] {
  return folders.flatMap(({ path, repository }) => {
    const name = path.slice(path.startsWith(REPOS_PREFIX) ? REPOS_PREFIX.length : SOURCE_PREFIX.length);
    const isListed = path.startsWith(REPOS_PREFIX)
      ? repository || !name.includes("/")
      : repository && `${path}/`.startsWith(DOCS_PREFIX);
    return isListed ? [{ name, ...repository ? readHead(repository) : { branch: null, commit: null } }] : [];
  });
}
