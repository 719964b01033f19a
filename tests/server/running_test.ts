import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { log } from "../../src/base/log.ts";
import { resolveSettings } from "../../src/cli/settings.ts";
import { startLogging } from "../../src/server/logging.ts";
import { folderWith, savedByNotepad } from "../support/files.ts";
import { COMMAND, eventually, freePort, serverWith, startServer } from "../support/server.ts";
import { SHOP_HOME } from "../support/shop.ts";

const POSIX_ONLY = { ignore: Deno.build.os === "windows" };

Deno.test("SIGTERM lets a call in flight finish, closes streams, and exits 0", POSIX_ONLY, async () => {
  await using server = await serverWith(SHOP_HOME, { waitFor: "/health" });
  const stream = await server.request("/sse");
  const params = { name: "ask", arguments: { query_text: "退款" }, _meta: { progressToken: 1 } };
  // The headers arrive with the first progress of the load, so the call is then in flight.
  const call = await server.request("/mcp", {
    method: "POST",
    headers: { accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
  });
  const stopped = server.stop();
  assert.match(await call.text(), /七天/);
  assert.match(await stream.text(), /event: endpoint/);
  assert.equal((await stopped).code, 0);
  assert(!existsSync(`${server.home.path}/ewankb-server.pid`));
});

Deno.test("each request logs two lines, with the caller's text as text and no token", POSIX_ONLY, async () => {
  using home = folderWith({ ...SHOP_HOME, "kb_registry.json": { shop: {}, "x\n\x1b[2J{y}": {} } });
  const file = `${home.path}/logs/server.log`;
  const server = await startServer(home.path, {
    flags: ["--log-file", file],
    env: { EWANKB_TOKEN: "CANARY" },
    headers: { authorization: "Bearer CANARY" },
  });
  const { trace_id } = await server.get("/search/source", { text: "audit", kb: "shop", token: "CANARY" });
  await server.raw("/query/kb", { text: "a\nb", kb: "x\n\x1b[2J{y}" });
  await server.stop();
  const text = Deno.readTextFileSync(file);
  const [tool, access] = text.split("\n").filter((line) => line.includes(trace_id));
  assert.match(tool!, /^\d{4}-\S+ \[ewankb-server\] INFO search_source \| time=[\d.]+ms output=\d+B kb=shop /);
  assert.match(access!, /\[ewankb-server\.access\] INFO GET \/search\/source -> 200 \| total=[\d.]+ms body=[\d.]+K?B/);
  assert(text.includes("kb=x\\u000a\\u001b[2J{y}") && !text.includes("CANARY"));
  assert(text.trimEnd().split("\n").every((line) => /^\d{4}-/.test(line)));
});

Deno.test("an unwritable log or state folder is a warning, here in JSON", async () => {
  using home = folderWith({ ...SHOP_HOME, "file": "" });
  const flags = ["--log-file", `${home.path}/file/log`, "--state-dir", `${home.path}/file/state`, "--log-format=JSON"];
  await using server = await startServer(home.path, { flags: [...flags, "--log-level", "warning"] });
  assert.match((await server.get("/query/kb", { text: "退款" })).result, /七天/);
  await eventually(() =>
    ["Cannot write the log file", "No cache", "No PID file"].every((w) => server.log().includes(w))
  );
  for (const line of server.log().split("\n").filter((line) => line.startsWith("{"))) {
    const { ts, level, logger, msg } = JSON.parse(line);
    assert(Date.parse(ts) && level === "WARNING" && logger === "ewankb-server" && msg, line);
  }
});

Deno.test("a start that fails still logs what came before", async () => {
  using home = folderWith({ ...SHOP_HOME, "file": "" });
  using taken = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const flags = ["--home", home.path, "--host", "127.0.0.1", "--port", `${taken.addr.port}`];
  const args = [...COMMAND.slice(1), ...flags, "--log-file", `${home.path}/file/log`];
  const { success, stderr } = await new Deno.Command(COMMAND[0]!, { args }).output();
  assert(!success);
  assert.match(new TextDecoder().decode(stderr), /Cannot write the log file/);
});

Deno.test("a server that crashes writes its last lines and the cause to the log", async () => {
  using home = folderWith({ "kb_registry.json": {} });
  const logFile = `${home.path}/log`;
  const settings = {
    ...{ logFile, logLevel: "INFO", logFormat: "text", transport: "http", host: "127.0.0.1", port: 0 },
    ...{ home: home.path, registry: `${home.path}/kb_registry.json`, tokensFile: `${home.path}/tokens.json` },
    ...{ operatorSecret: "secret", allowedHosts: [], allowedOrigins: [], mcpServers: [], givenEntries: [] },
  };
  const worker = new Worker(new URL("crashing_server.ts", import.meta.url), { type: "module" });
  const failure = await new Promise((resolve) => {
    worker.onmessage = ({ data: { type, message } }) => {
      if (type === "failed") resolve(message);
      else worker.postMessage(type === "listening" ? { type: "start", settings } : { type: "crash" });
    };
  }).finally(() => worker.terminate());
  assert.match(`${failure}`, /^The server failed: .*a fault/);
  assert.match(Deno.readTextFileSync(logFile), /INFO The last line\n.*ERROR Unexpected failure: Error: a fault/);
});

Deno.test("the log rotates at 10 MB and keeps five", async () => {
  const backups = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`log.${n}`, `backup ${n}`]));
  using folder = folderWith({ log: new Uint8Array(10 * 1024 * 1024), ...backups });
  const logging = await startLogging({ logFile: `${folder.path}/log`, logFormat: "text", logLevel: "INFO" });
  log.info("after the rotation");
  await logging.close();
  assert.match(Deno.readTextFileSync(`${folder.path}/log`), /^\S+ \[ewankb-server\] INFO after the rotation\n$/);
  assert.equal(Deno.readTextFileSync(`${folder.path}/log.5`), "backup 4");
  assert(!existsSync(`${folder.path}/log.6`));
});

