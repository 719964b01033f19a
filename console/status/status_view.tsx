import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { listKbs, refresh } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { useLoad } from "../core/use_load.ts";
import type { ViewProps } from "../shell/view.ts";
import { AccessNotice } from "../widgets/access.tsx";
import { Failure } from "../widgets/states.tsx";
import { KbCard } from "./kb_card.tsx";
import { StaleDocuments, Unanswered } from "./reports.tsx";

export function StatusView({ params, entry, kbs, caller, reloadKbs }: ViewProps): JSX.Element {
  const [presses, setPresses] = useState(0);
  const refreshed = useLoad(async (signal) => {
    if (presses === 0) return undefined;
    const failure = await refresh().then(() => undefined, (error) => error);
    reloadKbs();
    if (failure && failure.code !== "REFRESH_FAILED") throw failure;
    // A refresh succeeds though a KB has never loaded, or a remote one is away.
    const { kbs, warnings } = await listKbs(signal);
    const failed = kbs.filter(({ state, outdated, source = "live" }) =>
      state === "failed" || outdated || source !== "live"
    );
    if (failure && (warnings.length > 0 || !failed.some(({ outdated }) => outdated))) throw failure;
    return failed;
  }, [presses]);
  const isRefreshing = presses > 0 && !refreshed.value && !refreshed.error;
  const press = (): void => setPresses(presses + 1);
  return (
    <div class="page">
      <div class="row">
        <h1>{t.kbs}</h1>
        <span class="muted push" role="status">{refreshed.value?.length === 0 && t.refreshed}</span>
        {caller.admin && (
          <button type="button" disabled={isRefreshing} onClick={press}>
            {isRefreshing ? t.refreshing : t.refresh}
          </button>
        )}
      </div>
      <AccessNotice caller={caller} />
      {refreshed.error && <Failure error={refreshed.error} retry={press} />}
      {refreshed.value?.map(({ name, display_name, warnings }) => (
        <div key={name} class="notice bad" role="alert">
          <p>{t.notRefreshed(display_name || name)}</p>
          <p class="detail">{warnings[0]}</p>
        </div>
      ))}
      <div class="kbs">{kbs.map((kb) => <KbCard key={kb.name} kb={kb} />)}</div>
      {entry?.state === "ready" && <StaleDocuments kb={entry} params={params} />}
      {caller.admin && <Unanswered kbs={kbs} />}
    </div>
  );
}
