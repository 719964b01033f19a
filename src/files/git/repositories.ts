/** The repositories that a walk through a KB's folders meets. Each one's index is read once for each version of it. */

import { join } from "node:path";
import { stampOnDisk } from "../manifest.ts";
import { pathWithin, type Root } from "../roots.ts";
import { IgnoreRules, rulesInSubfolder, TrackedFiles } from "./ignore_rules.ts";
import { type GitLocation, locateRepository } from "./repository.ts";

export class Repositories {
  readonly #indexes = new Map<string, { stamp: string; tracked: TrackedFiles }>();

  tracked({ gitDir }: GitLocation): TrackedFiles {
    const stamp = stampOnDisk(join(gitDir, "index"));
    let known = this.#indexes.get(gitDir);
    if (known?.stamp !== stamp) this.#indexes.set(gitDir, known = { stamp, tracked: new TrackedFiles(gitDir) });
    return known.tracked;
  }

  /** The rules at the top of a repository, or undefined if `dir` is not the top of one. */
  rulesAtTop(dir: string): IgnoreRules | undefined {
    const repository = locateRepository(dir);
    return repository && this.#rulesOf(repository);
  }

  /** A KB in its own layout is often kept in git with `source/` ignored, so that repository does not count. */
  rulesAtRoot({ at, dir, enclosing }: Root): IgnoreRules | undefined {
    if (at === "") return undefined;
    if (!enclosing) return this.rulesAtTop(dir);
    return rulesInSubfolder(this.#rulesOf(enclosing), pathWithin(enclosing.workTree, dir)!.split("/"));
  }

  /** Whether git ignores a file of a root, given by the names that lead to it. */
  ignores(root: Root, names: readonly string[]): boolean {
    let rules = this.rulesAtRoot(root);
    let dir = root.dir;
    for (const [depth, name] of names.entries()) {
      const isFolder = depth < names.length - 1;
      if (rules?.ignores(name, isFolder)) return true;
      dir = join(dir, name);
      if (isFolder) rules = this.rulesAtTop(dir) ?? rules?.within(name);
    }
    return false;
  }

  #rulesOf(repository: GitLocation): IgnoreRules {
    let tracked: TrackedFiles | undefined;
    return IgnoreRules.atTop(repository, () => tracked ??= this.tracked(repository));
  }
}
