/** The wording that people see and a symbol only has a key for: URLs, translations, and the titles of menus and pages. */

import { type FileOutline, literalArguments, type OutlineSymbol } from "../../outline.ts";
import type { Structure } from "../../structure/structure.ts";

/** What other files say for a symbol. */
export interface OuterText {
  /** The paths that it is requested under. */
  routes: string[];
  /** The titles of the menus and pages that it serves. */
  titles: string[];
  /** The translations of the keys that it uses. */
  translations: string[];
}

/** The same for one file. */
export interface OuterTexts {
  isTranslation: boolean;
  /** By position, for the symbols that have any. */
  bySymbol: Map<number, OuterText>;
}

interface ShownText {
  byFile: Map<number, OuterTexts>;
  /** The wordings of each translation key. */
  wordingsByKey: Map<string, string[]>;
}

export const NO_OUTER_TEXT: OuterText = { routes: [], titles: [], translations: [] };

const PERMISSION = /(?<![\w-])[\w-]+(?::[\w-]+)+/g;
const LONGEST_GUARD = 200;
const MOST_TEXTS = 200;

export function findShownText(outlines: readonly FileOutline[], structure: Structure): ShownText {
  const byFile = new Map<number, OuterTexts>();
  const fileOf = (id: number): OuterTexts =>
    byFile.getOrInsertComputed(structure.fileOf(id), () => ({ isTranslation: false, bySymbol: new Map() }));
  const textOf = (id: number): OuterText =>
    fileOf(id).bySymbol.getOrInsertComputed(
      id - structure.symbolRange(structure.fileOf(id)).start,
      () => ({ routes: [], titles: [], translations: [] }),
    );
  for (const { symbol, path } of structure.routes) textOf(symbol).routes.push(path);
  const wordingsByKey = new Map<string, string[]>();
  for (const { key, detail, symbol } of structure.facts.inChannel("text", "provides")) {
    addOnce(wordingsByKey.getOrInsert(key, []), detail);
    fileOf(symbol).isTranslation = true;
  }
  for (const { key, symbol } of structure.facts.inChannel("text", "consumes")) {
    for (const wording of wordingsByKey.get(key) ?? []) addOnce(textOf(symbol).translations, wording);
  }
  const addTitle = (id: number, title: string): void => addOnce(textOf(id).titles, title);
  findMenuTitles(outlines, structure, addTitle);
  for (const { detail, symbol } of structure.facts.inChannel("page", "provides")) {
    for (const title of wordingsByKey.get(detail) ?? [detail]) addTitle(symbol, title);
  }
  return { byFile, wordingsByKey };
}

/** A seed row names a menu's code by a permission, a URL or the path of a component. */
function findMenuTitles(
  outlines: readonly FileOutline[],
  structure: Structure,
  addTitle: (id: number, title: string) => void,
): void {
  const byKey = new Map<string, string[]>();
  for (const { entries = [] } of outlines.filter(({ language }) => language === "sql")) {
    for (const { key, value } of entries) addOnce(byKey.getOrInsert(bareKey(key), []), value);
  }
  if (byKey.size === 0) return;
  const give = (id: number, key: string): void => byKey.get(key)?.forEach((title) => addTitle(id, title));
  for (const { symbol, path, baseLength } of structure.routes) {
    for (const key of [path, path.slice(baseLength)]) give(symbol, bareKey(key));
  }
  for (const id of new Set(structure.routes.map(({ symbol }) => symbol))) {
    const file = structure.fileOf(id);
    const { symbols } = outlines[file]!;
    if (symbols[0]!.kind === "component") continue;
    for (const key of permissionsOf(symbols[id - structure.symbolRange(file).start]!)) give(id, key);
  }
  outlines.forEach(({ path, symbols }, file) => {
    if (symbols[0]?.kind !== "component") return;
    const names = bareKey(path).split("/");
    const { start } = structure.symbolRange(file);
    for (let first = 1; first < names.length - 1; first++) give(start, names.slice(first).join("/"));
  });
}

function permissionsOf({ uses = [] }: OutlineSymbol): string[] {
  return uses.filter(({ form }) => form === "annotation").flatMap(literalArguments)
    .flatMap(([, text]) => text.slice(0, LONGEST_GUARD).match(PERMISSION) ?? []);
}

function bareKey(key: string): string {
  return key.replace(/^[@/]+|\.\w+$/g, "");
}

function addOnce(texts: string[], text: string): void {
  if (text && texts.length < MOST_TEXTS && !texts.includes(text)) texts.push(text);
}
