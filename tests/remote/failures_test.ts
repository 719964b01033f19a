// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { Breaker } from "../../src/remote/breaker.ts";
import { extendVia } from "../../src/remote/via.ts";
import { connect } from "../support/mcp.ts";
import { eventually, serverWith } from "../support/server.ts";
import { SHOP_HOME } from "../support/shop.ts";
import { never, pythonServer } from "./mock_server.ts";

const FILES = { "domains/a/README.md": "退款规则" };
const QUERY = { kb: "erp", text: "退款" };
const isQuery = (message: any) => message.params?.name === "query_kb";

function eventStream(start: (send: (message: object) => void, controller: ReadableStreamDefaultController) => void) {
  const body = new ReadableStream({
    start: (controller) =>
      start((message) => controller.enqueue(Buffer.from(`data: ${JSON.stringify(message)}\n\n`)), controller),
  });
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

Deno.test("a refusal is passed on, and withdraws what was cached", async () => {
  await using python = pythonServer(FILES);
  await using gateway = await serverWith({
    ...SHOP_HOME,
    "kb_registry.json": { erp: { url: python.url, dir: "shop" } },
  });
  for (const refusal of [401, 403, 404]) {
    python.recover();
    await eventually(async () => (await gateway.get("/query/kb", QUERY)).source === "live");
    python.answerAllWith(502);
    assert.equal((await gateway.get("/query/kb", QUERY)).source, "cache");
    python.answerAllWith(refusal);
    await eventually(async () => (await gateway.raw("/query/kb", QUERY)).status === refusal, `HTTP ${refusal}`);
    python.answerAllWith(502);
    assert.equal((await gateway.get("/query/kb", QUERY)).source, "fallback");
  }
});

for (const [what, hangsOn] of [["everything", () => true], ["calls alone", isQuery]] as const) {
  Deno.test(`a server that hangs on ${what} is given up on, then left alone, then used again`, async () => {
    await using python = pythonServer(FILES);
    await using gateway = await serverWith({ "kb_registry.json": { erp: { url: python.url, timeout_seconds: 1 } } });
    await eventually(async () => (await gateway.raw("/query/kb", QUERY)).status === 200);
    let queries = 0;
    python.intercept = (message) => (queries += Number(isQuery(message)), hangsOn(message) ? never() : undefined);
    for (let call = 0; call < 20; call++) {
      assert.match((await gateway.get("/query/kb", QUERY)).result, /source: cache.*did not answer within 1 s/);
    }
    assert(queries < 8, `${queries} of 20 calls waited for a dead server`);
    python.recover();
    await eventually(async () => (await gateway.get("/query/kb", QUERY)).source === "live");
  });
}

Deno.test("a status check that hangs does not hold up a stop", async () => {
  await using python = pythonServer(FILES);
  python.intercept = ({ method }) => method === "tools/call" ? never() : undefined;
  const registry = { erp: { url: python.url, timeout_seconds: 3600 } };
  await using gateway = await serverWith({ "kb_registry.json": registry }, { waitFor: "/health" });
  await eventually(() => python.requests >= 5, "the check");
  assert.equal((await gateway.stop()).code, 0);
});

Deno.test("progress and cancellation pass through, and a broken stream does not wait for the deadline", async () => {
  await using python = pythonServer(FILES);
  await using gateway = await serverWith({ "kb_registry.json": { erp: { url: python.url, timeout_seconds: 3600 } } });
  await using client = await connect("http", `${gateway.url}/mcp`);
  const ids: Record<string, unknown> = {};
  const streams: ReadableStreamDefaultController[] = [];
  python.intercept = ({ id, method, params }) => {
    if (method === "notifications/cancelled") ids.cancelled = params.requestId;
    if (params?.name !== "query_kb") return;
    ids.called = id;
    const progress = { progressToken: params._meta.progressToken, progress: 1, total: 4, message: "indexing" };
    return eventStream((send, controller) => {
      streams.push(controller);
      send({ jsonrpc: "2.0", method: "notifications/progress", params: progress });
    });
  };
  const call = { name: "query_kb", arguments: { query_text: "退款" } };
  const control = new AbortController();
  const seen: unknown[] = [];
  const onprogress = ({ progress, message }: any) => (seen.push([progress, message]), control.abort());
  await assert.rejects(client.callTool(call, undefined, { signal: control.signal, onprogress }));
  assert.deepEqual(seen, [[25, "indexing"]]);
  await eventually(() => ids.cancelled === ids.called, "the cancellation");
  streams.pop()!.close();

  const breakStream = () => {
    python.recover();
    streams.pop()!.error(new Error("A deliberate break in the test's stream"));
  };
  const result = await client.callTool(call, undefined, { onprogress: breakStream });
  assert.match(JSON.stringify(result), /退款规则/);
});

Deno.test("credentials go to the server, and to no log, error or client", async () => {
  const [token, password, key] = ["token-0123456789", "p@ss/w0rd-98765", "query-key-24680"];
  await using python = pythonServer({ "domains/a/README.md": `退款 ${token} ${password} ${key}` });
  const sent = new Set<string>();
  python.intercept = (_message, { headers, url }) =>
    void sent.add(
      [headers.get("authorization"), headers.get("x-mcp-api-key"), new URL(url).searchParams.get("key")].join(),
    );
  const url = `http://bot:${encodeURIComponent(password)}@${python.host}/mcp?key=${key}`;
  await using gateway = await serverWith({
    "kb_registry.json": {
      erp: { url, token_env: "EWANKB_UPSTREAM_ERP" },
      pasted: { url, token_env: token },
      malformed: { url: url.replace("http://", "") },
    },
  }, { env: { EWANKB_UPSTREAM_ERP: token }, flags: ["--log-level", "debug"] });
  const replies = [await gateway.raw("/query/kb", QUERY)];
  assert.equal(replies[0]!.status, 200);
  assert.deepEqual([...sent], [`Basic ${btoa(`bot:${password}`)},${token},${key}`]);
  for (const status of [500, 401, 302, 200]) {
    python.intercept = (_message, request) =>
      new Response(`${request.url} ${token}`, { status, headers: { location: url } });
    await gateway.refresh();
    replies.push(await gateway.raw("/query/kb", { kb: "*", text: "其他" }), await gateway.raw("/kbs"));
  }
  assert.doesNotMatch(JSON.stringify(replies) + gateway.log(), /0123456789|98765|24680/);
});

Deno.test("an entry that cannot work says what it needs, and the others are served", async () => {
  await using allowed = pythonServer(FILES);
  await using unlisted = pythonServer(FILES);
  await using gateway = await serverWith({ "kb_registry.json": {} }, {
    flags: ["--allow-upstream", allowed.host],
    env: { SOME_SECRET: "value" },
  });
  const { url } = allowed;
  const entries: [object, RegExp][] = [
    [{ url: unlisted.url }, new RegExp(`--allow-upstream ${unlisted.host}`)],
    [{ url, token_env: "SOME_SECRET" }, /must name a variable that begins EWANKB_UPSTREAM_/],
    [{ url, token_env: "EWANKB_UPSTREAM_UNSET" }, /EWANKB_UPSTREAM_UNSET was not set/],
    [{ url: "file:///kb" }, /"url" must be an address/],
    [{ url: "http://kb..example/mcp" }, /"url" must be an address/],
    [{ url, kb: "*" }, /must name one KB/],
    [{ url, timeout_seconds: "soon" }, /"timeout_seconds" must be a number/],
  ];
  gateway.home.write({ "kb_registry.json": { ...entries.map(([entry]) => entry), erp: { url } } });
  await gateway.refresh();
  const { kbs } = await gateway.get("/kbs");
  for (const [index, [, advice]] of entries.entries()) {
    assert.equal(kbs[index].state, "failed");
    assert.match(kbs[index].warnings[0], advice);
    assert.match((await gateway.raw("/query/kb", { ...QUERY, kb: index })).body.error, advice);
  }
  assert.equal((await gateway.get("/query/kb", QUERY)).source, "live");
  assert.equal(unlisted.requests, 0);
});

Deno.test("without writable state a remote KB is served, with no cache", async () => {
  await using python = pythonServer(FILES);
  await using gateway = await serverWith({ "kb_registry.json": { erp: { url: python.url } }, "cache": "not a folder" });
  assert.equal((await gateway.get("/query/kb", QUERY)).source, "live");
  python.answerAllWith(502);
  assert.equal((await gateway.raw("/query/kb", QUERY)).status, 503);
});

Deno.test("the pause begins at the third failure in a row, and doubles until an answer", () => {
  const breaker = new Breaker();
  const fail = (times: number, now: number) => Array.from({ length: times }, () => breaker.failed("down", now));
  const due = (...times: number[]) => times.map((now) => breaker.probeIsDue(now));
  fail(2, 0);
  assert.equal(breaker.cause, undefined);
  fail(5, 0);
  assert.deepEqual([breaker.cause, ...due(999, 1_000)], ["down", false, true]);
  breaker.connected();
  fail(1, 1_000);
  assert.deepEqual([breaker.cause, ...due(2_999, 3_000)], ["down", false, true]);
  breaker.probeFailed("refused", 3_000);
  assert.deepEqual([breaker.cause, ...due(3_999, 4_000)], ["refused", false, true]);
  breaker.answered();
  fail(2, 4_000);
  assert.equal(breaker.cause, undefined);
});

Deno.test("a call ends after eight gateways even if none repeats", () => {
  assert.equal(extendVia([..."abcdefg"], "h", "erp").length, 8);
  assert.throws(() => extendVia([..."abcdefgh"], "i", "erp"), { code: "LOOP_DETECTED" });
});
