/** Goes past each stated limit with the server's memory capped. Each must be refused, and the server must live. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { LIMITS } from "../../src/base/limits.ts";
import { folderWith } from "../../tests/support/files.ts";
import { post, rpc } from "../../tests/support/mcp.ts";
import { generateKb } from "../bench/generate.ts";
import { memoryMb } from "../bench/measure.ts";
import { serveOurs, servingPid } from "../bench/processes.ts";
import { answersRightly, SLOW_SEARCH, succeeds } from "./faults.ts";

/** The cap counts reserved memory too, of which a runtime has much, so it is set above what the server has at rest. */
const GROWTH_CAP_MB = 1_024;

export async function pastEachLimit(): Promise<string | void> {
  using home = folderWith({ "kb_registry.json": { kb: {} }, "kb/source/huge.txt": "" });
  const modules = generateKb(join(home.path, "kb"), 0.3, 1);
  await using server = serveOurs(home.path);
  await server.answers("/ready");
  const pid = servingPid(home.path);
  const cap = (memoryMb(pid, "VmData") + GROWTH_CAP_MB) * 2 ** 20;
  if (!await succeeds("prlimit", `--pid=${pid}`, `--data=${cap}`)) return "prlimit is missing";

  async function status(path: string, query: object = {}, init?: RequestInit): Promise<number> {
    const response = await fetch(`${server.url}${path}?${new URLSearchParams({ ...query })}`, init);
    await response.arrayBuffer();
    return response.status;
  }
  assert.equal(await status("/query/kb", { text: "x".repeat(LIMITS.argumentChars + 1) }), 400);
  assert.equal(await status("/search/source", { text: "x".repeat(LIMITS.regexChars + 1), regex: true }), 400);
  assert.equal(await status("/search/source", { text: "(\\w{999}){999}", regex: true }), 400);
  assert.equal(await status("/trace", { target: "x", depth: LIMITS.traceDepth + 1 }), 400);
  assert.equal(
    await status("/search/source", { text: "e", max_results: 1e6, max_tokens: 1e9, context_lines: 1e6 }),
    200,
  );
  assert.equal(await status("/mcp", {}, post(rpc("ping", { filler: "x".repeat(LIMITS.bodyBytes) }))), 413);

  home.write({ "kb/source/huge.txt": "x".repeat(LIMITS.fileBytes + 1) });
  Deno.truncateSync(join(home.path, "kb/graph/graph.json"), LIMITS.graphBytes + 1);
  assert.equal(await status("/_refresh", {}, { method: "POST" }), 500);
  const { kbs: [{ warnings }] } = await (await fetch(`${server.url}/kbs`)).json();
  assert.match(warnings.join("\n"), /graph\.json: .*the limit is[^]*huge\.txt.*too large/);
  assert.equal(await status("/read/source", { path: "huge.txt" }), 413);

  const hangUp = new AbortController();
  const streams: Response[] = [];
  const mostForOne = LIMITS.sseStreams - LIMITS.reservedStreams;
  while (streams.length < mostForOne) streams.push(await fetch(`${server.url}/sse`, { signal: hangUp.signal }));
  assert.equal(await status("/sse"), 429);
  const slow = Array.from({ length: 2 * LIMITS.callsInFlightPerCaller }, () => status("/search/source", SLOW_SEARCH));
  assert.equal(await Promise.race(slow), 429);
  hangUp.abort();
  // Those that were let in end at the time limit, if not before.
  for (const outcome of await Promise.all(slow)) assert([200, 429, 503].includes(outcome));
  await answersRightly(server, { home: home.path, modules });
}
