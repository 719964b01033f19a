/** Has MiniSearch find documents by the words of their titles and file names, even if cut short or misspelt. */

import MiniSearch from "minisearch";
import type { Pace } from "../base/pace.ts";
import { baseName } from "../files/paths.ts";
import { isHanTerm, splitIdentifier } from "../text/tokens.ts";
import { foldText } from "../text/variants.ts";
import type { IndexedDocument } from "./library.ts";

const HAN_OR_NAME = /\p{Script=Han}|[[\p{L}\p{N}]--\p{Script=Han}]+/gv;
/** A shorter word, and any number, must match as it is. */
const LOOSE_WORD = /^\p{L}{4,}$/u;
/** The share of a word's letters that may be wrong. */
const FUZZINESS = 0.25;

function wordsOf(text: string): string[] {
  return (foldText(text).match(HAN_OR_NAME) ?? []).flatMap((word) => isHanTerm(word) ? word : splitIdentifier(word));
}

function nameIn(path: string): string {
  return baseName(path).replace(/\.\w+$/, "");
}

/** Those that have every word of the last part of `wanted`, best first. The index is small, and is not kept. */
export async function documentsTitled(
  documents: readonly IndexedDocument[],
  wanted: string,
  pace: Pace,
): Promise<IndexedDocument[]> {
  const index = new MiniSearch({ fields: ["title", "name"], tokenize: wordsOf });
  for (const [id, { path, title }] of documents.entries()) {
    if (pace.due) await pace.rest();
    index.add({ id, title, name: nameIn(path) });
  }
  const found = index.search([...new Set(wordsOf(nameIn(wanted)))].join(" "), {
    combineWith: "AND",
    prefix: (word) => LOOSE_WORD.test(word),
    fuzzy: (word) => LOOSE_WORD.test(word) && FUZZINESS,
  });
  return found.map(({ id }) => documents[id]!);
}
