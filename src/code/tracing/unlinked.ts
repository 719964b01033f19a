/** Finds the lines that name a target and are linked neither to it nor to anything else. */

import { LANGUAGES } from "../languages/table.ts";
import { nameHash } from "../structure/mentions.ts";
import { urlParts, wordsOf } from "../structure/route_table.ts";
import type { Structure } from "../structure/structure.ts";
import { NO_SYMBOL, type Subject } from "./subject.ts";
import {
  clippedLine,
  type CodeLine,
  isImportLine,
  isInString,
  type LineQuery,
  type Searched,
  visitLines,
} from "./text_lines.ts";
import { withMembers } from "./walk.ts";
import { type Bounds, WordForms } from "./word_forms.ts";

export interface Unlinked {
  total: number;
  /** False if the name is on too many lines to check them all. */
  total_is_exact: boolean;
  /** Set for a common name, which was looked for only in the files that deal with its owner. */
  is_narrowed?: true;
  /** The likeliest first, and one from each file before a second from any. */
  matches: { path: string; line: number; text: string }[];
}

/** One way in which code may name a target. */
interface Spelling extends Omit<LineQuery, "limit"> {
  exact: WordForms;
  isAccountedFor(line: CodeLine): boolean;
}

const MOST_LINES = 2_000;
const MOST_MATCHES = 20;
/** A name that more symbols have is a common one. */
const MOST_NAMESAKES = { oneWord: 4, compound: 30 };
const FILLER_WORD =
  /^(do|vo|dto|po|bo|entity|model|impl|service|services|controller|info|base|req|resp|request|response)$/;
