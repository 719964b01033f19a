/**
 * Hides passwords and keys, in a whole file or in a line or passage of one. Most secrets are a value that is bound to a
 * secret-like name, so the text is searched once for such names, and each way of binding a value is tried at each.
 * Every look around a name is bounded, so the time is linear.
 */

import { inSecretFile, USER_FINDERS } from "./masking/accounts.ts";
import { afterSpace, inAssignment, inDefault } from "./masking/assignments.ts";
import { KUBERNETES_FINDER } from "./masking/blocks.ts";
import { CALL_FINDERS, inCall } from "./masking/calls.ts";
import { COMMAND_FINDERS } from "./masking/commands.ts";
import { type Finder, Findings, type Mention } from "./masking/findings.ts";
import { keyPurposeAtEnd, nameStrength, STEMS } from "./masking/names.ts";
import { plainView } from "./masking/plain_view.ts";
import { matchAt } from "./masking/reading.ts";
import { inRecord } from "./masking/records.ts";
import { ACCOUNT_FINDER, inRestOfSentence, inSentence } from "./masking/sentences.ts";
import { inKeyLine, inParameter, SHAPE_FINDERS } from "./masking/shapes.ts";
import { SQL_FINDER } from "./masking/sql_rows.ts";
import { inTable } from "./masking/tables.ts";
import { MASK } from "./masking/values.ts";
import { WordSearch } from "./masking/word_search.ts";
import { sha256 } from "./sha256.ts";

export { MASK };

/** Tried in order. One that returns a position has dealt with the text up to there. */
const VALUE_FINDERS: ((found: Findings, mention: Mention) => number | undefined)[] = [
  inParameter,
  inRecord,
  inSentence,
  inAssignment,
  afterSpace,
  inDefault,
  inCall,
];
const WEAK_VALUE_FINDERS = [inParameter, inAssignment, inCall];
const FINDERS: Finder[] = [
  { words: STEMS, find: atName },
  SQL_FINDER,
  KUBERNETES_FINDER,
  ACCOUNT_FINDER,
  ...USER_FINDERS,
  ...CALL_FINDERS,
  ...SHAPE_FINDERS,
  ...COMMAND_FINDERS,
];
/** Made at its first use, which a thread that only serves may never have. */
let wordSearch: WordSearch | undefined;

const LONGEST_NAME = 100;
/** Common words that hold a stem, such as "task" and "author". */
const OTHER_WORD = /(?<=[a-z])(?:sk|pw(?!d))|[sS][kK][a-zA-Z]|[aA]uthor(?!ization)|[kK]eyword/y;
const IS_NAME_CHARACTER = Array.from({ length: 128 }, (_, code) => /[\w.-]/.test(String.fromCharCode(code)));
const CHINESE_NAME_START = /(?<=(\p{Script=Han}{0,6}))/uy;

/** Hides passwords and keys. Names stay, and every line stays where it is. */
export function maskSecrets(text: string, path: string): string {
  return search(text, path).masked();
}

/** The secrets of a file by line number, for masking an excerpt that would not show them by itself. */
export function secretsByLine(text: string, path: string): Map<number, string[]> {
  return search(text, path).byLine();
}

/** `text` without any of `secrets`, wherever they stand. */
export function without(text: string, secrets: readonly string[] = []): string {
  if (secrets.length === 0) return text;
  const longestFirst = [...new Set(secrets)].sort((a, b) => b.length - a.length);
  return text.replace(new RegExp(longestFirst.map(RegExp.escape).join("|"), "g"), MASK);
}

/** A wrong encoding garbles 密码 and leaves the password legible. `likely` is the same bytes in their likely encoding. */
export function maskGarbled(garbled: string, likely: string, path: string): string {
  const secrets = secretsByLine(likely, path);
  const masked = maskSecrets(garbled, path);
  const lines = masked.split("\n");
  // A converter may have laid the two out differently.
  if (lines.length !== likely.split("\n").length) return without(masked, [...secrets.values()].flat());
  return lines.map((line, at) => without(line, secrets.get(at + 1))).join("\n");
}

