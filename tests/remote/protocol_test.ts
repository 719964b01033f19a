// deno-lint-ignore-file no-explicit-any
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseServers } from "../../src/remote/server_config.ts";
import { offeredNames } from "../../src/remote/tool_names.ts";
import { folderWith } from "../support/files.ts";
import { connect, textOf } from "../support/mcp.ts";
import { eventually, startServer } from "../support/server.ts";
import { mockServer } from "./mock_server.ts";

async function gatewayTo(servers: object) {
  const stack = new AsyncDisposableStack();
  const home = stack.use(folderWith({ "config.json": { mcp_servers: servers } }));
  const server = stack.use(await startServer(home.path, { flags: ["--config", join(home.path, "config.json")] }));
  const client = stack.use(await connect("http", `${server.url}/mcp`));
  const call = async (name: string, args = {}) => textOf(await client.callTool({ name, arguments: args }));
  return { home, server, client, call, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}

const rpcError = (id: unknown, message: string, status: number, headers = {}) =>
  Response.json({ jsonrpc: "2.0", id, error: { code: -32603, message } }, { status, headers });

Deno.test("another server's errors", async (test) => {
  await using wiki = mockServer({ save: { run: () => "saved" }, find: { readOnly: true, run: () => "found" } });
  await using gateway = await gatewayTo({ wiki: { url: wiki.url, tools: ["save", "find"] } });
  const { call } = gateway;
  let sent = 0;
  const failWith = (reply: (id: unknown) => Response) => {
    sent = 0;
    wiki.intercept = ({ id, method }) => method === "tools/call" ? (sent++, reply(id)) : undefined;
  };
  assert.equal(await call("wiki__save"), "saved");

  await test.step("after HTTP 400 a call is not sent again, and the message is passed on", async () => {
    failWith((id) => rpcError(id, "The page is locked", 400));
    assert.match(await call("wiki__save"), /^INVALID_ARGUMENT: .*HTTP 400: The page is locked/);
    assert.equal(sent, 1);
    failWith(() => new Response("No valid session ID", { status: 400 }));
    assert.match(await call("wiki__save"), /No valid session ID/);
    assert.equal(sent, 1);
  });

  await test.step("after HTTP 404 it is sent once more, in a new session", async () => {
    wiki.recover();
    await call("wiki__save");
    wiki.forgetSessions();
    const before = wiki.calls.length;
    assert.equal(await call("wiki__save"), "saved");
    assert.equal(wiki.calls.length, before + 1);
  });

  await test.step("neither an error reply nor a 429 pauses the server", async () => {
    const failures: [(id: unknown) => Response, RegExp][] = [
      [(id) => rpcError(id, "No such page", 200), /^UPSTREAM_ERROR: .*No such page/],
      [(id) => rpcError(id, "No such page", 500), /^UPSTREAM_ERROR: .*No such page/],
      [() => rpcError(null, "Slow down", 429, { "retry-after": "7" }), /^RATE_LIMITED: .*Slow down \(retry after 7 s/],
    ];
    for (const [reply, expected] of failures) {
      failWith(reply);
      for (let time = 0; time < 5; time++) assert.match(await call("wiki__find"), expected);
      assert.equal(sent, 5);
    }
    wiki.recover();
    assert.equal(await call("wiki__find"), "found");
  });

  await test.step("its session is ended when this server stops", async () => {
    assert.notEqual(wiki.openSessions(), 0);
    await gateway.server.stop();
    assert.equal(wiki.openSessions(), 0);
  });
});

Deno.test("a server that speaks only revision 2026-07-28 is used", async () => {
  const inputSchema = { type: "object" as const, properties: { id: { type: "string", "x-mcp-header": "Page" } } };
  const handler = createMcpHandler(() => {
    const server = new Server({ name: "new", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({ tools: [{ name: "page", inputSchema }] }));
    server.setRequestHandler("tools/call", ({ params }) => ({
      content: [{ type: "text", text: `page ${params.arguments!.id}` }],
    }));
    return server;
  }, { legacy: "reject" });
  const pages: unknown[] = [];
  await using http = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    pages.push(request.headers.get("mcp-param-page"));
    return handler.fetch(request);
  });
  const url = `http://127.0.0.1:${http.addr.port}/mcp`;
  await using gateway = await gatewayTo({
    any: { url, tools: ["page"] },
    typed: { type: "http", url, tools: ["page"] },
  });
  assert.equal(await gateway.call("any__page", { id: "1" }), "page 1");
  assert.equal(await gateway.call("typed__page", { id: "2" }), "page 2");
  assert.deepEqual(pages.filter(Boolean), ["1", "2"]);
});

Deno.test("tools are listed while their server is silent, and every kind of client is told when it answers", async () => {
  const awake = Promise.withResolvers<undefined>();
  await using wiki = mockServer({ page: { parameters: ["id"], run: () => "page" } });
  wiki.intercept = () => awake.promise;
  await using gateway = await gatewayTo({ wiki: { url: wiki.url, tools: ["page"], timeout_seconds: 3600 } });
  const { url } = gateway.server;
  await using stack = new AsyncDisposableStack();
  const told = new Set<string>();
  const clients: Record<string, any> = { http: gateway.client, sse: stack.use(await connect("sse", `${url}/sse`)) };
  for (const [kind, client] of Object.entries(clients)) {
    client.setNotificationHandler(ToolListChangedNotificationSchema, () => void told.add(kind));
  }
  const main = fileURLToPath(new URL("../../main.ts", import.meta.url));
  const flags = [
    "--transport",
    "stdio",
    "--home",
    gateway.home.path,
    "--config",
    join(gateway.home.path, "config.json"),
  ];
  const transports = {
    stateless: new StreamableHTTPClientTransport(new URL(`${url}/mcp`)),
    stdio: new StdioClientTransport({
      command: Deno.execPath(),
      args: ["run", "-A", main, ...flags, "--state-dir", join(gateway.home.path, "stdio")],
      env: Deno.env.toObject(),
      stderr: "ignore",
    }),
  };
  for (const [kind, transport] of Object.entries(transports)) {
    const client = clients[kind] = new Client({ name: "test", version: "1" }, {
      versionNegotiation: { mode: kind === "stdio" ? "legacy" : { pin: "2026-07-28" } },
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: () => void told.add(kind) } },
    });
    await client.connect(transport);
    stack.defer(() => client.close());
  }
  const parameters = async (client: any) =>
    (await client.listTools()).tools.find(({ name }: any) => name === "wiki__page").inputSchema.properties;
  for (const client of Object.values(clients)) assert.equal(await parameters(client), undefined);
  awake.resolve(undefined);
  await eventually(() => told.size === 4, "the notifications");
  for (const client of Object.values(clients)) assert.deepEqual(await parameters(client), { id: {} });
});

