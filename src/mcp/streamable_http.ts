/** Streamable HTTP for the revisions with `initialize`. No state is needed between requests, so any replica may answer. */

// @ts-types="@modelcontextprotocol/sdk/types"
import {
  ErrorCode,
  type JSONRPCMessage,
  type JSONRPCRequest,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import { quote } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { Exchange } from "./exchange.ts";
import type { McpClient } from "./methods.ts";
import { createSessionServer, parseMessage, rpcError } from "./session_server.ts";

const REVISION_META_KEY = "io.modelcontextprotocol/protocolVersion";

function isRequest(message: JSONRPCMessage): message is JSONRPCRequest {
  return "method" in message && "id" in message;
}

/** A quick way to know most requests of these revisions, which spares them the second SDK's full classification. */
export function namesSessionRevision({ headers }: Request, body: unknown): boolean {
  const meta = (body as { params?: { _meta?: Record<string, unknown> } } | null)?.params?._meta;
  return SUPPORTED_PROTOCOL_VERSIONS.includes(headers.get("mcp-protocol-version") ?? "") && !meta?.[REVISION_META_KEY];
}

export class StreamableEndpoint {
  /** By caller, session and request id. The session id is never required; it only tells clients' calls apart. */
  readonly #inFlight = new Map<string, Exchange>();

  async answer(request: Request, body: unknown, client: McpClient): Promise<Response> {
    const version = request.headers.get("mcp-protocol-version");
    if (version !== null && !SUPPORTED_PROTOCOL_VERSIONS.includes(version)) {
      const known = SUPPORTED_PROTOCOL_VERSIONS.join(", ");
      return rpcError(400, ErrorCode.InvalidRequest, `Unsupported protocol version ${quote(version)}; use ${known}.`);
    }
    const batch = Array.isArray(body);
    if (batch && (body.length === 0 || body.length > LIMITS.batchMessages)) {
      return rpcError(400, ErrorCode.InvalidRequest, `A batch holds from 1 to ${LIMITS.batchMessages} messages.`);
    }
    const messages = (batch ? body : [body]).map(parseMessage);
    if (!messages.every((message) => message !== undefined)) {
      return rpcError(400, ErrorCode.InvalidRequest, "The body is not a JSON-RPC 2.0 message.");
    }

    const session = request.headers.get("mcp-session-id");
    const keyOf = (id: unknown): string => JSON.stringify([client.caller().id, session, id]);
    for (const message of messages) {
      if (!("method" in message) || message.method !== "notifications/cancelled") continue;
      const id = message.params?.requestId as string | number;
      this.#inFlight.get(keyOf(id))?.cancel(id);
    }
    const requests = messages.filter(isRequest);
    if (requests.length === 0) return new Response(null, { status: 202 });

    const methods = requests.map(({ method }) => method);
    const exchange = new Exchange({
      requestIds: requests.map(({ id }) => id),
      batch,
      acceptsStream: request.headers.get("accept")?.includes("text/event-stream") ?? false,
      headers: methods.includes("initialize") ? { "mcp-session-id": crypto.randomUUID() } : {},
    });
    if (session) {
      const keys = requests.map(({ id }) => keyOf(id));
      for (const key of keys) this.#inFlight.set(key, exchange);
      exchange.ended.then(() => keys.forEach((key) => this.#inFlight.delete(key)));
    }
    await createSessionServer(client, methods).connect(exchange);
    request.signal.addEventListener("abort", () => exchange.close());
    for (const message of requests) exchange.onmessage?.(message);
    return exchange.response;
  }
}
