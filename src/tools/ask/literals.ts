/** The code that holds a literal of the question, such as a permission, a cache key or a quoted value. */

import { MOST_SYMBOLS_OF_NAME } from "../../code/ranking/named.ts";
import { findStringKey } from "../../code/tracing/string_keys.ts";
import type { Searched } from "../../code/tracing/text_lines.ts";

const QUOTED = /["“「『`]([^"“”「」『』`\n]{2,100})["”」』`]|(?<!\w)['‘]([^'‘’\n]{2,100})['’](?!\w)/g;
const TOKEN = /[\w:.-]+/g;
/** Unlike a word, it has a separator or is a code in capitals and digits. */
const KEY = /\w[:._]\w|^[A-Z]+-?\d{2}|^[A-Z]\w*-[A-Z]/;
const MOST_LITERALS = 3;

export async function holdersOfLiterals(searched: Searched, question: string): Promise<number[]> {
  const { structure } = searched;
  const quoted = Array.from(question.matchAll(QUOTED), ([, double, single]) => double ?? single!);
  const keys = (question.match(TOKEN) ?? [])
    .filter((token) => token.length <= 100 && (KEY.test(token) || (token === question.trim() && token.includes("-"))))
    .map((token) => token.replace(/[:.]$/, ""))
    .filter((token) => /[a-z]/i.test(token) && structure.find(token).length === 0);
  const holders: number[] = [];
  for (const literal of [...new Set([...quoted, ...keys])].slice(0, MOST_LITERALS)) {
    const users = (["config", "text"] as const).flatMap((channel) =>
      structure.facts.withKey(channel, literal, "consumes")
    );
    const found = users.length > 0
      ? users.map(({ symbol }) => symbol)
      : (await findStringKey(searched, literal))?.subject.keyUses.map(({ id }) => id) ?? [];
    if (new Set(found).size <= MOST_SYMBOLS_OF_NAME) holders.push(...found);
  }
  return holders;
}
