import { Client as NewClient, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport as NewStdioTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import { folderWith } from "../support/files.ts";
import { connect, rpc, textOf } from "../support/mcp.ts";
import { COMMAND, serverWith } from "../support/server.ts";
import { SERVICE, SHOP_HOME } from "../support/shop.ts";

const INFO = { name: "test", version: "1" };
const STATELESS = { versionNegotiation: { mode: { pin: "2026-07-28" } } };

// deno-lint-ignore no-explicit-any
async function usesEverything(client: any) {
  assert.equal((await client.listResources()).resources[0].uri, "ewankb://kb/shop");
  assert.deepEqual((await client.listResourceTemplates()).resourceTemplates, []);
  const { prompts } = await client.listPrompts();
  assert.deepEqual(prompts.map(({ name }: { name: string }) => name), ["ask", "graph", "kb", "deep", "list"]);
  const prompt = await client.getPrompt({ name: "deep", arguments: { question: "怎么退款", kb: "shop" } });
  assert.match(prompt.messages[0].content.text, /怎么退款[^]*"shop"/);
  assert.equal((await client.listTools()).tools.length, 12);

  const calls = {
    query_kb: [{ query_text: "几天内可以退款" }, "七天"],
    query_graph: [{ query_text: "退款的逻辑", max_nodes: "5" }, "RefundService"],
    search_source: [{ query_text: "AUDIT", glob: null }, `${SERVICE}:5:`],
    read_source_file: [{ path: SERVICE, start_line: 3 }, "     3|     /** 原路退回货款 */"],
    read_document: [{ path: "domains/售后/README.md" }, "七天"],
    list_source: [{ path: SERVICE }, "audit"],
    ask: [{ query_text: "货款怎么退回" }, "audit()"],
    trace: [{ target: "audit" }, "refund"],
    overview: [{}, "java"],
    impact: [{ diff: SERVICE }, "RefundService"],
    check_docs: [{}, "document"],
    list_kbs: [{}, "- shop — 退款: 2 nodes, 1 edges, 1 docs"],
  } as const;
  for (const [name, [args, expected]] of Object.entries(calls)) {
    const result = await client.callTool({ name, arguments: args });
    assert(!result.isError && textOf(result).includes(expected), `${name}: ${textOf(result)}`);
    assert.equal(result.structuredContent, undefined);
  }
  assert.match(
    (await client.readResource({ uri: "ewankb://kb/shop" })).contents[0].text,
    /# 商店[^]*## Overview[^]*java[^]*- 售后/,
  );
  const failure = await client.callTool({ name: "query_kb", arguments: { query_text: "x", kb: "nowhere" } });
  assert(failure.isError);
  assert.match(textOf(failure), /^KB_NOT_FOUND: .*Available: shop\. \(trace_id [0-9a-f]{16}\)$/);
  assert.match(client.getInstructions(), /- shop: 商店; 退款/);
}

Deno.test("real clients use every tool over HTTP", async (t) => {
  await using server = await serverWith(SHOP_HOME);
  for (const kind of ["http", "sse"] as const) {
    for (const path of ["/mcp", "/sse", "/sse/"]) {
      await t.step(`the first SDK over ${kind} at ${path}`, async () => {
        await using client = await connect(kind, server.url + path);
        await usesEverything(client);
      });
    }
  }
  await t.step("the second SDK at revision 2026-07-28", async () => {
    const client = new NewClient(INFO, STATELESS);
    await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`)));
    await usesEverything(client);
    await client.close();
  });
  await t.step("structured results pass the client's check against the declared schema", async () => {
    await using client = await connect("http", `${server.url}/mcp?structured=1`);
    assert((await client.listTools()).tools.every((tool) => tool.outputSchema));
    const result = await client.callTool({ name: "search_source", arguments: { query_text: "audit" } });
    const { result: text, data, source } = result.structuredContent as { result: string; data: never; source: string };
    assert.deepEqual([text, source, data["matches"]["length"]], [textOf(result), "live", 2]);
  });
});

Deno.test("real clients use every tool over stdio", async (t) => {
  using home = folderWith(SHOP_HOME);
  const args = [...COMMAND.slice(1), "--home", home.path, "--transport", "stdio"];
  const program = { command: COMMAND[0]!, args, env: Deno.env.toObject(), stderr: "ignore" as const };
  await t.step("the first SDK", async () => {
    const client = new Client(INFO);
    await client.connect(new StdioClientTransport(program));
    await usesEverything(client).finally(() => client.close());
  });
  await t.step("the second SDK", async () => {
    const client = new NewClient(INFO, STATELESS);
    await client.connect(new NewStdioTransport(program));
    await usesEverything(client).finally(() => client.close());
  });
  await t.step("a pipe that ends at once still gets its answers, and no file is left", async () => {
    const child = new Deno.Command(COMMAND[0]!, {
      args,
      cwd: home.path,
      stdin: "piped",
      stdout: "piped",
      stderr: "null",
    })
      .spawn();
    const messages = [
      rpc("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: INFO }),
      rpc("tools/call", { name: "query_kb", arguments: { query_text: "退款" } }, 2),
    ];
    await new Response(messages.map((message) => `${JSON.stringify(message)}\n`).join("")).body!.pipeTo(child.stdin);
    const { code, stdout } = await child.output();
    const answers = new TextDecoder().decode(stdout).trim().split("\n").map((line) => JSON.parse(line));
    assert.equal(code, 0);
    assert.match(textOf(answers[1].result), /七天/);
    const names = [...Deno.readDirSync(home.path)].map(({ name }) => name).sort();
    assert.deepEqual(names, ["cache", "kb_registry.json", "shop"]);
  });
});
