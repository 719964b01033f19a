import type { JSX } from "preact";
import { ALL_KBS, type Kb } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { amend, hrefOf, type Params } from "../core/route.ts";
import { Counts } from "../overview/summary.tsx";
import type { ViewProps } from "../shell/view.ts";
import { Choice, optionOf, SearchForm, useDraft, useSearch } from "../widgets/controls.tsx";
import { Empty } from "../widgets/states.tsx";
import { Answer } from "./answer.tsx";
import { ChangeImpact } from "./change_impact.tsx";
import { Matches } from "./matches.tsx";

const RESULTS = { ask: Answer, text: Matches, regex: Matches, impact: ChangeImpact };
const DIFF = /^(diff --git |@@ -\d+(,\d+)? \+\d)/m;

export function AskView({ params, kb, entry, kbs }: ViewProps): JSX.Element {
  const mode = optionOf(t.askModes, params.mode);
  const [text, setText] = useDraft(params.q ?? "");
  const [glob, setGlob] = useDraft(params.glob ?? "");
  const domains = [
    ...new Set([...(entry ? [entry] : kbs).flatMap(({ domains }) => domains), params.domain ?? []].flat()),
  ];
  const [repeats, goTo] = useSearch("ask");
  function search(changes: Params = {}): void {
    const { domain, agent } = params;
    const isPastedDiff = !changes.mode && mode === "ask" && DIFF.test(text);
    goTo({ kb, mode: isPastedDiff ? "impact" : params.mode, q: text.trim() && text, domain, glob, agent, ...changes });
  }
  const Results = RESULTS[mode];
  return (
    <div class={params.q ? "page" : "page narrow"}>
      {!params.q && (
        <div class="welcome">
          <h1>{kb === ALL_KBS ? t.allKbs : entry?.display_name || kb}</h1>
          <p class="muted">{entry?.description || t.welcome}</p>
        </div>
      )}
      <SearchForm key="search" text={text} hint={t.askHints[mode]} onInput={setText} onSubmit={search}>
        <Choice label={t.mode} options={t.askModes} value={mode} onChange={(mode) => search({ mode })} />
        {Results === Matches && (
          <input
            value={glob}
            placeholder={t.glob}
            aria-label={t.glob}
            onInput={(event) => setGlob(event.currentTarget.value)}
          />
        )}
        {mode === "ask" && domains.length > 0 && (
          <select
            aria-label={t.domain}
            value={params.domain ?? ""}
            onChange={(event) => search({ domain: event.currentTarget.value })}
          >
            <option value="">{t.allDomains}</option>
            {domains.map((domain) => <option key={domain}>{domain}</option>)}
          </select>
        )}
        {params.q && (
          <label class="push">
            <input
              type="checkbox"
              role="switch"
              checked={Boolean(params.agent)}
              onChange={() => amend({ agent: params.agent ? undefined : 1 })}
            />
            {t.agentText}
          </label>
        )}
      </SearchForm>
      {params.cut
        ? <Empty>{t.textCut}</Empty>
        : params.q
        ? <Results key={repeats} kb={kb} params={params} />
        : <Tips entry={entry} />}
    </div>
  );
}

const DOMAINS_SHOWN = 24;

function Tips({ entry }: { entry: Kb | undefined }): JSX.Element {
  return (
    <>
      {entry?.state === "ready" && <Counts kb={entry.name} />}
      <div class="tips">
        {t.tips.map(([title, tip]) => (
          <div key={title} class="card">
            <h2>{title}</h2>
            <p class="muted">{tip}</p>
          </div>
        ))}
      </div>
      <p class="row centred">
        {entry?.domains.slice(0, DOMAINS_SHOWN).map((domain) => (
          <a key={domain} class="button" href={hrefOf("overview", { kb: entry.name, kind: "documents", domain })}>
            {domain}
          </a>
        ))}
      </p>
    </>
  );
}
