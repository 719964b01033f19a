/** codegraph, a peer for indexing, an edit and callers. */

import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { saveMethod } from "./edits.ts";
import { elapsed, type Latency, percentile, timeEach } from "./measure.ts";
import { onPath, run } from "./processes.ts";
import type { Subject } from "./questions.ts";

const SAVES = 3;
const QUESTIONS = 100;

export interface CodegraphFigures {
  indexMs: number;
  /** The median of `codegraph sync` after a saved method. */
  syncMs: number;
  callers: Latency;
}

/** It writes its index among the subject's files, so it comes last. */
export async function measureCodegraph(subject: Subject): Promise<CodegraphFigures | undefined> {
  const command = onPath("codegraph");
  if (!command) return undefined;
  const source = join(subject.dir, "source");
  const env = { HOME: subject.home, DO_NOT_TRACK: "1", CODEGRAPH_NO_DAEMON: "1", CODEGRAPH_MCP_TOOLS: "callers" };
  const indexMs = await elapsed(() => run(command, ["init", "--yes", source], env));

  const syncs: number[] = [];
  while (syncs.length < SAVES) {
    const { method } = saveMethod(subject);
    syncs.push(await elapsed(() => run(command, ["sync", source], env)));
    const found = await run(command, ["query", "--path", source, "--json", method], env);
    if (!found.includes(method)) throw new Error("codegraph did not take the saved method.");
  }

  const client = new Client({ name: "bench", version: "1" });
  const args = ["serve", "--mcp", "--no-watch", "--path", source];
  await client.connect(new StdioClientTransport({ command, args, env, stderr: "ignore" }));
  const callers = await timeEach(subject.questions.methods, QUESTIONS, async (symbol) => {
    const reply = await client.callTool({ name: "codegraph_callers", arguments: { symbol } });
    if (reply.isError) throw new Error(`codegraph_callers failed: ${JSON.stringify(reply)}`);
  }).finally(() => client.close());
  return { indexMs, syncMs: percentile(syncs, 0.5), callers };
}
