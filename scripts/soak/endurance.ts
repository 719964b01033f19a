import assert from "node:assert/strict";
import { McpSession } from "../bench/mcp_session.ts";
import { memoryMb, percentile } from "../bench/measure.ts";
import { serveOurs, servingPid } from "../bench/processes.ts";
import { addBranch, Changes } from "./changes.ts";
import { runClients } from "./clients.ts";
import type { Fixture } from "./faults.ts";

const CLIENTS = 64;
const SAMPLE_MS = 1_000;
/** Workers are replaced only in this first share of a run. The last must live long enough for a leak in it to show. */
const NEW_WORKERS_SHARE = 0.1;
/** A shorter run ends while heaps are still growing to their working size. */
const FLAT_AFTER_SECONDS = 300;
const FLAT_WITHIN = 1.15;

/** Clients ask all the time, while every kind of change happens again and again. Returns a summary. */
export async function endure(fixture: Fixture, seconds: number): Promise<string> {
  addBranch(fixture);
  await using server = serveOurs(fixture.home);
  await server.answers("/ready");
  const changes = new Changes(fixture, server.url, await McpSession.open(server.url));
  const stop = new AbortController();
  const clients = runClients(server.url, fixture.modules, CLIENTS, stop.signal);
  const [pid, startedAt] = [servingPid(fixture.home), Date.now()];
  const memory: number[] = [];
  const sampler = setInterval(() => memory.push(memoryMb(pid)), SAMPLE_MS);
  const shareDone = (): number => (Date.now() - startedAt) / (seconds * 1_000);
  try {
    while (shareDone() < 1 || changes.counts["branch switches"] < 2) {
      const isEarly = shareDone() < NEW_WORKERS_SHARE;
      await Promise.all([changes.saveEverySecond(), changes.switchBranch(), changes.convertDocument()]);
      await (isEarly ? changes.replaceWorker() : changes.refresh());
    }
  } finally {
    clearInterval(sampler);
    stop.abort();
  }
  const { calls, faults } = await clients;
  assert.deepEqual(faults.slice(0, 5), [], `${faults.length} of ${calls} answers were wrong or failed`);

  const size = memory.length / 4;
  const quarters = [0, 1, 2, 3].map((quarter) => percentile(memory.slice(quarter * size, (quarter + 1) * size), 0.5));
  const made = Object.entries(changes.counts).map(([kind, count]) => `${count} ${kind}`).join(", ");
  const summary = `${calls} calls, none wrong or failed, through ${made}; ` +
    `median resident MB in each quarter: ${quarters.map(Math.round).join(", ")}`;
  assert(seconds < FLAT_AFTER_SECONDS || !(quarters[3]! > quarters[1]! * FLAT_WITHIN), `Memory grew: ${summary}`);
  return summary;
}
