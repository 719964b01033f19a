/** Draws Markdown from the parser's tokens. There is no HTML string at any step, so HTML in a document stays text. */

import MarkdownIt, { type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { type ComponentChild, Fragment, h, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import { t } from "../core/messages.ts";
import { ColouredLine } from "./code_lines.tsx";
import { isExternal, linkTarget, mentionTarget, type Origin } from "./document_links.ts";
import { Marked } from "./marked.tsx";
import type { Marker, Range } from "./marks.ts";
import { colouredLines, type Run, textOf } from "./syntax.ts";

const parser = new MarkdownIt({ html: false, linkify: true }).use(cjkFriendly);

interface MarkdownProps {
  text: string;
  origin: Origin;
  marker: Marker;
  firstLine?: number;
  /** Blocks that touch these lines are set off. */
  chosen?: Range;
}

export function Markdown(props: MarkdownProps): JSX.Element {
  const tokens = useMemo(() => parser.parse(props.text, {}), [props.text]);
  return <div class="markdown">{nodesOf(tokens, props)}</div>;
}

export function headingsOf(text: string, firstLine: number): { text: string; level: number; line: number }[] {
  return parser.parse(text, {}).flatMap(({ type, tag, map }, index, tokens) => {
    if (type !== "heading_open") return [];
    const words = tokens[index + 1]!.children!.map(({ content }) => content).join("");
    return [{ text: words, level: Number(tag.slice(1)), line: firstLine + map![0] }];
  });
}

function nodesOf(tokens: Token[], props: MarkdownProps): ComponentChild[] {
  const open: { token?: Token; children: ComponentChild[] }[] = [{ children: [] }];
  for (const token of tokens) {
    if (token.nesting === 1) {
      open.push({ token, children: [] });
      continue;
    }
    const closed = token.nesting === -1 ? open.pop()! : undefined;
    const inLink = open.some((parent) => parent.token?.tag === "a");
    open.at(-1)!.children.push(closed ? container(closed.token!, closed.children, props) : leaf(token, props, inLink));
  }
  return open[0]!.children;
}

function container(token: Token, children: ComponentChild[], props: MarkdownProps): ComponentChild {
  if (token.hidden) return h(Fragment, null, children);
  if (token.tag === "a") return link(linkTarget(String(token.attrGet("href")), props.origin), children);
  if (token.tag === "table") {
    return (
      <div {...position(token, props)}>
        <table>{children}</table>
      </div>
    );
  }
  const start = token.attrGet("start") ?? undefined;
  const align = String(token.attrGet("style")).split(":")[1];
  return h(token.tag, { ...position(token, props), start, "data-align": align }, children);
}

function leaf(token: Token, props: MarkdownProps, inLink: boolean): ComponentChild {
  const marked = (text: string): JSX.Element => <Marked text={text} ranges={props.marker(text)} />;
  switch (token.type) {
    case "inline":
      return nodesOf(token.children ?? [], props);
    case "softbreak":
      return "\n";
    case "hardbreak":
    case "hr":
      return h(token.tag, null);
    case "code_inline":
      return link(
        inLink ? undefined : mentionTarget(token.content, props.origin.kb),
        <code>{marked(token.content)}</code>,
      );
    case "fence":
    case "code_block":
      return codeBlock(token, props);
    case "image": {
      // Loading it would tell another host who reads what.
      const source = String(token.attrGet("src"));
      const href = !inLink && /^https?:\/\//i.test(source) ? source : undefined;
      return link(href, <span class="badge">{t.image} {token.content}</span>);
    }
    default:
      // The one way to break a line in a table cell.
      return token.content.split(/<br ?\/?>/i).map((part, index) => [index > 0 && <br key={index} />, marked(part)]);
  }
}

function codeBlock(token: Token, props: MarkdownProps): JSX.Element {
  const lines = colouredLines(token.content.replace(/\n$/, ""), token.info.trim().split(/\s/)[0]!);
  const coloured = (runs: Run[]): JSX.Element => <ColouredLine runs={runs} ranges={props.marker(textOf(runs))} />;
  return <pre {...position(token, props)} tabIndex={0}>{lines.map((runs) => [coloured(runs), "\n"])}</pre>;
}

function link(href: string | undefined, children: ComponentChild): ComponentChild {
  if (!href) return children;
  return isExternal(href)
    ? <a href={href} target="_blank" rel="noopener noreferrer">{children}</a>
    : <a href={href}>{children}</a>;
}

/** Lets the reader scroll to a block by its line. In a list or table that is the item or row. */
function position({ map, tag, level }: Token, { firstLine = 1, chosen }: MarkdownProps): Record<string, unknown> {
  if (!map) return {};
  const [start, end] = [firstLine + map[0], firstLine + map[1] - 1];
  const canBeChosen = level === 0
    ? !["ul", "ol", "table"].includes(tag)
    : tag === "tr" || (tag === "li" && level === 1);
  const isChosen = canBeChosen && chosen && start <= chosen[1] && end >= chosen[0];
  return { "data-line": start, class: isChosen ? "chosen" : undefined };
}
