import { ACCESS_SUMMARY, type AccessMode } from "../../access/access_mode.ts";
import { HOW_TO_ADD } from "../../catalog/catalog.ts";
import type { KbList, KbListing } from "../../service/list_kbs.ts";
import { isUpdating } from "../../service/load_progress.ts";
import { formatAge, formatBytes, plural } from "../../text/format.ts";
import { printable } from "../../text/printable.ts";
import type { Invocation } from "../command.ts";
import { askServer } from "../rest_client.ts";
import { endpointOf, requireServer, serverUrl } from "../running_server.ts";
import { resolveSettings } from "../settings.ts";

const ANSWER_WITHIN_MS = 10_000;

function describe(kb: KbListing): string[] {
  const percent = `${Math.round(kb.progress * 100)}%`;
  const state = kb.state === "loading"
    ? `loading, ${percent}`
    : isUpdating(kb)
    ? `ready, updating ${percent}`
    : kb.state;
  const size = [
    plural(kb.bm25_docs, "document"),
    `${plural(kb.source_files, "source file")} (${formatBytes(kb.source_bytes)})`,
    plural(kb.symbols, "symbol"),
    `${plural(kb.graph_nodes, "node")} and ${plural(kb.graph_edges, "edge")}`,
  ];
  return [
    `${kb.name}: ${state}${kb.age_seconds === null ? "" : `, indexed ${formatAge(kb.age_seconds)} ago`}`,
    ...(kb.kb_dir ? [`  ${kb.kb_dir}`] : []),
    ...(kb.state === "failed" ? [] : [`  ${size.join(", ")}`]),
    ...kb.warnings.map((warning) => `  warning: ${warning}`),
  ];
}

export async function status({ given, options }: Invocation): Promise<number> {
  const server = requireServer(resolveSettings(given));
  const { pid, host, port } = server;
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  const [{ kbs, warnings = [] }, { access }] = await Promise.all([
    askServer<KbList>(endpointOf(server), "/kbs", { signal }),
    askServer<{ access?: AccessMode }>(endpointOf(server), "/me", { signal }),
  ]);
  if (options.json) {
    console.log(JSON.stringify({ pid, host, port, access, kbs, warnings }, null, 2));
    return 0;
  }
  const lines = kbs.flatMap(describe);
  if (kbs.length === 0) lines.push(`There are no knowledge bases. ${HOW_TO_ADD}`);
  console.log(`Running (PID: ${pid}) at ${serverUrl(server)}\n${access ? `${ACCESS_SUMMARY[access]}\n` : ""}`);
  console.log([...lines, ...warnings.map((warning) => `warning: ${warning}`)].map(printable).join("\n"));
  return 0;
}
