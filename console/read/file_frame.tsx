/** What reading a document and reading source share: the frame around a window of lines, and moving among them. */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LineRange } from "../../src/tools/line_range.ts";
import { t } from "../core/messages.ts";
import { folderHref, go, hrefOf, type Params, type Route } from "../core/route.ts";
import { isRestoring } from "../core/scrolling.ts";
import { phrase } from "../core/server_words.ts";
import { useShortcut } from "../core/use_shortcut.ts";
import type { Range } from "../text/marks.ts";
import { Path } from "../widgets/path.tsx";
import { CopyButton } from "../widgets/snippet.tsx";
import { chosenLines, WINDOW_LINES } from "./lines.ts";

/** As in the style sheet. */
const NARROW_PX = 1_100;

export interface PageProps {
  kb: string;
  path: string;
  params: Route["params"];
  /** Gets the file's own path in the KB, which a link may have written in a shorter form. */
  onOpened(path: string | undefined): void;
}

/** The same file in the same form, at another place. */
export function placeIn({ kb, file, doc, plain }: Route["params"], place: Params): Params {
  return { kb, file, doc, plain, ...place };
}

interface FileFrameProps {
  range: LineRange;
  /** Relative to the KB. */
  path: string;
  window: Range;
  params: Route["params"];
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function FileFrame(
  { range, path, window: [first, last], params, action, children }: FileFrameProps,
): JSX.Element {
  const { total_lines: total, warning, clipped_chars: clipped } = range;
  const chosen = chosenLines(params);
  const body = useRef<HTMLDivElement>(null);
  const box = useRef<HTMLInputElement>(null);
  useShortcut("l", box);
  useLayoutEffect(() => {
    if (!isRestoring()) scrollToLine(body.current!, chosen?.[0]);
  }, [range, first, chosen?.[0], params.plain]);

  function choose(from: number, to: number): void {
    const [line, end] = [Math.min(from, to), Math.max(from, to)];
    if (!go("read", placeIn(params, { line, end: end > line ? end : undefined }))) scrollToLine(body.current!, line);
  }
  function goToTyped(event: Event): void {
    event.preventDefault();
    const [from, to = from] = box.current!.value.normalize("NFKC").match(/\d+/g)?.map(Number) ?? [];
    if (!from) return;
    choose(from, to!);
    box.current!.value = "";
    body.current!.focus({ preventScroll: true });
  }
  function extendOnShift(event: MouseEvent): void {
    const line = (event.target as Element).closest(".number")?.textContent;
    if (!line || !event.shiftKey || !chosen) return;
    event.preventDefault();
    choose(chosen[0], Number(line));
  }
  const pageLink = (from: number, label: string): JSX.Element => (
    <p class="row centred">
      <a class="button" href={hrefOf("read", placeIn(params, { from }))}>{label}</a>
    </p>
  );
  return (
    <>
      <header class="row">
        <a class="where" href={folderHref(params.kb!, path.slice(0, path.lastIndexOf("/")))}>
          <Path path={range.path} />
        </a>
        <small class="push">{t.lines(total)}</small>
        {action}
        <form onSubmit={goToTyped}>
          <input
            ref={box}
            placeholder={t.goToLine}
            aria-label={t.goToLineHelp}
            title={t.goToLineHelp}
            aria-keyshortcuts="l"
          />
        </form>
        <button type="button" onClick={() => choose(total, total)}>{t.toEnd}</button>
        <CopyButton label={t.copyLink} text={() => location.href} />
      </header>
      {warning && <p class="notice">{phrase(warning)}</p>}
      {chosen && total > 0 && chosen[0] > total && (
        <p class="notice pinned" role="status">{t.noSuchLine(chosen[0], total)}</p>
      )}
      {first > 1 && pageLink(first - WINDOW_LINES, t.earlierLines)}
      <div class="body" ref={body} tabIndex={-1} data-content onClick={extendOnShift}>{total > 0 && children}</div>
      {clipped > 0 && <p class="notice">{t.clipped(clipped)}</p>}
      {last < total && pageLink(last + 1, t.laterLines)}
    </>
  );
}

/** Brings up the last block that starts at or before `line`, unless the reader is looking at it. */
function scrollToLine(body: HTMLElement, line: number | undefined): void {
  const blocks = [...body.querySelectorAll<HTMLElement>("[data-line]")];
  const block = line === undefined ? undefined : blocks.findLast(({ dataset }) => Number(dataset.line) <= line);
  if (!block) return scrollTo(0, 0);
  const { top } = block.getBoundingClientRect();
  // On a narrow screen, a symbol's card covers the lower part.
  const isInView = top > innerHeight * 0.12 && top < innerHeight * (innerWidth > NARROW_PX ? 0.9 : 0.5);
  if (!isInView) scrollBy(0, top - innerHeight * 0.25);
}
