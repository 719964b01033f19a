/** What a pasted diff reaches. */

import type { ComponentChildren, JSX } from "preact";
import { LIMITS } from "../../src/base/limits.ts";
import type { Impact, ImpactLists } from "../../src/tools/impact/reply.ts";
import { ALL_KBS, impact } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { documentHref, type Place, sourceHref, usesHref } from "../core/route.ts";
import { phrase } from "../core/server_words.ts";
import { useLoad } from "../core/use_load.ts";
import type { ViewProps } from "../shell/view.ts";
import { Guessed } from "../widgets/guessed.tsx";
import { Path } from "../widgets/path.tsx";
import { Empty } from "../widgets/states.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";
import { UnlinkedLines } from "../widgets/uses.tsx";

interface Row extends Place {
  name: string;
  href?: string;
  about?: ComponentChildren;
}

export function ChangeImpact(props: Pick<ViewProps, "kb" | "params">): JSX.Element {
  return props.kb === ALL_KBS ? <Empty>{t.impactOneKb}</Empty> : <Report {...props} />;
}

function Report({ kb, params }: Pick<ViewProps, "kb" | "params">): JSX.Element {
  const request = { kb, diff: params.q, max_results: params.agent ? undefined : LIMITS.results };
  const load = useLoad((signal) => impact(request, signal), [request]);
  return (
    <ToolReply load={load} asText={Boolean(params.agent)}>
      {(data) => (
        <>
          {data.totals.changed === 0 && <p class="notice">{t.nothingChanged}</p>}
          {data.stopped_early && <p class="notice">{t.impactCut}</p>}
          {(Object.entries(rowsOf(kb, data)) as [keyof ImpactLists, Row[]][]).map(([list, rows]) =>
            (rows.length > 0 || (list !== "unmatched" && data.totals.changed > 0)) && (
              <section
                key={list}
                class={list === "unmatched" ? "card doubtful" : "card"}
                aria-label={t.impactLists[list]}
              >
                <h2>
                  {t.impactLists[list]} <small>{data.totals[list]}</small>
                </h2>
                <ul class="plain items">
                  {rows.map(({ name, href, about, path, line }, index) => (
                    <li key={index}>
                      <a class="symbol" href={href}>{name}</a>
                      <span>{about}</span>
                      <Path path={path} line={line} />
                    </li>
                  ))}
                </ul>
                {rows.length === 0 && <p class="muted">{t.noneFound}</p>}
                {data.totals[list] > rows.length && <p class="muted">{t.shownOf(rows.length, data.totals[list])}</p>}
              </section>
            )
          )}
          <UnlinkedLines kb={kb} unlinked={data.unlinked} />
        </>
      )}
    </ToolReply>
  );
}

function rowsOf(kb: string, data: Impact): Record<keyof ImpactLists, Row[]> {
  const inSource = ({ path, line }: Place): Omit<Row, "name"> => ({ path, line, href: sourceHref(kb, path, { line }) });
  return {
    unmatched: data.unmatched.map((item) => ({
      ...item,
      name: item.path.split("/").at(-1)!,
      about: phrase(item.reason),
    })),
    changed: data.changed.map((item) => ({ ...inSource(item), name: item.symbol, about: phrase(item.note ?? "") })),
    entries: data.entries.map((item) => ({
      ...inSource(item),
      name: `${item.method ?? ""} ${item.name}`.trim(),
      about: (
        <>
          <span class="badge">{t.kind(item.kind)}</span> {item.summary} <small>→ {item.reaches}</small>{" "}
          {item.certainty === "guessed" && <Guessed />}
        </>
      ),
    })),
    tables: data.tables.map((item) => ({
      ...item,
      href: usesHref(kb, item.name),
      about: t.relation(item.access ?? ""),
    })),
    tests: data.tests.map((item) => ({ ...inSource(item), name: item.symbol })),
    documents: data.documents.map((item) => ({
      ...item,
      name: item.title,
      href: documentHref(kb, item.path, { line: item.line }),
      about: <code>{item.mention}</code>,
    })),
  };
}
