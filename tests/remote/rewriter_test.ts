// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { join } from "node:path";
import { Rewriter } from "../../src/remote/rewriter.ts";
import { parseRewriter } from "../../src/remote/rewriter_config.ts";
import { folderWith } from "../support/files.ts";
import { startServer } from "../support/server.ts";
import { pythonServer } from "./mock_server.ts";

const TOKEN = "model-token-13579";

function completion(content: string | null) {
  const message = { role: "assistant", content, refusal: content === null ? "No." : null };
  return Response.json({
    id: "c1",
    object: "chat.completion",
    choices: [{ index: 0, message, finish_reason: "stop" }],
  });
}

function apiError(status: number, message: string) {
  return Response.json({ error: { message, type: "invalid_request_error", param: null, code: null } }, { status });
}

/** Checks the route, the key and the model as the chat completions API does. */
function chatServer() {
  const ending = Promise.withResolvers<void>();
  const http = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (request.method !== "POST" || new URL(request.url).pathname !== "/v1/chat/completions") {
      return apiError(404, "Unknown request URL");
    }
    if (request.headers.get("authorization") !== `Bearer ${TOKEN}`) return apiError(401, "Incorrect API key provided");
    const body = await request.json();
    chat.requests.push(body);
    return body.model === "small" ? chat.reply() : apiError(404, "The model does not exist");
  });
  const chat = {
    url: `http://127.0.0.1:${http.addr.port}/v1`,
    requests: [] as any[],
    reply: (): Response | Promise<Response> => completion("chargeback, 拒付"),
    hang: () => ending.promise.then(() => completion("late")),
    async [Symbol.asyncDispose]() {
      ending.resolve();
      await http.shutdown();
    },
  };
  return chat;
}

const rewriterFor = (url: string, fields = {}) =>
  new Rewriter(parseRewriter({ url, model: "small", token_env: "KEY", ...fields }, () => TOKEN, [])!);

Deno.test("a question without keywords gets them from the rewriter, and is answered when that fails", async () => {
  await using chat = chatServer();
  await using python = pythonServer({ "domains/a.md": "money back chargeback 拒付" });
  using home = folderWith({
    "kb_registry.json": { pay: { description: "Card payments" }, erp: { url: python.url } },
    "pay/source/docs/a.md": "# Chargeback\n\nA chargeback is raised by the bank. Private detail.\n",
    "pay/source/docs/b.md": "# Invoices\n\nAn invoice is sent monthly.\n",
    "config.json": { rewriter: { url: chat.url, model: "small", token_env: "MODEL_KEY" } },
  });
  await using server = await startServer(home.path, {
    flags: ["--config", join(home.path, "config.json")],
    env: { MODEL_KEY: TOKEN },
  });
  const titles = async (params: object) =>
    (await server.get("/query/kb", { kb: "pay", ...params })).data.hits.map(({ title }: any) => title);
  assert.deepEqual(await titles({ text: "zzyzx" }), ["Chargeback"]);
  assert.equal(chat.requests[0].messages[1].content, "System: Card payments\nQuestion: zzyzx");
  assert.doesNotMatch(JSON.stringify(chat.requests), /Private/);

  assert.equal((await server.get("/ask", { kb: "pay", text: "zzyzx" })).data.documents[0].title, "Chargeback");
  assert.deepEqual(await titles({ text: "other", keywords: "invoice" }), ["Invoices"]);
  await server.get("/search/source", { kb: "pay", text: "bank" });
  assert.equal(chat.requests.length, 1);

  assert.match((await server.get("/query/kb", { kb: "erp", text: "money back" })).result, /domains\/a\.md/);

  chat.reply = () => apiError(429, `Rate limit reached for ${TOKEN}`);
  assert.deepEqual(await titles({ text: "invoice" }), ["Invoices"]);
  await server.stop();
  assert.match(server.log(), /rewriter at http:\S+ failed.*HTTP 429: Rate limit reached for \*{6}/);
});

Deno.test("keywords are read from whatever form a model gives them", async () => {
  await using chat = chatServer();
  const rewriter = rewriterFor(`${chat.url}/chat/completions`);
  const forms = [
    "refund, 退款，RefundOrder",
    "<think>The user asks: money.</think>\n\nrefund、退款、RefundOrder",
    "Keywords:\n1. refund\n2. 退款\n3. **RefundOrder**.",
    '```json\n{"keywords": ["refund", "退款", "RefundOrder", "refund"]}\n```',
  ];
  for (const [index, form] of forms.entries()) {
    chat.reply = () => completion(form);
    assert.equal(await rewriter.keywordsFor(`question ${index}`, ""), "refund 退款 RefundOrder");
  }
  chat.reply = () => completion(Array.from({ length: 99 }, (_, n) => `word${n}`).join());
  assert.equal((await rewriter.keywordsFor("many", "")).split(" ").length, 16);
  assert.equal(await rewriter.keywordsFor("at a.B.c(B.java:1)\n".repeat(50), ""), "");
});

Deno.test("every failure gives no keywords and is not cached, and three in a row pause the rewriter", async () => {
  await using chat = chatServer();
  const failures = [
    () => apiError(400, "Unsupported parameter"),
    () => apiError(503, "The engine is currently overloaded"),
    () => new Response("<html>Sign in</html>"),
    () => Response.json({ choices: [] }),
    () => Response.json(null),
    () => completion(null),
    () => completion("word ".repeat(100_000)),
    () => Response.redirect(`${chat.url}/elsewhere`, 307),
  ];
  for (const failure of failures) {
    const rewriter = rewriterFor(chat.url);
    chat.reply = failure;
    assert.equal(await rewriter.keywordsFor("question", ""), "");
    chat.reply = () => completion("refund");
    assert.equal(await rewriter.keywordsFor("question", ""), "refund");
  }
  assert.equal(await rewriterFor(chat.url, { model: "absent" }).keywordsFor("question", ""), "");
  assert.equal(await rewriterFor(chat.url, { token_env: "" }).keywordsFor("question", ""), "");

  chat.reply = chat.hang;
  const rewriter = rewriterFor(chat.url, { timeout_seconds: 1 });
  const ask = (...questions: string[]) => Promise.all(questions.map((text) => rewriter.keywordsFor(text, "")));
  assert.deepEqual(await ask("a", "b", "c"), ["", "", ""]);
  chat.reply = () => completion("refund");
  assert.deepEqual(await ask("d"), [""]);
});

Deno.test("a mistake in the rewriter's settings is named", () => {
  const url = "http://model.example:8000";
  const parse = (section: unknown, warnings: string[] = []) => parseRewriter(section, () => undefined, warnings);
  assert.equal(parse(undefined), undefined);
  assert.equal(parse({ url, model: "m" })!.target.url, `${url}/v1/chat/completions`);
  assert.throws(() => parse(url), /must be an object/);
  assert.throws(() => parse({ url }), /"model" must name/);
  assert.throws(() => parse({ url: "model.example", model: "m" }), /"url" must be an address/);
  assert.throws(() => parse({ url, model: "m", token_env: "sk-pasted" }), /must be the name of a variable$/);
  const warnings: string[] = [];
  parse({ url, model: "m", token_env: "UNSET", token: "x" }, warnings);
  assert.match(warnings.join("\n"), /unknown key "token"[^]*is not set/);
});
