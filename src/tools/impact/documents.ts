/** The documents that name what a change touches. */

import type { Pace } from "../../base/pace.ts";
import type { DocumentIndex } from "../../documents/document_index.ts";
import { baseName } from "../../files/paths.ts";
import { hasWord } from "../../text/has_word.ts";
import type { ImpactLists } from "./reply.ts";

const MOST_NAMES = 100;
/** Most names are in no document, which a short search shows. */
const HITS_PER_NAME = { first: 5, most: 100 };
/** A plain word such as "update" or "User" is in documents about anything. */
const DISTINCTIVE =
  /[a-z][A-Z]\w*[A-Z]|^[A-Z]\w*[a-z][A-Z]|\w[_./]\w+[_./]\w|^\w{4,}[_/.]\w{4,}|^\/\w.*\/\w|^\w{5,}[A-Z]\w{4,}/;

export async function documentsNaming(
  documents: DocumentIndex,
  { changed, entries }: Pick<ImpactLists, "changed" | "entries">,
  removedNames: Iterable<string>,
  pace: Pace,
): Promise<ImpactLists["documents"]> {
  const names = [
    ...changed.map(({ symbol, path }) =>
      /\.(ya?ml|properties|json|toml)$/.test(path) ? symbol : symbol.slice(symbol.lastIndexOf(".") + 1)
    ),
    ...removedNames,
    ...entries.filter(({ kind, depth }) => kind === "endpoint" && depth <= 1).map(({ name }) => name),
    ...changed.map(({ path }) => baseName(path).split(".", 1)[0]!),
  ];
  const found = new Map<string, ImpactLists["documents"][number]>();
  const distinctive = [...new Set(names)].filter((name) => name.length < 200 && DISTINCTIVE.test(name));
  for (const mention of distinctive.slice(0, MOST_NAMES)) {
    if (pace.due) await pace.rest();
    const first = documents.search(mention, { limit: HITS_PER_NAME.first });
    const mayBeInMore = first.total > first.hits.length && first.hits.some(({ text }) => hasWord(text, mention));
    const { hits } = mayBeInMore ? documents.search(mention, { limit: HITS_PER_NAME.most }) : first;
    for (const { path, title, text, start_line, end_line } of hits) {
      const offset = text.split("\n").findIndex((line) => hasWord(line, mention));
      if (offset >= 0) found.getOrInsert(path, { path, line: Math.min(start_line + offset, end_line), title, mention });
    }
  }
  return [...found.values()];
}
