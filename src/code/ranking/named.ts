/** Finds the symbols that a question names outright: by identifier, file name or URL. */

import { isOutlined } from "../languages/table.ts";
import type { Structure } from "../structure/structure.ts";

const URL_PATH = /(?:https?:\/\/[^\s/]+)?(?:\/[\w{}:.$-]+){2,}|(?<![\w/])\/[\w-]+/g;
const NAME = /[A-Za-z_$][\w$]*(?:(?:\.|#|::|->)[A-Za-z_$][\w$]*)*/g;
const MOST_NAMES = 8;
/** A name of more symbols than this, such as getId, points nowhere in particular. */
export const MOST_SYMBOLS_OF_NAME = 30;

export function namedSymbols(question: string, structure: Structure): Set<number> {
  const named = new Set<number>();
  for (const url of question.match(URL_PATH)?.slice(0, MOST_NAMES) ?? []) {
    for (const { symbol } of structure.matchRoutes(url)) named.add(symbol);
  }
  const rest = named.size > 0 ? question.replace(URL_PATH, " ") : question;
  // Among other words, a plain word such as "order" is a subject and not a name.
  const names = (rest.match(NAME) ?? []).filter((name) =>
    name === question.trim() || /[a-z][A-Z]|\w[_.#:>-]+\w/.test(name)
  );
  for (const name of names.slice(0, MOST_NAMES)) {
    const symbols = symbolsByName(name, structure);
    if (symbols.length > MOST_SYMBOLS_OF_NAME) continue;
    for (const id of symbols) {
      if (structure.kindOf(id) === "constructor") continue;
      named.add(id);
      for (const other of structure.implementations(id).slice(0, MOST_SYMBOLS_OF_NAME)) named.add(other);
    }
  }
  return named;
}

/** A file stands for the symbol that is named after it, or else for its first. */
function symbolsByName(name: string, structure: Structure): number[] {
  const found = structure.find(name.replace(/#|::|->/g, "."));
  if (found.length > 0 || !isOutlined(name)) return found;
  const namesakes = structure.find(name.replace(/\.\w+$/, ""));
  const files = structure.filesEndingWith(name);
  return files.length === 0 ? namesakes : files.flatMap((file) => {
    const { start, end } = structure.symbolRange(file);
    return namesakes.findLast((id) => structure.fileOf(id) === file) ?? (start < end ? start : []);
  });
}
