import { rmSync } from "node:fs";
import type { Invocation } from "../command.ts";
import { stopServer } from "../daemon.ts";
import { findServer, pidFilePath } from "../pid_file.ts";
import { notRunning } from "../running_server.ts";
import { resolveSettings } from "../settings.ts";

export async function stop({ given }: Invocation): Promise<number> {
  const pidFile = pidFilePath(resolveSettings(given).flags["state-dir"]);
  const found = findServer(pidFile);
  if (found.state === "absent") throw notRunning(pidFile);
  if (found.state === "running") await stopServer(found.record, pidFile);
  else {
    rmSync(pidFile, { force: true });
    console.log(`No server holds ${pidFile}, so PID ${found.record.pid} was left alone. The stale file is removed.`);
  }
  return 0;
}
