/** The HTTP+SSE transport: a long GET carries the replies to messages that are POSTed apart from it. */

import type { Transport } from "@modelcontextprotocol/sdk/shared/transport";
import { KbError } from "../base/errors.ts";
import { type HttpReply, noBody } from "../base/http_reply.ts";
import { EventStream } from "./event_stream.ts";
import { INVALID_REQUEST, rpcError } from "./json_rpc.ts";
import type { McpClient } from "./methods.ts";
import type { OpenStreams } from "./open_streams.ts";
import { createSessionServer, parseMessage } from "./session_server.ts";
import { withToolChanges } from "./tool_changes.ts";

interface Session {
  ownerId: string;
  transport: Transport;
  /** That of the latest POST, whose call starts before the next one is read. */
  traceId: string;
}

/** Relative, so that it holds under a proxy's path prefix. */
function messageUrl(request: Request, sessionId: string): string {
  const tail = `messages/?session_id=${sessionId}`;
  const prefix = request.headers.get("x-forwarded-prefix");
  if (prefix && /^(\/[\w.~%-]+)*\/?$/.test(prefix)) return `${prefix.replace(/\/$/, "")}/${tail}`;
  // Before version 20, Java resolves a relative URL against http://host:port without adding the slash.
  if (request.headers.get("user-agent")?.startsWith("Java-http-client")) return `/${tail}`;
  return new URL(request.url).pathname.endsWith("/") ? `../${tail}` : tail;
}

export class SseSessions {
  readonly #sessions = new Map<string, Session>();
  readonly #streams: OpenStreams;

  constructor(streams: OpenStreams) {
    this.#streams = streams;
  }

  async open(request: Request, client: McpClient): Promise<HttpReply> {
    const id = crypto.randomUUID().replaceAll("-", "");
    const ownerId = client.caller().id;
    const release = this.#streams.admit(client.caller, () => stream.close());
    const stream = new EventStream(() => {
      release();
      this.#sessions.delete(id);
      transport.onclose?.();
    });
    const transport: Transport = {
      start: () => Promise.resolve(stream.send("endpoint", messageUrl(request, id))),
      send: (message) => Promise.resolve(stream.send("message", JSON.stringify(message))),
      close: () => Promise.resolve(stream.close()),
    };
    const session = { ownerId, transport, traceId: client.traceId() };
    this.#sessions.set(id, session);
    await withToolChanges(createSessionServer({ ...client, traceId: () => session.traceId }), client).connect(
      transport,
    );
    return stream.reply();
  }

  receive(query: URLSearchParams, body: unknown, client: McpClient): HttpReply {
    const session = this.#sessions.get(query.get("session_id") ?? query.get("sessionId") ?? "");
    if (!session || session.ownerId !== client.caller().id) {
      throw new KbError("NOT_FOUND", "No such SSE session. Open /sse again, and post to the endpoint that it names.");
    }
    const message = parseMessage(body);
    if (!message) return rpcError(INVALID_REQUEST, "The body is not a JSON-RPC 2.0 message.");
    session.traceId = client.traceId();
    session.transport.onmessage?.(message);
    return noBody(202);
  }

  closeAll(): void {
    for (const { transport } of [...this.#sessions.values()]) transport.close();
  }
}
