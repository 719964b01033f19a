// deno-lint-ignore-file no-explicit-any
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { LIMITS } from "../../src/base/limits.ts";
import { messageLines } from "../../src/mcp/message_lines.ts";
import { ALL_TOOLS } from "../../src/service/tool_service.ts";
import { estimateTokens } from "../../src/text/budget.ts";
import { longText, parseArguments } from "../../src/tools/parameters.ts";
import { folderWith } from "../support/files.ts";
import { post, rpc, textOf } from "../support/mcp.ts";
import { COMMAND, eventually } from "../support/server.ts";
import { appWith } from "../support/stub_app.ts";

async function answer(url: string, init?: RequestInit) {
  const response = await fetch(url, init);
  return { status: response.status, ...await response.json() as any };
}

Deno.test("parameters of the wrong shape are the caller's fault, not the server's", async () => {
  await using server = await appWith();
  const wrong = [
    rpc("tools/call", { name: "ask", arguments: "退款" }),
    rpc("tools/call", { name: "ask", arguments: [] }),
    rpc("tools/call"),
    rpc("resources/read", { uri: 1 }),
    rpc("prompts/get", { name: "ask", arguments: "x" }),
  ];
  for (const message of wrong) {
    assert.equal((await answer(`${server.url}/mcp`, post(message))).error?.code, -32602, JSON.stringify(message));
  }
});

Deno.test("an unknown argument is named with the nearest known one, and fails nothing", async () => {
  await using server = await appWith();
  const call = async (name: string, given: object) =>
    textOf((await answer(`${server.url}/mcp`, post(rpc("tools/call", { name, arguments: given })))).result);
  assert.match(await call("query_kb", { query_text: "a", maxResults: 1 }), /^\{.*\n\[.*"maxResults".*mean max_results/);
  assert.match(
    await call("query_kb", { query_text: "a", limit: 1 }),
    /"limit"\. This tool takes query_text, keywords, kb/,
  );
  assert.match(await call("query_kb", { query: "a" }), /^INVALID_ARGUMENT: Missing.*"query".*mean query_text/);
  assert.match(await call("list_kbs", { "kb\n": "a" }), /- shop[^]*"kb\\u000a"/);
  assert.doesNotMatch(await call("query_kb", { query_text: "a", limit: null }), /Ignored/);
  assert(estimateTokens(await call("query_kb", { query_text: "a".repeat(900), max_tokens: 60, domian: "" })) <= 60);
  assert.match((await answer(`${server.url}/query/kb?txt=a`)).error, /"txt" \(did you mean text\?\)/);
  assert.doesNotMatch((await answer(`${server.url}/query/kb?query_text=a`)).result, /Ignored/);
});

Deno.test("a tool route takes a POST of its REST parameters", async () => {
  await using server = await appWith();
  const send = (body: BodyInit | undefined, path = "/query/kb") => answer(server.url + path, { method: "POST", body });
  const { data } = await send(
    '\uFEFF{"text": "退款\\n", "max_results": 2, "domain": null}',
    "/query/kb?max_results=5&max_tokens=99",
  );
  assert.deepEqual([data.query_text, data.max_results, data.max_tokens, data.domain], ["退款\n", 2, 99, ""]);
  assert.equal((await send(undefined, "/kbs")).kbs.length, 1);
  assert.match((await send("text=a")).error, /not valid JSON/);
  assert.match((await send('["a"]')).error, /JSON object/);
  assert.match((await send(Buffer.from('{"text": "\xbf\xe2"}', "latin1"))).error, /UTF-8/);

  const { paths } = await answer(`${server.url}/openapi.json`);
  for (const { route } of ALL_TOOLS) {
    const { properties } = paths[route].post.requestBody.content["application/json"].schema;
    assert.deepEqual(Object.keys(properties), paths[route].get.parameters.map(({ name }: any) => name));
  }
});

Deno.test("long text may fill a body, and a complaint about it stays short", () => {
  const declared = { diff: longText("A diff.") };
  const diff = "x".repeat(LIMITS.bodyBytes);
  assert.equal(parseArguments(declared, { diff }).diff, diff);
  assert.throws(() => parseArguments(declared, { diff: `${diff}x` }), ({ message }: Error) => message.length < 400);
});

Deno.test("lines come out whole however the input is cut, and a long one gives its id", async () => {
  const filler = JSON.stringify({ text: "长".repeat(400), id: 99 });
  const lines = [
    "短",
    `{"jsonrpc": "2.0", "id": "a-1", "params": ${filler}}`,
    `{"params":${filler},"id":7}\r`,
    filler.repeat(2) + "x",
    "end",
  ];
  const bytes = Buffer.from(lines.join("\n"));
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 3_000 }), async (size) => {
      const chunks = Array.from(
        { length: Math.ceil(bytes.length / size) },
        (_, n) => bytes.subarray(n * size, (n + 1) * size),
      );
      const read = await Array.fromAsync(
        messageLines(Readable.from(chunks), 500),
        (line) => "bytes" in line ? String(line.bytes) : line.tooLongId,
      );
      assert.deepEqual(read, ["短\n", "a-1", 7, null, "end\n"]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

Deno.test("stdio refuses a message past the limit and a malformed call, and goes on", async () => {
  using home = folderWith();
  const args = [...COMMAND.slice(1), "--home", home.path, "--transport", "stdio"];
  const child = new Deno.Command(COMMAND[0]!, { args, stdin: "piped", stdout: "piped", stderr: "null" }).spawn();
  const messages = [
    rpc("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "1" } }),
    rpc("tools/call", { name: "ask", arguments: { query_text: "x".repeat(3 * LIMITS.bodyBytes) } }, 2),
    rpc("tools/call", { name: "ask", arguments: "x" }, 3),
    rpc("ping", {}, 4),
  ];
  const sent = new Response(messages.map((message) => JSON.stringify(message)).join("\n")).body!.pipeTo(child.stdin);
  const [{ stdout }] = await Promise.all([child.output(), sent]);
  const answers = Buffer.from(stdout).toString().trim().split("\n").map((line) => JSON.parse(line));
  const outcomes = Object.fromEntries(answers.map(({ id, error }) => [id, error?.code ?? "ok"]));
  assert.deepEqual(outcomes, { 1: "ok", 2: -32600, 3: -32602, 4: "ok" });
});

Deno.test("a subscription counts among its caller's streams until it ends", async () => {
  await using server = await appWith();
  // Only forwarded tools change, and a subscription to what the server never announces ends at once.
  server.service.forwardsTools = () => true;
  const client = new Client({ name: "t", version: "1" }, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`)));
  await client.listen({ toolsListChanged: true });
  assert.equal(server.app.mcp.streams.size, 1);
  await client.close();
  await eventually(() => server.app.mcp.streams.size === 0, "the release", 20_000);
});
