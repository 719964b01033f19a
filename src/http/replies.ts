import type { KbError } from "../base/errors.ts";
import { type HttpReply, json } from "../base/http_reply.ts";

export function errorReply(error: KbError, traceId: string, fields: Record<string, unknown> = {}): HttpReply {
  const reply = json({ error: error.message, code: error.code, trace_id: traceId, ...fields }, error.status);
  if (error.status === 401) reply.headers["www-authenticate"] = "Bearer";
  if (error.status === 429 || error.status === 503) reply.headers["retry-after"] = "1";
  return reply;
}
