import { UsageError } from "../usage_error.ts";
import type { Invocation } from "../command.ts";
import { checkStateFolder, refuseSecondServer, startDaemon } from "../daemon.ts";
import { isLocked, pidFilePath, readPidFile } from "../pid_file.ts";
import { notRunning } from "../running_server.ts";
import { resolveSettings, type Settings } from "../settings.ts";

/** Returns where the PID file of a background server with these settings goes. */
export function checkDaemonSettings({ flags }: Settings): string {
  if (flags.transport === "stdio") throw new UsageError("A stdio server is started by its client, without `start`.");
  const pidFile = pidFilePath(flags["state-dir"]);
  checkStateFolder(pidFile);
  return pidFile;
}

export async function start({ given, programUrl }: Invocation): Promise<number> {
  const pidFile = checkDaemonSettings(resolveSettings(given));
  refuseSecondServer(pidFile);
  if (isLocked(pidFile) && !readPidFile(pidFile)) throw notRunning(pidFile);
  await startDaemon(given, pidFile, programUrl);
  return 0;
}
