import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { SOURCE_PREFIX } from "../../src/files/layout.ts";
import type { LineRange } from "../../src/tools/line_range.ts";
import type { Listing, OutlineEntry } from "../../src/tools/list_source.ts";
import { allPages, listSource, readSource, type Reply } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { amend, go, sourceHref } from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import { CodeLines } from "../text/code_lines.tsx";
import { questionMarker } from "../text/marks.ts";
import { languageOf } from "../text/syntax.ts";
import { Empty } from "../widgets/states.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";
import { chosenLines, readLines, wantedLine, windowAt } from "./lines.ts";
import { nameAt, underline } from "./names.ts";
import { Pane } from "./pane.tsx";
import { FileFrame, type PageProps, placeIn } from "./file_frame.tsx";
import { Card, NameCard, NamesOnLine, SymbolCard } from "./symbol_card.tsx";

/** These have no symbols, but a line's key has readers. */
const SETTINGS_FILE = /\.(ya?ml|properties|toml|ini|json)$/i;

/** The window around a line, or the last one if the file ends before it. */
async function readWindow(kb: string, path: string, line: number, signal: AbortSignal): Promise<Reply<LineRange>> {
  const [start_line, end_line] = windowAt(line);
  const reply = await readLines(readSource, { kb, path, start_line, end_line }, signal);
  const total = reply.data?.total_lines;
  return total && total < start_line ? readWindow(kb, path, total, signal) : reply;
}

export function SourcePage({ kb, path, params, onOpened }: PageProps): JSX.Element {
  const [start] = windowAt(wantedLine(params));
  const load = useLoad((signal) => readWindow(kb, path, start, signal), [kb, path, start]);
  const outline = useLoad((signal) => allPages(listSource, "symbols", { kb, path }, signal), [kb, path]);
  const listing = outline.value?.data;
  const marker = useMemo(() => questionMarker(params.q), [params.q]);
  const chosen = chosenLines(params);
  const current = chosen && symbolAround(listing?.symbols ?? [], chosen[0]);
  const range = load.value?.data;
  useEffect(() => onOpened(range ? SOURCE_PREFIX + range.path : undefined), [range?.path]);
  // A link cannot tell a folder from a file without an extension.
  useEffect(() => {
    if (listing?.type === "folder") amend({ file: undefined, dir: SOURCE_PREFIX + listing.path });
  }, [listing]);

  function openName(event: MouseEvent): void {
    const pointed = getSelection()!.isCollapsed && nameAt(event);
    if (pointed) go("read", placeIn(params, { line: pointed.line, name: pointed.name, q: params.q }));
  }
  const lineText = chosen && range?.text.split("\n")[chosen[0] - range.start_line];
  return (
    <>
      <div class="file-frame" onClick={openName} onMouseMove={(event) => underline(nameAt(event), event.currentTarget)}>
        <ToolReply
          load={load.error && !outline.error && listing?.type !== "file" ? { ...load, error: undefined } : load}
        >
          {(range) => (
            <FileFrame {...{ range, params }} path={SOURCE_PREFIX + range.path} window={windowAt(range.start_line)}>
              <CodeLines
                {...{ marker, chosen }}
                text={range.text}
                firstLine={range.start_line}
                language={languageOf(path)}
                lineHref={(line) =>
                  sourceHref(kb, path, { line })}
              />
            </FileFrame>
          )}
        </ToolReply>
      </div>
      {range && (
        <div class="beside">
          {chosen && !params.closed && (params.name || current || SETTINGS_FILE.test(path)) && (
            <Card>
              {params.name
                ? <NameCard kb={kb} name={params.name} place={{ path: range.path, line: chosen[0] }} />
                : current && <SymbolCard key={current.id} kb={kb} symbol={current} />}
              <NamesOnLine text={lineText ?? ""} language={languageOf(path)} params={params} />
            </Card>
          )}
          <Pane name="outline" label={t.outline}>
            <ToolReply load={outline}>{(listing) => <Outline {...{ kb, listing, current }} />}</ToolReply>
          </Pane>
        </div>
      )}
    </>
  );
}

function Outline({ kb, listing, current }: { kb: string; listing: Listing; current?: OutlineEntry }): JSX.Element {
  const { path, symbols, total } = listing;
  return (
    <>
      <h2>
        {t.outline} <small>{total > symbols.length ? t.shownOf(symbols.length, total) : total}</small>
      </h2>
      {total === 0 && <Empty>{t.noOutline}</Empty>}
      <ul class="tree">
        {symbols.map(({ id, name, kind, line, level, signature, summary }) => (
          <li key={id} style={{ marginLeft: `${level}em` }}>
            <a
              href={sourceHref(kb, path, { line })}
              title={`${signature}\n${summary}`.trim()}
              aria-current={id === current?.id ? "location" : undefined}
            >
              {name} <small>{summary || t.kind(kind)}</small>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}

/** The innermost one, since a parent comes before its children. */
function symbolAround(symbols: OutlineEntry[], line: number): OutlineEntry | undefined {
  return symbols.findLast(({ start_line, end_line }) => start_line <= line && line <= end_line);
}
