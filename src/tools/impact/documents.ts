/** The documents that name what a change touches. */

import type { Pace } from "../../base/pace.ts";
import type { DocumentIndex } from "../../documents/document_index.ts";
import type { DocumentHit } from "../../documents/hits.ts";
import { baseName } from "../../files/paths.ts";
import { hasWord } from "../../text/has_word.ts";
import { tokenize } from "../../text/tokens.ts";
import type { ImpactLists } from "./reply.ts";

const MOST_NAMES = 100;
const FIRST_HITS = 5;
const MORE_HITS_FACTOR = 20;
/** A plain word such as "update" or "User" is in documents about anything. */
const DISTINCTIVE =
  /[a-z][A-Z]\w*[A-Z]|^[A-Z]\w*[a-z][A-Z]|\w[_./]\w+[_./]\w|^\w{4,}[_/.]\w{4,}|^\/\w.*\/\w|^\w{5,}[A-Z]\w{4,}/;

/** Most names are in no document, which their terms show without a search. */
function mayBeNamed(documents: DocumentIndex, name: string): boolean {
  return name.split(/\W+/).flatMap(tokenize).every((term) => documents.hasTerm(term));
}

/** The best hits for a name, as far as they go on holding it. */
function hitsFor(documents: DocumentIndex, name: string, limit = FIRST_HITS): DocumentHit[] {
  const { total, hits } = documents.search(name, { limit });
  const mayBeInMore = total > limit && hits.slice(-FIRST_HITS).some(({ text }) => hasWord(text, name));
  return mayBeInMore ? hitsFor(documents, name, limit * MORE_HITS_FACTOR) : hits;
}

export async function documentsNaming(
  documents: DocumentIndex,
  { changed, entries }: Pick<ImpactLists, "changed" | "entries">,
  removedNames: Iterable<string>,
  pace: Pace,
): Promise<{ found: ImpactLists["documents"]; namesLeftOut: number }> {
  const names = [
    ...changed.map(({ symbol, path }) =>
      /\.(ya?ml|properties|json|toml)$/.test(path) ? symbol : symbol.slice(symbol.lastIndexOf(".") + 1)
    ),
    ...removedNames,
    ...entries.filter(({ kind, depth }) => kind === "endpoint" && depth <= 1).map(({ name }) => name),
    ...changed.map(({ path }) => baseName(path).split(".", 1)[0]!),
  ];
  const found = new Map<string, ImpactLists["documents"][number]>();
  const distinctive = [...new Set(names)].filter((name) => name.length < 200 && DISTINCTIVE.test(name))
    .filter((name) => mayBeNamed(documents, name));
  for (const mention of distinctive.slice(0, MOST_NAMES)) {
    if (pace.due) await pace.rest();
    for (const { path, title, text, start_line, end_line } of hitsFor(documents, mention)) {
      const offset = text.split("\n").findIndex((line) => hasWord(line, mention));
      if (offset >= 0) found.getOrInsert(path, { path, line: Math.min(start_line + offset, end_line), title, mention });
    }
  }
  return { found: [...found.values()], namesLeftOut: Math.max(0, distinctive.length - MOST_NAMES) };
}
