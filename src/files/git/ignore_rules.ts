/** What git ignores and does not track, from `.gitignore` files, `info/exclude` and the index. */

import ignore, { type Ignore } from "ignore";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { messageOf } from "../../base/errors.ts";
import { lowerBound } from "../../text/sorted.ts";
import { readTrackedPaths } from "./index_file.ts";
import { type GitLocation, readGitFile } from "./repository.ts";

/** Git sets `core.ignoreCase` on these systems' usual file systems. */
const IGNORES_CASE = Deno.build.os === "windows" || Deno.build.os === "darwin";

/** A repository's tracked files, and the folders that hold them. */
export class TrackedFiles {
  /** Why the index could not be read. Nothing then counts as tracked. */
  readonly problem: string | undefined;
  /** Stays the same when git rewrites the index for the same files, as `git status` does. */
  readonly version: number = 0;
  /** Sorted. */
  readonly #paths: string[] = [];

  constructor(gitDir: string) {
    try {
      const paths = readTrackedPaths(gitDir);
      this.version = crc32(paths.join("\0"));
      this.#paths = paths.map(keyOf).sort();
    } catch (error) {
      this.problem = error instanceof Deno.errors.NotCapable
        ? "it is outside the folders that the server may read until it is restarted"
        : messageOf(error);
    }
  }

  has(path: string): boolean {
    const key = keyOf(path);
    return this.#firstFrom(key) === key || this.#firstFrom(`${key}/`).startsWith(`${key}/`);
  }

  #firstFrom(key: string): string {
    return this.#paths[lowerBound(this.#paths.length, (at) => this.#paths[at]! < key)] ?? "";
  }
}

function keyOf(path: string): string {
  return IGNORES_CASE ? path.normalize().toLowerCase() : path;
}

/** Rules as they read at the top of a repository, the deeper ones last, so that a subfolder's `!` can undo another. */
class RuleList {
  readonly rules: readonly string[];
  readonly version: number;
  /** It remembers every path that it was asked about, so it is let go after a scan. */
  #matcher: WeakRef<Ignore> | undefined;

  constructor(rules: readonly string[] = [], version = 0) {
    this.rules = rules;
    this.version = version;
  }

  matches(path: string): boolean {
    let matcher = this.#matcher?.deref();
    if (!matcher) this.#matcher = new WeakRef(matcher = ignore({ ignorecase: IGNORES_CASE }).add(this.rules));
    return ignore.isPathValid(path) && matcher.ignores(path);
  }
}

/** The rules in force in one folder of a repository. */
export class IgnoreRules {
  readonly repository: GitLocation;
  readonly #tracked: () => TrackedFiles;
  /** From the top of the repository: empty, or ending in a slash. */
  readonly #folder: string;
  readonly #list: RuleList;

  private constructor(from: GitLocation, tracked: () => TrackedFiles, folder: string, list: RuleList) {
    this.repository = from;
    this.#tracked = tracked;
    this.#folder = folder;
    this.#list = list;
  }

  /** `tracked` is called only when it is needed, and must keep its answer. */
  static atTop(repository: GitLocation, tracked: () => TrackedFiles): IgnoreRules {
    return new IgnoreRules(repository, tracked, "", new RuleList())
      .#with(readGitFile(join(repository.commonDir, "info/exclude")))
      .#withOwnFile();
  }

  /** Differs whenever the rules do. */
  get version(): number {
    return this.#list.version;
  }

  /** The rules in a subfolder. `hasOwn` saves looking for a `.gitignore` that is known to be absent. */
  within(name: string, hasOwn = true): IgnoreRules {
    const folder = `${this.#folder}${name}/`;
    const inherited = new IgnoreRules(this.repository, this.#tracked, folder, this.#list);
    return hasOwn ? inherited.#withOwnFile() : inherited;
  }

  /** For a folder, whether git tracks anything in it. */
  isTracked(name: string): boolean {
    return this.#tracked().has(this.#folder + name);
  }

  ignores(name: string, isFolder: boolean): boolean {
    return this.#list.matches(this.#folder + name + (isFolder ? "/" : "")) && !this.isTracked(name);
  }

  #withOwnFile(): IgnoreRules {
    return this.#with(readGitFile(join(this.repository.workTree, this.#folder, ".gitignore")));
  }

  #with(text: string | undefined): IgnoreRules {
    if (!text) return this;
    const lines = text.replace(/^\ufeff/, "").split(/\r?\n/).filter((line) => line.trim() && !line.startsWith("#"));
    const rules = [...this.#list.rules, ...lines.map((line) => fromTop(line, this.#folder))];
    return new IgnoreRules(
      this.repository,
      this.#tracked,
      this.#folder,
      new RuleList(rules, crc32(text, this.version)),
    );
  }
}

/** Rewrites a rule of a subfolder's file so that it means the same at the top. */
function fromTop(rule: string, folder: string): string {
  if (folder === "") return rule;
  const negation = rule.startsWith("!") ? "!" : "";
  const pattern = rule.slice(negation.length);
  const isAnchored = pattern.trimEnd().slice(0, -1).includes("/");
  return `${negation}/${folder.replace(/[\\*?[]/g, "\\$&")}${
    isAnchored ? pattern.replace(/^\//, "") : `**/${pattern}`
  }`;
}

/** The rules in `names`, a subfolder of a repository. Undefined if git ignores it all: it is then no part of it. */
export function rulesInSubfolder(top: IgnoreRules, names: readonly string[]): IgnoreRules | undefined {
  let rules = top;
  for (const name of names) {
    if (rules.ignores(name, true)) return undefined;
    rules = rules.within(name);
  }
  return rules;
}
