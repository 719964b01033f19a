/** What a sandbox must be able to read, outside a KB's folders, to follow the repositories in them. */

import { dirname, join } from "node:path";
import { hasPermission } from "../../base/permissions.ts";
import { REPOS_PREFIX } from "../layout.ts";
import { type Layout, pathWithin, type Root } from "../roots.ts";
import { gitFilesToRead, locateRepository } from "./repository.ts";

function subfolders(dir: string): string[] {
  try {
    return [...Deno.readDirSync(dir)].filter(({ isDirectory }) => isDirectory).map(({ name }) => join(dir, name));
  } catch {
    return [];
  }
}

function gitFilesOf({ at, dir, enclosing }: Root): string[] {
  const own = at === "" ? undefined : locateRepository(dir);
  const below = own ? [] : subfolders(at === "" ? join(dir, REPOS_PREFIX) : dir).map(locateRepository);
  const paths = [own, enclosing, ...below].flatMap((repository) => repository ? gitFilesToRead(repository) : []);
  for (let above = dir; enclosing && above !== enclosing.workTree;) {
    above = dirname(above);
    paths.push(join(above, ".gitignore"));
  }
  return paths;
}

/** Only what this thread may read itself, since a worker cannot be given more. */
export function gitGrants({ roots }: Layout): string[] {
  return roots.flatMap(gitFilesOf)
    .filter((path) => roots.every(({ dir }) => pathWithin(dir, path) === undefined))
    .filter((path) => hasPermission({ name: "read", path }))
    .sort();
}
