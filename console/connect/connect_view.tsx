import type { JSX } from "preact";
import { t } from "../core/messages.ts";
import { go } from "../core/route.ts";
import type { ViewProps } from "../shell/view.ts";
import { AccessNotice } from "../widgets/access.tsx";
import { Choice, optionOf } from "../widgets/controls.tsx";
import { Snippet } from "../widgets/snippet.tsx";
import { CLIENT_NAMES, clientSnippets, shellWord } from "./snippets.ts";

export function ConnectView({ params, entry, caller }: ViewProps): JSX.Element {
  const base = new URL(".", location.href).href;
  const client = optionOf(CLIENT_NAMES, params.client);
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return (
    <div class="page narrow">
      <h1>{t.connectTitle}</h1>
      <section class="card">
        <h2>{t.address}</h2>
        <Snippet text={`${base}mcp`} />
        {isLoopback && <p class="muted">{t.loopback}</p>}
        <AccessNotice caller={caller} />
      </section>
      <section class="card">
        <Choice
          label={t.connectTitle}
          options={CLIENT_NAMES}
          value={client}
          onChange={(client) => go("connect", { ...params, client })}
        />
        <p>{t.clientSteps[client]} {caller.authenticated && t.replaceToken}</p>
        <Snippet text={clientSnippets(base, entry?.name ?? "default", caller.authenticated)[client]} />
        {client === "claude" && (
          <>
            <p>{t.skillStep}</p>
            <Snippet text="ewankb-server skill install" />
          </>
        )}
      </section>
      <section class="card">
        <p>{t.noTools}</p>
        <Snippet
          text={`ewankb-server doctor ${shellWord(`${base}mcp`)}${caller.authenticated ? " --token YOUR_TOKEN" : ""}`}
        />
      </section>
    </div>
  );
}
