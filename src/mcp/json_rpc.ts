/** What every transport needs of JSON-RPC before an SDK is loaded. */

import { type HttpReply, json } from "../base/http_reply.ts";
import { isRecord } from "../base/json_file.ts";

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const INVALID_PARAMS = -32602;
export const REQUEST_CANCELLED = -32800;
export const RESOURCE_NOT_FOUND = -32002;

/** Both SDKs send a thrown error's `code` and `message` as the JSON-RPC error. */
export function protocolError(code: number, message: string): Error {
  return Object.assign(new Error(message), { code });
}

/** Refuses a whole POST. */
export function rpcError(code: number, message: string): HttpReply {
  return json({ jsonrpc: "2.0", id: null, error: { code, message } }, 400);
}

/** Clients in several languages send null for absent, which the SDKs refuse. */
export function dropNullParams(message: unknown): void {
  if (!isRecord(message)) return;
  const { params } = message;
  if (params === null) delete message.params;
  if (isRecord(params)) { for (const name in params) if (params[name] === null) delete params[name]; }
}