Deno.test("a program that cannot start says why in a warning, and not to callers", async () => {
  const script = "console.error('Cannot open /srv/specs with', Deno.env.get('API_TOKEN')); Deno.exit(3)";
  const env = { API_TOKEN: "program-secret-1" };
  await using gateway = await gatewayTo({
    specs: { command: Deno.execPath(), args: ["eval", "--no-config", script], env, tools: ["read"] },
  });
  assert.match(await gateway.call("specs__read"), /^UPSTREAM_UNAVAILABLE: (?!.*srv).*it has exited/);
  await gateway.server.stop();
  assert.match(gateway.server.log(), /WARN.*Cannot open \/srv\/specs with \*{6} \| exited with status 3/);
});

Deno.test("a program gets SystemRoot where there is one, unless it has its own", () => {
  const envOf = (env: object) => {
    const context = { tokens: {}, path: "", systemRoot: "C:\\Windows", warnings: [] };
    return (parseServers({ a: { command: "x", env, tools: ["t"] } }, context)[0]!.target as any).env;
  };
  assert.deepEqual(envOf({}), { SystemRoot: "C:\\Windows" });
  assert.deepEqual(envOf({ SYSTEMROOT: "D:\\" }), { SYSTEMROOT: "D:\\" });
});

Deno.test("offered names are distinct, and of the characters and length that clients take", () => {
  const long = "x".repeat(70);
  const names = offeredNames("wiki", ["get_page", "get.page", "admin.users.list", `${long}a`, `${long}b`]);
  assert.deepEqual([names[0], names[2]], ["wiki__get_page", "wiki__admin_users_list"]);
  assert.equal(new Set(names).size, 5);
  for (const name of names) assert.match(name, /^[\w-]{1,64}$/);
});
