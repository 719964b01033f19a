/** Lists every file that the indexes take. After the first scan, it reads again only the folders that it is told to. */

import { join } from "node:path";
import { KbError } from "../base/errors.ts";
import type { Pace } from "../base/pace.ts";
import { isLockFile } from "../extractors/table.ts";
import type { Gap } from "./gaps.ts";
import type { IgnoreRules } from "./git/ignore_rules.ts";
import { type GitLocation, isWorktreeOf } from "./git/repository.ts";
import { pathMatcher } from "./hidden.ts";
import { causeOf, type KbFiles } from "./kb_files.ts";
import { DOCS_PREFIX, GLOSSARY_PATH, GRAPH_PATH, SCANNED_FOLDERS } from "./layout.ts";
import { type ScannedFile, stampOf } from "./manifest.ts";
import { type FolderTraits, isBuildOutput, isTopFolder, roleOfFile, subfolderTraits, topTraits } from "./roles.ts";
import { childPath, looksLikeKb, pathOnDisk, type Root } from "./roots.ts";

const LINK_ADVICE = "a symbolic link is followed only to a served file in the same part of the KB. " +
  'For a folder, name its target under "repos" or "docs" in the registry entry.';
const NAME_ADVICE = "its name is not valid UTF-8, so it cannot be opened. Rename it, for example with convmv.";
const UNOPENED_NAME = /\.(zip|rar|7z|msg|one|mpp)$/i;
const UNOPENED_ADVICE = "archives and Outlook, OneNote and Project files are not opened. Unpack or export it.";
/** The Python builder's list of file hashes. */
const BUILDER_CACHE = "source/.cache";

export interface ScannedFolder {
  /** Relative to the KB. */
  path: string;
  dir: string;
  /** The repository that starts here, or that a root lies in. */
  repository: GitLocation | undefined;
  /** The entries that git ignores, whose changes do not matter. */
  ignored: Set<string>;
}

export interface Scan {
  files: Map<string, ScannedFile>;
  folders: ScannedFolder[];
  gaps: Gap[];
  warnings: string[];
}

/** Folders by their path in the KB. */
export interface Stale {
  /** To be listed again. */
  folders: Set<string>;
  /** The same, with all that is below them. */
  trees: Set<string>;
}

interface Folder extends ScannedFolder {
  names: string[];
  rules: IgnoreRules | undefined;
  traits: FolderTraits;
  /** All that its subfolders inherit. When it changes, they are read again. */
  inherited: string;
  files: [string, ScannedFile][];
  /** Undefined for one that is not read yet, and null for one that is left out. */
  subfolders: Map<string, Folder | null | undefined>;
  gaps: Gap[];
  warnings: string[];
  hidden: string[];
  /** The next scan must list it again, as it must any folder with a link, whose target changes with no event here. */
  isStale: boolean;
}

export class Scanner {
  readonly #files: KbFiles;
  readonly #roots = new Map<Root, Folder>();

  constructor(files: KbFiles) {
    this.#files = files;
  }

  /** Reads every folder unless `stale` is given. Throws if the KB's folder has gone, which is not an empty KB. */
  async scan(pace: Pace, stale?: Stale): Promise<Scan> {
    const { roots, missing } = this.#files.settings.layout;
    const scan: Scan = { files: new Map(), folders: [], gaps: [], warnings: [] };
    const hidden: string[] = [];
    for (const { at, problem } of missing) scan.gaps.push(skipped(at, problem));

    const visit = async (root: Root, path: string, known?: Folder | null, parent?: Folder): Promise<Folder | null> => {
      if (pace.due) await pace.rest();
      const old = !stale || stale.trees.has(path) ? undefined : known;
      if (old === null) return null;
      const isCurrent = old && !old.isStale && !stale!.folders.has(path);
      const folder = isCurrent ? old : await this.#read(root, path, parent, old, pace);
      if (!folder) return null;
      for (const [filePath, file] of folder.files) scan.files.set(filePath, file);
      scan.folders.push(folder);
      for (const gap of folder.gaps) scan.gaps.push(gap);
      for (const warning of folder.warnings) scan.warnings.push(warning);
      for (const hiddenPath of folder.hidden) hidden.push(hiddenPath);
      for (const [name, subfolder] of folder.subfolders) {
        const subpath = childPath(path, name);
        try {
          folder.subfolders.set(name, await visit(root, subpath, subfolder, folder));
        } catch (error) {
          folder.subfolders.set(name, undefined);
          if (!(error instanceof Deno.errors.NotFound)) scan.gaps.push(skipped(subpath, `${causeOf(error)}.`));
        }
      }
      return folder;
    };

    for (const root of roots) {
      const before = scan.files.size;
      try {
        this.#roots.set(root, (await visit(root, root.at, this.#roots.get(root)))!);
      } catch (error) {
        this.#roots.delete(root);
        if (root.at === "" || roots.length === 1) throw error;
        scan.gaps.push(skipped(root.at, `${causeOf(error)}.`));
        continue;
      }
      if (scan.files.size > before) continue;
      const message = `The folder of ${root.at || "this KB"} holds no file to serve. Was it emptied, or not mounted?`;
      scan.gaps.push({ path: root.at, cause: "skipped", message });
    }
    for (const glob of this.#files.settings.exclude) {
      if (hidden.some(pathMatcher([glob]))) continue;
      scan.warnings.unshift(`"exclude" has ${JSON.stringify(glob)}, which hides no file. Check its spelling.`);
    }
    return scan;
  }

