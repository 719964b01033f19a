import assert from "node:assert/strict";
import { LIMITS } from "../../src/base/limits.ts";
import { Admission } from "../../src/service/admission.ts";
import { appWith } from "../support/stub_app.ts";

type Server = Awaited<ReturnType<typeof appWith>>;

/** Handled without a socket, since fetch cannot set Host. */
async function send(
  { app }: Server,
  path: string,
  headers: Record<string, string> = {},
  method = "GET",
) {
  const body = method === "POST" ? '{"jsonrpc":"2.0","id":1,"method":"ping"}' : undefined;
  const response = await app.handle(new Request(`http://127.0.0.1:22902${path}`, { method, headers, body }), "::1");
  return { status: response.status, headers: response.headers, text: await response.text() };
}

Deno.test("a server on loopback refuses an untrusted Host everywhere but on its probes", async () => {
  await using server = await appWith();
  for (const host of ["localhost:22902", "10.1.2.3", "[::1]:80", "kbserver", "KB.corp.example:22902"]) {
    assert.equal((await send(server, "/kbs", { host })).status, 200, host);
  }
  for (const path of ["/kbs", "/mcp", "/"]) {
    const { status, text } = await send(server, path, { host: "evil.example" });
    assert.deepEqual([status, text.includes("--allowed-hosts")], [403, true]);
  }
  for (const path of ["/health", "/ready"]) {
    assert.equal((await send(server, path, { host: "evil.example" })).status, 200);
  }
});

Deno.test("on a network address the Host is checked only where a rebound page could read", async () => {
  const host = "kb.intranet.example";
  await using open = await appWith({ host: "0.0.0.0" });
  assert.equal((await send(open, "/kbs", { host })).status, 403);
  assert.equal((await send(open, "/mcp", { host }, "POST")).status, 200);
  assert.equal((await send(open, "/mcp", { host, origin: `http://${host}` }, "POST")).status, 403);

  await using guarded = await appWith({ host: "0.0.0.0", token: "t" });
  assert.equal((await send(guarded, "/kbs", { host, authorization: "Bearer t" })).status, 200);

  await using named = await appWith({ host: "0.0.0.0", allowedHosts: ["KB.Intranet.example"] });
  assert.equal((await send(named, "/kbs", { host })).status, 200);
  assert.equal((await send(named, "/mcp", { host: "other.example" }, "POST")).status, 403);
});

Deno.test("an Origin must be the request's own or an allowed one", async () => {
  await using server = await appWith({ allowedOrigins: ["https://Dify.example/"] });
  const status = async (origin: string) => (await send(server, "/mcp", { origin }, "POST")).status;
  assert.equal(await status("http://127.0.0.1:22902"), 200);
  for (const origin of ["http://127.0.0.1:9999", "https://evil.example", "null", ""]) {
    assert.equal(await status(origin), 403, origin);
  }
  const preflight = await send(server, "/mcp", { origin: "https://dify.example" }, "OPTIONS");
  assert.deepEqual([preflight.status, preflight.headers.get("access-control-allow-origin")], [
    204,
    "https://dify.example",
  ]);
});

Deno.test("a token guards everything but the probes, and OAuth paths say to set it", async () => {
  await using server = await appWith({ token: "sesame" });
  for (const path of ["/kbs", "/sse", "/me", "/_refresh", "/unknown"]) {
    assert.equal((await send(server, path, { authorization: "Bearer nope" })).status, 401, path);
  }
  assert.equal((await send(server, "/health")).status, 200);
  assert.equal((await send(server, "/kbs", { authorization: "bearer sesame" })).status, 200);
  assert.equal((await send(server, "/kbs", { "x-mcp-api-key": "sesame" })).status, 200);
  for (const path of ["/.well-known/oauth-protected-resource/mcp", "/.well-known/openid-configuration", "/register"]) {
    const { status, text } = await send(server, path);
    assert.deepEqual([status, /token/.test(JSON.parse(text).error)], [404, true]);
  }
});

Deno.test("arguments are converted, bounded, or refused by name", async () => {
  await using server = await appWith();
  const reply = async (query: string) => JSON.parse((await send(server, `/query/graph/?${query}`)).text);
  const { data } = await reply("text=x&max_nodes=1000000&traversal=DFS&kb=");
  assert.deepEqual([data.max_nodes, data.traversal, data.kb], [LIMITS.results, "dfs", "shop"]);
  assert.match((await reply("")).error, /^Missing 'text' parameter/);
  assert.match((await reply("text=x&max_nodes=many")).error, /^max_nodes must be an integer.*"many"/);
  assert.match((await reply("text=x&traversal=up")).error, /"bfs" or "dfs"/);
  assert.equal((await reply(`text=${"长".repeat(LIMITS.argumentChars + 1)}`)).code, "INVALID_ARGUMENT");
  const wrongMethod = await send(server, "/_refresh");
  assert.deepEqual([wrongMethod.status, wrongMethod.headers.get("allow")], [405, "POST"]);
});

Deno.test("one caller's flood is refused while another is served", () => {
  const admission = new Admission();
  const ends = Array.from({ length: LIMITS.callsInFlightPerCaller }, () => admission.admit("greedy", 0));
  assert.throws(() => admission.admit("greedy", 0), { code: "RATE_LIMITED" });
  admission.admit("polite", 0)();
  ends.forEach((end) => end());

  for (let n = 0; n < LIMITS.callsPerSecondPerCaller; n++) admission.admit("greedy", 1_000)();
  assert.throws(() => admission.admit("greedy", 1_999), { code: "RATE_LIMITED" });
  admission.admit("greedy", 2_000)();

  for (let n = 0; n < LIMITS.callsInFlight; n++) admission.admit(`caller${n}`, 3_000);
  assert.throws(() => admission.admit("late", 3_000), { code: "BUSY" });
});
