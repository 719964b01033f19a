/** Lists one folder for the scan, and judges what in it is served. */

import { sep } from "node:path";
import { KbError } from "../base/errors.ts";
import type { Pace } from "../base/pace.ts";
import { isLockFile } from "../extractors/table.ts";
import type { Gap } from "./gaps.ts";
import type { IgnoreRules } from "./git/ignore_rules.ts";
import { type GitLocation, isWorktreeOf } from "./git/repository.ts";
import { causeOf, type KbFiles } from "./kb_files.ts";
import { DOCS_PREFIX, GLOSSARY_PATH, GRAPH_PATH, isSourcePath, SCANNED_FOLDERS } from "./layout.ts";
import { type ScannedFile, stampOf } from "./manifest.ts";
import { baseName } from "./paths.ts";
import { type FolderTraits, isBuildOutput, isTopFolder, roleOfFile, subfolderTraits, topTraits } from "./roles.ts";
import { childPath, looksLikeKb, pathOnDisk, type Root } from "./roots.ts";

const LINK_ADVICE = "a symbolic link is followed only to a served file in the same part of the KB. " +
  'For a folder, name its target under "repos" or "docs" in the registry entry.';
const NAME_ADVICE = "its name is not valid UTF-8, so it cannot be opened. Rename it, for example with convmv.";
const UNOPENED_NAME = /\.(zip|rar|7z|msg|one|mpp)$/i;
const UNOPENED_ADVICE = "archives and Outlook, OneNote and Project files are not opened. Unpack or export it.";
/** The Python builder's list of file hashes. */
const BUILDER_CACHE = "source/.cache";

/** Paths are relative to the KB. */
export interface Folder {
  path: string;
  dir: string;
  /** The repository that starts here, or that a root lies in, and the version of its tracked files. */
  repository: GitLocation | undefined;
  trackedVersion: number | undefined;
  /** Sorted. */
  names: string[];
  /** A letter for each name. */
  types: string;
  rules: IgnoreRules | undefined;
  traits: FolderTraits;
  files: (ScannedFile & { path: string })[];
  /** Undefined for one that is not read yet, and null for one that is left out. */
  subfolders: Map<string, Folder | null | undefined>;
  /** Most folders have none. */
  omissions: Omissions | undefined;
  /** The next scan must judge it again, as it must any folder with a link, whose target changes with no event here. */
  isStale: boolean;
}

interface Omissions {
  gaps: Gap[];
  warnings: string[];
  hidden: string[];
  /** The names that git ignores, whose changes do not matter. */
  ignored: Set<string>;
}

/** Shared by the folders that have none, and so never written. */
const NO_SUBFOLDERS: Folder["subfolders"] = new Map();

export function skipped(path: string, why: string): Gap {
  return { path, cause: "skipped", message: `Skipped ${path}: ${why}` };
}

/**
 * Returns `known` itself, with new stamps, if nothing else about it has changed. Null is for a folder that is left out:
 * build output, or a second checkout of the repository around it.
 */
export async function readFolder(
  files: KbFiles,
  { root, path, parent }: { root: Root; path: string; parent: Folder | undefined },
  known: Folder | undefined,
  pace: Pace,
): Promise<Folder | null> {
  const dir = known?.dir ?? pathOnDisk(root, path);
  const entries = [...Deno.readDirSync(dir)].sort((a, b) => a.name < b.name ? -1 : 1);
  const names = entries.map(({ name }) => name);
  const types = entries.map(({ isFile, isDirectory }) => isFile ? "f" : isDirectory ? "d" : "?").join("");
  const isSameListing = known?.types === types && known.names.every((name, at) => name === names[at]);
  // Git's files may say something else under the same names.
  const setsRules = !parent || names.includes(".git") || names.includes(".gitignore");
  if (isSameListing && !setsRules && !known.isStale && await restamp(known, pace)) return known;

  const folder = judgeFolder(files, root, parent, { path, dir, names, types });
  if (!folder) return null;
  const siblings = new Set(names);
  for (const { name, isDirectory } of entries) {
    if (pace.due) await pace.rest();
    const isServed = path !== "" || name === GLOSSARY_PATH || SCANNED_FOLDERS.includes(name);
    if (isServed) addEntry(files, folder, name, isDirectory, siblings);
  }
  if (path === "") addKbTop(files, folder, siblings);
  // An array that has grown keeps room for 16 more.
  folder.files = folder.files.slice();
  if (!known || inheritanceOf(known) !== inheritanceOf(folder)) return folder;

  for (const name of folder.subfolders.keys()) {
    const subfolder = known.subfolders.get(name);
    // A subfolder is judged by its siblings too.
    if (subfolder) subfolder.isStale ||= !isSameListing;
    folder.subfolders.set(name, subfolder);
  }
  return isSameListing && outcomeOf(known) === outcomeOf(folder) ? Object.assign(known, folder) : folder;
}

/** All that its subfolders take from it. When that changes, they are read again. */
function inheritanceOf({ traits, rules, trackedVersion }: Folder): string {
  return JSON.stringify([traits, rules?.version, rules?.repository, trackedVersion]);
}

function outcomeOf({ files, subfolders, omissions, isStale }: Folder): string {
  return JSON.stringify([files.map(({ path, role }) => [path, role]), [...subfolders.keys()], omissions, isStale]);
}

