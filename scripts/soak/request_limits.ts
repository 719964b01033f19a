/** Goes past each stated limit on requests. */

import assert from "node:assert/strict";
import { LIMITS } from "../../src/base/limits.ts";
import { post, rpc } from "../../tests/support/mcp.ts";
import type { Served } from "../bench/processes.ts";
import type { LimitTrial } from "./capped.ts";
import { SLOW_SEARCH } from "./faults.ts";

export const REQUEST_LIMITS: LimitTrial = { growthCapMb: 1_024, exceed };

async function exceed(server: Served): Promise<void> {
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
}
