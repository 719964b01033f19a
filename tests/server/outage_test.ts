import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { unrestrictedCaller } from "../../src/access/caller.ts";
import { LIMITS } from "../../src/base/limits.ts";
import { OpenStreams } from "../../src/mcp/open_streams.ts";
import { LINUX_ONLY, POSIX_ONLY, statusOf } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { eventually, serverWith, startServer } from "../support/server.ts";
import { SHOP_HOME } from "../support/shop.ts";

Deno.test("idle connections that take every descriptor are shed, and a stream lives on", LINUX_ONLY, async () => {
  await using server = await serverWith(SHOP_HOME);
  const events = (await server.request("/sse")).body!.pipeThrough(new TextDecoderStream()).getReader();
  const endpoint = /data: (.*)/.exec((await events.read()).value!)![1];
  const { pid } = JSON.parse(readFileSync(`${server.home.path}/ewankb-server.pid`, "utf8"));
  const limit = [...Deno.readDirSync(`/proc/${pid}/fd`)].length + 40;
  assert((await new Deno.Command("prlimit", { args: [`--pid=${pid}`, `--nofile=${limit}`] }).output()).success);

  using idle = new DisposableStack();
  for (let count = 0; count < 60; count++) {
    idle.use(await Deno.connect({ hostname: "127.0.0.1", port: server.port }).catch(() => undefined));
  }
  await eventually(() => server.log().includes("Cannot take connections"));
  await eventually(async () => await statusOf(`${server.url}/kbs`) === 200, "the port");
  await server.request(`/${endpoint}`, { method: "POST", body: '{"jsonrpc":"2.0","id":9,"method":"ping"}' });
  let text = "";
  while (!text.includes('"id":9')) text += (await events.read()).value ?? assert.fail("The stream ended.");
  await events.cancel();
  assert.equal((await server.stop()).code, 0);
});

Deno.test("one caller may hold most streams, but never the last ones", () => {
  const streams = new OpenStreams();
  using held = new DisposableStack();
  const admit = (name: string) => streams.admit(() => unrestrictedCaller(name), () => {});
  while (streams.size < LIMITS.sseStreams - LIMITS.reservedStreams) held.defer(admit("greedy"));
  assert.throws(() => admit("greedy"), { code: "RATE_LIMITED" });
  while (streams.size < LIMITS.sseStreams) held.defer(admit(`caller${streams.size}`));
  assert.throws(() => admit("late"), { code: "BUSY" });
  held.dispose();
  admit("greedy")();
  assert.equal(streams.size, 0);
});

Deno.test("a log that is moved or deleted is begun again, with no signal", POSIX_ONLY, async () => {
  using home = folderWith();
  const file = `${home.path}/server.log`;
  await using server = await startServer(home.path, { flags: ["--log-file", file] });
  const logs = (path: string) =>
    eventually(async () => await statusOf(server.url + path) && existsSync(file) && readFileSync(file).includes(path));
  await logs("/first");
  Deno.renameSync(file, `${file}-old`);
  Deno.writeTextFileSync(file, "");
  await logs("/second");
  Deno.removeSync(file);
  await logs("/third");
  assert(!readFileSync(`${file}-old`).includes("/third"));
});
