/** Things that go wrong around a server. After each, it must answer rightly again with no help. */

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { PARTIAL_SUFFIX } from "../../src/base/atomic_write.ts";
import { folderWith } from "../../tests/support/files.ts";
import { post, rpc } from "../../tests/support/mcp.ts";
import { eventually } from "../../tests/support/server.ts";
import { McpSession } from "../bench/mcp_session.ts";
import { run, type Served, serveOurs } from "../bench/processes.ts";
import { Random } from "../bench/random.ts";
import { javaPath, type SyntheticModule } from "../bench/synthetic_module.ts";
import { drawQuestion } from "./clients.ts";

export interface Fixture {
  home: string;
  modules: SyntheticModule[];
}

/** Returns why it was skipped, if it was. */
type Fault = (fixture: Fixture) => Promise<string | void>;

/** No literal to look up and no match, so every line of every file goes through a large automaton. */
export const SLOW_SEARCH = { query_text: "(?:[a-m]\\w{0,40}[n-z]\\w{0,40}){5}\\d{9}", regex: true };

export async function answersRightly({ url }: Served, { modules }: Fixture): Promise<void> {
  const session = await McpSession.open(url);
  const random = new Random(7);
  for (let asked = 0; asked < 40; asked++) {
    const { name, arguments: args, expected } = drawQuestion(random, modules);
    const text = await session.call(name, args);
    assert(text.includes(expected), `${name} ${JSON.stringify(args)} gave: ${text.slice(0, 300)}`);
  }
}

async function ready({ home }: Fixture, ...flags: string[]): Promise<Served> {
  const server = serveOurs(home, "--reload-interval", "1", ...flags);
  await server.answers("/ready");
  return server;
}

export async function warnings({ url }: Served): Promise<string> {
  return (await (await fetch(`${url}/kbs`)).json()).kbs[0].warnings.join("\n");
}

async function gauge({ url }: Served, name: string): Promise<number> {
  return Number(new RegExp(`^ewankb_${name} (\\d+)`, "m").exec(await (await fetch(`${url}/metrics`)).text())![1]);
}

function connectTo({ url }: Served): Promise<Deno.TcpConn> {
  return Deno.connect({ hostname: "127.0.0.1", port: Number(new URL(url).port) });
}

async function succeeds(program: string, ...args: string[]): Promise<boolean> {
  return await run(program, args).then(() => true, () => false);
}

const halfWrittenGraph: Fault = async (fixture) => {
  await using server = await ready(fixture);
  const path = join(fixture.home, "kb/graph/graph.json");
  const whole = Deno.readFileSync(path);
  Deno.writeFileSync(path, whole.subarray(0, whole.length >> 1));
  await eventually(async () => /last good one/.test(await warnings(server)));
  await answersRightly(server, fixture);
  Deno.writeFileSync(path, whole);
  await eventually(async () => await warnings(server) === "");
};

const deletedAndRestored: Fault = async (fixture) => {
  await using server = await ready(fixture);
  using backup = folderWith();
  const dir = join(fixture.home, "kb");
  cpSync(dir, backup.path, { recursive: true });
  rmSync(dir, { recursive: true });
  await eventually(async () => /does not exist/.test(await warnings(server)));
  cpSync(backup.path, dir, { recursive: true });
  await eventually(() => answersRightly(server, fixture).then(async () => await warnings(server) === "", () => false));
};

const fullDisk: Fault = async (fixture) => {
  using disk = folderWith();
  if (!await succeeds("mount", "-t", "tmpfs", "-o", "size=64k", "tmpfs", disk.path)) {
    return "cannot mount a small tmpfs";
  }
  try {
    await using server = await ready(fixture, "--state-dir", disk.path, "--log-file", join(disk.path, "log"));
    assert.match(await warnings(server), /Snapshots are not saved/);
    await Deno.writeFile(join(disk.path, "filler"), new Uint8Array(64 * 1024)).catch(() => {});
    for (let round = 0; round < 5; round++) await answersRightly(server, fixture);
    assert(await succeeds("mount", "-o", "remount,size=256m", disk.path));
    await fetch(`${server.url}/space-again`).then((response) => response.text());
    await eventually(() => Deno.readTextFileSync(join(disk.path, "log")).includes("/space-again"), "the log");
  } finally {
    await succeeds("umount", disk.path);
  }
};

