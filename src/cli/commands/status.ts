import { HOW_TO_ADD } from "../../catalog/catalog.ts";
import type { KbList, KbListing } from "../../service/list_kbs.ts";
import { formatAge, formatBytes, plural } from "../../text/format.ts";
import { printable } from "../../text/printable.ts";
import type { Invocation } from "../command.ts";
import { askServer, requireServer, serverUrl } from "../running_server.ts";
import { resolveSettings } from "../settings.ts";

const ANSWER_WITHIN_MS = 10_000;

function describe(kb: KbListing): string[] {
  const percent = `${Math.round(kb.progress * 100)}%`;
  const rebuilding = kb.state === "ready" && kb.progress > 0 && kb.progress < 1;
  const state = kb.state === "loading" ? `loading, ${percent}` : rebuilding ? `ready, updating ${percent}` : kb.state;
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
  const { kbs, warnings = [] } = await askServer<KbList>(server, "GET", "/kbs", AbortSignal.timeout(ANSWER_WITHIN_MS));
  if (options.json) {
    console.log(JSON.stringify({ pid, host, port, kbs, warnings }, null, 2));
    return 0;
  }
  const lines = kbs.flatMap(describe);
  if (kbs.length === 0) lines.push(`There are no knowledge bases. ${HOW_TO_ADD}`);
  console.log(`Running (PID: ${pid}) at ${serverUrl(server)}\n`);
  console.log([...lines, ...warnings.map((warning) => `warning: ${warning}`)].map(printable).join("\n"));
  return 0;
}
