import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Marked } from "./marked.tsx";
import type { Marker, Range } from "./marks.ts";
import { colouredLines, type Run, textOf } from "./syntax.ts";

export function ColouredLine({ runs, ranges }: { runs: Run[]; ranges: Range[] }): JSX.Element {
  let end = 0;
  return (
    <>
      {runs.map(({ text, style }) => {
        const marked = <Marked text={text} ranges={ranges} offset={end} />;
        end += text.length;
        return style ? <span key={end} class={style}>{marked}</span> : marked;
      })}
    </>
  );
}

interface CodeLinesProps {
  text: string;
  language: string;
  firstLine: number;
  marker: Marker;
  lineHref(line: number): string;
  /** The first and last line to set off. */
  chosen?: Range;
}

/** Numbered, coloured lines. The numbers are links, but out of the tab order: there may be thousands. */
export function CodeLines({ text, language, firstLine, marker, lineHref, chosen }: CodeLinesProps): JSX.Element {
  // Preact skips an element that it has seen, so choosing a line does not draw the code again.
  const lines = useMemo(() =>
    colouredLines(text, language).map((runs, index) => (
      <code key={index}>
        <ColouredLine runs={runs} ranges={marker(textOf(runs))} />
      </code>
    )), [text, language, marker]);
  return (
    <div class="code" tabIndex={0}>
      {lines.map((code, index) => {
        const line = firstLine + index;
        const isChosen = chosen && chosen[0] <= line && line <= chosen[1];
        return (
          <div key={line} class={isChosen ? "line chosen" : "line"} data-line={line}>
            <a class="number" href={lineHref(line)} tabIndex={-1}>{line}</a>
            {code}
          </div>
        );
      })}
    </div>
  );
}
