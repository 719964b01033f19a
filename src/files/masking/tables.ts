/** Tables in Markdown, CSV, HTML or aligned text: the cells under a secret's name, and those beside it. */

import type { Findings, Mention } from "./findings.ts";
import { hasStem, nameStrength } from "./names.ts";
import { endOfLine, matchAt, unquoted, type Value } from "./reading.ts";
import { type Binding, isTypeName, looksLikePassword, type Name } from "./values.ts";

interface Row {
  cells: Value[];
  /** Where the next row begins. */
  next: number;
}

const LONGEST_HEADING = 60;
const LONGEST_PLAIN_ROW = 120;
const LONGEST_HTML_ROW = 2_000;
const FARTHEST_HEADER = 4_000;
const SHEET = /\.[ct]sv$/i;
const ENDS_CELL =
  /\d?[*`":：]{0,3}(?: ?[（(][^（()）\n]{0,30}[)）])?[*`"]{0,2}(?:[|\t,;\n]|$|<br| [ |!-~]| \p{Script=Han}{2,4}(?:\s|$))/uy;
const ENDS_HTML_CELL = /[^<\n]{0,30}(?:<\/\w{1,9}>\s{0,40}){0,4}<\/t[dh]>/iy;
/** Each reads one cell as group 1, and the mark after it as group 2. The first whose mark is in a line reads it. */
const CELLS: [mark: string, cell: RegExp][] = [
  ["|", /((?:[^|\\\n]|\\.?){0,9999})(\|?)/y],
  ["\t", /([^\t\n]*)(\t?)/y],
  [",", /( ?"(?:[^"]|""){0,9999}"|[^,\n]*)(,?)/y],
  [";", /("(?:[^"]|""){0,9999}"|[^;\n]*)(;?)/y],
  [" ", /( *[^ \n]*)( *)/y],
];
const HTML_CELL = /<t[dh]\b[^<>]{0,300}>(?:\s|<(?!\/?t[dhr]\b)[^<>]{0,300}>){0,80}([^<]*)|<\/tr>/dgi;
const RULE = /[ |+:]{0,9}-{2}[-|+: ]*(?:\n|$)/y;
const ACCOUNT_HEADING =
  /^(.{0,6}(账[号户]|帐号|用户名?|地址|主机|环境|系统|名称)|user ?_?(name)?|account|login|host|e?mail|name|ip|url|id)$/i;
const ENVIRONMENT_HEADING =
  /^(开发|测试|生产|正式|线上|预发布?|演示|dev\w*|test\w*|prod\w*|uat|sit|staging) ?(环境)?$/i;
const NAMES_USER = /账[号户密]|帐[号密]|用户|user|account|login/i;

/** Reads the table from the row that holds a name. Returns where it ends, so that no row is read twice. */
export function inTable(found: Findings, { start, end }: Mention): number {
  const { text } = found;
  if (matchAt(ENDS_HTML_CELL, text, end)) {
    const near = Math.max(0, start - LONGEST_HTML_ROW);
    const row = text.slice(near, start).lastIndexOf("<tr");
    if (row >= 0) return readRows(found, near + row, (at) => htmlRowAt(text, at), true);
  }
  if (!matchAt(ENDS_CELL, text, end)) return 0;
  const from = text.lastIndexOf("\n", start) + 1;
  const line = text.slice(from, endOfLine(text, start));
  const isSheet = SHEET.test(found.path);
  const [mark, cell] = CELLS.find(([mark]) => line.includes(mark) && !(isSheet && mark === "|")) ??
    (isSheet ? CELLS[2]! : []);
  const isDrawn = isSheet ||
    (mark === "|" && (/^\s*\|/.test(line) || matchAt(RULE, text, from + line.length + 1) !== null));
  if (!cell || (!isDrawn && line.length > LONGEST_PLAIN_ROW)) return from + line.length;
  return readRows(found, from, (at) => rowAt(text, at, cell), isDrawn);
}

function rowAt(text: string, from: number, pattern: RegExp): Row {
  const cells: Value[] = [];
  for (let at = from;;) {
    const [whole, cell = "", mark] = matchAt(pattern, text, at)!;
    cells.push(trimmed(at, cell));
    at += whole.length;
    if (!mark) return { cells, next: endOfLine(text, at) + 1 };
  }
}

function htmlRowAt(text: string, from: number): Row {
  const cells: Value[] = [];
  if (!/^\s*(<\/?t(head|body)>\s*){0,2}<tr/i.test(text.slice(from, from + 200))) return { cells, next: from };
  for (let match = matchAt(HTML_CELL, text, from); match; match = HTML_CELL.exec(text)) {
    if (match[1] === undefined) return { cells, next: HTML_CELL.lastIndex };
    cells.push(trimmed(match.indices![1]![0], match[1]));
  }
  return { cells, next: text.length };
}

/** Without its padding, quotes and emphasis. */
function trimmed(start: number, cell: string): Value {
  const content = cell.trim();
  const wrap = /^(\*\*|["`])(?=[^]+\1$)/.exec(content)?.[0].length ?? 0;
  return unquoted(start + cell.indexOf(content) + wrap, content.slice(wrap, content.length - wrap));
}

function nameIn({ text }: Value): Name | undefined {
  if (text.length > LONGEST_HEADING || !hasStem(text)) return;
  const name = text.replace(/[（(].*|[:：*]+$/, "").trim();
  if (/[=:,，。]|\.\w+\//.test(name)) return;
  // A header of several rows or lines may have the name in any of them.
  const strength = [name, ...name.split(/ \/ |<br>/)]
    .map((part) => part.trim().split(/ +/).length > 4 ? "none" : nameStrength(part.trim()))
    .find((strength) => strength !== "none");
  return strength && { name, strength };
}

/** In a form, Chinese labels and their values take turns along a row, and the first row is no header. */
function isFormValue(cells: Value[], index: number): boolean {
  const isLabel = (cell?: Value): boolean => /^\P{ASCII}/u.test(cell?.text ?? "");
  const isValue = ({ text }: Value): boolean =>
    /^[!-~]+$/.test(text) && !ACCOUNT_HEADING.test(text) && !nameIn(cells[index]!);
  const earlier = cells[index - 2];
  return isLabel(cells[index - 1]) && isValue(cells[index]!) &&
    (earlier?.text ? isLabel(cells[index - 3]) && isValue(earlier) : cells.length <= 4);
}

/** The columns of a drawn table that have a value for each environment, from the header above `from`. */
function environmentColumns(text: string, from: number): Set<number> {
  const near = text.slice(Math.max(0, from - FARTHEST_HEADER), from);
  const above = near.slice(near.lastIndexOf("\n\n") + 1).split("\n");
  const rule = above.findLastIndex((line) => matchAt(RULE, line, 0));
  const cells = rule > 0 ? above[rule - 1]!.split("|") : [];
  return new Set(cells.flatMap((cell, index) => ENVIRONMENT_HEADING.test(cell.trim()) ? index : []));
}

/** Where the table is not `drawn` as one, it may be a sentence with commas, and its rows must be of one length. */
function readRows(found: Findings, from: number, read: (at: number) => Row, drawn: boolean): number {
  const { text } = found;
  const columns = new Map<number, { name: Name; isSure: boolean }>();
  let width: number | undefined;
  let at = from;
  const environments = drawn ? environmentColumns(text, from) : new Set<number>();
  while (at < text.length) {
    if (at > from && matchAt(RULE, text, at)) {
      at = endOfLine(text, at) + 1;
      continue;
    }
    const { cells, next } = read(at);
    const isBlankInSheet = cells.length === 1 && SHEET.test(found.path);
    // A sheet's empty row may have cut a table in two.
    if (drawn && text.startsWith("\n|", at) && goesOnAt(read(at + 1), columns.keys())) {
      at++;
      continue;
    }
    if (drawn ? cells.length < 2 && !isBlankInSheet : cells.length !== (width ??= cells.length)) break;
    for (const [index, cell] of cells.entries()) {
      const column = columns.get(index);
      if (column) offerCell(found, column.name, cell, column.isSure ? "setting" : "nearby");
    }
    const hasType = cells.some(({ text }) => isTypeName(text));
    const isFirst = at === 0 || matchAt(RULE, text, next) !== null || text.startsWith("<th", cells[0]!.start - 4);
    const isHeader = isFirst || (!hasType && cells.some(({ text }) => ACCOUNT_HEADING.test(text)));
    const opensHtml = /<(table|tbody)\b[^<>]*>\s*$/.test(text.slice(Math.max(0, at - 200), at));
    const pipes = cells[0]!.text === "" && cells.at(-1)!.text === "" ? 2 : 0;
    let label: Name | undefined;
    let rowName: Name | undefined;
    for (const [index, cell] of cells.entries()) {
      const name = columns.has(index) ? undefined : nameIn(cell);
      const isNext = label !== undefined && nameIn(cells[index - 1]!) !== undefined;
      const isMasked = label !== undefined && (drawn || (isNext && cells.length <= 3)) &&
        offerCell(found, label, cell, drawn && isNext && !isHeader && !hasType ? "literal" : "nearby");
      const isInForm = drawn && label && isNext && !hasType && isFormValue(cells, index);
      if (isInForm || (rowName && environments.has(index))) offerCell(found, label ?? rowName!, cell, "literal");
      rowName ??= name;
      // A row that gives a value beside a name is no header, though it may be a sheet's first.
      if (isMasked) columns.delete(index - 1);
      if (name && isHeader) columns.set(index, { name, isSure: drawn && (isFirst || opensHtml || index > 1) });
      // A row may go on with a value for each environment, or with a remark or a type and then the value.
      label = name ?? (isMasked || hasType || (isNext && cells.length === 3 + pipes) ? label : undefined);
    }
    at = next;
    if (!drawn && columns.size === 0) break;
  }
  return Math.max(at, from + 1);
}

function goesOnAt({ cells }: Row, columns: Iterable<number>): boolean {
  return [...columns].some((index) => looksLikePassword(cells[index]?.text ?? ""));
}

/** A cell may hold a value on each of its lines. */
function offerCell(found: Findings, name: Name, cell: Value, binding: Binding): boolean {
  let isMasked = false;
  let at = cell.start;
  for (const [index, part] of cell.text.split(/(<br ?\/?>)/).entries()) {
    if (index % 2 === 0) isMasked = offerLine(found, name, trimmed(at, part), binding) || isMasked;
    at += part.length;
  }
  return isMasked;
}

function offerLine(found: Findings, name: Name, line: Value, binding: Binding): boolean {
  // Under "账号/密码", the user's name stays.
  const hasUser = NAMES_USER.test(name.name) && /[/／]|[账帐]号?密/.test(name.name.replaceAll(" / ", ""));
  const user = hasUser ? /^[^/／]{1,60}[/／] */.exec(line.text)?.[0] ?? "" : "";
  const value = unquoted(line.start + user.length, line.text.slice(user.length));
  if (!/\P{ASCII}/u.test(value.text)) {
    // Whatever one word stands under "Password" is one, even if it reads like a name.
    const isData = name.strength === "certain" && !isTypeName(value.text) &&
      /^\S+$|^\S*\d\S*( \S+){1,3}$/.test(value.text);
    return found.offer(name, value, binding === "setting" && !isData ? "literal" : binding);
  }
  // Remarks stay too.
  const words = [...value.text.matchAll(/[!-'*-~]+/g)];
  return words.filter(({ 0: word, index }) => found.offer(name, unquoted(value.start + index, word), "nearby")).length >
    0;
}
