import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { memoryMb, percentile } from "../bench/measure.ts";
import { serveOurs, servingPid } from "../bench/processes.ts";
import { Random } from "../bench/random.ts";
import { javaPath, type SyntheticModule } from "../bench/synthetic_module.ts";
import { writeFiles } from "../../tests/support/files.ts";
import { runClients } from "./clients.ts";

const CLIENTS = 64;
const BETWEEN_RELOADS_MS = 1_000;
const NEW_WORKER_EVERY = 3;
const FEWEST_RELOADS = 4;
/** A shorter run ends while heaps are still growing to their working size. */
const FLAT_AFTER_SECONDS = 300;
const FLAT_WITHIN = 1.15;

/** Clients ask all the time, while every kind of reload happens again and again. Returns a summary. */
export async function endure(home: string, modules: SyntheticModule[], seconds: number): Promise<string> {
  await using server = serveOurs(home);
  await server.answers("/ready");
  const stop = new AbortController();
  const clients = runClients(server.url, modules, CLIENTS, stop.signal);
  const random = new Random(1);
  const memory: number[] = [];
  for (const end = Date.now() + seconds * 1_000; Date.now() < end || memory.length < FEWEST_RELOADS;) {
    const module = random.pick(modules);
    for (const path of [`source/docs/${module.name}.md`, "graph/graph.json"]) {
      appendFileSync(join(home, "kb", path), "\n");
    }
    appendFileSync(join(home, "kb/source", javaPath(module, "Service")), `class Added${memory.length} {}\n`);
    const generation = Math.floor(memory.length / NEW_WORKER_EVERY);
    // Settings that hide no more start another worker beside the one that serves.
    writeFiles(home, { "kb_registry.json": { kb: { max_file_mb: 100 + generation } } });
    const reply = await (await fetch(`${server.url}/_refresh`, { method: "POST" })).json();
    assert.deepEqual(reply, { status: "ok", message: "refresh completed" });
    await delay(BETWEEN_RELOADS_MS);
    memory.push(memoryMb(servingPid(home)));
  }
  stop.abort();
  const { calls, faults } = await clients;
  assert.deepEqual(faults.slice(0, 5), [], `${faults.length} of ${calls} answers were wrong or failed`);

  const size = memory.length / 4;
  const quarters = [0, 1, 2, 3].map((quarter) => percentile(memory.slice(quarter * size, (quarter + 1) * size), 0.5));
  const summary = `${calls} calls, none wrong or failed, through ${memory.length} reloads; ` +
    `median resident MB in each quarter: ${quarters.map(Math.round).join(", ")}`;
  assert(seconds < FLAT_AFTER_SECONDS || !(quarters[3]! > quarters[1]! * FLAT_WITHIN), `Memory grew: ${summary}`);
  return summary;
}
