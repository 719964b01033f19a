/** The wording that people see and the code only has a key for: translations, and the titles of menus and pages. */

import { type FileOutline, literalArguments, type OutlineSymbol } from "../outline.ts";
import type { Structure } from "../structure/structure.ts";

export interface ShownText {
  /** By symbol, the translations of the keys that it uses. */
  translations: Map<number, string[]>;
  /** By symbol, the titles of the menus and pages that it serves. */
  titles: Map<number, string[]>;
  /** The wordings of each translation key. */
  wordingsByKey: Map<string, string[]>;
  translationFiles: Set<number>;
}

const PERMISSION = /(?<![\w-])[\w-]+(?::[\w-]+)+/g;
const LONGEST_GUARD = 200;
const MOST_TEXTS = 200;

export function findShownText(outlines: readonly FileOutline[], structure: Structure): ShownText {
  const wordingsByKey = new Map<string, string[]>();
  const translationFiles = new Set<number>();
  for (const { key, detail, symbol } of structure.facts.inChannel("text", "provides")) {
    addOnce(wordingsByKey, key, detail);
    translationFiles.add(structure.fileOf(symbol));
  }
  const translations = new Map<number, string[]>();
  for (const { key, symbol } of structure.facts.inChannel("text", "consumes")) {
    for (const wording of wordingsByKey.get(key) ?? []) addOnce(translations, symbol, wording);
  }
  const titles = menuTitles(outlines, structure);
  for (const { detail, symbol } of structure.facts.inChannel("page", "provides")) {
    for (const title of wordingsByKey.get(detail) ?? [detail]) addOnce(titles, symbol, title);
  }
  return { translations, titles, wordingsByKey, translationFiles };
}

/** A seed row names a menu's code by a permission, a URL or the path of a component. */
function menuTitles(outlines: readonly FileOutline[], structure: Structure): Map<number, string[]> {
  const byKey = new Map<string, string[]>();
  for (const { language, entries = [] } of outlines) {
    if (language === "sql") { for (const { key, value } of entries) addOnce(byKey, bareKey(key), value); }
  }
  const titles = new Map<number, string[]>();
  if (byKey.size === 0) return titles;
  const give = (id: number, key: string): void => byKey.get(key)?.forEach((title) => addOnce(titles, id, title));
  for (const { symbol, path, baseLength } of structure.routes) {
    for (const key of [path, path.slice(baseLength)]) give(symbol, bareKey(key));
  }
  outlines.forEach(({ path, symbols }, file) => {
    const { start } = structure.symbolRange(file);
    if (symbols[0]?.kind === "component") {
      const names = bareKey(path).split("/");
      for (let first = 1; first < names.length - 1; first++) give(start, names.slice(first).join("/"));
      return;
    }
    symbols.forEach((symbol, index) => {
      if (structure.routesOf(start + index).length > 0) {
        permissionsOf(symbol).forEach((key) => give(start + index, key));
      }
    });
  });
  return titles;
}

function permissionsOf({ uses = [] }: OutlineSymbol): string[] {
  return uses.filter(({ form }) => form === "annotation").flatMap(literalArguments)
    .flatMap(([, text]) => text.slice(0, LONGEST_GUARD).match(PERMISSION) ?? []);
}

function bareKey(key: string): string {
  return key.replace(/^[@/]+|\.\w+$/g, "");
}

function addOnce<Key>(lists: Map<Key, string[]>, key: Key, text: string): void {
  const list = lists.getOrInsertComputed(key, () => []);
  if (text && list.length < MOST_TEXTS && !list.includes(text)) list.push(text);
}
