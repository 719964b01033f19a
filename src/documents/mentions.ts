/** Finds what looks like a name from the code in a document. Whether the code has it is decided elsewhere. */

import { listedFiles } from "./listed_files.ts";
import type { ParsedDocument } from "./parse.ts";
import type { Mention, MentionKind } from "./stored.ts";

export interface FoundMentions {
  mentions: Mention[];
  /** What a limit left out, or empty. */
  skipped: string;
}

const MOST_MENTIONS = 20_000;
/** The patterns take more than linear time. */
const LONGEST_LINE = 4_000;
const LONGEST_MENTION = 300;
const LINES_NAMED = 3;

/** A line that speaks of the past, of plans or of examples does not claim that the code has the name. */
const NO_CLAIM = new RegExp(
  "废弃|弃用|已(?:删除|移除|下线)|不再|[更改]名|重命名|计划|待(?:开发|实现)|尚未|暂未|例如|比如|假设|举例|(?:创建|新建)一个|~~|" +
    "\\b(?:deprecated|removed|renamed|formerly|no longer|planned|todo|for example)\\b|\\be\\.g\\.",
  "i",
);
const LINK_OR_URL = /!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)|\b[a-z]+:\/\/[!-_a-~]+|<\/?[a-zA-Z][^<>]*=[^<>]*>/g;
const VERB = "GET|POST|PUT|DELETE|PATCH";
const URL_PATH = String.raw`(?:/(?:[\w.-]|:\w|\{\w+\})+)+(?![\w*$<{]|/[^\s?` + "`])";
const ENDPOINT = new RegExp(
  String.raw`(?:\b(${VERB})[\s\]|*:：` + "`]{1,8}|(?<=^|[`\\s：|（(]))" + `(${URL_PATH})`,
  "g",
);
/** A bare `Order.java` reads as a symbol. Only the table of languages can tell it from `Order.cancel`. */
const FILE = /(?<![\w./\\$@~*{}<>-])((?:[\w.-]+[/\\])+[\w.-]*\w\.[a-z]{1,6})(?![\w(-]|\.\w)/g;
const SYMBOL =
  /(?<![\w.$@/\\*{<-])((?:[a-z]\w*\.){2,})?([A-Z][a-zA-Z0-9]*[a-z][a-zA-Z0-9]*)(?:(?:\.|#|::)([A-Za-z]\w*))?(?![\w*-])/g;
const DECLARATION = /\b(?:class|interface|enum) +([A-Z]\w*)/g;
const REQUEST_LINE = /^\s*[A-Z]{3,6} +\//;
/** Every mention has one of these. */
const MAY_MENTION = /[A-Z/\\]/;
/** Every symbol has one of these. */
const MAY_NAME_SYMBOL = /[a-z0-9][A-Z]|[A-Z]{2}[a-z]|\w(?:\.|#|::)[A-Za-z]/;

type Note = (kind: MentionKind, text: string) => void;

export function findMentions(document: ParsedDocument): FoundMentions {
  const { lines, blocks, sections } = document;
  const mentions = new Map<string, Mention>();
  const longLines = new Set<number>();
  let firstLineOverLimit = 0;
  let number = sections[0]?.startLine ?? 1;
  const note: Note = (kind, text) => {
    const seen = mentions.get(text)?.lines;
    if (seen) {
      if (seen.at(-1) !== number) seen.push(number);
    } else if (mentions.size === MOST_MENTIONS) firstLineOverLimit ||= number;
    else if (text.length <= LONGEST_MENTION) mentions.set(text, { kind, text, lines: [number] });
  };

  const inCode = new Uint8Array(lines.length);
  for (const { kind, start, end } of blocks) if (kind === "code") inCode.fill(1, start, end);
  const listed = new Map(listedFiles(document).map(({ line, path }) => [line, path]));
  const ownExamples = new Set<string>();
  const readLine = (line: string): void => {
    if (listed.has(number)) note("file", listed.get(number)!);
    else if (!MAY_MENTION.test(line)) return;
    else if (inCode[number - 1]) readCode(line, ownExamples, note);
    else if (line.length > LONGEST_LINE) longLines.add(number);
    else readProse(line, note);
  };
  for (; number <= lines.length; number++) {
    const line = lines[number - 1]!;
    // An HTML table has all its rows in one.
    if (line.includes("\n")) line.split("\n").forEach(readLine);
    else if (line !== "") readLine(line);
  }
  return {
    mentions: [...mentions.values()].filter(({ kind, text }) => kind !== "symbol" || !ownExamples.has(text)),
    skipped: describeSkipped(firstLineOverLimit, [...longLines]),
  };
}

function describeSkipped(firstLineOverLimit: number, longLines: number[]): string {
  const named = longLines.slice(0, LINES_NAMED).join(",") + (longLines.length > LINES_NAMED ? ",…" : "");
  return [
    firstLineOverLimit > 0 && `new names from L${firstLineOverLimit} on, past the limit of ${MOST_MENTIONS}`,
    longLines.length > 0 && `L${named}, over ${LONGEST_LINE} characters long`,
  ].filter(Boolean).join("; ");
}

/** Sample code is full of names of its own. Only a request line is a claim. */
function readCode(line: string, ownExamples: Set<string>, note: Note): void {
  for (let match = DECLARATION.exec(line); match; match = DECLARATION.exec(line)) ownExamples.add(match[1]!);
  if (REQUEST_LINE.test(line)) takeEndpoints(line.slice(0, LONGEST_LINE), note);
}

function readProse(whole: string, note: Note): void {
  let line = whole.replace(LINK_OR_URL, " ");
  const mayHavePath = line.includes("/") || line.includes("\\");
  if (!(mayHavePath || MAY_NAME_SYMBOL.test(line)) || NO_CLAIM.test(whole)) return;
  if (mayHavePath) {
    line = takeEndpoints(line, note).replace(FILE, (path) => {
      note("file", path.replaceAll("\\", "/"));
      return " ";
    });
  }
  for (let match = SYMBOL.exec(line); match; match = SYMBOL.exec(line)) {
    const [, packageName = "", type, member] = match;
    // "Spring" and "Redis" are words; a name has two humps, a package or a member.
    const isName = packageName !== "" || member !== undefined || /[a-z0-9][A-Z]|[A-Z]{2}[a-z]/.test(type!);
    if (isName) note("symbol", packageName + type + (member ? `.${member}` : ""));
  }
}

/** Returns the line without them. */
function takeEndpoints(line: string, note: Note): string {
  return line.replace(ENDPOINT, (_, verb: string | undefined, written: string) => {
    const path = written.replace(/\.+$/, "");
    // Without a verb, one part or a file extension is more likely a place on disk.
    if (verb) note("endpoint", `${verb} ${path}`);
    else if (path.lastIndexOf("/") > 0 && !path.includes(".")) note("endpoint", path);
    return " ";
  });
}
