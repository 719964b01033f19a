/** The documents outside source/, which the source tree does not have. */

import type { JSX } from "preact";
import { isSourcePath } from "../../src/files/layout.ts";
import type { FolderEntry } from "../../src/tools/list_source.ts";
import { listDocuments } from "../core/api.ts";
import { documentHref } from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import { Branch, Leaf } from "./file_tree.tsx";

/** What lies directly in `folder`, which is "" or ends in a slash. Folders come first. */
export function entriesIn(folder: string, documents: { path: string; name: string }[]): FolderEntry[] {
  const inside = documents.filter(({ path }) => path.startsWith(folder) && !isSourcePath(path));
  const entries = new Map<string, FolderEntry>();
  for (const { path, name: summary } of inside) {
    const [name, below] = path.slice(folder.length).split("/") as [string, string?];
    const files = (entries.get(name)?.files ?? 0) + 1;
    entries.set(
      name,
      below ? { name, path: folder + name, type: "folder", files } : { name, path, type: "file", summary },
    );
  }
  return [...entries.values()].sort((a, b) => b.type.localeCompare(a.type) || a.name.localeCompare(b.name));
}

export function DocumentTree({ kb, current }: { kb: string; current: string }): JSX.Element {
  const documents = useLoad((signal) => listDocuments(kb, signal), [kb]).value?.data?.items ?? [];
  const level = (folder: string): JSX.Element => (
    <ul class="tree">
      {entriesIn(folder, documents).map((entry) => (
        <li key={entry.path}>
          {entry.type === "folder"
            ? (
              <Branch {...{ current, entry }} startsOpen={entry.path === "domains"}>
                {() => level(`${entry.path}/`)}
              </Branch>
            )
            : <Leaf {...{ current, entry }} href={documentHref(kb, entry.path)} />}
        </li>
      ))}
    </ul>
  );
  return level("");
}
