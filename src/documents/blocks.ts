/** Has markdown-it find a document's blocks. Only the block rules run, since inline markup changes no outline. */

import MarkdownIt, { type StateBlock, type Token } from "markdown-it";

export interface Block {
  kind: "heading" | "paragraph" | "table" | "code" | "comment" | "html table";
  /** Indexes of its first line and of the one after its last. */
  start: number;
  end: number;
  /** A heading's. */
  level: number;
  text: string;
}

const KINDS: Record<string, Block["kind"]> = {
  heading_open: "heading",
  paragraph_open: "paragraph",
  table_open: "table",
  fence: "code",
  code_block: "code",
  comment: "comment",
  html_table: "html table",
};
/** Chinese writers often leave out the space after the marks. */
const CRAMPED_HEADING = /^ {0,3}#{1,6}(?=\p{Script=Han})/u;
const LONGEST_UNDERLINED = 200;

/**
 * A rule for a block that runs to the line where every `opening` has its `closing`. CommonMark's own HTML blocks end at
 * a blank line instead, which cuts an exported table in two, and hides a heading right under a `</div>`.
 */
function enclosedBlock(type: string, opening: RegExp, depthChange: (line: string) => number) {
  return (state: StateBlock, start: number, limit: number, isProbe: boolean): boolean => {
    const lineAt = (line: number): string =>
      state.src.slice(state.bMarks[line]! + state.tShift[line]!, state.eMarks[line]);
    // Remembered, so that a thousand unclosed openings do not each read to the end.
    const unclosed = (state.env.unclosed ??= new Set()) as Set<string>;
    if (state.src[state.bMarks[start]! + state.tShift[start]!] !== "<" || unclosed.has(type)) return false;
    if (!opening.test(lineAt(start))) return false;
    let [end, depth] = [start, 0];
    do depth += depthChange(lineAt(end++)); while (depth > 0 && end < limit);
    if (depth > 0) unclosed.add(type);
    else if (!isProbe) state.push(type, "", 0).map = [start, state.line = end];
    return depth <= 0;
  };
}

const count = (line: string, tag: RegExp): number => line.match(tag)?.length ?? 0;
const INTERRUPTS = { alt: ["paragraph", "reference", "blockquote"] };

const plainParser = new MarkdownIt({ html: false });
const parser = new MarkdownIt({ html: false });
parser.block.ruler.before(
  "table",
  "comment",
  enclosedBlock("comment", /^<!--/, (line) => line.lastIndexOf("-->") > line.lastIndexOf("<!--") ? -Infinity : 1),
  INTERRUPTS,
);
parser.block.ruler.before(
  "table",
  "html_table",
  enclosedBlock(
    "html_table",
    /^(?:<(?:div|center|figure|html|body)\b[^<>]*>\s*){0,4}<table[\s>]/i,
    (line) => count(line, /<table[\s>]/gi) - count(line, /<\/table>/gi),
  ),
  INTERRUPTS,
);

/** Keeps only the tokens that open a block or hold a heading's text. A large sheet would have millions of others. */
class OutlineState extends parser.block.State {
  readonly #spare = {} as Token;
  #isInHeading = false;

  override push(type: string, tag: string, nesting: Token["nesting"]): Token {
    const isKept = this.#isInHeading || type in KINDS;
    this.#isInHeading = type === "heading_open";
    const level = this.level;
    this.level += nesting;
    if (!isKept) return this.#spare;
    // A plain object, since Token's constructor takes longer than all the rules.
    const token = { type, tag, level, map: null, markup: "", content: "" } as Token;
    (this.env.outline as Token[]).push(token);
    return token;
  }

  /** A block's content is wanted only for an underlined heading, which is one line. */
  override getLines(begin: number, end: number, indent: number, keepLastBreak: boolean): string {
    return end === begin + 1 ? super.getLines(begin, end, indent, keepLastBreak) : "";
  }
}
parser.block.State = plainParser.block.State = OutlineState;

/** In order. With `hasHtml`, comments and HTML tables are blocks of their own. */
export function findBlocks(lines: readonly string[], hasHtml: boolean): Block[] {
  const tokens: Token[] = [];
  const chosen = hasHtml ? parser : plainParser;
  chosen.block.parse(lines.map(withSpacedHeading).join("\n"), chosen, { outline: tokens }, []);
  const blocks: Block[] = [];
  tokens.forEach((token, index) => {
    let kind = KINDS[token.type];
    if (!kind) return;
    if (kind === "heading" && !startsSection(token, lines)) kind = "paragraph";
    const isHeading = kind === "heading";
    const text = isHeading ? tokens[index + 1]!.content : "";
    blocks.push({ kind, start: token.map![0], end: token.map![1], level: isHeading ? Number(token.tag[1]) : 0, text });
  });
  return blocks;
}

function withSpacedHeading(line: string): string {
  return line[0] === "#" || line[0] === " " ? line.replace(CRAMPED_HEADING, "$& ") : line;
}

/** Not a heading inside a quote, nor prose that a rule follows with no blank line. */
function startsSection({ markup, map, level }: Token, lines: readonly string[]): boolean {
  const [start, end] = map!;
  if (markup.startsWith("#")) return level === 0 || lines[start]!.trimStart().startsWith("#");
  return level === 0 && end === start + 2 && lines[start]!.length <= LONGEST_UNDERLINED &&
    !/^\s*[<|]/.test(lines[start]!) && lines[start + 1]!.trim().length >= 3;
}

export const unescape = parser.utils.unescapeAll;