Deno.test("a broken registry is fatal at start, and names the file and the position", async () => {
  using home = folderWith({ "kb_registry.json": '{"shop"：{}}' });
  await assert.rejects(startServer(home.path), /kb_registry\.json: .*line 1 column 8/);
});

Deno.test("a JSON fault is placed by line and column, and its text is not quoted", () => {
  const faults = {
    "{\n\"token\": 'CANARY'}": "line 2 column 10",
    "{\n// CANARY\n}": "line 2 column 1",
    '{"a": [1,]}': "line 1",
  };
  for (const [text, position] of Object.entries(faults)) {
    using folder = folderWith({ "config.json": text });
    const placed = ({ message }: Error) => message.includes(position) && !message.includes("CANARY");
    assert.throws(() => resolveSettings({ config: `${folder.path}/config.json` }), placed);
  }
});

Deno.test("at a terminal the KBs load without a permission prompt", { ignore: Deno.build.os !== "linux" }, async () => {
  using home = folderWith(SHOP_HOME);
  const port = freePort();
  const line = [...COMMAND, "--home", home.path, "--host", "127.0.0.1", "--port", port, "--log-file="];
  const args = ["-qec", `exec ${line.map((word) => `'${word}'`).join(" ")}`, "/dev/null"];
  await using terminal = new Deno.Command("script", { args, stdin: "piped", stdout: "null" }).spawn();
  await eventually(() => fetch(`http://127.0.0.1:${port}/ready`).then(({ ok }) => ok, () => false));
  await terminal.stdin.getWriter().write(Buffer.from("\x03"));
  assert.equal((await terminal.status).code, 0);
});

Deno.test("a flag beats the environment, which beats the config file", () => {
  const server = { port: 1, host: "10.0.0.1", registry: "from-config", log_level: "debug", relod_interval: 5 };
  using folder = folderWith({ "config.json": savedByNotepad(JSON.stringify({ server }, null, 2)) });
  const config = `${folder.path}/config.json`;
  Deno.env.set("EWANKB_SERVER_KBS", "from-env");
  try {
    const { flags, warnings } = resolveSettings({ config, port: "2" });
    assert.deepEqual([flags.port, flags.host, flags["log-level"]], [2, "10.0.0.1", "DEBUG"]);
    assert.match(flags.registry, /from-env$/);
    assert.match(resolveSettings({ config, registry: "from-flag" }).flags.registry, /from-flag$/);
    assert.match(warnings[0]!, /"relod_interval".*"reload-interval"/);
    assert.throws(() => resolveSettings({ port: "http" }), /--port must be a whole number.*"http"/);
  } finally {
    Deno.env.delete("EWANKB_SERVER_KBS");
  }
});
