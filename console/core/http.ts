/** Calls the server's public REST routes, by relative URL so that a proxy's path prefix is kept. */

import { LIMITS } from "../../src/base/limits.ts";
import { formatBytes } from "../../src/text/format.ts";
import { t } from "./messages.ts";
import { savedToken } from "./preferences.ts";
import { type Params, queryString } from "./route.ts";

/** Fired on the window whenever the server asks for a token. */
export const UNAUTHORIZED_EVENT = "ewankb:unauthorized";

/** Proxies refuse a URL of more than a few thousand characters, which a pasted stack trace soon is. */
const LONGEST_QUERY = 2_000;

export class ApiError extends Error {
  readonly code: string;
  readonly traceId: string | undefined;

  constructor(message: string, code: string, traceId?: string) {
    super(message);
    this.code = code;
    this.traceId = traceId;
  }
}

export async function fetchJson<Body>(route: string, params: Params, init: RequestInit = {}): Promise<Body> {
  const token = savedToken();
  // Not `Authorization`, which a proxy with its own login may be using.
  const headers: Record<string, string> = token ? { "X-MCP-API-Key": token } : {};
  const query = queryString(params);
  const body = JSON.stringify(params);
  // The server closes the connection on such a body, which the browser reports as a network failure.
  if (new Blob([body]).size > LIMITS.bodyBytes) throw new ApiError(t.tooLong(formatBytes(LIMITS.bodyBytes)), "");
  const sent = query.length <= LONGEST_QUERY ? fetch(route + query, { ...init, headers }) : fetch(route, {
    ...init,
    method: "POST",
    headers: { ...headers, "content-type": "application/json" },
    body,
  });
  const response = await sent.catch(() => {
    throw new ApiError(t.unreachable, "UNREACHABLE");
  });
  const reply = await response.json().catch(() => undefined);
  if (response.status === 401) dispatchEvent(new Event(UNAUTHORIZED_EVENT));
  if (response.ok && reply) return reply;
  throw new ApiError(reply?.error ?? t.notOurReply(response.status), reply?.code ?? "UNREACHABLE", reply?.trace_id);
}
