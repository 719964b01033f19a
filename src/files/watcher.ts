/** Watches the folders that a scan listed, and says which of them have changed once the changes pause. */

import { basename, dirname, join, sep } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Pace } from "../base/pace.ts";
import { hasPermission } from "../base/permissions.ts";
import type { Folder } from "./folder.ts";
import { causeOf } from "./kb_files.ts";
import { GRAPH_PATH } from "./layout.ts";
import { childPath, exists } from "./roots.ts";
import type { Stale } from "./scan.ts";

export interface Changes extends Stale {
  /** The paths that events named. */
  files: Set<string>;
}

const QUIET_MS = 40;
const LONGEST_WAIT_MS = 2_000;
/** Opening a watch blocks the thread for each folder, and closing one closes it for all its folders. */
const FOLDERS_PER_WATCH = 512;
/**
 * On Linux a recursive watch takes one inotify watch for every folder, in `.git` and `node_modules` too. Elsewhere it
 * is a single one, and on Windows a watch on each folder would stop its parents from being renamed.
 */
const RECURSIVE = Deno.build.os !== "linux";

interface Watch {
  watcher: Deno.FsWatcher;
  dirs: string[];
  /**
   * Deno tests each event against a watch's paths, opening each, until one is above it. With the topmost folders first
   * in every watch, a save costs a few milliseconds instead of 170 for 5,000 folders.
   */
  tops: string[];
}

function noChanges(): Changes {
  return { folders: new Set(), trees: new Set(), files: new Set() };
}

/** A repository's `.git` stands for its top folder, and the graph's folder for the KB's. */
async function byLocation(folders: readonly Folder[], pace: Pace): Promise<Map<string, Folder>> {
  const found = new Map<string, Folder>();
  for (const folder of folders) {
    if (pace.due) await pace.rest();
    found.set(folder.dir, folder);
    const other = folder.path === "" ? join(folder.dir, dirname(GRAPH_PATH)) : folder.repository?.gitDir;
    if (other && hasPermission({ name: "read", path: other }) && exists(other)) found.set(other, folder);
  }
  return found;
}

export class FolderWatcher {
  /** Why some folders are not watched. */
  problem: string | undefined;
  readonly #isHidden: (path: string) => boolean;
  readonly #onChange: () => void;
  readonly #watches = new Set<Watch>();
  /** By location on disk. */
  #folders = new Map<string, Folder>();
  /** The folders of the last `follow`, for as long as it has nothing to add. */
  #followed: readonly Folder[] | undefined;
  #changes = noChanges();
  #lastNewAt = 0;
  #isWaiting = false;
  #closed = false;

  constructor(isHidden: (path: string) => boolean, onChange: () => void) {
    this.#isHidden = isHidden;
    this.#onChange = onChange;
  }

  /** Whether events have named paths that are not among `known`, since the last `take`. */
  hasChangesBeyond(known: ReadonlySet<string>): boolean {
    return this.#changes.trees.size > 0 || !this.#changes.files.isSubsetOf(known);
  }

  take(): Changes {
    const changes = this.#changes;
    this.#changes = noChanges();
    return changes;
  }

