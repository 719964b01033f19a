/** The server worker: runs inside the sandbox, and does as the launcher says. */

import { messageOf } from "../base/errors.ts";
import { log } from "../base/log.ts";
import { showFirstLoad } from "./first_load.ts";
import { type Logging, startLogging } from "./logging.ts";
import type { FromServer, ServerSettings, ToServer } from "./protocol.ts";
import { type RunningServer, startServer } from "./server.ts";

const LOG_FLUSH_MS = 1_000;

interface WorkerScope {
  postMessage(message: FromServer): void;
  onmessage: (event: MessageEvent<ToServer>) => void;
}

export function runServerWorker(): void {
  const scope = self as unknown as WorkerScope;
  let server: RunningServer;
  let logging: Logging | undefined;
  let endProgress: (() => void) | undefined;

  async function start(settings: ServerSettings): Promise<void> {
    try {
      logging = await startLogging(settings);
      server = await startServer(settings);
      if (settings.showsProgress) endProgress = showFirstLoad(server.catalog, logging);
      server.inputEnded?.then(() => scope.postMessage({ type: "input-ended" }));
      scope.postMessage({ type: "started", port: server.port });
    } catch (error) {
      await endWith({ type: "failed", message: messageOf(error) });
    }
  }

  /** The launcher exits on this message, so the log is written first. */
  async function endWith(message: FromServer): Promise<void> {
    await Promise.race([logging?.close().catch(() => {}), new Promise((resolve) => setTimeout(resolve, LOG_FLUSH_MS))]);
    scope.postMessage(message);
  }

  async function stop(pidFile: string | undefined): Promise<void> {
    endProgress?.();
    log.info("Stopping");
    await server.stop();
    if (pidFile) await Deno.remove(pidFile).catch(() => {});
    await endWith({ type: "stopped" });
  }

  // One request's fault must not end the service for everyone.
  self.addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    log.error(`Unexpected failure: ${event.reason?.stack ?? event.reason}`);
  });
  self.addEventListener("error", (event) => {
    event.preventDefault();
    log.error(`Unexpected failure: ${event.error?.stack ?? event.message}`);
    endWith({ type: "failed", message: `The server failed: ${event.message}` });
  });
  scope.onmessage = ({ data: order }) => {
    switch (order.type) {
      case "start":
        return start(order.settings);
      case "warn":
        return log.warn(order.message);
      case "reload":
        log.info(`Reloading on ${order.reason}`);
        return server.catalog.reload(true);
      case "stop":
        return stop(order.pidFile);
    }
  };
  scope.postMessage({ type: "listening" });
}
