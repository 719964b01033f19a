/** The lines of source that hold a text or match a regex, by file. */

import type { JSX } from "preact";
import { LIMITS } from "../../src/base/limits.ts";
import type { SourceMatch, SourceMatches } from "../../src/tools/search_source.ts";
import { type Remarks, searchSource } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { hrefOf, type Params, type Route, sourceHref } from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import type { ViewProps } from "../shell/view.ts";
import { CodeLines } from "../text/code_lines.tsx";
import { literalMarker, type Marker, regexMarker } from "../text/marks.ts";
import { languageOfExcerpt } from "../text/syntax.ts";
import { Pager } from "../widgets/controls.tsx";
import { Path } from "../widgets/path.tsx";
import { KbBadge } from "../widgets/remarks.tsx";
import { Empty } from "../widgets/states.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";

const PAGE = 50;

export function Matches(props: Pick<ViewProps, "kb" | "params">): JSX.Element {
  const limit = props.params.mode === "regex" ? LIMITS.regexChars : LIMITS.argumentChars;
  return props.params.q!.length > limit ? <Empty>{t.searchTooLong(limit)}</Empty> : <Search {...props} />;
}

function Search({ kb, params }: Pick<ViewProps, "kb" | "params">): JSX.Element {
  const { q = "", glob, mode } = params;
  const offset = Number(params.offset) || 0;
  const request = { kb, text: q, glob, regex: String(mode === "regex"), offset, max_results: PAGE };
  const load = useLoad((signal) => searchSource(request, signal), [request]);
  const pageHref = (offset: number): string => hrefOf("ask", { ...params, offset });
  return (
    <ToolReply load={load} asText={Boolean(params.agent)}>
      {(data) => {
        const { matches, next_offset, total, total_is_exact, long_lines } = data;
        // Made only once the server has accepted the pattern.
        const marker = mode === "regex" ? regexMarker(q) : literalMarker(q);
        return (
          <div class="stack">
            {matches.length > 0 && (
              <p class="muted" role="status">
                {t.matchCount(offset + 1, offset + matches.length, `${total}${total_is_exact ? "" : "+"}`)}
              </p>
            )}
            {long_lines && <p class="notice">{t.longLines(long_lines)}</p>}
            {matchesByFile(matches).map((run, index) => (
              <FileMatches key={index} kb={kb} matches={run} marker={marker} />
            ))}
            {matches.length === 0 && <NoMatches data={data} params={params} />}
            <Pager
              previous={offset > 0 ? pageHref(Math.max(0, offset - PAGE)) : undefined}
              next={next_offset ? pageHref(next_offset) : undefined}
            />
          </div>
        );
      }}
    </ToolReply>
  );
}

/** The true reason, with the search that would mend it. */
function NoMatches({ data, params }: { data: SourceMatches & Remarks; params: Route["params"] }): JSX.Element {
  const { q = "", glob = "" } = params;
  const because = (reason: string, label?: string, changes?: Params): JSX.Element => (
    <Empty>
      {reason} {label && <a href={hrefOf("ask", { ...params, offset: undefined, ...changes })}>{label}</a>}
    </Empty>
  );
  if (data.total > 0) return because(t.pastTheEnd);
  if (data.total_files === 0) return because(t.noSource);
  if (data.glob_is_empty) {
    const wider = `*${glob.trim()}${/^\s*\.|\.\w+$/.test(glob) ? "" : "*"}`;
    return because(t.emptyGlob(glob), glob.includes("*") ? undefined : t.searchFor(wider), { glob: wider });
  }
  if (q.trim().includes("\n")) return because(t.oneLineOnly, t.askInstead, { mode: undefined });
  if (q !== q.trim()) return because(t.outerSpaces, t.searchFor(`“${q.trim()}”`), { q: q.trim() });
  const isPartial = Boolean(data.text_answers?.length || data.not_answered?.length);
  return because(isPartial ? t.noMatchesElsewhere : t.noMatches, t.askInstead, { mode: undefined });
}

function matchesByFile(matches: SourceMatch[]): SourceMatch[][] {
  const files = new Map<string, SourceMatch[]>();
  for (const match of matches) {
    const key = `${match.kb}/${match.path}`;
    files.set(key, [...files.get(key) ?? [], match]);
  }
  return [...files.values()];
}

function FileMatches(
  { kb: asked, matches, marker }: { kb: string; matches: SourceMatch[]; marker: Marker },
): JSX.Element {
  const { kb = asked, path, line } = matches[0]!;
  const lineHref = (line: number): string => sourceHref(kb, path, { line });
  return (
    <article class="card hit">
      <header>
        <a class="row unwrapped" href={lineHref(line)}>
          <KbBadge kb={matches[0]!.kb} />
          <Path path={path} />
        </a>
      </header>
      <div class="matches">
        {matches.map(({ line, text }) => (
          <CodeLines
            key={line}
            {...{ text, marker, lineHref }}
            firstLine={line}
            language={languageOfExcerpt(path, text)}
          />
        ))}
      </div>
    </article>
  );
}
