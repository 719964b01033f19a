import { existsSync } from "node:fs";
import { messageOf } from "../../base/errors.ts";
import { requireFolders } from "../../catalog/given_folders.ts";
import { readRegistry } from "../../catalog/registry.ts";
import type { Invocation } from "../command.ts";
import { refuseSecondServer, startDaemon, stopServer } from "../daemon.ts";
import { withAbsolutePaths } from "../saved_flags.ts";
import { findServer, pidFilePath, type PidRecord } from "../pid_file.ts";
import { environment, resolveSettings, type Settings } from "../settings.ts";
import { upstreamSettings } from "../upstreams.ts";
import { checkDaemonSettings, start } from "./start.ts";

/** Tokens are never written down, and a server that came back without its own would refuse its callers, or with --open admit all. */
function checkTokenVariables({ token_variables = [] }: PidRecord): void {
  const unset = token_variables.filter((variable) => !environment(variable));
  if (unset.length === 0) return;
  throw new Error(`The server had $${unset.join(" and $")}. Set that here too, or use stop and then start.`);
}

/** The file says what to run, so root must not follow one that another user can write. */
function checkSameUser(pidFile: string): void {
  if (Deno.statSync(pidFile).uid === Deno.uid() || Deno.build.os === "windows") return;
  throw new Error(`${pidFile} belongs to another user. Restart the server as that user, or with its service manager.`);
}

/** Throws for whatever can be known to stop a new server, while the old one still runs. */
function checkCanServe(settings: Settings, old: PidRecord): void {
  const { flags } = settings;
  upstreamSettings(settings);
  readRegistry(flags.registry, flags.home);
  requireFolders(flags.dir);
  try {
    Deno.listen({ hostname: flags.host, port: flags.port === old.port ? 0 : flags.port }).close();
  } catch (error) {
    throw new Error(`Cannot listen on ${flags.host}:${flags.port}: ${messageOf(error)}`);
  }
}

export async function restart(invocation: Invocation): Promise<number> {
  const { given, programUrl } = invocation;
  const oldPidFile = pidFilePath(resolveSettings(given).flags["state-dir"]);
  const found = findServer(oldPidFile);
  if (found.state === "absent") return await start(invocation);

  const { record } = found;
  checkSameUser(oldPidFile);
  const earlier = record.flags;
  const merged = { ...earlier, ...withAbsolutePaths(given) };
  checkTokenVariables(record);
  // Relative paths, such as the default log file, start from there.
  if (existsSync(record.cwd)) Deno.chdir(record.cwd);
  if (found.state === "stale") return await start({ ...invocation, given: merged });

  const settings = resolveSettings(merged);
  const pidFile = checkDaemonSettings(settings);
  if (pidFile !== oldPidFile) refuseSecondServer(pidFile);
  checkCanServe(settings, record);
  await stopServer(record, oldPidFile);
  try {
    await startDaemon(merged, pidFile, programUrl);
    return 0;
  } catch (error) {
    console.error(`${messageOf(error)}\nStarting the server again as it was.`);
    await startDaemon({ home: settings.flags.home, ...earlier }, oldPidFile, programUrl);
    return 1;
  }
}
