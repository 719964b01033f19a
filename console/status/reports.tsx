/** What the documents get wrong, and what they lack. */

import type { ComponentChild, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { checkDocs, displayName, type Kb, unanswered } from "../core/api.ts";
import { t, timeAgo } from "../core/messages.ts";
import { documentHref, hrefOf, type Route } from "../core/route.ts";
import { type Load, useLoad } from "../core/use_load.ts";
import { mentionTarget } from "../text/document_links.ts";
import { Pager } from "../widgets/controls.tsx";
import { Empty, Loaded } from "../widgets/states.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";

const PAGE = 25;

/** Keeps a report as fresh as the list of KBs, which is polled. */
function useReloadWith(polled: unknown, load: Load<unknown>): void {
  useEffect(() => {
    if (load.value || load.error) load.reload();
  }, [polled]);
}

export function StaleDocuments(
  { kb: entry, params }: { kb: Kb; params: Route["params"] },
): JSX.Element {
  const { name: kb, display_name } = entry;
  const offset = Number(params.offset) || 0;
  const load = useLoad((signal) => checkDocs({ kb, offset, max_results: PAGE }, signal), [kb, offset]);
  useReloadWith(entry, load);
  const pageHref = (offset: number): string => hrefOf("status", { kb, offset });
  return (
    <section class="card">
      <h2>
        {t.staleDocs} <span class="badge">{display_name || kb}</span>
      </h2>
      <p class="muted">{t.staleHelp}</p>
      <ToolReply load={load}>
        {({ findings, next_offset, documents_checked }) => (
          <>
            <Report
              columns={t.staleColumns}
              empty={offset > 0 ? t.pastTheEnd : t.noStale(documents_checked)}
              rows={findings.map(({ path, line, kind, mention, suggestions }) => [
                <a key="path" href={documentHref(kb, path, { line })}>{path}:{line}</a>,
                t.kind(kind),
                <code key="mention">{mention}</code>,
                suggestions.map((name) => (
                  <p key={name}>
                    <a href={mentionTarget(name, kb)}>
                      <code>{name}</code>
                    </a>
                  </p>
                )),
              ])}
            />
            <Pager
              previous={offset > 0 ? pageHref(Math.max(0, offset - PAGE)) : undefined}
              next={next_offset ? pageHref(next_offset) : undefined}
            />
          </>
        )}
      </ToolReply>
    </section>
  );
}

export function Unanswered({ kbs }: { kbs: Kb[] }): JSX.Element {
  const load = useLoad(unanswered, []);
  useReloadWith(kbs, load);
  return (
    <section class="card">
      <h2>{t.unanswered}</h2>
      <p class="muted">{t.unansweredHelp}</p>
      <Loaded load={load}>
        {({ questions }) => (
          <Report
            columns={t.unansweredColumns}
            empty={t.noUnanswered}
            rows={questions.map(({ text, kb, tool, count, time }) => [
              <a key="text" href={hrefOf("ask", { kb, q: text })}>
                {text}
              </a>,
              displayName(kbs, kb),
              tool,
              count,
              timeAgo((Date.now() - new Date(time).getTime()) / 1_000),
            ])}
          />
        )}
      </Loaded>
    </section>
  );
}

function Report({ columns, rows, empty }: { columns: string[]; rows: ComponentChild[][]; empty: string }): JSX.Element {
  if (rows.length === 0) return <Empty>{empty}</Empty>;
  return (
    <div class="scrolls">
      <table class="report">
        <thead>
          <tr>{columns.map((column) => <th key={column}>{column}</th>)}</tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => <tr key={row}>{cells.map((cell, column) => <td key={column}>{cell}</td>)}</tr>)}
        </tbody>
      </table>
    </div>
  );
}
