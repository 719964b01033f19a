/** Loading, error and empty states. Each says what to do next. */

import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { ApiError } from "../core/http.ts";
import { t } from "../core/messages.ts";
import { errorMeaning } from "../core/server_words.ts";
import type { Load } from "../core/use_load.ts";

const RETRY_MS = 1_000;

export function Loaded<Value>(
  { load, children }: { load: Load<Value>; children: (value: Value) => ComponentChildren },
): JSX.Element {
  if (load.error) return <Failure error={load.error} retry={load.reload} />;
  return load.value === undefined ? <p class="loading" role="status">{t.loading}</p> : <>{children(load.value)}</>;
}

export function Failure({ error, retry }: { error: Error; retry(): void }): JSX.Element {
  const { code = "", traceId = "" } = error instanceof ApiError ? error : {};
  // The server has already waited as long as it will, so asking again is the way to go on waiting.
  useEffect(() => {
    if (code !== "KB_LOADING") return;
    const timer = setTimeout(retry, RETRY_MS);
    return () => clearTimeout(timer);
  }, [error]);
  return (
    <div class="notice bad" role="alert">
      <ErrorText code={code} message={error.message} />
      <p class="row">
        <button type="button" onClick={retry}>{t.retry}</button>
        {traceId && <small>{t.traceId} {traceId}</small>}
      </p>
    </div>
  );
}

/** The server's message is in English, so the meaning of its code comes first. */
export function ErrorText({ code, message }: { code: string; message: string }): JSX.Element {
  const meaning = errorMeaning(code);
  return (
    <>
      {meaning && <p>{meaning}</p>}
      <p class={meaning && "detail"}>{message}</p>
    </>
  );
}

export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <div class="empty" role="status">{children}</div>;
}
