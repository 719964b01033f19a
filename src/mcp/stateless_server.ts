/** Revision 2026-07-28, which the first SDK does not speak, and stdio, where one connection may be of either kind. */

import { createMcpHandler, isLegacyRequest, type McpHttpHandler, Server } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import type { Readable, Writable } from "node:stream";
import type { HttpReply } from "../base/http_reply.ts";
import { isRecord } from "../base/json_file.ts";
import { LIMITS } from "../base/limits.ts";
import { log } from "../base/log.ts";
import {
  capabilitiesFor,
  instructionsFor,
  type McpClient,
  type MethodName,
  METHODS,
  type Params,
  SERVER_INFO,
} from "./methods.ts";
import type { OpenStreams } from "./open_streams.ts";
import { withToolChanges } from "./tool_changes.ts";

/** `only` names the method that a server for a single request will see. */
function createServer(client: McpClient, only?: unknown): Server {
  const isOwnMethod = typeof only === "string" && Object.hasOwn(METHODS, only);
  const instructions = isOwnMethod ? undefined : instructionsFor(client);
  const server = new Server(SERVER_INFO, { capabilities: capabilitiesFor(client), instructions });
  for (const method of (isOwnMethod ? [only] : Object.keys(METHODS)) as MethodName[]) {
    server.setRequestHandler(
      method,
      ({ params }, { mcpReq }) => METHODS[method](client, (params ?? {}) as Params, mcpReq) as never,
    );
  }
  return server;
}

const onerror = (error: Error): void => log.debug(`MCP: ${error.message}`);

export class StatelessEndpoint {
  readonly #handler: McpHttpHandler = createMcpHandler(
    ({ authInfo }) => createServer(authInfo!.extra!.client as McpClient, authInfo!.extra!.method),
    { legacy: "reject", maxSubscriptions: LIMITS.sseStreams, onerror },
  );
  readonly #streams: OpenStreams;

  constructor(streams: OpenStreams) {
    this.#streams = streams;
  }

  async serves(request: Request, body: unknown): Promise<boolean> {
    return !await isLegacyRequest(request, body);
  }

  async answer(request: Request, body: unknown, client: McpClient): Promise<HttpReply> {
    const method = isRecord(body) ? body.method : undefined;
    const authInfo = { token: "", clientId: "", scopes: [], extra: { client, method } };
    const respond = (): Promise<Response> => this.#handler.fetch(request, { parsedBody: body, authInfo });
    const response = await (method === "subscriptions/listen" ? this.#subscribe(respond, client) : respond());
    const headers = Object.fromEntries(response.headers);
    const isJson = headers["content-type"]?.startsWith("application/json");
    return { status: response.status, headers, body: isJson ? await response.text() : response.body };
  }

  async #subscribe(respond: () => Promise<Response>, client: McpClient): Promise<Response> {
    const revoked = new AbortController();
    const release = this.#streams.admit(client.caller, () => revoked.abort());
    const response = await respond().catch((error) => {
      release();
      throw error;
    });
    const { readable, writable } = new TransformStream();
    (response.body ?? new Blob().stream()).pipeTo(writable, { signal: revoked.signal, preventAbort: true })
      .catch(() => writable.close().catch(() => {}))
      .finally(release);
    return new Response(readable, response);
  }

  toolsChanged(): void {
    this.#handler.notify.toolsChanged();
  }

  close(): Promise<void> {
    return this.#handler.close();
  }
}

/** The caller keeps each line of `input` within the limit. */
export function serveStreams(client: McpClient, input: Readable, output: Writable): void {
  const transport = new StdioServerTransport(input, output, { maxBufferSize: Infinity });
  serveStdio(() => withToolChanges(createServer(client), client), { transport, onerror });
}
