import type { Manifest, ManifestEntry } from "../files/manifest.ts";
import type { FileRole } from "../files/roles.ts";

/** The files of a KB that one index reads. Only changed files are judged again, since all would hold up the queries. */
export class ManifestPart {
  readonly #reads: (path: string, role: FileRole) => boolean;
  #whole: Manifest = new Map();
  #part: Manifest = new Map();

  constructor(reads: (path: string, role: FileRole) => boolean) {
    this.#reads = reads;
  }

  /** Gives the same object as last time if none of its files has changed. */
  of(whole: Manifest): Manifest {
    if (whole === this.#whole) return this.#part;
    let part: Map<string, ManifestEntry> | undefined;
    const copy = (): Map<string, ManifestEntry> => part ??= new Map(this.#part);
    whole.forEach((entry, path) => {
      if (this.#whole.get(path) === entry) return;
      if (this.#reads(path, entry.role)) copy().set(path, entry);
      else if (this.#part.has(path)) copy().delete(path);
    });
    for (const path of this.#part.keys()) if (!whole.has(path)) copy().delete(path);
    this.#whole = whole;
    return this.#part = part ?? this.#part;
  }
}
