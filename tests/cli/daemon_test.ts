import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { mock } from "node:test";
import { restart } from "../../src/cli/commands/restart.ts";
import { homeWith, LINUX_ONLY, POSIX_ONLY, statusOf } from "../support/cli.ts";
import { eventually, freePort, startServer } from "../support/server.ts";
import { SHOP_HOME } from "../support/shop.ts";

const PID_FILE = "ewankb-server.pid";

/** A process that does nothing until the end of an `await using` block. */
function bystander() {
  const child = new Deno.Command(Deno.execPath(), { args: ["eval", "setInterval(() => {}, 1000)"] }).spawn();
  let running = true;
  child.status.then(() => running = false);
  return {
    pid: child.pid,
    isRunning: () => running,
    async [Symbol.asyncDispose]() {
      if (running) child.kill("SIGKILL");
      await child.status;
    },
  };
}

Deno.test("start, status, refresh and stop work on a server that has a token", async () => {
  await using home = homeWith(SHOP_HOME);
  assert.equal((await home.run(["start"], { env: { EWANKB_TOKEN: "CANARY" } })).code, 0);
  assert.equal(await statusOf(`${home.url}/kbs`), 401);
  const record = home.json(PID_FILE);
  assert.deepEqual([record.port, record.host], [home.port, "127.0.0.1"]);
  assert(!JSON.stringify(record).includes("CANARY"));
  if (!POSIX_ONLY.ignore) assert.equal(Deno.statSync(home.pidFile).mode! & 0o777, 0o600);

  const again = await home.run(["start"]);
  assert.deepEqual([again.code, /already running/.test(again.text)], [1, true]);

  home.write({ "kb_registry.json": { shop: {}, gone: {} } });
  const viaProxy = { HTTP_PROXY: `http://127.0.0.1:${freePort()}`, NO_PROXY: "", no_proxy: "" };
  const refreshed = await home.run(["refresh"], { env: viaProxy });
  assert.deepEqual([refreshed.code, /gone: The folder .* does not exist/.test(refreshed.text)], [0, true]);
  assert.match((await home.run(["status"])).out, /shop: ready, indexed .* ago\n[^]*gone: failed\n[^]*warning: /);
  assert.equal(JSON.parse((await home.run(["status", "--json"])).out).kbs[0].state, "ready");

  home.write({ "kb_registry.json": "{" });
  const broken = await home.run(["refresh"]);
  assert.deepEqual([broken.code, /kb_registry\.json/.test(broken.text)], [1, true]);

  const unguarded = await home.run(["restart"]);
  assert.deepEqual([unguarded.code, /had \$EWANKB_TOKEN/.test(unguarded.text)], [1, true]);

  assert.equal((await home.run(["stop"])).code, 0);
  assert.deepEqual([await statusOf(`${home.url}/health`), existsSync(home.pidFile)], [undefined, false]);
  for (const command of ["stop", "refresh", "status"]) assert.equal((await home.run([command])).code, 1);
});

Deno.test("restart refuses in a shell that lacks the rewriter's token", async () => {
  await using home = homeWith();
  const rewriter = { url: `http://127.0.0.1:${freePort()}`, model: "any", token_env: "MODEL_KEY" };
  home.write({ "config.json": { ...home.json("config.json"), rewriter } });
  assert.equal((await home.run(["start"], { env: { MODEL_KEY: "CANARY" } })).code, 0);
  const { code, text } = await home.run(["restart", "--host", "127.0.0.1"]);
  assert.deepEqual([code, /had \$MODEL_KEY/.test(text), await statusOf(`${home.url}/health`)], [1, true, 200]);
});

Deno.test("a background server goes on after it has logged more than a pipe holds", async () => {
  await using home = homeWith();
  await home.run(["start", "--log-file", `${home.path}/log`]);
  for (let count = 0; count < 600; count++) assert.equal(await statusOf(`${home.url}/${"x".repeat(200)}`), 404);
  await eventually(() => Deno.statSync(`${home.path}/log`).size > 600 * 200);
  assert.doesNotMatch((await home.run(["stop"])).text, /killed/);
});

Deno.test("start gives the reason when the port is busy, the registry is broken or no PID file can be made", async () => {
  await using home = homeWith({ "broken.json": '{"a":}', file: "" });
  using _busy = Deno.listen({ hostname: "127.0.0.1", port: home.port });
  const cases: [string[], RegExp][] = [
    [[], /the port is in use/],
    [["--registry", `${home.path}/broken.json`], /broken\.json/],
    [["--state-dir", `${home.path}/file/state`], /--state-dir/],
  ];
  for (const [flags, reason] of cases) {
    const { code, text } = await home.run(["start", ...flags]);
    assert.deepEqual([code, reason.test(text), existsSync(home.pidFile)], [1, true, false], text);
  }
});

