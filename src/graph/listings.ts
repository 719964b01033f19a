/** Looks for a graph's files on disk. Listing each folder once takes a fraction of the time of resolving each path. */

import type { KbFiles } from "../files/kb_files.ts";
import { baseName } from "../files/paths.ts";
import { pathOnDisk } from "../files/roots.ts";

type Listing = Map<string, Deno.DirEntry>;

/** Bounds the recursion, whatever a graph gives as a path. */
const MOST_FOLDERS = 64;

export class Listings {
  readonly files: KbFiles;
  /** By folder. Undefined for one that `KbFiles` must judge, as it may lie behind a link or be ignored by git. */
  readonly #listings = new Map<string, Listing | undefined>();

  constructor(files: KbFiles) {
    this.files = files;
  }

  /** `path` must not be hidden. */
  exists(path: string): boolean {
    return this.#entry(path)?.isFile || unlessFailing(() => this.files.locate(path)) !== undefined;
  }

  /** None for a folder that is gone, since the graph may be older than the source. */
  namesIn(folder: string): string[] {
    return [...(this.#listing(folder) ?? unlessFailing(() => list(this.files.locate(folder))))?.keys() ?? []];
  }

  #entry(path: string): Deno.DirEntry | undefined {
    const name = baseName(path);
    // No KB-relative path starts with a slash.
    return path.startsWith("/") ? undefined : this.#listing(path.slice(0, -name.length - 1))?.get(name);
  }

  #listing(folder: string): Listing | undefined {
    return this.#listings.getOrInsertComputed(folder, () => {
      const { roots } = this.files.settings.layout;
      if (roots.length > 1 || roots[0]!.at !== "" || folder.split("/", MOST_FOLDERS).length === MOST_FOLDERS) return;
      const isPlain = folder === "" || (this.#entry(folder)?.isDirectory && !this.files.isHidden(folder));
      return isPlain ? unlessFailing(() => list(pathOnDisk(roots[0]!, folder))) : undefined;
    });
  }
}

function list(dir: string): Listing {
  const listing: Listing = new Map();
  for (const entry of Deno.readDirSync(dir)) listing.set(entry.name, entry);
  return listing;
}

function unlessFailing<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
