/** Lists every file that the indexes take. After the first scan, it visits only the folders that it is told to. */

import type { Pace } from "../base/pace.ts";
import { type Folder, readFolder, skipped } from "./folder.ts";
import type { Gap } from "./gaps.ts";
import { pathMatcher } from "./hidden.ts";
import { causeOf, type KbFiles } from "./kb_files.ts";
import type { ScannedFile } from "./manifest.ts";
import { childPath, type Root } from "./roots.ts";

export interface Scan {
  /** All of them. It is the same array as the last scan's if only stamps have changed. */
  folders: readonly Folder[];
  /** Those that this scan read. */
  listed: readonly Folder[];
  /** By path. It is made anew at each use. */
  readonly files: Map<string, ScannedFile>;
  gaps: Gap[];
  warnings: string[];
}

/** Folders by their path in the KB. */
export interface Stale {
  /** To be listed again. */
  folders: Set<string>;
  /** To be judged anew, with all that is below them. */
  trees: Set<string>;
}

/** One scan's state. */
interface Walk {
  pace: Pace;
  /** Undefined when all are. */
  stale: Stale | undefined;
  /** The folders to read, and those above them. */
  onTheWay: Set<string>;
  listed: Folder[];
  /** The folders that could not be read, each with its gap unless it is gone. */
  failed: Map<string, Gap | undefined>;
}

/** What the tree of folders holds, gathered again when more than stamps change. */
interface Summary extends Pick<Scan, "gaps" | "warnings"> {
  folders: Folder[];
  /** The folders that every scan reads. */
  stale: string[];
}

export class Scanner {
  readonly #files: KbFiles;
  readonly #roots = new Map<Root, Folder>();
  #summary: Summary | undefined;
  #failed: string[] = [];

  constructor(files: KbFiles) {
    this.#files = files;
  }

  /** Lists every folder unless `stale` is given. Throws if the KB's folder has gone, which is not an empty KB. */
  async scan(pace: Pace, stale?: Stale): Promise<Scan> {
    const { roots, missing } = this.#files.settings.layout;
    const due = [...stale?.folders ?? [], ...stale?.trees ?? [], ...this.#summary?.stale ?? [], ...this.#failed];
    const walk: Walk = {
      pace,
      // Without a summary, the last scan failed before it said which folders are always read.
      stale: this.#summary && stale,
      onTheWay: withAncestors(due),
      listed: [],
      failed: new Map(),
    };
    for (const root of roots) {
      try {
        const isInPlace = Deno.realPathSync(root.dir) === root.dir;
        const top = isInPlace && await this.#visit(walk, root, root.at, undefined, this.#roots.get(root));
        if (!top) throw new Error("a symbolic link has taken its place");
        this.#roots.set(root, top);
      } catch (error) {
        this.#roots.delete(root);
        this.#summary = undefined;
        if (root.at === "" || roots.length === 1) throw error;
        walk.failed.set(root.at, skipped(root.at, `${causeOf(error)}.`));
      }
    }
    this.#failed = [...walk.failed.keys()];
    const { folders, gaps, warnings } = this.#summary ??= await this.#summarize(pace);
    return {
      folders,
      listed: walk.listed,
      get files(): Scan["files"] {
        return new Map(folders.flatMap(({ files }) => files.map(({ path, ...file }) => [path, file])));
      },
      gaps: [
        ...missing.map(({ at, problem }) => skipped(at, problem)),
        ...gaps,
        ...walk.failed.values().filter((gap) => gap !== undefined),
      ],
      warnings,
    };
  }

  /** Null for a folder that is left out. */
  async #visit(walk: Walk, root: Root, path: string, parent?: Folder, last?: Folder | null): Promise<Folder | null> {
    const { pace, stale } = walk;
    if (pace.due) await pace.rest();
    const known = stale?.trees.has(path) ? undefined : last ?? undefined;
    const isRead = !known || known.isStale || !stale || stale.folders.has(path);
    const folder = isRead ? await readFolder(this.#files, { root, path, parent }, known, pace) : known;
    if (folder !== (last ?? null)) this.#summary = undefined;
    if (!folder) return null;
    if (isRead) walk.listed.push(folder);
    for (const [name, subfolder] of folder.subfolders) {
      const subpath = subfolder?.path ?? childPath(path, name);
      const isDue = !stale || walk.onTheWay.has(subpath) || (subfolder ? subfolder.isStale : isRead);
      if (!isDue) continue;
      try {
        folder.subfolders.set(name, await this.#visit(walk, root, subpath, folder, subfolder));
      } catch (error) {
        if (subfolder) this.#summary = undefined;
        folder.subfolders.set(name, undefined);
        walk.failed.set(
          subpath,
          error instanceof Deno.errors.NotFound ? undefined : skipped(subpath, `${causeOf(error)}.`),
        );
      }
    }
    // Builds trust the stamps, so none may have been taken through a link that replaced this folder meanwhile.
    if (!Deno.lstatSync(folder.dir).isSymlink) return folder;
    if (parent) parent.isStale = true;
    this.#summary = undefined;
    return null;
  }

  async #summarize(pace: Pace): Promise<Summary> {
    const { exclude, layout } = this.#files.settings;
    const summary: Summary = { folders: [], stale: [], gaps: [], warnings: [] };
    const hidden: string[] = [];
    for (const top of layout.roots.flatMap((root) => this.#roots.get(root) ?? [])) {
      let hasFile = false;
      for (const waiting = [top]; waiting.length > 0;) {
        if (pace.due) await pace.rest();
        const folder = waiting.pop()!;
        summary.folders.push(folder);
        hasFile ||= folder.files.length > 0;
        if (folder.isStale) summary.stale.push(folder.path);
        folder.omissions?.gaps.forEach((gap) => summary.gaps.push(gap));
        folder.omissions?.warnings.forEach((warning) => summary.warnings.push(warning));
        folder.omissions?.hidden.forEach((path) => hidden.push(path));
        for (const subfolder of [...folder.subfolders.values()].reverse()) if (subfolder) waiting.push(subfolder);
      }
      const message = `The folder of ${top.path || "this KB"} holds no file to serve. Was it emptied, or not mounted?`;
      if (!hasFile) summary.gaps.push({ path: top.path, cause: "skipped", message });
    }
    for (const glob of exclude) {
      if (hidden.some(pathMatcher([glob]))) continue;
      summary.warnings.unshift(`"exclude" has ${JSON.stringify(glob)}, which hides no file. Check its spelling.`);
    }
    return summary;
  }
}

function withAncestors(paths: readonly string[]): Set<string> {
  const all = new Set<string>();
  for (const path of paths) {
    for (let above = path; !all.has(above); above = above.slice(0, Math.max(0, above.lastIndexOf("/")))) all.add(above);
  }
  return all;
}