/** One name of an import that runs over several lines. */
const LISTED_NAME = /^\s*\w+,?$/;
const WHOLE_WORD: Bounds = { before: /(?<![\w-])/y, after: /(?![\w-])/y };
const BEFORE_URL_PARAMETER: Bounds = { ...WHOLE_WORD, after: /(?=\/)/y };
const END_OF_URL: Bounds = { ...WHOLE_WORD, after: /(?=\/?["'`?])/y };
const FAMILIES = new Map(LANGUAGES.filter(({ scoping }) => scoping).map(({ name, family }) => [name, family ?? name]));

export function noneUnlinked(): Unlinked {
  return { total: 0, total_is_exact: true, matches: [] };
}

/** `linked` has the symbols that are known to use the subjects. */
export async function findUnlinked(
  searched: Searched,
  subjects: readonly Subject[],
  linked: ReadonlySet<number>,
): Promise<Unlinked> {
  const { structure } = searched;
  const listed = new Set(linked);
  const spellings = new Map<string, Spelling>();
  for (const subject of subjects) {
    for (const { id } of subject.targets) {
      if (id === NO_SYMBOL) continue;
      listed.add(id);
      for (const body of structure.implementations(id)) listed.add(body);
    }
    for (const spelling of spellingsOf(structure, subject)) spellings.set(spelling.exact.key, spelling);
  }
  const found = new Map<string, CodeLine>();
  let isComplete = true;
  let isNarrowed = false;
  for (const { literal, exact, isWanted, isAccountedFor } of spellings.values()) {
    const isWhole = await visitLines(searched, { literal, exact, limit: MOST_LINES, isWanted }, (line) => {
      const isListed = line.id !== NO_SYMBOL && listed.has(line.id);
      if (!isListed && !isAccountedFor(line)) found.set(`${line.path}:${line.line}`, line);
    });
    isComplete &&= isWhole;
    isNarrowed ||= isWanted !== undefined;
  }
  const unlinked = summarise(structure, [...found.values()], subjects, isComplete);
  return isNarrowed ? { ...unlinked, is_narrowed: true } : unlinked;
}

/** The lines that hold a name which no symbol has. */
export async function findMentions(searched: Searched, name: string): Promise<Unlinked> {
  if (!/^[\w$]{3,}$/.test(name)) return noneUnlinked();
  const lines: CodeLine[] = [];
  const isComplete = await visitLines(
    searched,
    { literal: name, exact: new WordForms([name], WHOLE_WORD), limit: MOST_LINES },
    (line) => lines.push(line),
  );
  return summarise(searched.structure, lines, [], isComplete);
}

/** Files whose path shares words with the subjects' names come first. */
function summarise(
  structure: Structure,
  lines: CodeLine[],
  subjects: readonly Subject[],
  isComplete: boolean,
): Unlinked {
  if (lines.length === 0) return { total: 0, total_is_exact: isComplete, matches: [] };
  const names = subjects.flatMap((
    { symbols, keys },
  ) => [...keys, ...symbols.map((id) => structure.qualifiedNameOf(id))]);
  const ownWords = new Set(wordsOf(names.join(" ")));
  const files = [...Map.groupBy(lines, ({ path }) => path)]
    .map(([path, inFile]) => ({ inFile, shared: new Set(wordsOf(path)).intersection(ownWords).size }))
    .sort((a, b) => b.shared - a.shared).slice(0, MOST_MATCHES);
  const matches = files.flatMap(({ inFile }) => inFile.map((line, rank) => ({ line, rank })))
    .sort((a, b) => a.rank - b.rank).slice(0, MOST_MATCHES)
    .map(({ line: { path, line, text, column } }) => ({ path, line, text: clippedLine(text, column) }));
  return { total: lines.length, total_is_exact: isComplete, matches };
}

function spellingsOf(structure: Structure, subject: Subject): Spelling[] {
  const { symbols, keys, isData, only } = subject;
  const named = subject.targets.some(({ key }) => key) || (keys.length > 0 && !isData) ? [] : symbols;
  const spellings: Spelling[] = [];
  for (const id of named) spellings.push(symbolSpelling(structure, id, only), ...routeSpellings(structure, id));
  for (const key of keys) spellings.push(isData ? dataSpelling(structure, key) : keySpelling(structure, key));
  return spellings.filter(({ literal }) => literal.length > 1);
}

/** A field's accessors of one kind, or else all of them and its own name. */
function fieldForms(name: string, only: Subject["only"]): string[] {
  const capital = name.charAt(0).toUpperCase() + name.slice(1);
  const accessors = { writes: [`set${capital}`], reads: [`get${capital}`, `is${capital}`] };
  const lower = name.charAt(0).toLowerCase() + name.slice(1);
  return only ? accessors[only] : [name, lower, ...accessors.writes, ...accessors.reads];
}

function symbolSpelling(structure: Structure, id: number, only: Subject["only"]): Spelling {
  const kind = structure.kindOf(id);
  const isField = kind === "field";
  const isType = structure.isType(id) || kind === "constructor" || kind === "module" || kind === "component";
  const name = structure.nameOf(kind === "constructor" ? structure.parentOf(id) : id);
  const forms = only || isField ? fieldForms(name, only) : [name];
  const family = FAMILIES.get(structure.language(structure.fileOf(id)));
  const hash = nameHash(name);
  const isAccountedFor = (line: CodeLine): boolean => {
    const theirs = line.file < 0 ? undefined : FAMILIES.get(structure.language(line.file));
    // A field's name crosses into other languages as JSON. A function's does not.
    if (theirs && family && theirs !== family && !isField) return true;
    if (line.id === NO_SYMBOL) return theirs !== undefined;
    const state = structure.mentionState(line.id, hash, line.line);
    if (state === "open") return false;
    if (isDeclaredOn(structure, line, hash) || (theirs && (isImportLine(line.text) || LISTED_NAME.test(line.text)))) {
      return true;
    }
    if (theirs && isInString(line) && structure.kindOf(line.id) !== "component") {
      return !isNameInString(line) || namesOtherKey(structure, line, hash);
    }
    const isOwnFamily = !theirs || theirs === family;
    return (state === "tied" && isOwnFamily) || (theirs !== undefined && isType) ||
      namesOtherKey(structure, line, hash);
  };
  const owner = structure.parentOf(id);
  const isCommon = owner >= 0 && !isType && isCommonName(structure, name);
  const isWanted = !isCommon ? undefined : filesAbout(structure, structure.nameOf(owner), [
    ...withMembers(structure, owner).flatMap((id) => [id, ...structure.incoming(id).map(({ from }) => from)]),
    ...structure.symbolsWithOpenUse(hash).filter((user) =>
      FAMILIES.get(structure.language(structure.fileOf(user))) === family
    ),
  ]);
  return {
    literal: only === "writes" ? forms[0]! : name,
    exact: new WordForms(forms, WHOLE_WORD),
    isAccountedFor,
    isWanted,
  };
}

function isCommonName(structure: Structure, name: string): boolean {
  const { length } = structure.named(name);
  return length > MOST_NAMESAKES.compound || (length > MOST_NAMESAKES.oneWord && wordsOf(name).length <= 1);
}

/** A field's column, and the other fields of its name unless that is common. Mappers and JSON copy those by name. */
export function namesakesOf(structure: Structure, { symbols, keys, targets }: Subject): number[] {
  const fields = symbols.filter((id) => structure.kindOf(id) === "field");
  if (fields.length === 0) return [];
  const names = new Set(fields.map((id) => structure.nameOf(id)).filter((name) => !isCommonName(structure, name)));
  const found = [
    ...keys.flatMap((key) => structure.facts.withKey("table", key, "provides")).map(({ symbol }) => symbol),
    ...[...names].flatMap((name) => structure.named(name)).filter((id) =>
      structure.kindOf(id) === "field" && !structure.isInTest(id)
    ),
  ];
  return [...new Set(found)].filter((id) => !targets.some((target) => target.id === id));
}

/** A common name such as `status` can mean the target only in files that use its owner, or are named after it. */
function filesAbout(structure: Structure, owner: string, users: readonly number[]): (path: string) => boolean {
  const paths = new Set(users.map((id) => structure.pathOf(id)));
  const words = wordsOf(owner).filter((word) => !FILLER_WORD.test(word)).slice(-2);
  const topic = new RegExp(
    words.length > 1 && words[0]!.length > 3 ? `${words[0]}.*${words[1]}` : words.at(-1) ?? "",
    "i",
  );
  return (path) => paths.has(path) || topic.test(path);
}

/** A name in a message is not a use, but one that is a string of its own, or part of an expression there, may be. */
function isNameInString({ text, column }: CodeLine): boolean {
  const after = text.slice(column).replace(/^[\w$.:-]+/, "");
  return /["'`]/.test(text.charAt(column - 1)) ? /^["'`(]/.test(after) : /[.#@:{]/.test(text.charAt(column - 1));
}

function dataSpelling(structure: Structure, key: string): Spelling {
  const [table = "", column] = key.split(".");
  if (column === undefined) return keySpelling(structure, table);
  const users = structure.facts.withKey("table", table).map(({ symbol }) => symbol);
  const isCommon = isCommonName(structure, column);
  return { ...keySpelling(structure, column), isWanted: isCommon ? filesAbout(structure, table, users) : undefined };
}

function keySpelling(structure: Structure, key: string): Spelling {
  const hash = nameHash(key.slice(key.lastIndexOf(".") + 1));
  const isAccountedFor = (line: CodeLine): boolean => {
    if (line.file < 0) return false;
    const language = structure.language(line.file);
    // Dumps and other dialects' schemas repeat a table's name without using it.
    if (language === "sql" && (line.id === NO_SYMBOL || structure.kindOf(line.id) !== "function")) return true;
    if (line.id === NO_SYMBOL) return FAMILIES.has(language);
    if (
      FAMILIES.has(language) &&
      (!isInString(line) || isImportLine(line.text) ||
        !isNameInString(line) && !/\b(select|from|update|set|where|join|into)\b/i.test(line.text))
    ) return true;
    return isDeclaredOn(structure, line, hash) || namesOtherKey(structure, line, hash);
  };
  return {
    literal: key,
    exact: new WordForms([key], WHOLE_WORD, { ignoresCase: !/^[A-Za-z\d]+$/.test(key) }),
    isAccountedFor,
  };
}

/** A request that could not be linked still has the end of the route's path. */
function routeSpellings(structure: Structure, handler: number): Spelling[] {
  return structure.routesOf(handler).flatMap(({ path }) => {
    const tail = urlParts(path).join("/").split("{}").findLast((run) =>
      /\w/.test(run)
    )?.split("/").filter(Boolean).slice(-2) ?? [];
    if (tail.length < 2) return [];
    const literal = tail.join("/");
    const isAccountedFor = ({ id, file, text }: CodeLine): boolean =>
      /\b(import|require)\b/.test(text) ||
      (id === NO_SYMBOL ? file >= 0 : structure.kindOf(id) === "constant" && structure.incomingCount(id) > 0 ||
        structure.outgoing(id, ["requests", "renders"]).length > 0 || structure.routesOf(id).length > 0 ||
        structure.isType(id) ||
        structure.outgoing(id, ["calls"]).some(({ to }) => structure.routesOf(to).length > 0));
    const bounds = path.endsWith("}") ? BEFORE_URL_PARAMETER : END_OF_URL;
    return { literal, exact: new WordForms([literal], bounds, { ignoresCase: true }), isAccountedFor };
  });
}

function isDeclaredOn(structure: Structure, { id, line }: CodeLine, hash: number): boolean {
  return structure.lineOf(id) === line && nameHash(structure.nameOf(id)) === hash;
}

/** The symbol has a fact about another column, table or setting of that name. */
function namesOtherKey(structure: Structure, { id, line }: CodeLine, hash: number): boolean {
  const isWindow = structure.kindOf(id) === "window";
  return structure.facts.of(id).some((fact) =>
    (!isWindow || fact.line === line) && nameHash(fact.key.slice(fact.key.lastIndexOf(".") + 1)) === hash
  );
}