function search(text: string, path: string): Findings {
  const found = searchAsWritten(text, path);
  const view = plainView(text, found.dialect);
  for (const { start, end, mask } of view ? searchAsWritten(view.text, path).merged() : []) {
    found.add(...view!.origin(start, end), mask);
  }
  return found;
}

function searchAsWritten(text: string, path: string): Findings {
  const found = new Findings(text, path);
  const resumeAt = new Array<number>(FINDERS.length).fill(0);
  wordSearch ??= new WordSearch(FINDERS.map(({ words }) => words));
  wordSearch.forEach(text, (kind, start, end) => {
    if (start >= resumeAt[kind]!) resumeAt[kind] = FINDERS[kind]!.find(found, start, end) ?? 0;
  });
  inKeyLine(found);
  inSecretFile(found);
  return found;
}

function atName(found: Findings, start: number, end: number): number | undefined {
  OTHER_WORD.lastIndex = start;
  if (OTHER_WORD.test(found.text)) return;
  const mention = mentionAt(found.text, start, end);
  if (mention.strength === "none") return mention.end;
  if (
    found.dialect === "text" && (mention.strength !== "weak" || /^(Key|KEY)$/.test(mention.name)) &&
    mention.start >= found.tablesEnd
  ) {
    found.tablesEnd = inTable(found, mention);
  }
  if (mention.strength === "certain" && found.text.charCodeAt(start) > 0x7f) inRestOfSentence(found, mention);
  // Most weak names are the `key` of a program's maps and lists.
  for (
    const findValue of mention.strength === "weak" && found.dialect === "code" ? WEAK_VALUE_FINDERS : VALUE_FINDERS
  ) {
    const secretEnd = findValue(found, mention);
    if (secretEnd !== undefined) return Math.max(secretEnd, mention.end);
  }
  return mention.end;
}

function isNameCharacter(code: number): boolean {
  return code < IS_NAME_CHARACTER.length && IS_NAME_CHARACTER[code]!;
}

function mentionAt(text: string, index: number, stemEnd: number): Mention {
  let [start, end] = [index, stemEnd];
  if (text.charCodeAt(index) > 0x7f) start -= matchAt(CHINESE_NAME_START, text, index)![1]!.length;
  else {
    while (start > 0 && index - start < LONGEST_NAME && isNameCharacter(text.charCodeAt(start - 1))) start--;
    while (end < text.length && isNameCharacter(text.charCodeAt(end))) end++;
  }
  if (end - start > LONGEST_NAME) return { name: "", strength: "none", start, end };
  while (".-".includes(text[end - 1]!)) end--;
  if (end - start === 3 && text[start - 1] === " " && /\w/.test(text[start - 2] ?? "")) {
    start -= keyPurposeAtEnd(text.slice(Math.max(0, start - 14), start)).length;
  }
  const name = text.slice(start, end);
  // Alone, "pass" is as often a verdict, but not as a variable of PHP or a shell.
  return { name, strength: nameStrength(name === "pass" && text[start - 1] === "$" ? "password" : name), start, end };
}

export interface NodeText {
  id: string;
  label: string;
  signature: string;
  docstring: string;
}

/**
 * A graph's node with its secrets hidden. Builders make an id from the label, in a form that no longer shows what is
 * secret, so a node with a masked label gets a new id. `serial` tells apart nodes that differ only in their secrets.
 */
export function maskNode({ id, label, signature, docstring }: NodeText, path: string, serial = 0): NodeText {
  // A label is as often a line of prose or of settings as one of its file's language.
  const mask = (text: string): string => /[^\w.()]|\w{20}/.test(text) ? maskSecrets(maskSecrets(text, path), "") : text;
  const node = { id: mask(id), label: mask(label), signature: mask(signature), docstring: mask(docstring) };
  if (node.id === id && node.label === label) return node;
  const digest = sha256(`${path}\n${node.label}\n${serial}`);
  return { ...node, id: `masked_${digest.slice(0, 12)}` };
}
