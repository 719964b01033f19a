import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import assert from "node:assert/strict";
import { cli, homeWith } from "../support/cli.ts";
import { freePort, serverWith } from "../support/server.ts";
import { SHOP_HOME } from "../support/shop.ts";

const GBK_TEXT = new Uint8Array([0xbf, 0xe2, 0xb4, 0xe6, 0xbf, 0xdb, 0xbc, 0xf5]);

/** The verdict on each step, such as "ok connect, FAIL authenticate". */
async function steps(url: string, ...flags: string[]) {
  const { code, out } = await cli(["doctor", url, ...flags]);
  const verdicts = [...out.matchAll(/^(ok|FAIL) +(\w+):/gm)].map(([, verdict, step]) => `${verdict} ${step}`);
  assert.equal(code, out.includes("FAIL") ? 1 : 0, out);
  assert.equal(out.includes("Fix: "), code === 1);
  return { last: verdicts.at(-1), count: verdicts.length, out };
}

function mock(handler: (request: Request) => Response | Promise<Response>) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, handler);
  return { url: `http://127.0.0.1:${server.addr.port}/mcp`, [Symbol.asyncDispose]: () => server.shutdown() };
}

function otherMcpServer(tools: object[], called: string[] = []) {
  return mock(async (request) => {
    if (request.method !== "POST") return new Response(null, { status: 405 });
    const { id, method, params } = await request.json();
    if (id === undefined) return new Response(null, { status: 202 });
    if (method === "tools/call") called.push(params.name);
    const hello = { ...params, capabilities: { tools: {} }, serverInfo: { name: "other", version: "1" } };
    const results: Record<string, object> = { "initialize": hello, "tools/list": { tools }, "ping": {} };
    return Response.json({ jsonrpc: "2.0", id, result: results[method] ?? { content: [], isError: true } });
  });
}

Deno.test("doctor passes a sound HOME, and names each fault of another with its fix", async () => {
  await using home = homeWith(SHOP_HOME);
  const sound = await home.run(["doctor"]);
  assert.deepEqual([sound.code, /0 failures, 0 warnings/.test(sound.out)], [0, true], sound.out);

  home.write({
    "kb_registry.json": { gbk: {}, mended: { dir: "gbk", encoding: "gbk" }, gone: {}, cut: {}, odd: { exclude: 1 } },
    "gbk/source/A.java": GBK_TEXT,
    "cut/graph/graph.json": '{"nodes": [{"id"',
    "tokens.json": { version: 2, tokens: [] },
  });
  const { code, out } = await home.run(["doctor"]);
  assert.equal(code, 1);
  assert.match(out, /WARN kb gbk: source\/A\.java is not valid.*"encoding"/);
  assert.doesNotMatch(out, /(WARN|FAIL) kb mended/);
  for (
    const fault of [/gone: .*does not exist/, /cut: .*graph\.json/, /odd: .*"exclude"/, /access: .*"version" is 2/]
  ) {
    assert.match(out, new RegExp(`FAIL (kb )?${fault.source}`));
  }
});

Deno.test("doctor URL walks all five steps, and stops at a missing token, a wrong one or a wrong path", async () => {
  await using server = await serverWith(SHOP_HOME, { env: { EWANKB_TOKEN: "CANARY" }, waitFor: "/health" });
  const passed = await steps(`127.0.0.1:${server.port}/mcp`, "--token", "CANARY");
  assert.deepEqual([passed.last, passed.count, passed.out.includes("CANARY")], ["ok call", 5, false]);
  assert.match((await steps(`${server.url}/mcp`)).out, /FAIL authenticate: .*\n.*--token/);
  assert.match((await steps(`${server.url}/mcp`, "--token", "x")).out, /FAIL authenticate: .*\n.*wrong or revoked/);
  assert.match((await steps(server.url, "--token", "CANARY")).out, /FAIL initialize: .*\n.*\/mcp/);
});

Deno.test("doctor URL falls back to SSE, and says so", async () => {
  await using server = await serverWith(SHOP_HOME, { flags: ["--transport", "sse"], waitFor: "/health" });
  assert.match((await steps(`${server.url}/sse`)).out, /"type": "sse"[^]*ok +call/);
});

Deno.test("doctor URL names a closed port, a redirect, a dead upstream and an empty list", async () => {
  assert.equal((await steps(`http://127.0.0.1:${freePort()}/mcp`)).last, "FAIL connect");
  await using moved = mock(() => new Response(null, { status: 307, headers: { location: "/mcp/" } }));
  assert.match((await steps(moved.url)).out, /FAIL connect: .*\n.*\/mcp\//);
  await using proxy = mock(() => new Response(null, { status: 502 }));
  assert.match((await steps(proxy.url)).out, /FAIL connect: .*\n.*proxy/);
  await using empty = otherMcpServer([]);
  assert.equal((await steps(empty.url)).last, "FAIL list");
});

Deno.test("doctor URL calls another server's tool only if it says that it reads", async () => {
  const called: string[] = [];
  const drop = { name: "drop_all", inputSchema: { type: "object" } };
  await using risky = otherMcpServer([drop], called);
  assert.equal((await steps(risky.url)).last, "ok call");
  await using failing = otherMcpServer([drop, { ...drop, name: "look", annotations: { readOnlyHint: true } }], called);
  assert.deepEqual([(await steps(failing.url)).last, called], ["FAIL call", ["look"]]);
});

Deno.test("doctor URL gives $EWANKB_TOKEN to this program's servers only", async () => {
  const env = { EWANKB_TOKEN: "CANARY" };
  const sent: unknown[] = [];
  await using foreign = mock((
    { headers },
  ) => (sent.push(headers.get("authorization")), new Response("", { status: 401 })));
  assert.equal((await cli(["doctor", foreign.url], { env })).code, 1);
  assert.deepEqual(new Set(sent), new Set([null]));
  await using ours = await serverWith({}, { env });
  assert.equal((await cli(["doctor", `${ours.url}/mcp`], { env })).code, 0);
});

Deno.test("doctor URL passes a server that speaks only revision 2026-07-28", async () => {
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "newer", version: "1" });
    server.registerTool("hello", { annotations: { readOnlyHint: true } }, () => ({ content: [] }));
    return server;
  }, { legacy: "reject" });
  await using newer = mock((request) => handler.fetch(request));
  const { last, out } = await steps(newer.url);
  assert.deepEqual([last, /2026-07-28 only/.test(out)], ["ok call", true], out);
});

Deno.test("a setting outside the config's server object is named", async () => {
  await using home = homeWith({ "config.json": { allowed_hosts: ["a"], server: { log_file: "" } } });
  assert.match((await home.run(["doctor"])).out, /WARN config: .*"allowed_hosts" outside "server"/);
});

Deno.test("doctor fails a config whose other servers would stop a start, and only warns of an unset token", async () => {
  const other = { url: "http://127.0.0.1:1/mcp", token_env: "EWANKB_UPSTREAM_UNSET", tools: ["search"] };
  await using home = homeWith({ ...SHOP_HOME, "config.json": { server: { log_file: "" }, mcp_servers: { other } } });
  assert.match((await home.run(["doctor"])).out, /WARN config: \$EWANKB_UPSTREAM_UNSET[^]*0 failures/);
  home.write({ "config.json": { server: { log_file: "" }, mcp_servers: { other: { ...other, type: "htp" } } } });
  assert.match((await home.run(["doctor"])).out, /FAIL config: "other" .*"type" must be/);
});
