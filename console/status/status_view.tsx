import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { refresh } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { useLoad } from "../core/use_load.ts";
import type { ViewProps } from "../shell/view.ts";
import { AccessNotice } from "../widgets/access.tsx";
import { Failure } from "../widgets/states.tsx";
import { KbCard } from "./kb_card.tsx";
import { StaleDocuments, Unanswered } from "./reports.tsx";

export function StatusView({ params, entry, kbs, caller, reloadKbs }: ViewProps): JSX.Element {
  const [presses, setPresses] = useState(0);
  const refreshed = useLoad(async () => presses > 0 && await refresh().finally(reloadKbs), [presses]);
  const isRefreshing = presses > 0 && !refreshed.value && !refreshed.error;
  const press = (): void => setPresses(presses + 1);
  return (
    <div class="page">
      <div class="row">
        <h1>{t.kbs}</h1>
        <span class="muted push" role="status">{refreshed.value && t.refreshed}</span>
        {caller.admin && (
          <button type="button" disabled={isRefreshing} onClick={press}>
            {isRefreshing ? t.refreshing : t.refresh}
          </button>
        )}
      </div>
      <AccessNotice caller={caller} />
      {refreshed.error && <Failure error={refreshed.error} retry={press} />}
      <div class="kbs">{kbs.map((kb) => <KbCard key={kb.name} kb={kb} />)}</div>
      {entry?.state === "ready" && <StaleDocuments key={isRefreshing} kb={entry} params={params} />}
      {caller.admin && <Unanswered />}
    </div>
  );
}
