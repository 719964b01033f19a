/** Hands each MCP request to the transport that its client speaks. */

import { KbError } from "../base/errors.ts";
import type { McpClient } from "../mcp/methods.ts";
import { OpenStreams } from "../mcp/open_streams.ts";
import { dropNullParams, rpcError } from "../mcp/session_server.ts";
import { SseSessions } from "../mcp/sse_sessions.ts";
import { StatelessEndpoint } from "../mcp/stateless_server.ts";
import { namesSessionRevision, StreamableEndpoint } from "../mcp/streamable_http.ts";
import { ToolChangeStreams } from "../mcp/tool_changes.ts";
import type { ToolService } from "../service/tool_service.ts";
import type { Incoming, RouteHandler, Routes } from "./incoming.ts";
import { readJsonBody } from "./request_body.ts";

const PARSE_ERROR = -32700;

export interface McpSettings {
  transport: "both" | "http" | "sse" | "stdio";
  structuredOutput: boolean;
}

function withJsonBody(route: (incoming: Incoming, body: unknown) => Response | Promise<Response>): RouteHandler {
  return async (incoming) => {
    let body: unknown;
    try {
      body = await readJsonBody(incoming.request);
    } catch (error) {
      if (!(error instanceof KbError) || error.code !== "INVALID_ARGUMENT") throw error;
      return rpcError(400, PARSE_ERROR, error.message);
    }
    if (body === undefined) return rpcError(400, PARSE_ERROR, "The body is empty.");
    [body].flat().forEach(dropNullParams);
    return route(incoming, body);
  };
}

function isStreamableClient({ headers }: Request): boolean {
  return headers.has("mcp-session-id") || headers.has("mcp-protocol-version");
}

export class McpRoutes {
  readonly routes: Routes;
  readonly streams = new OpenStreams();
  readonly #sse = new SseSessions(this.streams);
  readonly #toolChanges = new ToolChangeStreams(this.streams);
  readonly #stateless = new StatelessEndpoint(this.streams);

  constructor(service: ToolService, { transport, structuredOutput }: McpSettings) {
    service.watchTools(undefined, () => this.#stateless.toolsChanged());
    const streamable = new StreamableEndpoint();
    const clientOf = ({ url, caller, traceId }: Incoming, bare = false): McpClient => ({
      service,
      caller: () => caller,
      traceId: () => traceId,
      structured: bare || structuredOutput || ["1", "true"].includes(url.searchParams.get("structured") ?? ""),
    });

    const POST = withJsonBody(async (incoming, body) => {
      const { request } = incoming;
      const isStateless = !namesSessionRevision(request, body) && await this.#stateless.serves(request, body);
      if (isStateless) {
        return this.#stateless.answer(request, body, { ...clientOf(incoming), caller: incoming.identifyAgain });
      }
      return streamable.answer(request, body, clientOf(incoming, !isStreamableClient(request)));
    });
    const GET: RouteHandler = (incoming) => {
      const { request, identifyAgain } = incoming;
      if (transport !== "http" && !isStreamableClient(request)) {
        return this.#sse.open(request, { ...clientOf(incoming), caller: identifyAgain });
      }
      if (service.forwardsTools(incoming.caller)) {
        return this.#toolChanges.open({ ...clientOf(incoming), caller: identifyAgain });
      }
      throw new KbError("METHOD_NOT_ALLOWED", "This server sends nothing unasked. POST each request.");
    };
    const DELETE: RouteHandler = () => new Response(null, { status: 200 });
    const messages = {
      POST: withJsonBody((incoming, body) => this.#sse.receive(incoming.url.searchParams, body, clientOf(incoming))),
    };

    if (transport === "http") this.routes = { "/mcp": { GET, POST, DELETE } };
    else if (transport === "sse") this.routes = { "/sse": { GET }, "/messages": messages };
    else this.routes = { "/mcp": { GET, POST, DELETE }, "/sse": { GET, POST, DELETE }, "/messages": messages };
  }

  async closeStreams(): Promise<void> {
    this.#sse.closeAll();
    this.#toolChanges.closeAll();
    await this.#stateless.close();
  }
}