Deno.test("of starts at once, on the same port or not, exactly one leaves a server", async () => {
  await using home = homeWith();
  const ports = [home.port, home.port, freePort()];
  const results = await Promise.all(ports.map((port) => home.run(["start", "--port", String(port)])));
  assert.deepEqual(results.map(({ code }) => code).sort(), [0, 1, 1]);
  for (const port of ports) {
    const expected = port === home.json(PID_FILE).port ? 200 : undefined;
    await eventually(async () => await statusOf(`http://127.0.0.1:${port}/health`) === expected);
  }
});

Deno.test("restart keeps the earlier flags from any folder, and bad ones leave the server running", async () => {
  await using home = homeWith({ "other.json": { first: {} }, "broken.json": "[", "elsewhere/a": "" });
  await home.run(["start", "--registry", "other.json", "--transport", "sse"], { cwd: home.path });
  const { pid } = home.json(PID_FILE);
  using busy = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  for (const bad of [["--port", "x"], ["--port", `${busy.addr.port}`], ["--registry", `${home.path}/broken.json`]]) {
    assert.notEqual((await home.run(["restart", ...bad])).code, 0);
    assert.deepEqual([home.json(PID_FILE).pid, await statusOf(`${home.url}/health`)], [pid, 200]);
  }

  const port = freePort();
  assert.equal((await home.run(["restart", "--port", `${port}`], { cwd: `${home.path}/elsewhere` })).code, 0);
  assert.equal(await statusOf(`${home.url}/health`), undefined);
  assert.equal(await statusOf(`http://127.0.0.1:${port}/mcp`, undefined, "POST"), 404);
  assert.match((await home.run(["status"])).out, /first: /);
});

Deno.test("a mistake in the config's other servers or rewriter leaves the running server alone", async () => {
  await using home = homeWith();
  await home.run(["start", "--host", "127.0.0.1"]);
  const { pid } = home.json(PID_FILE);
  const config = home.json("config.json");
  for (const bad of [{ mcp_servers: { other: { tools: "all" } } }, { rewriter: { model: "small" } }]) {
    home.write({ "config.json": { ...config, ...bad } });
    assert.match((await home.run(["restart", "--host", "127.0.0.1"])).text, /is wrong/);
    assert.deepEqual([home.json(PID_FILE).pid, await statusOf(`${home.url}/health`)], [pid, 200]);
  }
});

Deno.test("nobody restarts from another user's PID file", POSIX_ONLY, async () => {
  await using home = homeWith({ [PID_FILE]: { pid: Deno.pid, host: "127.0.0.1", secret: "s", flags: {} } });
  const other = Deno.uid()! + 1;
  const uid = mock.method(Deno, "uid", () => other);
  const given = { home: home.path, host: "127.0.0.1", port: `${home.port}` };
  await assert.rejects(restart({ given } as never).finally(() => uid.mock.restore()), /another user/);
});

Deno.test("stop goes by where the PID belongs, and not by the host's name", LINUX_ONLY, async () => {
  await using home = homeWith();
  await home.run(["start"]);
  const record = home.json(PID_FILE);
  home.write({ [PID_FILE]: { ...record, pid_namespace: "a container" } });
  assert.match((await home.run(["stop"])).text, /another machine or a container/);
  home.write({ [PID_FILE]: { ...record, machine: "the-name-before" } });
  assert.equal((await home.run(["stop"])).code, 0);
  assert.equal(await statusOf(`${home.url}/health`), undefined);
});

Deno.test("stop never signals a process that only reuses the PID, whatever the form of the file", async () => {
  await using home = homeWith();
  await using other = bystander();
  await home.run(["start"]);
  const ours = home.json(PID_FILE);
  Deno.kill(ours.pid, "SIGKILL");
  await eventually(async () => (await home.run(["status"])).text.includes("not running"));

  const stale = [{ ...ours, pid: other.pid }, { pid: other.pid, port: 1, host: "127.0.0.1" }];
  for (const content of stale) {
    home.write({ [PID_FILE]: content });
    assert.deepEqual([(await home.run(["stop"])).code, existsSync(home.pidFile)], [0, false]);
  }
  for (const corrupt of ["", '{"pid":', { pid: "x" }, `${other.pid}\r\n`]) {
    home.write({ [PID_FILE]: corrupt });
    assert.equal((await home.run(["stop"])).code, 1);
  }
  assert(other.isRunning());
  assert.equal((await home.run(["start"])).code, 0);
});

Deno.test("stop kills a server that does not end by itself", POSIX_ONLY, async () => {
  await using home = homeWith();
  await home.run(["start"]);
  Deno.kill(home.json(PID_FILE).pid, "SIGSTOP");
  const { code, text } = await home.run(["stop"]);
  assert.deepEqual([code, /killed/.test(text), existsSync(home.pidFile)], [0, true, false]);
});

Deno.test("a foreground server writes the PID file, unless a live one holds it", POSIX_ONLY, async () => {
  await using home = homeWith();
  await using first = await startServer(home.path);
  await eventually(() => existsSync(home.pidFile));
  const second = await startServer(home.path);
  await second.stop();
  assert.equal(home.json(PID_FILE).port, first.port);
  assert.equal((await home.run(["stop"])).code, 0);
  assert.equal((await first.child.status).code, 0);
});
