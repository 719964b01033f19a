/** Rows of seed data and dumps: the values of columns that are named like secrets. */

import type { Finder, Findings } from "./findings.ts";
import { hasStem, nameStrength } from "./names.ts";
import { endOfLine, matchAt, unquoted } from "./reading.ts";
import { A_PASSWORD, looksRandom, MASK, type Name } from "./values.ts";

const TABLE = String.raw`((?:[\w$\x60"[\]]{1,80}\.){0,2}[\w$\x60"[\]]{1,80})`;
const STATEMENT = new RegExp(
  String.raw`\b(?:(create)\s+(?:\w+\s+)?table\s+(?:if\s+not\s+exists\s+)?|copy |(?<=[)\n] {0,8})into |` +
    String.raw`(?:insert|replace|merge)\s+(?:(?:ignore|all|or \w+)\s+)?(?:into\s+)?)${TABLE}\s{0,80}`,
  "iy",
);
/** A backslash escapes in MySQL alone, so a path such as 'C:\' ends at its quote. */
const TOKEN =
  /'[A-Za-z]:(?:\\[^'\n]{0,200})?\\'|'(?:[^'\\]|''|\\[^]){0,99999}'|"(?:[^"\\\n]|\\.){0,9999}"|--.*|\/\*[^]{0,999}?\*\/|[(),;]|[^\s'"(),;]+|\S/g;
const PLAIN_COLUMNS = /\([^()]{0,9999}\)/y;
const ROWS_START = /\s{0,200}(?:overriding \w+ value )?(?:values?\s{0,200}(?=\(|--)|(select)\b|(from stdin;\n))/iy;
const NEXT_ROW = /(?:\s|--.*\n){0,200},?(?:\s|--.*\n){0,200}\(/y;
const ACCOUNT_TABLE =
  /(user|admin|account|member|employee|staff|client|customer)s?(_?info|_details)?$|data_?source|(oss|sms|mail|pay|storage|file)_(config|setting|channel)s?$/;

interface Token {
  text: string;
  start: number;
}

export const SQL_FINDER: Finder = {
  words: ["create ", "copy ", "insert ", "insert\n", "replace ", "merge ", "into "],
  find: inStatement,
};

/** A dump repeats a statement's table and columns for each row. */
let lastHarmless = "()";

function inStatement(found: Findings, from: number): number | undefined {
  const { text, sqlTables } = found;
  if (text.startsWith(lastHarmless, from)) return from + lastHarmless.length;
  const match = matchAt(STATEMENT, text, from);
  if (!match) return;
  const [opening, creates, name] = match;
  let at = from + opening.length;
  const harmless = creates ? null : matchAt(PLAIN_COLUMNS, text, at)?.[0];
  if (harmless && !hasStem(harmless)) return from + (lastHarmless = opening + harmless).length;
  const table = plainName(name!).toLowerCase();
  let columns = sqlTables.get(table);
  if (text[at] === "(") {
    const list = readList(text, at + 1);
    columns = list.items.flatMap(([first]) => first ? plainName(first.text) : []);
    at = list.end;
    if (creates) sqlTables.set(table, columns);
  }
  const start = creates ? null : matchAt(ROWS_START, text, at);
  const secrets = columns && secretColumns(columns);
  if (!start || (secrets ? secrets.size === 0 : !ACCOUNT_TABLE.test(table))) return at;
  at += start[0].length;
  return start[2] ? inCopiedRows(found, at, secrets) : inRows(found, at, secrets, Boolean(start[1]));
}

const secretsByColumns = new WeakMap<string[], Map<number, Name>>();

function secretColumns(columns: string[]): Map<number, Name> {
  let secrets = secretsByColumns.get(columns);
  if (!secrets) {
    const names = columns.map((name) => ({ name, strength: nameStrength(name) }));
    secretsByColumns.set(
      columns,
      secrets = new Map([...names.entries()].filter(([, { strength }]) => strength !== "none")),
    );
  }
  return secrets;
}

function plainName(name: string): string {
  return name.replace(/[`"[\]]/g, "").split(".").at(-1)!;
}

/** The items up to the closing bracket or the statement's end, each as its tokens. */
function readList(text: string, from: number): { items: Token[][]; end: number } {
  const items: Token[][] = [[]];
  let depth = 0;
  for (let match = matchAt(TOKEN, text, from); match; match = TOKEN.exec(text)) {
    const [token] = match;
    if (token === ";" || (token === ")" && --depth < 0)) return { items, end: TOKEN.lastIndex };
    if (token === "(") depth++;
    else if (token === "," && depth === 0) items.push([]);
    else if (!/^(--|\/\*)/.test(token)) items.at(-1)!.push({ text: token, start: match.index });
  }
  return { items, end: text.length };
}

/** `secrets` is undefined when the table is declared in another file. */
function inRows(found: Findings, from: number, secrets: Map<number, Name> | undefined, isSelect: boolean): number {
  for (let at = from;;) {
    const opening = isSelect ? "" : matchAt(NEXT_ROW, found.text, at)?.[0];
    if (opening === undefined) return at;
    const { items, end } = readList(found.text, at + opening.length);
    for (const [index, tokens] of items.entries()) {
      // A value may have a prefix or a hash function around it. In a longer expression it is not the value itself.
      for (const [place, token] of tokens.entries()) {
        offerToken(found, token, secrets ? secrets.get(index) : guessName(token), place === 0 || tokens.length <= 3);
      }
    }
    if (isSelect) return end;
    at = end;
  }
}

/** In a table of accounts or connections whose columns are not known, a hash or a mix of cases and digits counts as a password. */
function guessName({ text }: Token): Name | undefined {
  const value = text.slice(1, -1);
  const isMixed = /[a-z]/.test(value) && /[A-Z!@#$]/.test(value) && /\d/.test(value);
  return isMixed || (looksRandom(value) && !value.includes("-")) || value === "123456"
    ? { ...A_PASSWORD, strength: "possible" }
    : undefined;
}

function offerToken(found: Findings, { text, start }: Token, name: Name | undefined, isWhole: boolean): void {
  if (!name) return;
  if (/^['"]./s.test(text)) {
    // A program may be putting the statement together: '" + password + "'.
    if (/^'"|^"\s*[+.,)]/.test(text)) return;
    found.offer(
      name,
      unquoted(start + 1, text.slice(1, -1)),
      isWhole && name.strength === "certain" ? "setting" : "nearby",
    );
  } else if (/^\d{4,}$/.test(text) && name.strength === "certain") found.add(start, start + text.length, `'${MASK}'`);
}

/** PostgreSQL's dumps have a line of tab-separated values for each row, and end with `\.`. */
function inCopiedRows(found: Findings, from: number, secrets: Map<number, Name> | undefined): number {
  const { text } = found;
  let at = from;
  while (at < text.length && !text.startsWith("\\.", at)) {
    for (const [index, cell] of text.slice(at, endOfLine(text, at)).split("\t").entries()) {
      const name = cell === "\\N" ? undefined : secrets?.get(index);
      if (name) found.offer(name, unquoted(at, cell), name.strength === "certain" ? "setting" : "nearby");
      at += cell.length + 1;
    }
  }
  return at;
}
