/** Says who the server answers, where that is not simply whoever has a token, and what changes it. */

import type { JSX } from "preact";
import type { Caller } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { Snippet } from "./snippet.tsx";

const ADD_TOKEN = "ewankb-server token add NAME";

export function AccessNotice({ caller: { access } }: { caller: Caller }): JSX.Element | null {
  return access === "token" ? null : (
    <p class="notice">
      {t.access[access]} <code>{ADD_TOKEN}</code>
    </p>
  );
}

/** What a visitor from another machine sees on a server that has no token and is not open. */
export function Closed({ retry }: { retry(): void }): JSX.Element {
  return (
    <div class="page narrow">
      <section class="card" role="alert">
        <h1>{t.closedTitle}</h1>
        <p>{t.closedToken}</p>
        <Snippet text={ADD_TOKEN} />
        <p>{t.closedOpen}</p>
        <Snippet text="ewankb-server restart --open" />
        <p>
          <button type="button" class="primary" onClick={retry}>{t.retry}</button>
        </p>
      </section>
    </div>
  );
}
