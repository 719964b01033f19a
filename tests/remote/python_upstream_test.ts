import assert from "node:assert/strict";
import { join } from "node:path";
import { CACHE_FILE } from "../../src/remote/answer_cache.ts";
import { estimateTokens } from "../../src/text/budget.ts";
import { serverWith } from "../support/server.ts";
import { SHOP_HOME } from "../support/shop.ts";
import { pythonServer } from "./mock_server.ts";

const SECRETS = /hunter2pw|blockSecret99|envSecret77|docSecret55|urlSecret33|salary/;
const FILES = {
  "source/repos/a/.env": "ORDER_KEY=envSecret77",
  "source/repos/a/.git/packed-refs": "order\n".repeat(300),
  "source/repos/a/application.yml": "db:\n  password: hunter2pw\n  token: |\n    blockSecret99\n  name: order",
  "source/docs/env.md": "- name: DB_PASS\n  value: docSecret55",
  "source/repos/a/Order.java": "class Order {}\n// order two\n// order three",
  "source/repos/a/Long.java": `connect(${"0, ".repeat(56)}"mysql://root:urlSecret33-and-more@db");`,
  "source/repos/a/private/Pay.java": "// order salary",
  "domains/交易/README.md": `${"无关的开场白。\n".repeat(400)}退款须在七天内申请。\npassword: docSecret55`,
  "domains/private/README.md": "退款 salary",
  "knowledgeBase/规则/1.md": "退款原路退回。",
};
const GRAPH = [
  "[class] Order",
  "  location: repos/a/Order.java:1",
  "  doc: see mysql://root:urlSecret33@db/shop",
  "  → calls → salary()",
  "  → calls → ship() [EXTRACTED]",
  "  [method] salary()",
  "    location: repos\\a\\private\\Pay.java:1",
  "    doc: salary bands",
].join("\n");

