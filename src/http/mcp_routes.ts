/** Hands each MCP request to the transport that its client speaks. A transport and its SDK are loaded at first use. */

import { KbError } from "../base/errors.ts";
import { type HttpReply, noBody } from "../base/http_reply.ts";
import { dropNullParams, PARSE_ERROR, rpcError } from "../mcp/json_rpc.ts";
import type { McpClient } from "../mcp/methods.ts";
import { OpenStreams } from "../mcp/open_streams.ts";
import type { SseSessions } from "../mcp/sse_sessions.ts";
import type { StatelessEndpoint } from "../mcp/stateless_server.ts";
import type { StreamableEndpoint } from "../mcp/streamable_http.ts";
import { ToolChangeStreams } from "../mcp/tool_changes.ts";
import type { ToolService } from "../service/tool_service.ts";
import type { Incoming, RouteHandler, Routes } from "./incoming.ts";
import { readJsonBody } from "./request_body.ts";

export interface McpSettings {
  transport: "both" | "http" | "sse" | "stdio";
  structuredOutput: boolean;
}

function withJsonBody(route: (incoming: Incoming, body: unknown) => Promise<HttpReply>): RouteHandler {
  return async (incoming) => {
    let body: unknown;
    try {
      body = await readJsonBody(incoming.request);
    } catch (error) {
      if (!(error instanceof KbError) || error.code !== "INVALID_ARGUMENT") throw error;
      return rpcError(PARSE_ERROR, error.message);
    }
    if (body === undefined) return rpcError(PARSE_ERROR, "The body is empty.");
    for (const message of Array.isArray(body) ? body : [body]) dropNullParams(message);
    return await route(incoming, body);
  };
}

export class McpRoutes {
  readonly routes: Routes;
  readonly streams = new OpenStreams();
  readonly #service: ToolService;
  readonly #settings: McpSettings;
  readonly #toolChanges = new ToolChangeStreams(this.streams);
  #streamable: Promise<StreamableEndpoint> | undefined;
  #stateless: Promise<StatelessEndpoint> | undefined;
  #sse: Promise<SseSessions> | undefined;

  constructor(service: ToolService, settings: McpSettings) {
    this.#service = service;
    this.#settings = settings;
    service.watchTools(undefined, async () => (await this.#stateless)?.toolsChanged());
    const GET: RouteHandler = (incoming) => this.#openStream(incoming);
    const endpoint = { GET, POST: withJsonBody(this.#post.bind(this)), DELETE: (): HttpReply => noBody(200) };
    const messages = {
      POST: withJsonBody(async (incoming, body) =>
        (await this.#sseSessions()).receive(incoming.url.searchParams, body, this.#clientOf(incoming))
      ),
    };
    if (settings.transport === "http") this.routes = { "/mcp": endpoint };
    else if (settings.transport === "sse") this.routes = { "/sse": { GET }, "/messages": messages };
    else this.routes = { "/mcp": endpoint, "/sse": endpoint, "/messages": messages };
  }

  async closeStreams(): Promise<void> {
    (await this.#sse)?.closeAll();
    this.#toolChanges.closeAll();
    await (await this.#stateless)?.close();
  }

  /** A bare request, such as curl sends, has neither a protocol version nor a session. */
  #clientOf({ url, caller, traceId }: Incoming, isBare = false): McpClient {
    const isAsked = url.search !== "" && ["1", "true"].includes(url.searchParams.get("structured") ?? "");
    const structured = isBare || isAsked || this.#settings.structuredOutput;
    return { service: this.#service, caller: () => caller, traceId: () => traceId, structured };
  }

  /** For a reply that may outlast its caller's token. */
  #lastingClientOf(incoming: Incoming): McpClient {
    return { ...this.#clientOf(incoming), caller: incoming.identifyAgain };
  }

  async #post(incoming: Incoming, body: unknown): Promise<HttpReply> {
    const { request } = incoming;
    const { headers } = request;
    const post = {
      request,
      body,
      version: headers.get("mcp-protocol-version"),
      session: headers.get("mcp-session-id"),
    };
    this.#streamable ??= import("../mcp/streamable_http.ts").then(({ StreamableEndpoint }) => new StreamableEndpoint());
    const streamable = await this.#streamable;
    if (!streamable.surelyServes(post)) {
      this.#stateless ??= import("../mcp/stateless_server.ts").then(({ StatelessEndpoint }) =>
        new StatelessEndpoint(this.streams)
      );
      const stateless = await this.#stateless;
      if (await stateless.serves(request, body)) {
        return stateless.answer(request, body, this.#lastingClientOf(incoming));
      }
    }
    return await streamable.answer(post, this.#clientOf(incoming, post.version === null && post.session === null));
  }

  async #openStream(incoming: Incoming): Promise<HttpReply> {
    const { request, caller } = incoming;
    const isStreamable = request.headers.has("mcp-session-id") || request.headers.has("mcp-protocol-version");
    if (this.#settings.transport !== "http" && !isStreamable) {
      return (await this.#sseSessions()).open(request, this.#lastingClientOf(incoming));
    }
    if (this.#service.forwardsTools(caller)) return this.#toolChanges.open(this.#lastingClientOf(incoming));
    throw new KbError("METHOD_NOT_ALLOWED", "This server sends nothing unasked. POST each request.");
  }

  #sseSessions(): Promise<SseSessions> {
    return this.#sse ??= import("../mcp/sse_sessions.ts").then(({ SseSessions }) => new SseSessions(this.streams));
  }
}
