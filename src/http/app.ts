/** Request in, Response out: guards, then the route, then the access log. Needs no socket. */

import type { AccessCheck, Gate } from "../access/gate.ts";
import { asKbError, KbError } from "../base/errors.ts";
import { type HttpReply, json } from "../base/http_reply.ts";
import { accessLog, log } from "../base/log.ts";
import { REST_TOOLS, type ToolService } from "../service/tool_service.ts";
import { formatBytes } from "../text/format.ts";
import { adminRoutes } from "./admin_routes.ts";
import { HostGuard, type HostSettings } from "./host_guard.ts";
import type { Incoming, Routes } from "./incoming.ts";
import { McpRoutes, type McpSettings } from "./mcp_routes.ts";
import { Metrics } from "./metrics.ts";
import { errorReply } from "./replies.ts";
import { toolRoutes } from "./tool_routes.ts";

const OAUTH_PATH = /\/\.well-known\/(oauth-|openid-)|^\/register$/;
const CONSOLE_PATH = /^\/($|console\/)/;
const TOOL_PATHS = new Set(REST_TOOLS.map(({ route }) => route));
const LOGGED_PATH_CHARS = 200;

export function newTraceId(): string {
  return crypto.randomUUID().replaceAll("-", "").slice(-16);
}

/** What is known of a request so far. */
type RequestState = Pick<Incoming, "request" | "url" | "path" | "traceId"> & {
  address: string;
  /** The address, until the caller is known. */
  user: string;
  corsOrigin: string | undefined;
};

function preflight(request: Request): HttpReply {
  const headers = {
    "access-control-allow-methods": "GET, POST, DELETE",
    "access-control-allow-headers": request.headers.get("access-control-request-headers") ?? "",
    "access-control-max-age": "600",
  };
  return { status: 204, headers, body: null };
}

function sizeInLog({ body }: HttpReply): string {
  return body === null || typeof body === "string" ? formatBytes(Buffer.byteLength(body ?? "")) : "stream";
}

export class App {
  readonly mcp: McpRoutes;
  /** Set while shutting down, so that a load balancer sends no more. */
  draining = false;
  readonly #service: ToolService;
  readonly #gate: Gate;
  readonly #guard: HostGuard;
  readonly #routes: Routes;

  constructor(
    service: ToolService,
    gate: Gate,
    settings: HostSettings & McpSettings,
    metrics: Metrics = new Metrics(),
  ) {
    this.#service = service;
    this.#gate = gate;
    this.#guard = new HostGuard(settings);
    this.mcp = new McpRoutes(service, settings);
    this.#routes = {
      ...toolRoutes(service),
      ...adminRoutes(service, gate),
      ...this.mcp.routes,
      "/metrics": { GET: ({ caller }) => metrics.reply(service, this.mcp.streams.size, caller) },
      "/openapi.json": { GET: async () => json((await import("./openapi.ts")).openApiDocument()) },
    };
  }

  async handle(request: Request, address: string): Promise<Response> {
    const started = performance.now();
    const traceId = newTraceId();
    const url = URL.parse(request.url);
    if (!url) {
      const refusal = errorReply(new KbError("INVALID_ARGUMENT", "The URL or the Host header is malformed."), traceId);
      return new Response(refusal.body, refusal);
    }
    const { pathname } = url;
    const path = pathname.length > 1 && pathname.endsWith("/") ? pathname.slice(0, -1) : pathname;
    const { method } = request;
    const state: RequestState = { request, url, path, traceId, address, user: address, corsOrigin: undefined };
    let reply: HttpReply;
    try {
      reply = await this.#route(state);
    } catch (thrown) {
      const error = asKbError(thrown);
      if (error !== thrown) log.error((thrown as Error)?.stack ?? error.message, { trace_id: traceId });
      reply = errorReply(error, traceId);
    }
    const { headers, status } = reply;
    headers["x-trace-id"] = traceId;
    headers["x-content-type-options"] = "nosniff";
    if (status === 405) headers.allow ??= this.#otherMethods(path, method);
    if (state.corsOrigin) {
      headers["access-control-allow-origin"] = state.corsOrigin;
      headers["access-control-expose-headers"] = "mcp-session-id, x-trace-id";
      headers.vary = "origin";
    }
    const total = (performance.now() - started).toFixed(1);
    accessLog.info(
      `${method} ${pathname.slice(0, LOGGED_PATH_CHARS)} -> ${status} | total=${total}ms body=${sizeInLog(reply)}`,
      { user: state.user, trace_id: traceId },
    );
    return new Response(reply.body, reply);
  }

  #otherMethods(path: string, refused: string): string {
    return Object.keys(this.#routes[path] ?? {}).filter((method) => method !== refused).join(", ");
  }

  #probe(path: string): HttpReply | undefined {
    const { catalog } = this.#service;
    if (path === "/health") return json({ status: "ok", kbs: catalog.size });
    if (path !== "/ready") return undefined;
    const status = this.draining ? "stopping" : catalog.ready ? "ready" : "loading";
    return json({ status }, status === "ready" ? 200 : 503);
  }

  #route(state: RequestState): HttpReply | Promise<HttpReply> {
    const { request, url, path, traceId, address } = state;
    const { headers, method } = request;
    const host = headers.get("host") ?? url.host;
    const origin = headers.get("origin");
    if (origin !== null && this.#guard.checkOrigin(origin, host)) state.corsOrigin = origin;
    if (state.corsOrigin && method === "OPTIONS") return preflight(request);
    const probe = this.#probe(path);
    if (probe) return probe;

    const routes = this.#routes[path];
    const access = this.#gate.check(headers, address);
    // Before the Host, since fixing that alone would not let the caller in.
    if (routes) access.checkPeer();
    const readsKbs = TOOL_PATHS.has(path) || path === "/unanswered" || path === "/metrics";
    if (this.#guard.strict || (readsKbs && access.mode !== "token")) this.#guard.checkHost(host);
    if (!routes) return this.#consoleOrNotFound(state, access);

    const caller = access.identify();
    state.user = caller.name;
    const route = routes[method] ?? (method === "HEAD" && TOOL_PATHS.has(path) ? routes.GET : undefined);
    if (!route) throw new KbError("METHOD_NOT_ALLOWED", `Use ${this.#otherMethods(path, method)} here.`);
    return route({ request, url, path, traceId, caller, identifyAgain: access.identifyAgain });
  }

  /** The console's files are public, and the list of routes is not. */
  async #consoleOrNotFound(state: RequestState, access: AccessCheck): Promise<HttpReply> {
    const { request, path } = state;
    if (OAUTH_PATH.test(path)) {
      throw new KbError("NOT_FOUND", "This server has no OAuth. Set your token as Authorization: Bearer TOKEN.");
    }
    if (CONSOLE_PATH.test(path) && (request.method === "GET" || request.method === "HEAD")) {
      const file = await (await import("../web/console.ts")).consoleReply(request, path);
      if (file) return file;
    }
    access.checkPeer();
    state.user = access.identify().name;
    throw new KbError("NOT_FOUND", `No such route. The routes are: ${Object.keys(this.#routes).join(" ")}`);
  }
}
