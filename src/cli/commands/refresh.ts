import { printable } from "../../text/printable.ts";
import type { Invocation } from "../command.ts";
import { withProgress } from "../progress.ts";
import { askServer } from "../rest_client.ts";
import { endpointOf, requireServer } from "../running_server.ts";
import { resolveSettings } from "../settings.ts";

export async function refresh({ given }: Invocation): Promise<number> {
  const server = endpointOf(requireServer(resolveSettings(given)));
  const refreshed = askServer<{ warnings?: string[] }>(server, "/_refresh", { body: {} });
  const { warnings = [] } = await withProgress(server, refreshed);
  for (const warning of warnings) console.error(`warning: ${printable(warning)}`);
  console.log("Refresh completed.");
  return 0;
}
