/** Request in, Response out: guards, then the route, then the access log. Needs no socket. */

import type { Gate } from "../access/gate.ts";
import { asKbError, KbError } from "../base/errors.ts";
import { json } from "../base/json_response.ts";
import { accessLog, log } from "../base/log.ts";
import { REST_TOOLS, type ToolService } from "../service/tool_service.ts";
import { formatBytes } from "../text/format.ts";
import { consoleResponse } from "../web/console.ts";
import { adminRoutes } from "./admin_routes.ts";
import { HostGuard, type HostSettings } from "./host_guard.ts";
import type { Incoming, Routes } from "./incoming.ts";
import { McpRoutes, type McpSettings } from "./mcp_routes.ts";
import { Metrics } from "./metrics.ts";
import { openApiDocument } from "./openapi.ts";
import { errorReply } from "./replies.ts";
import { toolRoutes } from "./tool_routes.ts";

const OAUTH_PATH = /\/\.well-known\/(oauth-|openid-)|^\/register$/;
const TOOL_PATHS = new Set(REST_TOOLS.map(({ route }) => route));
const LOGGED_PATH_CHARS = 200;

export function newTraceId(): string {
  return crypto.randomUUID().replaceAll("-", "").slice(-16);
}

/** What is known of a request so far. */
type RequestState = Pick<Incoming, "request" | "url" | "path" | "traceId"> & {
  address: string;
  user?: string;
  corsOrigin?: string;
};

function preflight(request: Request): Response {
  const headers = {
    "access-control-allow-methods": "GET, POST, DELETE",
    "access-control-allow-headers": request.headers.get("access-control-request-headers") ?? "",
    "access-control-max-age": "600",
  };
  return new Response(null, { status: 204, headers });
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
      "/metrics": { GET: ({ caller }) => metrics.response(service, this.mcp.streams.size, caller) },
      "/openapi.json": { GET: () => json(openApiDocument()) },
    };
  }

  async handle(request: Request, address: string): Promise<Response> {
    const started = performance.now();
    const traceId = newTraceId();
    const url = URL.parse(request.url);
    if (!url) return errorReply(new KbError("INVALID_ARGUMENT", "The URL or the Host header is malformed."), traceId);
    const path = url.pathname.length > 1 && url.pathname.endsWith("/") ? url.pathname.slice(0, -1) : url.pathname;
    const state: RequestState = { request, url, path, traceId, address };
    const response = await this.#route(state).catch((thrown) => {
      const error = asKbError(thrown);
      if (error !== thrown) log.error(thrown?.stack ?? error.message, { trace_id: traceId });
      return errorReply(error, traceId);
    });
    const { headers, status } = response;
    headers.set("x-trace-id", traceId);
    headers.set("x-content-type-options", "nosniff");
    if (status === 405 && !headers.has("allow")) headers.set("allow", this.#otherMethods(path, request.method));
    if (state.corsOrigin) {
      headers.set("access-control-allow-origin", state.corsOrigin);
      headers.set("access-control-expose-headers", "mcp-session-id, x-trace-id");
      headers.append("vary", "origin");
    }
    const total = (performance.now() - started).toFixed(1);
    const size = headers.get("content-length");
    const body = size === null && response.body ? "stream" : formatBytes(Number(size));
    accessLog.info(
      `${request.method} ${url.pathname.slice(0, LOGGED_PATH_CHARS)} -> ${status} | total=${total}ms body=${body}`,
      { user: state.user ?? address, trace_id: traceId },
    );
    return response;
  }

  #otherMethods(path: string, refused: string): string {
    return Object.keys(this.#routes[path] ?? {}).filter((method) => method !== refused).join(", ");
  }

  #probe(path: string): Response | undefined {
    const { catalog } = this.#service;
    if (path === "/health") return json({ status: "ok", kbs: catalog.size });
    if (path !== "/ready") return undefined;
    const status = this.draining ? "stopping" : catalog.ready ? "ready" : "loading";
    return json({ status }, { status: status === "ready" ? 200 : 503 });
  }

  async #route(state: RequestState): Promise<Response> {
    const { request, url, path, traceId, address } = state;
    const { headers, method } = request;
    const host = headers.get("host") ?? url.host;
    const origin = headers.get("origin");
    if (origin !== null && this.#guard.checkOrigin(origin, host)) state.corsOrigin = origin;
    if (state.corsOrigin && method === "OPTIONS") return preflight(request);
    const probe = this.#probe(path);
    if (probe) return probe;

    const routes = this.#routes[path];
    // Before the Host, since fixing that alone would not let the caller in.
    if (routes) this.#gate.checkPeer(headers, address);
    const readsKbs = TOOL_PATHS.has(path) || path === "/unanswered" || path === "/metrics";
    if (this.#guard.strict || (readsKbs && this.#gate.mode !== "token")) this.#guard.checkHost(host);
    if (!routes) {
      if (OAUTH_PATH.test(path)) {
        throw new KbError("NOT_FOUND", "This server has no OAuth. Set your token as Authorization: Bearer TOKEN.");
      }
      const page = method === "GET" || method === "HEAD" ? await consoleResponse(request, path) : undefined;
      if (page) return page;
      this.#gate.checkPeer(headers, address);
    }

    // A request's own headers cannot be read once its response has begun.
    const credentials = ["authorization", "x-mcp-api-key"].map((name) => [name, headers.get(name) ?? ""]);
    const identifyAgain = (): Incoming["caller"] => this.#gate.identify(new Headers(credentials), address);
    const caller = this.#gate.identify(headers, address);
    state.user = caller.name;
    if (!routes) {
      throw new KbError("NOT_FOUND", `No such route. The routes are: ${Object.keys(this.#routes).join(" ")}`);
    }
    const route = routes[method] ?? (method === "HEAD" && TOOL_PATHS.has(path) ? routes.GET : undefined);
    if (!route) throw new KbError("METHOD_NOT_ALLOWED", `Use ${this.#otherMethods(path, method)} here.`);
    return route({ request, url, path, traceId, caller, identifyAgain });
  }
}
