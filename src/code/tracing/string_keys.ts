/** Any string that the code holds as a key, such as a permission, a cache key or a dictionary's type. */

import { NO_SYMBOL, type Subject } from "./subject.ts";
import { type CodeLine, type Searched, visitLines } from "./text_lines.ts";
import { type Bounds, WordForms } from "./word_forms.ts";

export interface StringKey {
  subject: Subject;
  /** The lines that hold it outside any named symbol, such as seed rows. */
  elsewhere: CodeLine[];
  isComplete: boolean;
}

const MOST_LINES = 5_000;
/** A name is a key only between quotes or tags. A cache key may go on with a colon and a variable. */
const QUOTED: Bounds = { before: /(?<=["'`>])/y, after: /(?=["'`<]|:["'`%{$])/y };
const WHOLE_KEY: Bounds = { before: /(?<![\p{L}\p{N}_-][:.]?)/uy, after: /(?![:.]?[\p{L}\p{N}_-])/uy };

export async function findStringKey(searched: Searched, key: string): Promise<StringKey | undefined> {
  if (!/[\p{L}\p{N}].*[\p{L}\p{N}]/u.test(key) || key.includes("\n")) return undefined;
  const exact = new WordForms([key], /^[\p{L}\p{N}_$. ]+$/u.test(key) ? QUOTED : WHOLE_KEY);
  const lines: CodeLine[] = [];
  const isComplete = await visitLines(searched, { literal: key, exact, limit: MOST_LINES }, (line) => lines.push(line));
  if (lines.length === 0) return undefined;
  const { structure } = searched;
  const isInSymbol = ({ id }: CodeLine): boolean => id !== NO_SYMBOL && structure.kindOf(id) !== "window";
  const holders = lines.filter(isInSymbol);
  const { path, line } = holders.find(({ id }) => structure.kindOf(id) === "constant") ?? lines[0]!;
  const subject: Subject = {
    targets: [{ id: NO_SYMBOL, key: { name: key, kind: "string", path, line, detail: "" } }],
    symbols: [],
    keyUses: holders.map(({ id, line }) => ({ id, from: NO_SYMBOL, line, relation: "uses", certainty: "resolved" })),
    keys: [],
  };
  return { subject, elsewhere: lines.filter((each) => !isInSymbol(each)), isComplete };
}
