/** Draws a parsed document. Only the attributes named here reach the page. */

import { type ComponentChild, Fragment, h, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Place, readMark } from "../../src/extractors/marks.ts";
import { t } from "../core/messages.ts";
import { ColouredLine } from "./code_lines.tsx";
import { Diagram } from "./diagram.tsx";
import { isExternal, linkTarget, mentionTarget, type Origin } from "./document_links.ts";
import { KbImage } from "./kb_image.tsx";
import { type Element, type Node, parseMarkdown, plainText } from "./markdown_tree.ts";
import { Marked } from "./marked.tsx";
import type { Marker, Range } from "./marks.ts";
import { colouredLines, type Run, textOf } from "./syntax.ts";

interface DrawOptions {
  origin: Origin;
  marker: Marker;
  /** Blocks that touch these lines are set off. */
  chosen?: Range;
  /** Only blocks that touch these lines are drawn. */
  window?: Range;
}

/** What the element's ancestors decide. */
interface Context extends DrawOptions {
  inLink?: boolean;
  inChosen?: boolean;
}

/** Their items or rows are set off, and not they. */
const LISTS = ["", "ul", "ol", "table", "thead", "tbody", "div", "details"];
const EMPTY_TAGS = ["br", "hr"];

export function Markdown({ text, ...options }: DrawOptions & { text: string }): JSX.Element {
  return <MarkdownTree root={useMemo(() => parseMarkdown(text), [text])} {...options} />;
}

export function MarkdownTree({ root, ...options }: DrawOptions & { root: Element }): JSX.Element {
  return <div class="markdown">{root.children.map((child) => draw(child, options))}</div>;
}

export function placeName({ page, sheet }: Place): string | undefined {
  return page ? t.page(page) : sheet && t.sheet(sheet);
}

function touches([start, end]: Range, [first, last]: Range): boolean {
  return start <= last && end >= first;
}

function draw(node: Node, context: Context): ComponentChild {
  if (typeof node === "string") return <Marked text={node} ranges={context.marker(node)} />;
  const { tag, attributes, lines } = node;
  const { origin, chosen, window } = context;
  // A table that runs over several pages has its header on each.
  if (tag === "thead") context = { ...context, window: undefined };
  else if (lines && window && !touches(lines, window)) return null;
  const isChosen = lines && chosen && !context.inChosen && !LISTS.includes(tag) && touches(lines, chosen);
  const position = { "data-line": lines?.[0], class: isChosen ? "chosen" : undefined };
  const inner = { ...context, inLink: context.inLink || tag === "a", inChosen: context.inChosen || isChosen };
  const children = (): ComponentChild[] => node.children.map((child) => draw(child, inner));
  switch (tag) {
    case "":
      return h(Fragment, null, children());
    case "a":
      return link(attributes.href === undefined ? undefined : linkTarget(attributes.href, origin), children());
    case "mention":
      return link(context.inLink ? undefined : mentionTarget(plainText(node), origin.kb), <code>{children()}</code>);
    case "task":
      return <input type="checkbox" disabled checked={attributes.state !== " "} />;
    case "place":
      return <p {...position} class="place">{placeName(readMark(attributes.mark!)!)}</p>;
    case "fence":
      return <div {...position}>{codeBlock(node, context)}</div>;
    case "img":
      return image(attributes, context);
    case "table":
      return (
        <div {...position}>
          <table>{children()}</table>
        </div>
      );
  }
  const safe = {
    ...position,
    "data-align": attributes.align ?? /text-align: ?(\w+)/.exec(attributes.style ?? "")?.[1],
    start: positive(attributes.start),
    colSpan: positive(attributes.colspan),
    rowSpan: positive(attributes.rowspan),
    open: tag === "details" && ("open" in attributes || Boolean(lines && chosen && touches(lines, chosen))) ||
      undefined,
  };
  return h(tag, safe, EMPTY_TAGS.includes(tag) ? null : children());
}

function positive(written: string | undefined): number | undefined {
  return /^\d+(px)?$/.test(written ?? "") ? parseInt(written!) : undefined;
}

function image(
  { src = "", alt = "", width, height }: Element["attributes"],
  { origin, inLink }: Context,
): ComponentChild {
  if (!/^(https?:)?\/\//i.test(src)) {
    return <KbImage {...{ src, alt, origin }} width={positive(width)} height={positive(height)} />;
  }
  // Loading it would tell another host who reads what.
  return link(
    inLink ? undefined : linkTarget(src, origin),
    <span class="badge">{t.image} {alt || src.split("/")[2]}</span>,
  );
}

function codeBlock(node: Element, { marker, window }: Context): JSX.Element {
  const [text, language = ""] = [plainText(node), node.attributes.language];
  const [first, last] = window?.map((line) => line - node.lines![0]) ?? [0, Infinity];
  const lines = colouredLines(text, language).slice(Math.max(0, first! - 1), last! + 1);
  const coloured = (runs: Run[]): JSX.Element => <ColouredLine runs={runs} ranges={marker(textOf(runs))} />;
  const source = <pre tabIndex={0}>{lines.map((runs) => [coloured(runs), "\n"])}</pre>;
  return language.toLowerCase() === "mermaid" ? <Diagram text={text}>{source}</Diagram> : source;
}

function link(href: string | undefined, children: ComponentChild): ComponentChild {
  if (!href) return children;
  return isExternal(href)
    ? <a href={href} target="_blank" rel="noopener noreferrer">{children}</a>
    : <a href={href}>{children}</a>;
}
