import type { JSX } from "preact";
import { formatBytes } from "../../src/text/format.ts";
import type { Kb } from "../core/api.ts";
import { t, timeAgo } from "../core/messages.ts";
import { hrefOf } from "../core/route.ts";
import { gapCause } from "../core/server_words.ts";

const WARNINGS_UNFOLDED = 3;
const STATE_STYLES = { loading: "warn", ready: "ready", failed: "bad" };

export function KbCard({ kb }: { kb: Kb }): JSX.Element {
  const figures = [
    [t.documents, kb.bm25_docs],
    [t.files, kb.source_files],
    [t.symbols, kb.symbols],
    [t.graphNodes, kb.graph_nodes],
  ] as const;
  const facts = [
    kb.name,
    kb.source_bytes && formatBytes(kb.source_bytes),
    kb.age_seconds !== null && t.loaded(timeAgo(kb.age_seconds)),
  ];
  const isBroken = kb.state === "failed" || kb.outdated;
  const meanings = [
    ...isBroken ? [kb.outdated ? t.kbOutdated : t.kbFailed] : [],
    ...Object.entries(kb.gap_counts ?? {}).map(([cause, count]) => t.filesWith(count, gapCause(cause))),
  ];
  return (
    <article class="card">
      <div class="row">
        <h2>
          <a href={hrefOf("status", { kb: kb.name })}>{kb.display_name || kb.name}</a>
        </h2>
        <span class={`badge push ${STATE_STYLES[kb.state]}`}>{t.states[kb.state]}</span>
        {kb.remote && (
          <span class={kb.source && kb.source !== "live" ? "badge warn" : "badge"}>
            {t.remote}
            {kb.source && ` · ${t.tier(kb.source)}`}
          </span>
        )}
      </div>
      {kb.description && <p class="muted">{kb.description}</p>}
      {kb.state === "loading" && <progress value={kb.progress} aria-label={t.states.loading} />}
      <dl class="figures">
        {figures.map(([name, count]) =>
          count > 0 && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{count.toLocaleString()}</dd>
            </div>
          )
        )}
      </dl>
      <small>{facts.filter(Boolean).join(" · ")}</small>
      {meanings.length > 0 && (
        <div class={isBroken ? "notice bad" : "notice"}>{meanings.map((text) => <p key={text}>{text}</p>)}</div>
      )}
      {kb.warnings.length > 0 && (
        <details open={kb.warnings.length <= WARNINGS_UNFOLDED}>
          <summary>{t.warnings(kb.warnings.length)}</summary>
          <div class="notice">{kb.warnings.map((warning) => <p key={warning} class="detail">{warning}</p>)}</div>
        </details>
      )}
    </article>
  );
}
