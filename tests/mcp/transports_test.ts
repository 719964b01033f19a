import { Client as NewClient, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { mock } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { LIMITS } from "../../src/base/limits.ts";
import type { KnowledgeBase } from "../../src/catalog/knowledge_base.ts";
import { EventStream } from "../../src/mcp/event_stream.ts";
import { instructions } from "../../src/mcp/guidance.ts";
import { connect, post, rpc, textOf } from "../support/mcp.ts";
import { eventually } from "../support/server.ts";
import { appWith } from "../support/stub_app.ts";

const QUERY = { name: "query_kb", arguments: { query_text: "退款" } };

/** A KB call that reports progress and then runs until it is cancelled. */
function endlessCall() {
  const state = { started: 0, cancelled: 0 };
  const call: KnowledgeBase["call"] = (_call, { signal, onProgress }) => {
    state.started++;
    onProgress(0.4, "loading");
    onProgress(0.4, "still loading");
    return new Promise((_resolve, reject) =>
      signal.addEventListener("abort", () => {
        state.cancelled++;
        reject(signal.reason);
      })
    );
  };
  return { state, call };
}

async function firstEvent(response: Response) {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  return { data: /data: (.*)/.exec((await reader.read()).value!)![1]!, close: () => reader.cancel() };
}

Deno.test("progress and cancellation work on every HTTP transport", async (t) => {
  const { state, call } = endlessCall();
  await using server = await appWith({}, call);
  async function cancelsAfterProgress(send: (options: object) => Promise<unknown>) {
    const before = state.cancelled;
    const control = new AbortController();
    const seen: number[] = [];
    const onprogress = ({ progress }: { progress: number }) => seen.push(progress) === 2 && control.abort();
    await assert.rejects(send({ signal: control.signal, onprogress }));
    assert.deepEqual(seen, [40, 40.01]);
    await eventually(() => state.cancelled === before + 1 && server.service.admission.inFlight === 0);
  }
  for (const kind of ["http", "sse"] as const) {
    await t.step(kind, async () => {
      await using client = await connect(kind, `${server.url}/mcp`);
      await cancelsAfterProgress((options) => client.callTool(QUERY, undefined, options));
    });
  }
  await t.step("revision 2026-07-28", async () => {
    const client = new NewClient({ name: "t", version: "1" }, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
    await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`)));
    await cancelsAfterProgress((options) => client.callTool(QUERY, options));
    await client.close();
  });
});

Deno.test("only its own session can cancel a call", async () => {
  const { state, call } = endlessCall();
  await using server = await appWith({}, call);
  const send = (body: unknown, session: string) =>
    fetch(`${server.url}/mcp`, post(body, { "mcp-session-id": session }));
  const cancel = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 7 } };
  const running = send(rpc("tools/call", QUERY, 7), "mine");
  await eventually(() => state.started === 1);
  assert.equal((await send(cancel, "theirs")).status, 202);
  assert.equal(state.cancelled, 0);
  await send(cancel, "mine");
  assert.equal((await (await running).json()).error.code, -32800);
  assert.equal(state.cancelled, 1);
});

Deno.test("a client that hangs up ends its call, however soon", async () => {
  const { state, call } = endlessCall();
  await using server = await appWith({}, call);
  const posted = (message: unknown) => {
    const body = JSON.stringify(message);
    return `POST /mcp HTTP/1.1\r\nhost: localhost\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
  };
  const requests = [
    "GET /query/kb?text=a HTTP/1.1\r\nhost: localhost\r\n\r\n",
    posted(rpc("tools/call", QUERY)),
    posted([rpc("tools/call", QUERY)]),
  ];
  for (const waitMs of [0, 150]) {
    for (const request of requests) {
      const expected = state.started + 1;
      const socket = await Deno.connect({ hostname: "127.0.0.1", port: Number(new URL(server.url).port) });
      await socket.write(Buffer.from(request));
      while (state.started < expected) await delay(1);
      await delay(waitMs);
      socket.close();
      await eventually(() => state.cancelled === expected, request, 5_000);
    }
  }
});

Deno.test("a call that goes to its method directly is answered as the SDK answers it", async () => {
  await using server = await appWith();
  const answer = async (body: unknown) => {
    const response = await fetch(`${server.url}/mcp`, post(body, { "mcp-protocol-version": "2025-06-18" }));
    const text = (await response.text()).replace(/trace_id \w+/, "");
    return { status: response.status, body: [JSON.parse(text || "null")].flat() };
  };
  const mostly = (good: unknown[], bad: unknown[]) =>
    fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...good) }, fc.constantFrom(...bad));
  const message = fc.record({
    jsonrpc: mostly(["2.0"], ["1.0", undefined]),
    id: mostly([0, 7, "a"], [1.5, 2 ** 60, null, undefined]),
    method: mostly(["tools/call", "ping"], ["nonsense"]),
    extra: mostly([undefined], [1]),
    params: fc.record({
      name: mostly(["query_kb", "trace"], ["definition", 1, undefined]),
      arguments: mostly([QUERY.arguments, { target: "a", other: 1 }, undefined], [[], "a"]),
      _meta: mostly([undefined, { progressToken: 1, "a/b": 2 }], [1, { progressToken: 0.5 }]),
      task: mostly([undefined], [{}]),
    }),
  });
  // A batch always goes to the SDK.
  await fc.assert(
    fc.asyncProperty(message, async (sent) => assert.deepEqual(await answer(sent), await answer([sent]))),
    { seed: 1, numRuns: 150 },
  );
});

