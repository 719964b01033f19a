import { printable } from "../../text/printable.ts";
import type { Invocation } from "../command.ts";
import { askServer, requireServer } from "../running_server.ts";
import { resolveSettings } from "../settings.ts";

export async function refresh({ given }: Invocation): Promise<number> {
  const server = requireServer(resolveSettings(given));
  const { warnings = [] } = await askServer<{ warnings?: string[] }>(server, "POST", "/_refresh");
  for (const warning of warnings) console.error(`warning: ${printable(warning)}`);
  console.log("Refresh completed.");
  return 0;
}