  /** Waits until no further path has changed for a moment, so that files saved together arrive together. */
  async quiet(): Promise<void> {
    const giveUpAt = performance.now() + LONGEST_WAIT_MS;
    do await delay(QUIET_MS); while (performance.now() < Math.min(this.#lastNewAt + QUIET_MS, giveUpAt));
  }

  /**
   * Watches exactly these folders. Returns the paths of those that were not watched before: the caller must list them
   * again, as a file may have come between the scan and the watch.
   */
  async follow(folders: readonly Folder[], pace: Pace): Promise<string[]> {
    if (folders === this.#followed) return [];
    const before = this.#folders;
    this.#folders = await byLocation(folders, pace);
    const tops: string[] = [];
    for (const dir of this.#folders.keys()) {
      if (pace.due) await pace.rest();
      if (dirname(dir) === dir || !this.#folders.has(dirname(dir))) tops.push(dir);
    }
    const wanted = new Set(RECURSIVE ? tops : this.#folders.keys());
    this.#closeWatches((dir) => !wanted.has(dir));
    this.#followed = folders;
    const watched = this.#watches.values().reduce((sum, { dirs }) => sum + dirs.length, 0);
    const added = RECURSIVE ? [...this.#folders.keys()].filter((dir) => !before.has(dir)) : [];
    if (watched < wanted.size && !this.problem) {
      // Small watches are merged, or each new folder would add one for good.
      for (const watch of this.#watches) {
        if (!RECURSIVE && watch.dirs.length < FOLDERS_PER_WATCH / 8) this.#close(watch);
      }
      this.#followed = folders;
      for (const { dirs } of this.#watches) for (const dir of dirs) wanted.delete(dir);
      const unwatched = [...wanted];
      for (let at = 0; at < unwatched.length && !this.problem && !this.#closed; at += FOLDERS_PER_WATCH) {
        added.push(...this.#open(unwatched.slice(at, at + FOLDERS_PER_WATCH), RECURSIVE ? [] : tops));
        if (pace.due) await pace.rest();
      }
    }
    return added.map((dir) => this.#folders.get(dir)!.path);
  }

  /** Counts folders as changed. */
  recheck(paths: readonly string[]): void {
    for (const path of paths) this.#changes.folders.add(path);
    if (paths.length > 0) this.#announce();
  }

  close(): void {
    this.#closed = true;
    this.#closeWatches(() => true);
  }

  #open(dirs: string[], tops: string[]): string[] {
    const paths = [...new Set([...tops, ...dirs])];
    try {
      const watch = { watcher: Deno.watchFs(paths, { recursive: RECURSIVE }), dirs, tops };
      this.#watches.add(watch);
      this.#listen(watch);
    } catch (error) {
      // A folder that has gone since the scan is dropped by the next one, which the caller now asks for.
      if (!paths.every(exists)) this.#followed = undefined;
      else {
        const advice = RECURSIVE ? "" : " Raise fs.inotify.max_user_watches and max_user_instances, then refresh.";
        this.problem = `Not every folder can be watched (${causeOf(error)}), so changes there arrive only at the ` +
          `periodic check.${advice}`;
      }
    }
    return dirs;
  }

  async #listen(watch: Watch): Promise<void> {
    try {
      for await (const event of watch.watcher) {
        if (event.flag === "rescan") this.#lose(watch);
        else if (event.kind !== "access") { for (const path of event.paths) this.#note(path, event.kind); }
      }
    } catch {
      if (this.#watches.has(watch)) this.#lose(watch);
    }
  }

  /** Events were dropped, so any folder may have changed or been replaced. */
  #lose(watch: Watch): void {
    for (const dir of watch.dirs) if (this.#folders.has(dir)) this.#changes.trees.add(this.#folders.get(dir)!.path);
    this.#close(watch);
    this.#lastNewAt = performance.now();
    this.#announce();
  }

  #note(real: string, kind: Deno.FsEvent["kind"]): void {
    const [self, parent] = [this.#folders.get(real), this.#folders.get(dirname(real))];
    const name = basename(real);
    if (self && kind !== "modify" && !this.#changes.trees.has(self.path)) {
      // A watch stays with the folder that was moved away or deleted, and not with a new one of its name.
      this.#changes.trees.add(self.path);
      this.#closeWatches((dir) => dir === real || dir.startsWith(real + sep));
      this.#lastNewAt = performance.now();
    } else if (!parent) return;
    if (parent) {
      const isOwnEntry = parent.dir === dirname(real);
      const path = childPath(parent.path, isOwnEntry ? name : `${basename(dirname(real))}/${name}`);
      const decidesWhatIsServed = name === ".git" || name === ".gitignore";
      if (isOwnEntry && !decidesWhatIsServed && (parent.omissions?.ignored.has(name) || this.#isHidden(path))) return;
      this.#changes.folders.add(parent.path);
      // A log that is written without pause must not hold back the others.
      if (!this.#changes.files.has(path)) this.#lastNewAt = performance.now();
      this.#changes.files.add(path);
    }
    this.#announce();
  }

  async #announce(): Promise<void> {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    await this.quiet();
    this.#isWaiting = false;
    if (!this.#closed) this.#onChange();
  }

  #closeWatches(isGone: (dir: string) => boolean): void {
    for (const watch of this.#watches) if (watch.dirs.some(isGone) || watch.tops.some(isGone)) this.#close(watch);
  }

  #close(watch: Watch): void {
    if (!this.#watches.delete(watch)) return;
    this.#followed = undefined;
    try {
      watch.watcher.close();
    } catch {
      // One that has failed is closed already.
    }
  }
}
