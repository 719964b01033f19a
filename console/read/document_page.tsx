/** A document is read and parsed whole, and only drawn a window at a time, so no block is ever cut in two. */

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { readMark } from "../../src/extractors/marks.ts";
import { SOURCE_PREFIX } from "../../src/files/layout.ts";
import { readDocument, readSource } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { amend, hrefOf } from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import { CodeLines } from "../text/code_lines.tsx";
import { slugOf } from "../text/document_links.ts";
import { splitFrontMatter } from "../text/front_matter.ts";
import { MarkdownTree, placeName } from "../text/markdown.tsx";
import { type Element, elementsIn, parseMarkdown, plainText } from "../text/markdown_tree.ts";
import { questionMarker } from "../text/marks.ts";
import { ToolReply } from "../widgets/tool_reply.tsx";
import { chosenLines, readLines, wantedLine, windowAt } from "./lines.ts";
import { Pane } from "./pane.tsx";
import { FileFrame, type PageProps, placeIn } from "./file_frame.tsx";

const DEEPEST_LISTED = 3;
/** The source tools give these as Markdown. */
const RENDERED = /\.(md|markdown|mdx|pdf|do[ct][xm]?|wps|rtf|od[tsp]|xl[st][xmb]?|et|p(pt|ps|ot)[xm]?|dps)$/i;

export function isRendered(path: string): boolean {
  return RENDERED.test(path);
}

interface Section {
  title: string;
  /** 0 for a page or a sheet. */
  level: number;
  line: number;
}

function sectionsOf(root: Element): Section[] {
  return [...elementsIn(root)].flatMap((element) => {
    const { tag, lines, attributes } = element;
    if (tag === "place") return { title: placeName(readMark(attributes.mark!)!) ?? "", level: 0, line: lines![0] };
    return lines && /^h\d$/.test(tag)
      ? { title: plainText(element).trim(), level: Number(tag[1]), line: lines[0] }
      : [];
  });
}

/** As on GitHub, a second heading with the same words has "-1" after them. */
function lineOfAnchor(root: Element, sections: Section[], anchor: string): number | undefined {
  const named = (slug: string): Section[] => sections.filter(({ title }) => slugOf(title) === slug);
  const [, base = "", repeat] = /^(.*)-(\d+)$/.exec(slugOf(anchor)) ?? [];
  const section = named(slugOf(anchor))[0] ?? named(base)[Number(repeat)];
  if (section) return section.line;
  let line: number | undefined;
  for (const { attributes, lines } of elementsIn(root)) {
    line = lines?.[0] ?? line;
    if (attributes.id === anchor || attributes.name === anchor) return line;
  }
}

export function DocumentPage({ kb, path, params, onOpened }: PageProps): JSX.Element {
  const isSource = !params.doc;
  const load = useLoad((signal) => readLines(isSource ? readSource : readDocument, { kb, path }, signal), [
    kb,
    path,
    isSource,
  ]);
  const range = load.value?.data;
  const ownPath = range ? (isSource ? SOURCE_PREFIX : "") + range.path : undefined;
  const { labels, root, sections } = useMemo(() => {
    const { labels, body } = splitFrontMatter(range?.text ?? "");
    const root = parseMarkdown(body);
    return { labels, root, sections: sectionsOf(root) };
  }, [range]);
  const marker = useMemo(() => questionMarker(params.q), [params.q]);
  const chosen = chosenLines(params);
  const window = windowAt(Math.min(wantedLine(params), range?.total_lines || 1));
  const lineHref = (line: number): string => hrefOf("read", placeIn(params, { line }));
  const anchored = range && params.heading ? lineOfAnchor(root, sections, params.heading) : undefined;
  useEffect(() => {
    if (anchored) amend({ line: anchored, heading: undefined });
  }, [anchored, params.heading]);
  useEffect(() => onOpened(ownPath), [ownPath]);

  const switchForm = (
    <a href={hrefOf("read", { ...params, plain: params.plain ? undefined : 1 })}>
      {params.plain ? t.rendered : t.plainText}
    </a>
  );
  return (
    <>
      <div class="file-frame">
        <ToolReply load={load}>
          {(range) => (
            <FileFrame {...{ range, window, params }} path={ownPath!} action={switchForm}>
              {params.heading && !anchored && <p class="notice">{t.noSuchHeading(params.heading)}</p>}
              {params.plain
                ? (
                  <CodeLines
                    language="markdown"
                    text={range.text.split("\n").slice(window[0] - 1, window[1]).join("\n")}
                    firstLine={window[0]}
                    {...{ marker, chosen, lineHref }}
                  />
                )
                : (
                  <article>
                    <p class="row">{labels.map((label) => <span key={label} class="badge">{label}</span>)}</p>
                    <MarkdownTree origin={{ kb, path: ownPath! }} {...{ root, marker, chosen, window }} />
                  </article>
                )}
            </FileFrame>
          )}
        </ToolReply>
      </div>
      {sections.length > 0 && (
        <Pane name="outline" label={t.contents}>
          <h2>{t.contents}</h2>
          <ul class="tree">
            {sections.filter(({ level }) => level <= DEEPEST_LISTED).map(({ title, level, line }, index) => (
              <li key={index} style={{ marginLeft: `${Math.max(0, level - 1)}em` }}>
                <a href={lineHref(line)} title={title} aria-current={line === chosen?.[0] ? "location" : undefined}>
                  {level === 0 ? <small>{title}</small> : title}
                </a>
              </li>
            ))}
          </ul>
        </Pane>
      )}
    </>
  );
}
