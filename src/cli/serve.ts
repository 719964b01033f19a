/** The foreground server's launcher: prepares what needs wide rights, starts the sandboxed worker, relays signals. */

import { join } from "node:path";
import { TOKENS_FILE } from "../access/token_file.ts";
import { messageOf } from "../base/errors.ts";
import { IdleCollector } from "../base/idle_collector.ts";
import { hasPermission } from "../base/permissions.ts";
import { entriesOfFolders } from "../catalog/given_folders.ts";
import { readRegistry } from "../catalog/registry.ts";
import { makeLogFolder } from "../server/logging.ts";
import type { FromServer, ServerSettings, ToServer } from "../server/protocol.ts";
import { prepareConsole } from "../web/prepare.ts";
import type { GivenFlags } from "./flags.ts";
import { claimPidFile, pidFilePath } from "./pid_file.ts";
import { pidNamespace } from "./pid_namespace.ts";
import { describeProgram } from "./program.ts";
import { RELOAD_SIGNALS, STOP_SIGNALS } from "./relaunch.ts";
import { dropOwnPermissions, ownFiles, serverPermissions } from "./sandbox.ts";
import { environment, type Settings } from "./settings.ts";
import { canShowProgress } from "./terminal.ts";
import { keepHeapTrimmed } from "./trim_heap.ts";
import { upstreamSettings } from "./upstreams.ts";

function openCacheRoot(stateDir: string, warnings: string[]): string | undefined {
  const cacheRoot = join(stateDir, "cache");
  try {
    Deno.mkdirSync(stateDir, { recursive: true });
    Deno.mkdirSync(cacheRoot, { recursive: true, mode: 0o700 });
    Deno.removeSync(Deno.makeTempFileSync({ dir: cacheRoot }));
    return cacheRoot;
  } catch (error) {
    warnings.push(`No cache, so every start indexes afresh; see --state-dir. ${messageOf(error)}`);
  }
}

function serverSettings(resolved: Settings, programUrl: string): ServerSettings {
  const { flags, warnings } = resolved;
  const knowsName = hasPermission({ name: "sys", kind: "hostname" });
  return {
    port: flags.port,
    host: flags.host,
    transport: flags.transport,
    home: flags.home,
    registry: flags.registry,
    givenEntries: entriesOfFolders(flags.dir),
    ownFiles: ownFiles(flags),
    reloadInterval: flags["reload-interval"],
    builders: flags.builders,
    showsProgress: canShowProgress() && flags.transport !== "stdio" && flags["log-format"] === "text",
    logLevel: flags["log-level"],
    logFile: flags["log-file"],
    logFormat: flags["log-format"],
    allowedHosts: flags["allowed-hosts"],
    allowedOrigins: flags["allowed-origins"],
    structuredOutput: flags["structured-output"],
    machineName: knowsName ? Deno.hostname() : "localhost",
    token: environment("EWANKB_TOKEN"),
    open: flags.open,
    inContainer: environment("EWANKB_IN_CONTAINER") !== undefined,
    tokensFile: join(flags.home, TOKENS_FILE),
    operatorSecret: crypto.randomUUID(),
    ...upstreamSettings(resolved),
    program: describeProgram(programUrl),
    cacheRoot: openCacheRoot(flags["state-dir"], warnings),
  };
}

/** Resolves with the exit code once the server has stopped. Throws if it cannot start. */
export async function serve(resolved: Settings, programUrl: string, given: GivenFlags): Promise<number> {
  const { flags, warnings } = resolved;
  const entries = readRegistry(flags.registry, flags.home) ?? [];
  if (flags.transport !== "stdio") await prepareConsole();
  const settings = serverSettings(resolved, programUrl);
  const pidFile = pidFilePath(flags["state-dir"]);
  makeLogFolder(settings.logFile);

  const permissions = serverPermissions({ settings, entries, allowDirs: flags["allow-dir"], pidFile });
  const worker = new Worker(settings.program.url, { type: "module", name: "server", deno: { permissions } });
  const send = (message: ToServer): void => worker.postMessage(message);
  const started = Promise.withResolvers<number>();
  const stopWanted = Promise.withResolvers<void>();
  const stopped = Promise.withResolvers<void>();
  const failed = Promise.withResolvers<never>();
  worker.onerror = (event) => {
    event.preventDefault();
    failed.reject(new Error(`The server failed: ${event.message}`));
  };
  worker.onmessage = ({ data: message }: MessageEvent<FromServer>) => {
    if (message.type === "listening") send({ type: "start", settings });
    else if (message.type === "started") started.resolve(message.port);
    else if (message.type === "failed") failed.reject(new Error(message.message));
    else if (message.type === "input-ended") stopWanted.resolve();
    else stopped.resolve();
  };
  for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, stopWanted.resolve);
  for (const signal of RELOAD_SIGNALS) {
    Deno.addSignalListener(signal, () => started.promise.then(() => send({ type: "reload", reason: signal })));
  }

  const port = await Promise.race([started.promise, failed.promise]);
  let holdsPidFile = false;
  try {
    const tokenVariables = ["EWANKB_TOKEN", ...Object.keys(settings.upstreamTokens), settings.rewriter?.tokenEnv ?? []]
      .flat();
    const record = {
      pid: Deno.pid,
      port,
      host: flags.host,
      secret: settings.operatorSecret,
      machine: settings.machineName,
      pid_namespace: pidNamespace(),
      flags: given,
      cwd: Deno.cwd(),
      token_variables: [...new Set(tokenVariables)].filter(environment),
    };
    holdsPidFile = flags.transport !== "stdio" && await claimPidFile(pidFile, record);
  } catch (error) {
    warnings.push(`No PID file, so stop, refresh and status will not find this server: ${messageOf(error)}`);
  }
  keepHeapTrimmed();
  new IdleCollector().noteWork();
  dropOwnPermissions();
  for (const message of warnings) send({ type: "warn", message });

  await Promise.race([stopWanted.promise, failed.promise]);
  send({ type: "stop", pidFile: holdsPidFile ? pidFile : undefined });
  await Promise.race([stopped.promise, failed.promise]);
  return 0;
}
