/** The menus that a script seeds: each row's title, under the permission, URL or component path beside it. */

import type { Entry } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import type { Statement } from "./statements.ts";
import { tokensOf } from "./tokens.ts";

const INTO_MENUS = /^insert\s+(?:ignore\s+)?into\s+\S{0,100}?(?:menu|permission|resource|function|auth_rule|api)/i;
const CODE_KEY = /^[@/]?[\w-]+(?:[:/][\w{}-]+)+(?:\.\w+)?$/;
const TITLE = /\p{Script=Han}|^[A-Z][a-z]+(?: [A-Za-z]+)*$/u;
const LONGEST_VALUE = 120;

export function menuEntries(source: SourceText, { tokens }: Statement): Entry[] {
  const start = tokens[0]!.start;
  if (tokens[0]!.keyword !== "insert" || !INTO_MENUS.test(source.text.slice(start, start + 200))) return [];
  const entries: Entry[] = [];
  let [depth, row]: [number, string[]] = [0, []];
  for (const { kind, keyword, text, start: offset } of tokensOf(source.text.slice(start, tokens.at(-1)!.end))) {
    if (kind === "string" && text.length <= LONGEST_VALUE) row.push(text);
    else if (keyword === "(") depth++;
    else if (keyword === ")" && --depth === 0) {
      const value = row.find((each) => TITLE.test(each));
      const line = source.lineAt(start + offset);
      for (const key of row) if (value && CODE_KEY.test(key)) entries.push({ key, value, line });
      row = [];
    }
  }
  return entries;
}
