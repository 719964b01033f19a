/** Puts the server together from its settings, and takes it down again. */

import { setTimeout as delay } from "node:timers/promises";
import { ACCESS_SUMMARY, type AccessMode } from "../access/access_mode.ts";
import { unrestrictedCaller } from "../access/caller.ts";
import { Gate } from "../access/gate.ts";
import { hostAndPort, isLoopback } from "../base/address.ts";
import { IdleCollector } from "../base/idle_collector.ts";
import { LIMITS } from "../base/limits.ts";
import { log } from "../base/log.ts";
import { PRODUCT, VERSION } from "../base/product.ts";
import { BuildQueue } from "../catalog/build_queue.ts";
import { Catalog, HOW_TO_ADD } from "../catalog/catalog.ts";
import { LocalKb } from "../catalog/local_kb.ts";
import type { RegistryEntry } from "../catalog/registry.ts";
import { App, newTraceId } from "../http/app.ts";
import { Metrics } from "../http/metrics.ts";
import { AnswerCache } from "../remote/answer_cache.ts";
import { OtherServer } from "../remote/other_server.ts";
import { RemoteKb } from "../remote/remote_kb.ts";
import { Rewriter } from "../remote/rewriter.ts";
import { ToolService } from "../service/tool_service.ts";
import { HttpListener } from "./http_listener.ts";
import type { ServerSettings } from "./protocol.ts";
import { scheduleReloads } from "./reload_schedule.ts";

const MOST_BUILDERS = 4;
const DRAIN_CHECK_MS = 20;
const CONNECTIONS_CLOSE_MS = 1_000;

export interface RunningServer {
  catalog: Catalog;
  /** 0 on stdio. */
  port: number;
  /** Resolves when a stdio client has gone. */
  inputEnded?: Promise<void>;
  /** Finishes the calls in flight first. */
  stop(): Promise<void>;
}

type Listener = Omit<RunningServer, "catalog">;

async function drain({ admission }: ToolService): Promise<void> {
  const deadline = Date.now() + LIMITS.callMs;
  do await delay(DRAIN_CHECK_MS); while (admission.inFlight > 0 && Date.now() < deadline);
}

async function listenOnStdio(service: ToolService, { structuredOutput }: ServerSettings): Promise<Listener> {
  const { serveStdio } = await import("../mcp/stdio.ts");
  const caller = unrestrictedCaller("stdio");
  const inputEnded = serveStdio({ service, caller: () => caller, traceId: newTraceId, structured: structuredOutput });
  return { port: 0, inputEnded, stop: () => drain(service) };
}

/** A warning wherever the operator may expect other callers than those who will be answered. */
function logAccess(mode: AccessMode, { host, open }: ServerSettings): void {
  if (mode === "token" && open) log.warn("--open has no effect, since there are tokens. Callers need one.");
  else if (mode === "token" || (mode === "local" && isLoopback(host))) log.info(ACCESS_SUMMARY[mode]);
  else log.warn(ACCESS_SUMMARY[mode]);
}

function listenOnHttp(service: ToolService, settings: ServerSettings, metrics: Metrics): Listener {
  const { host, transport } = settings;
  const gate = new Gate(settings);
  const app = new App(service, gate, settings, metrics);
  const http = new HttpListener(host, settings.port, (request, peer) => app.handle(request, peer));
  const { port } = http;
  log.info(`${PRODUCT} ${VERSION} listening on http://${hostAndPort(host, port)}`, { transport });
  logAccess(gate.mode, settings);
  async function stop(): Promise<void> {
    app.draining = true;
    const closed = http.close();
    await drain(service);
    await app.mcp.closeStreams();
    // A client that has stopped reading would hold its connection for ever.
    await Promise.race([closed, delay(CONNECTIONS_CLOSE_MS, undefined, { ref: false })]);
  }
  return { port, stop };
}

/** Returns as soon as the port is open; the KBs load behind it. */
export async function startServer(settings: ServerSettings): Promise<RunningServer> {
  const { home, registry, program, cacheRoot, ownFiles } = settings;
  const watch = settings.reloadInterval > 0;
  const queue = new BuildQueue(settings.builders || Math.min(navigator.hardwareConcurrency, MOST_BUILDERS));
  const cache = new AnswerCache(cacheRoot);
  const openLocal = (entry: RegistryEntry): LocalKb =>
    new LocalKb(entry, { program, cacheRoot, queue, watch, ownFiles });
  const catalog = new Catalog({
    home,
    registry,
    given: settings.givenEntries,
    cacheRoot,
    open: (entry) =>
      entry.remote ? new RemoteKb(entry, { tokens: settings.upstreamTokens, cache, openLocal }) : openLocal(entry),
  });
  const otherServers = settings.mcpServers.map((config) => new OtherServer(config, cache));
  const metrics = new Metrics();
  const collector = new IdleCollector();
  const service = new ToolService(
    catalog,
    otherServers,
    (call) => {
      metrics.record(call);
      collector.noteWork();
    },
    settings.rewriter && new Rewriter(settings.rewriter),
  );
  const listener = settings.transport === "stdio"
    ? await listenOnStdio(service, settings)
    : listenOnHttp(service, settings, metrics);
  for (const server of otherServers) server.tools();
  catalog.reload(false).then(() => {
    collector.noteWork();
    if (catalog.size === 0) log.warn(`${registry} names no knowledge base. ${HOW_TO_ADD}`);
  });
  const stopReloads = scheduleReloads(catalog, settings.reloadInterval);
  async function stop(): Promise<void> {
    stopReloads();
    await listener.stop();
    await Promise.all([catalog.close(), ...otherServers.map((server) => server.close())]);
    cache.close();
  }
  return { ...listener, catalog, stop };
}