Deno.test("bare JSON-RPC gets plain JSON", async (t) => {
  await using server = await appWith();
  const send = async (init: RequestInit) => {
    const response = await fetch(`${server.url}/mcp/`, { redirect: "error", ...init });
    return { status: response.status, body: await response.json() };
  };
  await t.step("with any Accept, any content type and null params", async () => {
    for (const accept of ["*/*", "text/html", "text/event-stream"]) {
      const { body } = await send(post(rpc("ping", null), { accept, "content-type": "text/plain" }));
      assert.deepEqual(body, { jsonrpc: "2.0", id: 1, result: {} });
    }
    const { body } = await send(post(rpc("tools/call", { name: "list_kbs", arguments: null })));
    assert.equal(body.result.structuredContent.result, textOf(body.result));
  });
  await t.step("for a batch", async () => {
    const { body } = await send(post([rpc("ping", {}, "a"), rpc("nonsense", {}, "b")]));
    const byId = Object.fromEntries(body.map((answer: { id: string }) => [answer.id, answer]));
    assert.deepEqual([byId.a.result, byId.b.error.code], [{}, -32601]);
  });
  await t.step("and errors that name the fault", async () => {
    assert.equal((await send({ method: "POST", body: "{" })).body.error.code, -32700);
    assert.equal((await send(post({ hello: 1 }))).status, 400);
    assert.equal((await send(post(rpc("ping"), { "mcp-protocol-version": "1999-01-01" }))).status, 400);
    const unknown = await send(post(rpc("tools/call", { name: "nope" })));
    assert.match(textOf(unknown.body.result), /Unknown tool "nope".*query_kb/);
  });
  await t.step("and a refusal past the body limit, declared or not", async () => {
    const big = " ".repeat(LIMITS.bodyBytes + 1);
    for (const body of [big, new Response(big).body]) {
      const response = await server.app.handle(new Request(`${server.url}/mcp`, { method: "POST", body }), "::1");
      assert.deepEqual([response.status, (await response.json()).code], [413, "TOO_LARGE"]);
    }
  });
  await t.step("input schemas are flat, with one type for each property", async () => {
    for (const { inputSchema } of (await send(post(rpc("tools/list")))).body.result.tools) {
      assert.doesNotMatch(JSON.stringify(inputSchema), /"(anyOf|oneOf|\$ref)"|null/);
      for (const { type } of Object.values<{ type: string }>(inputSchema.properties)) {
        assert(["string", "integer", "boolean"].includes(type));
      }
    }
  });
});

Deno.test("an SSE stream suits proxies, and names a message URL that holds under a path prefix", async () => {
  await using server = await appWith({ open: true });
  async function resolved(path: string, headers: Record<string, string> = {}) {
    const response = await fetch(server.url + path, { headers: { "accept-encoding": "gzip", ...headers } });
    assert.equal(response.headers.get("x-accel-buffering"), "no");
    assert.match(response.headers.get("cache-control")!, /no-transform/);
    const { data, close } = await firstEvent(response);
    await close();
    return new URL(data, `http://proxy/kb${path}`).pathname;
  }
  assert.equal(await resolved("/sse"), "/kb/messages/");
  assert.equal(await resolved("/sse/"), "/kb/messages/");
  assert.equal(await resolved("/sse", { "x-forwarded-prefix": "/other/" }), "/other/messages/");
  assert.equal(await resolved("/sse", { "user-agent": "Java-http-client/17" }), "/messages/");
  await eventually(() => server.app.mcp.streams.size === 0);
  assert.equal((await fetch(`${server.url}/sse`, { headers: { "mcp-session-id": "x" } })).status, 405);
});

Deno.test("an SSE session takes messages only from the token that opened it", async () => {
  await using server = await appWith({ token: "team" });
  const { data, close } = await firstEvent(await fetch(`${server.url}/sse`, { headers: { "x-mcp-api-key": "team" } }));
  const status = async (key: string) =>
    (await fetch(`${server.url}/${data}`, post(rpc("ping"), { "x-mcp-api-key": key }))).status;
  assert.deepEqual([await status("team"), await status("operator"), await status("wrong")], [202, 404, 401]);
  await close();
});

Deno.test("an idle stream gets a comment every 15 s", async () => {
  mock.timers.enable({ apis: ["setInterval"] });
  const stream = new EventStream(() => {});
  mock.timers.tick(30_000);
  stream.close();
  mock.timers.reset();
  assert.equal(await new Response(stream.reply().body).text(), ": keep-alive\n\n".repeat(2));
});

Deno.test("a stream that nobody reads is dropped at the backlog limit", () => {
  let sent = 0;
  let ended = false;
  const stream = new EventStream(() => ended = true);
  for (; !ended; sent++) stream.send("message", "x".repeat(LIMITS.streamBacklogBytes / 4));
  assert.equal(sent, 5);
});

Deno.test("--transport offers only the transport that it names", async () => {
  await using httpOnly = await appWith({ transport: "http" });
  await using sseOnly = await appWith({ transport: "sse" });
  assert.equal((await fetch(`${httpOnly.url}/sse`)).status, 404);
  assert.equal((await fetch(`${sseOnly.url}/mcp`, post(rpc("ping")))).status, 404);
  await using client = await connect("sse", `${sseOnly.url}/sse`);
  assert.deepEqual(await client.ping(), {});
});

Deno.test("the instructions stay under 2,000 characters however many KBs there are", () => {
  const entries = Array.from({ length: 200 }, (_, n) => ({ entry: { key: `kb${n}`, description: "订单".repeat(90) } }));
  const text = instructions(entries as never);
  assert(text.length < 2_000);
  assert.match(text, /- kb0: 订单[^]*\d+ more in list_kbs$/);
});