Deno.test("a Python server as the upstream", async (test) => {
  await using python = pythonServer(FILES, GRAPH);
  await using gateway = await serverWith({
    ...SHOP_HOME,
    "kb_registry.json": {
      old: { url: python.url, kb: "erp", exclude: ["private"] },
      shop: {},
      other: { url: python.url },
    },
  });
  const get = (route: string, params: object) => gateway.get(route, { kb: "old", ...params });
  const text = async (route: string, params: object) => (await get(route, params)).result as string;
  const failure = async (route: string, params: object) => {
    const { status, body } = await gateway.raw(route, { kb: "old", ...params });
    return `${status} ${body.code} ${body.error}`;
  };

  await test.step("is listed with its own counts", async () => {
    const [old] = (await gateway.get("/kbs")).kbs;
    const { remote, source, state, graph_nodes, graph_edges, bm25_docs } = old;
    assert.deepEqual([remote, source, state, graph_nodes, graph_edges, bm25_docs], [
      true,
      "live",
      "ready",
      254,
      301,
      29,
    ]);
  });

  await test.step("fills a page of matches past those in hidden files, and pages", async () => {
    const first = await get("/search/source", { text: "order", max_results: 2 });
    assert.equal(first.data, null);
    assert.deepEqual(first.result.split("\n"), [
      "search_source(kb='old', query='order', glob='*')",
      "  Scanned 9 file(s), matched 2 line(s) across 1 file(s)",
      "  repos/a/Order.java:1: class Order {}",
      "  repos/a/Order.java:2: // order two",
      "[Over 2 lines match in all. Go on with offset=2, or narrow with glob.]",
    ]);
    assert.deepEqual((await text("/search/source", { text: "order", offset: 2 })).split("\n").slice(2), [
      "  repos/a/Order.java:3: // order three",
      "  repos/a/application.yml:5: name: order",
    ]);
    assert.match(await text("/search/source", { text: "order", glob: "*.{yml,xml}" }), /matched 1 line/);
    assert.match(await text("/search/source", { text: "order", glob: "!*.java" }), /matched 1 line/);
  });

  await test.step("masks matches, and cannot confirm a guess", async () => {
    assert.match(await text("/search/source", { text: "password" }), /application.yml:2: password: \*{6}$/);
    assert.match(await text("/search/source", { text: "connect(" }), /"mysql:\/\/root:\*{6}@db/);
    assert.match(await text("/search/source", { text: "value:" }), /env.md:2: value: \*{6}$/);
    for (const guess of ["hunter2", "blockSecret", "envSecret"]) {
      assert.match(await text("/search/source", { text: guess }), /matched 0 line.*\n\(no matches found\)/);
    }
  });

  await test.step("masks a range that begins inside a secret", async () => {
    const read = await text("/read/source", { path: "a/application.yml", start_line: 4, end_line: 4 });
    assert.match(read, /path='repos\/a\/application.yml', L4-4 \/ 5 total\)\n {2}File size: 1.5KB.*\n\n +4\| +\*{6}$/);
  });

  await test.step("refuses hidden paths without asking", async () => {
    python.calls.length = 0;
    for (
      const path of ["repos/a/.env", "repos\\a\\private\\Pay.java", "../llm_config.json", "repos.json.", "a.key::$DATA"]
    ) {
      assert.match(await failure("/read/source", { path }), /^403 PATH_REFUSED/);
    }
    assert.deepEqual(python.calls.filter(({ name }) => name === "read_source_file"), []);
  });

  await test.step("gives each visible document its matching part within the budget", async () => {
    const reply = await text("/query/kb", { text: "退款", max_tokens: 400 });
    assert.match(reply, /退款须在七天内申请。\npassword: \*{6}[^]*退款原路退回/);
    assert.doesNotMatch(reply, /private/);
    assert(estimateTokens(reply) <= 400);
  });

  await test.step("drops hidden nodes of the graph, and the edges to them", async () => {
    assert.deepEqual((await text("/query/graph", { text: "Order" })).trimEnd().split("\n"), [
      "[class] Order",
      "  location: repos/a/Order.java:1",
      "  doc: see mysql://root:******@db/shop",
      "  → calls → ship() [EXTRACTED]",
    ]);
  });

  await test.step("says which tools and arguments it lacks", async () => {
    assert.match(await failure("/ask", { text: "退款" }), /^501 NOT_SUPPORTED .* has no ask tool.*query_kb/);
    assert.match(await failure("/search/source", { text: "a", regex: true }), /^501 .* has no regex/);
    assert.match(await failure("/search/source", { text: "a", context_lines: 2 }), /^501 .* has no context_lines/);
  });

  await test.step("passes on what is not found, without naming its other KBs", async () => {
    assert.match(
      await failure("/read/source", { path: "None.java" }),
      /^404 FILE_NOT_FOUND File not found: 'None.java'/,
    );
    const missing = await failure("/query/kb", { kb: "other", text: "退款" });
    assert.match(missing, /^404 KB_NOT_FOUND .* has no KB "other"/);
    assert.doesNotMatch(missing, /payroll/);
  });

  await test.step("appears beside the merged hits of kb=*, whatever the budget", async () => {
    for (const max_tokens of [400, 800, 4000]) {
      const { result, data } = await gateway.get("/query/kb", { kb: "*", text: "退款", max_tokens });
      assert.match(
        result,
        /^From shop:[^]*七天内可以申请退款[^]*From old:[^]*domains\/交易\/README.md[^]*other did not answer/,
      );
      assert(estimateTokens(result) <= max_tokens);
      assert.deepEqual(data.text_answers.map(({ kb }: { kb: string }) => kb), ["old"]);
    }
  });

  await test.step("is reached again at once after it forgets the session", async () => {
    python.forgetSessions();
    assert.equal((await get("/query/kb", { text: "原路" })).source, "live");
  });

  await test.step("leaves no secret in the cache", async () => {
    await gateway.stop();
    const stored = Deno.readTextFileSync(join(gateway.home.path, "cache", CACHE_FILE));
    assert.match(stored, /class Order/);
    assert.doesNotMatch(stored, SECRETS);
  });
});