const killedDuringSnapshotWrite: Fault = async (fixture) => {
  using state = folderWith();
  const cache = join(state.path, "cache");
  const isWriting = (): boolean =>
    existsSync(cache) && readdirSync(cache, { recursive: true }).some((name) => String(name).endsWith(PARTIAL_SUFFIX));
  for (let attempt = 0; !isWriting(); attempt++) {
    if (attempt === 5) return "every write ended before the kill";
    rmSync(cache, { recursive: true, force: true });
    const victim = serveOurs(fixture.home, "--state-dir", state.path);
    let loaded = false;
    victim.answers("/ready").then(() => loaded = true, () => {});
    while (!loaded && !isWriting()) await delay(0);
    await victim.kill();
  }
  await using server = await ready(fixture, "--state-dir", state.path);
  await answersRightly(server, fixture);
};

const clientThatNeverReads: Fault = async (fixture) => {
  await using server = await ready(fixture);
  using socket = await connectTo(server);
  await socket.write(Buffer.from("GET /sse HTTP/1.1\r\nHost: localhost\r\n\r\n"));
  const buffer = Buffer.alloc(4_096);
  let endpoint: string | undefined;
  for (let head = ""; !endpoint; endpoint = /data: (\S+)\n/.exec(head)?.[1]) {
    head += buffer.toString("utf8", 0, await socket.read(buffer) ?? 0);
  }
  const call = rpc("tools/call", {
    name: "read_source_file",
    arguments: { path: javaPath(fixture.modules[0]!, "Record") },
  });
  let status = 202;
  for (let sent = 0; status === 202 && sent < 20_000; sent++) {
    const response = await fetch(`${server.url}/${endpoint}`, post(call));
    await response.text();
    status = response.status;
  }
  assert.equal(status, 404, "The stream was never dropped");
  await answersRightly(server, fixture);
};

const clientsThatVanish: Fault = async (fixture) => {
  await using server = await ready(fixture);
  const body = JSON.stringify(rpc("tools/call", { name: "search_source", arguments: SLOW_SEARCH }));
  const head =
    `POST /mcp HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\nContent-Length: ${body.length}\r\n\r\n`;
  for (let client = 0; client < 60; client++) {
    using socket = await connectTo(server);
    await socket.write(
      Buffer.from([head + body, head + body.slice(0, 9), "GET /sse HTTP/1.1\r\nHost: localhost\r\n\r\n"][client % 3]!),
    );
    await delay(5);
  }
  await eventually(async () => await gauge(server, "calls_in_flight") + await gauge(server, "sse_streams") === 0);
  await answersRightly(server, fixture);
};

const slowRegex: Fault = async (fixture) => {
  await using server = await ready(fixture);
  const session = await McpSession.open(server.url);
  let finished = 0;
  const slow = Array.from(
    { length: 4 },
    () =>
      session.call("search_source", SLOW_SEARCH).catch((error) => assert.match(String(error), /TIMEOUT/)).then(() =>
        finished++
      ),
  );
  await eventually(async () => finished > 0 || await gauge(server, "calls_in_flight") > 0);
  await session.call("search_source", { query_text: fixture.modules[0]!.methods[0]!.name });
  assert.equal(finished, 0, "A small query waited for the slow ones");
  await Promise.all(slow);
};

export const FAULTS: Record<string, Fault> = {
  "A half-written graph": halfWrittenGraph,
  "A KB deleted and restored": deletedAndRestored,
  "A full disk under the log and the cache": fullDisk,
  "SIGKILL during a snapshot write": killedDuringSnapshotWrite,
  "A client that never reads its stream": clientThatNeverReads,
  "Clients that vanish in the middle of a call": clientsThatVanish,
  "Slow regular expressions beside a small query": slowRegex,
};
