/** What a reply says beside its items: how each KB answered, and which files it may have missed. */

import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { displayName, type Remarks } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { gapCause } from "../core/server_words.ts";
import { Session } from "../core/session.ts";
import { ErrorText } from "./states.tsx";

function KbName({ kb }: { kb: string }): JSX.Element {
  return <>{displayName(useContext(Session).kbs, kb)}</>;
}

/** Only an item from a search of all KBs names its own. */
export function KbBadge({ kb }: { kb: string | undefined }): JSX.Element | null {
  return kb === undefined ? null : (
    <span class="badge">
      <KbName kb={kb} />
    </span>
  );
}

export function Outcomes({ sources = {}, text_answers = [], not_answered = [] }: Remarks): JSX.Element {
  const inText = new Set(text_answers.map(({ kb }) => kb));
  return (
    <section class="stack outcomes" aria-label={t.outcomes}>
      <p class="row">
        {Object.entries(sources).map(([kb, tier]) => (
          <span key={kb} class={tier === "live" ? "badge ready" : "badge warn"}>
            <KbName kb={kb} /> · {inText.has(kb) ? t.answeredInText : t.answered}
            {tier !== "live" && ` · ${t.tier(tier)}`}
          </span>
        ))}
      </p>
      {not_answered.map(({ kb, code, message }) => (
        <div key={kb} class="notice bad" role="alert">
          <b>
            <KbName kb={kb} /> · {t.notAnswered}
          </b>
          <ErrorText code={code} message={message} />
        </div>
      ))}
    </section>
  );
}

export function TextAnswers({ text_answers = [] }: Remarks): JSX.Element {
  return (
    <>
      {text_answers.map(({ kb, text }) => (
        <section key={kb} class="card">
          <h2>
            <KbName kb={kb} /> <small>{t.textOnly}</small>
          </h2>
          <pre class="agent-text">{text}</pre>
        </section>
      ))}
    </>
  );
}

export function Gaps({ total, files }: NonNullable<Remarks["gaps"]>): JSX.Element {
  return (
    <details class="gaps">
      <summary>{t.mayMiss(total)}</summary>
      {files.map(({ kb, path, cause, message }) => (
        <p key={`${kb} ${path}`}>
          <KbBadge kb={kb} /> <b>{gapCause(cause)}</b> <span class="detail">{message}</span>
        </p>
      ))}
      {total > files.length && <p>{t.andMore(total - files.length)}</p>}
    </details>
  );
}
