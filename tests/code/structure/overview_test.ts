import assert from "node:assert/strict";
import { estimateTokens } from "../../../src/text/budget.ts";
import { overview } from "../../../src/tools/overview.ts";
import { kbWith } from "../../support/kb.ts";

const FILES = {
  "lib/loans/pom.xml": "<project/>",
  "lib/loans/src/Desk.java": `/** 借还书 */ @RestController @RequestMapping("/loans") class Desk {
    /** 还书 */ @PostMapping("/return") void giveBack() {}
    ${Array.from({ length: 40 }, (_, n) => `@GetMapping("/report${n}") void report${n}() {}`).join("\n")}
  }`,
  "lib/loans/src/Nightly.java":
    `@Component class Nightly { /** 催还 */ @Scheduled(cron = "0 0 2 * * ?") void remind() {} }`,
  "lib/loans/src/State.java": `/** 借阅状态 */ enum State { OUT("借出"), BACK("已还"); State(String label) {} }`,
  "lib/loans/src/test/java/FakeDesk.java": `@RestController class FakeDesk { @GetMapping("/fake") void fake() {} }`,
  "lib/books/pom.xml": "<project/>",
  "lib/books/src/Shelf.java": `@RestController class Shelf { @GetMapping("/books") void all() {} }`,
  "lib/books/src/application.yml": "books:\n  # 每页本数\n  page: 20\n  token: Hq71Lp0Zx83k\n",
  "lib/books/schema.sql": "CREATE TABLE book (id int) COMMENT '图书';",
  "web/src/views/loans/index.vue": "<template><Row/></template><script setup>import Row from './Row.vue'</script>",
  "web/src/views/loans/Row.vue": "<template><tr/></template>",
  "lib/README.md": "# 图书馆\n\n借书与还书。",
};

const kb = await kbWith(
  Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`source/repos/${path}`, text])),
  ["code", "source", "documents"],
);
kb[Symbol.dispose]();

async function listed(kind: string, more = {}) {
  const { items } = (await kb.call(overview, { kind, ...more })).data;
  return items.map(({ method, name, summary, detail }) => [method, name, summary, detail].filter(Boolean).join(" | "));
}

Deno.test("the summary gives the modules with their sizes and topics", async () => {
  const { data, text } = await kb.call(overview);
  assert.deepEqual(data.items.map(({ name }) => name), ["loans", "web", "books"]);
  assert.deepEqual([data.languages, data.counts!.endpoints], [{ java: 4, vue: 2 }, 42]);
  assert.match(text, /Stack: .*Spring[^]*repos\/lib\/loans \(3 files, 41 endpoints, 1 jobs?\) — 借还书/);
});

Deno.test("each list has its items with their wording, and none from tests", async () => {
  assert.deepEqual(await listed("endpoints", { filter: "POST 还书" }), ["POST | /loans/return | 还书"]);
  assert.deepEqual(await listed("endpoints", { filter: "fake" }), []);
  assert.deepEqual(await listed("pages"), ["/loans"]);
  assert.match((await listed("jobs"))[0]!, /催还 \| .*0 0 2 \* \* \?/);
  assert.deepEqual(await listed("tables"), ["book | 图书"]);
  assert.deepEqual(await listed("enums"), ["State | 借阅状态 | OUT 借出, BACK 已还"]);
  assert.deepEqual(await listed("config"), ["books.page | 每页本数 | 20", "books.token | ******"]);
  assert.match((await listed("documents"))[0]!, /^图书馆/);
});

Deno.test("a module is named by its path or its own name, and an unknown one is an error", async () => {
  for (const path of ["repos/lib/books", "lib\\books\\", "books"]) {
    assert.deepEqual(await listed("endpoints", { path }), ["GET | /books"], path);
  }
  await assert.rejects(
    listed("endpoints", { path: "loans" }),
    /It may be: repos\/lib\/loans, repos\/web\/src\/views\/loans/,
  );
});

Deno.test("following the offsets lists every endpoint once, within the budget", async () => {
  const seen: string[] = [];
  for (let offset: string | undefined = "0"; offset;) {
    const { text }: { text: string } = await kb.call(overview, { kind: "endpoints", offset, max_tokens: 200 });
    assert.ok(estimateTokens(text) <= 200);
    seen.push(...text.match(/(?<=GET |POST )\S+/g)!);
    offset = /offset=(\d+)/.exec(text)?.[1];
  }
  assert.deepEqual([seen.length, new Set(seen).size], [42, 42]);
});

Deno.test("without their index, documents are not said to be none", async () => {
  using bare = await kbWith({ "source/repos/lib/A.java": "class A {}" }, ["code", "source"]);
  await assert.rejects(bare.call(overview, { kind: "documents" }), { code: "KB_UNAVAILABLE" });
  assert.match((await bare.call(overview)).text, /\[Incomplete: the documents index did not load/);
  assert.doesNotMatch((await bare.call(overview, { kind: "jobs" })).text, /Incomplete/);
});