  /** Null for a folder that is left out: build output, or a second checkout of the repository around it. */
  async #read(
    root: Root,
    path: string,
    parent: Folder | undefined,
    old: Folder | undefined,
    pace: Pace,
  ): Promise<Folder | null> {
    const { repositories, settings } = this.#files;
    const dir = pathOnDisk(root, path);
    const name = path.slice(path.lastIndexOf("/") + 1);
    const entries = [...Deno.readDirSync(dir)].sort((a, b) => a.name < b.name ? -1 : 1);
    const names = entries.map((entry) => entry.name);
    const own = !parent
      ? repositories.rulesAtRoot(root)
      : names.includes(".git")
      ? repositories.rulesAtTop(dir)
      : undefined;
    const isTop = !parent || isTopFolder(path);
    if (!isTop && !parent.rules?.isTracked(name)) {
      if (own && parent.rules && isWorktreeOf(own.repository, parent.rules.repository)) return null;
      if (!own && path.startsWith("source/") && !path.startsWith(DOCS_PREFIX)) {
        if (isBuildOutput(name, parent.names, names)) return null;
      }
    }
    const rules = own ?? parent?.rules?.within(name, names.includes(".gitignore"));
    const traits = isTop ? topTraits(names) : subfolderTraits(parent.traits, name, parent.names, names);
    const tracked = own && repositories.tracked(own.repository);
    const folder: Folder = {
      path,
      dir,
      repository: own?.repository,
      ignored: new Set(),
      names,
      rules,
      traits,
      inherited: JSON.stringify([traits, rules?.version, tracked?.version]),
      files: [],
      subfolders: new Map(),
      gaps: [],
      warnings: [],
      hidden: [],
      isStale: path === "",
    };
    if (tracked?.problem && settings.gitignore) {
      const message = `Tracked files of ${path} that match an ignore rule are not served: git's index cannot be ` +
        `read, as ${tracked.problem}.`;
      folder.gaps.push({ path, cause: "skipped", message });
    }
    const served = path === ""
      ? entries.filter(({ name }) => [...SCANNED_FOLDERS, GLOSSARY_PATH].includes(name))
      : entries;
    const siblings = new Set(names);
    for (const entry of served) {
      if (pace.due) await pace.rest();
      this.#addEntry(folder, entry.name, entry.isDirectory, siblings);
    }
    if (path === "") this.#addEntry(folder, GRAPH_PATH, false, siblings);
    if (path === "" && traits.inCode && !looksLikeKb(dir)) {
      const message = "Only source/, domains/ and knowledgeBase/ of this folder are served, since it has a KB's " +
        'layout. If it is a checkout, name it under "repos" in the registry entry, instead of "dir".';
      folder.gaps.push({ path, cause: "skipped", message });
    }
    if (old?.inherited === folder.inherited) keepSubfolders(old, folder);
    return folder;
  }

  #addEntry(folder: Folder, name: string, isDirectory: boolean, siblings: Set<string>): void {
    const files = this.#files;
    const path = childPath(folder.path, name);
    const real = join(folder.dir, name);
    if (files.isHidden(path)) return void folder.hidden.push(path);
    if (files.settings.gitignore && folder.rules?.ignores(name, isDirectory)) return void folder.ignored.add(name);
    if (path === BUILDER_CACHE || isLockFile(name)) return;
    const { roots } = files.settings.layout;
    if (roots.some(({ dir }) => dir === real)) return;
    if (roots.some(({ at }) => at === path)) {
      return void folder.gaps.push(skipped(path, "a folder that the registry entry names takes its place."));
    }
    try {
      if (isDirectory && !name.includes("\ufffd")) return void folder.subfolders.set(name, undefined);
      const own = Deno.lstatSync(real);
      if (own.isDirectory) return void folder.subfolders.set(name, undefined);
      folder.isStale ||= own.isSymlink;
      const info = own.isSymlink || path === GRAPH_PATH ? Deno.statSync(files.locate(path)) : own;
      if (info.isFile) {
        if (UNOPENED_NAME.test(name) && holdsDocuments(folder)) {
          folder.warnings.push(skipped(path, UNOPENED_ADVICE).message);
        }
        folder.files.push([path, { stamp: stampOf(info), role: roleOfFile(path, name, folder.traits, siblings) }]);
      } else if (info.isDirectory) {
        // The link's target is served under its own path, so this is not a gap.
        folder.warnings.push(skipped(path, LINK_ADVICE).message);
      }
    } catch (error) {
      if (error instanceof KbError) folder.gaps.push(skipped(path, LINK_ADVICE));
      else if (name.includes("\ufffd")) folder.gaps.push(skipped(path, NAME_ADVICE));
      else if (!(error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory)) {
        folder.gaps.push(skipped(path, `${causeOf(error)}.`));
      }
    }
  }
}

function holdsDocuments({ traits }: Folder): boolean {
  return traits.role === "own" && !traits.inSettings && (!traits.inCode || traits.inDocs);
}

/** A subfolder is judged by its siblings too, so new names here mean that it is listed again. */
function keepSubfolders(old: Folder, folder: Folder): void {
  const sameNames = old.names.join("/") === folder.names.join("/");
  for (const name of folder.subfolders.keys()) {
    const subfolder = old.subfolders.get(name);
    if (subfolder) subfolder.isStale ||= !sameNames;
    folder.subfolders.set(name, subfolder ?? undefined);
  }
}

function skipped(path: string, why: string): Gap {
  return { path, cause: "skipped", message: `Skipped ${path}: ${why}` };
}
