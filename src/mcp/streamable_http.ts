/** Streamable HTTP for the revisions with `initialize`. No state is needed between requests, so any replica may answer. */

// @ts-types="@modelcontextprotocol/sdk/types"
import {
  type JSONRPCMessage,
  type JSONRPCRequest,
  type RequestId,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import { quote } from "../base/errors.ts";
import { type HttpReply, noBody } from "../base/http_reply.ts";
import { LIMITS } from "../base/limits.ts";
import { Exchange } from "./exchange.ts";
import { INVALID_REQUEST, rpcError } from "./json_rpc.ts";
import type { McpClient } from "./methods.ts";
import { answerPlainCall, isPlainCall } from "./plain_call.ts";
import { createSessionServer, parseMessage } from "./session_server.ts";

const REVISION_META_KEY = "io.modelcontextprotocol/protocolVersion";

/** A POST to the endpoint, with its body read. */
export interface Post {
  request: Request;
  body: unknown;
  /** Its headers Mcp-Protocol-Version and Mcp-Session-Id. */
  version: string | null;
  session: string | null;
}

function isRequest(message: JSONRPCMessage): message is JSONRPCRequest {
  return "method" in message && "id" in message;
}

function namesRevision(message: unknown): boolean {
  return (message as { params?: { _meta?: Record<string, unknown> } } | null)?.params?._meta?.[REVISION_META_KEY] !==
    undefined;
}

export class StreamableEndpoint {
  /** The session id is never required. It only tells whose calls a cancellation means. */
  readonly #inFlight = new Map<Exchange, { callerId: string; session: string }>();

  /** Whether nothing in it speaks of another revision, so that the second SDK need not be asked. */
  surelyServes({ version, body }: Post): boolean {
    return (version === null || SUPPORTED_PROTOCOL_VERSIONS.includes(version)) &&
      !(Array.isArray(body) ? body.some(namesRevision) : namesRevision(body));
  }

  answer(post: Post, client: McpClient): HttpReply | Promise<HttpReply> {
    const { version, body } = post;
    if (version !== null && !SUPPORTED_PROTOCOL_VERSIONS.includes(version)) {
      const known = SUPPORTED_PROTOCOL_VERSIONS.join(", ");
      return rpcError(INVALID_REQUEST, `Unsupported protocol version ${quote(version)}; use ${known}.`);
    }
    if (!isPlainCall(body)) return this.#answerBySdk(post, client);
    const exchange = this.#begin(post, client, [body.id]);
    answerPlainCall(body, client, exchange);
    return exchange.reply;
  }

  async #answerBySdk(post: Post, client: McpClient): Promise<HttpReply> {
    const bodies = [post.body].flat();
    if (bodies.length === 0 || bodies.length > LIMITS.batchMessages) {
      return rpcError(INVALID_REQUEST, `A batch holds from 1 to ${LIMITS.batchMessages} messages.`);
    }
    const messages = bodies.map(parseMessage);
    if (!messages.every((message) => message !== undefined)) {
      return rpcError(INVALID_REQUEST, "The body is not a JSON-RPC 2.0 message.");
    }
    for (const message of messages) {
      if (!("method" in message) || message.method !== "notifications/cancelled") continue;
      for (const [exchange, { callerId, session }] of this.#inFlight) {
        const isOwn = callerId === client.caller().id && session === post.session;
        if (isOwn) exchange.cancel(message.params?.requestId as RequestId);
      }
    }
    const requests = messages.filter(isRequest);
    if (requests.length === 0) return noBody(202);

    const methods = requests.map(({ method }) => method);
    const exchange = this.#begin(post, client, requests.map(({ id }) => id));
    await createSessionServer(client, methods).connect(exchange);
    for (const message of requests) exchange.onmessage?.(message);
    const reply = await exchange.reply;
    if (methods.includes("initialize")) reply.headers["mcp-session-id"] = crypto.randomUUID();
    return reply;
  }

  #begin({ request, body, session }: Post, client: McpClient, requestIds: RequestId[]): Exchange {
    const exchange = new Exchange(request, requestIds, Array.isArray(body));
    if (session) {
      this.#inFlight.set(exchange, { callerId: client.caller().id, session });
      exchange.onEnd = () => this.#inFlight.delete(exchange);
    }
    return exchange;
  }
}