function entryOnDisk({ dir }: Folder, name: string): string {
  return dir.endsWith(sep) ? dir + name : dir + sep + name;
}

/** False if a file is no longer what the listing said. */
async function restamp(folder: Folder, pace: Pace): Promise<boolean> {
  for (const file of folder.files) {
    if (pace.due) await pace.rest();
    try {
      const info = Deno.lstatSync(entryOnDisk(folder, baseName(file.path)));
      if (!info.isFile) return false;
      const stamp = stampOf(info);
      // The manifest shares the old string.
      if (stamp !== file.stamp) file.stamp = stamp;
    } catch {
      return false;
    }
  }
  return true;
}

/** The folder without its entries, or null if it is left out. */
function judgeFolder(
  { repositories, settings }: KbFiles,
  root: Root,
  parent: Folder | undefined,
  { path, dir, names, types }: Pick<Folder, "path" | "dir" | "names" | "types">,
): Folder | null {
  const name = baseName(path);
  const own = !parent
    ? repositories.rulesAtRoot(root)
    : names.includes(".git")
    ? repositories.rulesAtTop(dir)
    : undefined;
  const isTop = !parent || isTopFolder(path);
  if (!isTop) {
    const isLeftOut = own
      ? parent.rules && isWorktreeOf(own.repository, parent.rules.repository)
      : isSourcePath(path) && !path.startsWith(DOCS_PREFIX) && isBuildOutput(name, parent.names, names);
    if (isLeftOut && !parent.rules?.isTracked(name)) return null;
  }
  const tracked = own && repositories.tracked(own.repository);
  const folder: Folder = {
    path,
    dir,
    repository: own?.repository,
    trackedVersion: tracked?.version,
    names,
    types,
    rules: own ?? parent?.rules?.within(name, names.includes(".gitignore")),
    traits: isTop ? topTraits(names) : subfolderTraits(parent.traits, name, parent.names, names),
    files: [],
    subfolders: NO_SUBFOLDERS,
    omissions: undefined,
    isStale: false,
  };
  if (tracked?.problem && settings.gitignore) {
    const message = `Tracked files of ${path} that match an ignore rule are not served: git's index cannot be ` +
      `read, as ${tracked.problem}.`;
    omissionsOf(folder).gaps.push({ path, cause: "skipped", message });
  }
  return folder;
}

function omissionsOf(folder: Folder): Omissions {
  return folder.omissions ??= { gaps: [], warnings: [], hidden: [], ignored: new Set() };
}

/** What only the top of a KB's own layout has. The graph is in no folder that is listed. */
function addKbTop(files: KbFiles, folder: Folder, siblings: Set<string>): void {
  folder.isStale = true;
  addEntry(files, folder, GRAPH_PATH, false, siblings);
  if (!folder.traits.inCode || looksLikeKb(folder.dir)) return;
  const message = "Only source/, domains/ and knowledgeBase/ of this folder are served, since it has a KB's " +
    'layout. If it is a checkout, name it under "repos" in the registry entry, instead of "dir".';
  omissionsOf(folder).gaps.push({ path: "", cause: "skipped", message });
}

function addEntry(files: KbFiles, folder: Folder, name: string, isDirectory: boolean, siblings: Set<string>): void {
  const { gitignore, layout: { roots } } = files.settings;
  const path = childPath(folder.path, name);
  const real = entryOnDisk(folder, name);
  const skip = (why: string): void => void omissionsOf(folder).gaps.push(skipped(path, why));
  const warn = (why: string): void => void omissionsOf(folder).warnings.push(skipped(path, why).message);
  if (files.isHidden(path)) return void omissionsOf(folder).hidden.push(path);
  if (gitignore && folder.rules?.ignores(name, isDirectory)) return void omissionsOf(folder).ignored.add(name);
  if (path === BUILDER_CACHE || isLockFile(name) || roots.some(({ dir }) => dir === real)) return;
  if (roots.some(({ at }) => at === path)) return skip("a folder that the registry entry names takes its place.");
  try {
    const own = isDirectory && !name.includes("\ufffd") ? undefined : Deno.lstatSync(real);
    if (!own || own.isDirectory) {
      if (folder.subfolders === NO_SUBFOLDERS) folder.subfolders = new Map();
      return void folder.subfolders.set(name, undefined);
    }
    folder.isStale ||= !own.isFile;
    const info = own.isSymlink || path === GRAPH_PATH ? Deno.statSync(files.locate(path)) : own;
    // The link's target is served under its own path, so this is not a gap.
    if (info.isDirectory) warn(LINK_ADVICE);
    if (!info.isFile) return;
    if (UNOPENED_NAME.test(name) && holdsDocuments(folder)) warn(UNOPENED_ADVICE);
    folder.files.push({ path, stamp: stampOf(info), role: roleOfFile(path, name, folder.traits, siblings) });
  } catch (error) {
    if (error instanceof KbError) return skip(LINK_ADVICE);
    if (name.includes("\ufffd")) return skip(NAME_ADVICE);
    // The cause may pass with no change to the listing.
    folder.isStale = true;
    const isGone = error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
    if (!isGone) skip(`${causeOf(error)}.`);
  }
}

function holdsDocuments({ traits }: Folder): boolean {
  return traits.role === "own" && !traits.inSettings && (!traits.inCode || traits.inDocs);
}
