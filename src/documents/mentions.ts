/** Finds what looks like a name from the code in a document. Whether the code has it is decided elsewhere. */

import { listedFiles } from "./listed_files.ts";
import type { ParsedDocument } from "./parse.ts";

export type MentionKind = "symbol" | "file" | "endpoint";

export interface Mention {
  kind: MentionKind;
  /** `OrderService.cancel`, `repo/src/Order.java` or `POST /order/cancel`. */
  text: string;
  /** Ascending. */
  lines: number[];
}

const MOST_MENTIONS = 2_000;
const MOST_LINES = 50;
const LONGEST_LINE = 4_000;
const LONGEST_MENTION = 300;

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

export function findMentions(document: ParsedDocument): Mention[] {
  const { lines, blocks, sections } = document;
  const mentions = new Map<string, Mention>();
  const note = (kind: MentionKind, text: string, line: number): void => {
    if (!mentions.has(text) && mentions.size < MOST_MENTIONS && text.length <= LONGEST_MENTION) {
      mentions.set(text, { kind, text, lines: [] });
    }
    const seen = mentions.get(text)?.lines;
    if (seen && seen.length < MOST_LINES && seen.at(-1) !== line) seen.push(line);
  };

  const firstLine = sections[0]?.startLine ?? 1;
  const inCode = new Uint8Array(lines.length);
  for (const { kind, start, end } of blocks) if (kind === "code") inCode.fill(1, start, end);
  const listed = new Map(listedFiles(document).map(({ line, path }) => [line, path]));
  const ownExamples = new Set<string>();
  const readLine = (line: string, number: number): void => {
    if (line.length > LONGEST_LINE) return;
    if (listed.has(number)) note("file", listed.get(number)!, number);
    else if (inCode[number - 1]) {
      // Sample code is full of names of its own. Only a request line is a claim.
      for (const [, name] of line.matchAll(DECLARATION)) ownExamples.add(name!);
      if (/^\s*[A-Z]{3,6} +\//.test(line)) takeEndpoints(line, (text) => note("endpoint", text, number));
    } else if (/[A-Z/.]/.test(line) && !NO_CLAIM.test(line)) {
      line = line.replace(LINK_OR_URL, " ");
      line = takeEndpoints(line, (text) => note("endpoint", text, number));
      for (const [path] of line.matchAll(FILE)) note("file", path.replaceAll("\\", "/"), number);
      line = line.replace(FILE, " ");
      for (const [, packageName = "", type, member] of line.matchAll(SYMBOL)) {
        // "Spring" and "Redis" are words; a name has two humps, a package or a member.
        const isName = packageName !== "" || member !== undefined || /[a-z0-9][A-Z]|[A-Z]{2}[a-z]/.test(type!);
        if (isName) note("symbol", packageName + type + (member ? `.${member}` : ""), number);
      }
    }
  };
  for (let number = firstLine; number <= lines.length; number++) {
    // An HTML table has all its rows in one.
    for (const line of lines[number - 1]!.split("\n")) readLine(line, number);
  }
  return [...mentions.values()].filter(({ kind, text }) => kind !== "symbol" || !ownExamples.has(text));
}

/** Returns the line without them. */
function takeEndpoints(line: string, take: (endpoint: string) => void): string {
  return line.replace(ENDPOINT, (_, verb: string | undefined, written: string) => {
    const path = written.replace(/\.+$/, "");
    // Without a verb, one part or a file extension is more likely a place on disk.
    if (verb) take(`${verb} ${path}`);
    else if (path.lastIndexOf("/") > 0 && !path.includes(".")) take(path);
    return " ";
  });
}
