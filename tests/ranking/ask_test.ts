import assert from "node:assert/strict";
import * as fc from "fast-check";
import { estimateTokens } from "../../src/text/budget.ts";
import { ask } from "../../src/tools/ask.ts";
import { parseArguments } from "../../src/tools/parameters.ts";
import type { Files } from "../support/files.ts";
import { kbWith } from "../support/kb.ts";
import { DOMAINS, java, LIBRARY } from "./library_system.ts";

const open = (files: Files = { ...LIBRARY, ...DOMAINS }) => kbWith(files, ["source", "documents", "code"]);

Deno.test("one reply has the rule, the numbered source and the job that reaches it", async () => {
  using kb = await open();
  const { data, text } = await kb.call(ask, { query_text: "图书怎么续借" });
  const { symbol, path, start_line, end_line, text: source } = data.code[0]!;
  assert.deepEqual([symbol, start_line, end_line], ["LoanServiceImpl.renew", 4, 6]);
  assert.equal(source, kb.files.read(`source/${path}`).text.split("\n").slice(3, 6).join("\n"));
  assert.match(text, /^## Documents\n1\. 续借规则.*图书可续借两次.*## Code.* 5\| +mapper\.extend\(id\);/s);
  assert.ok(text.includes('Reached from @Scheduled(cron = "0 0 2 * * ?") → NightJob.sweep'), text);
  assert.deepEqual(
    data.relations.find(({ from }) => from === "NightJob.sweep"),
    { from: "NightJob.sweep", to: "LoanServiceImpl.renew", relation: "calls", certainty: "resolved" },
  );
  assert.equal(ask.foundNothing!(data), false);
});

Deno.test("the way in starts at the page that sends the request", async () => {
  using kb = await open();
  const { data } = await kb.call(ask, { query_text: "LoanServiceImpl.report" });
  assert.deepEqual(data.code[0]!.reached_from, [["views/loan/index.vue", "POST /loan/report", "LoanController.tell"]]);
});

Deno.test("an annotation that only looks like advice is no way in", async () => {
  using kb = await open(java("loan/A", "class A {\n@AfterHoursLog void closeDoors() { go(); }\n}"));
  assert.deepEqual((await kb.call(ask, { query_text: "closeDoors" })).data.code[0]!.reached_from, []);
});

Deno.test("a passage that mentions a method which is gone is flagged", async () => {
  using kb = await open();
  const { text } = await kb.call(ask, { query_text: "续借次数" });
  assert.match(text, /Not in the source: LoanService\.renewal.*near: LoanService\.renew/);
});

Deno.test("the text is the same for a caller who gets no data", async () => {
  using kb = await open();
  let leftOut = 0;
  for (
    const query_text of ["图书怎么续借", "续借次数", "LoanServiceImpl.report", "loan renew", "逾期罚款", "区块链续借"]
  ) {
    for (const max_tokens of [150, 400, 2000]) {
      const whole = await kb.call(ask, { query_text, max_tokens });
      const { data, text } = await kb.call(ask, { query_text, max_tokens }, { isTextOnly: true });
      assert.equal(text, whole.text);
      assert.ok(whole.data.code.every((hit) => hit.text !== ""));
      leftOut += data.code.filter((hit) => hit.text === "").length;
    }
  }
  assert.ok(leftOut > 0);
});

Deno.test("a long method shows its declaration and the part that matches", async () => {
  const steps = (from: number) => Array.from({ length: 150 }, (_, at) => `step(${from + at});`).join("\n");
  using kb = await open(
    java("loan/Long", `class Long {\nvoid run() {\n${steps(0)}\n// 馆际互借\nship();\n${steps(150)}\n}\n}`),
  );
  const { text } = await kb.call(ask, { query_text: "馆际互借", max_tokens: 400 });
  assert.match(text, /3\| void run\(\) \{\n +…\n.*154\| \/\/ 馆际互借\n +155\| ship\(\);.*read_source_file/s);
});

Deno.test("a long class shows its methods", async () => {
  const methods = Array.from({ length: 30 }, (_, at) => `/** 第${at}步 */\nvoid step${at}() {\nhidden();\n}`);
  using kb = await open(java("loan/BigClass", `class BigClass {\n${methods.join("\n")}\n}`));
  const { text } = await kb.call(ask, { query_text: "BigClass", max_results: 1 });
  assert.match(text, /BigClass\.java:2-123.* 120\| +void step29\(\) \/\/ 第29步/s);
  assert.doesNotMatch(text, /hidden/);
});

Deno.test("what the best code calls is offered to read next", async () => {
  const helper = "void stamp() {\na();\nb();\nc();\n}";
  using kb = await open(java("loan/Gate", `class Gate {\n/** 入馆 */ void enter() { stamp(); }\n${helper}\n}`));
  const { text } = await kb.call(ask, { query_text: "入馆", max_results: 1 });
  assert.match(text, /## Read next\n- Gate\.stamp, called by enter: repos\/.*Gate\.java:4-8/);
});

Deno.test("documents that only use the words in passing leave the budget to the code", async () => {
  const essays = Array.from({ length: 8 }, (_, at) => [
    `source/docs/${at}.md`,
    `# 队列入门\n${"比如图书续借就可以放进队列。".repeat(60)}`,
  ]);
  using kb = await open({ ...LIBRARY, ...Object.fromEntries(essays) });
  const { data, text } = await kb.call(ask, { query_text: "图书续借" });
  assert.equal(data.documents.length, 8);
  assert.match(text, /^## Code/);
  assert.ok(estimateTokens(text.slice(text.indexOf("## Documents"))) < 500);
});

Deno.test("weak evidence and no evidence are each said plainly", async () => {
  using kb = await open();
  const weak = await kb.call(ask, { query_text: "食堂菜谱营养搭配图书" });
  assert.match(weak.text, /^Nothing in this KB says "食堂".*may not exist/);
  const none = await kb.call(ask, { query_text: "zzzz" });
  assert.match(none.text, /^No document or code matches\. Nothing in this KB says "zzzz"/);
  assert.deepEqual([weak, none].map(({ data }) => ask.foundNothing!(data)), [true, true]);
});

Deno.test("a domain narrows the code, and an unknown one lists the others", async () => {
  using kb = await open();
  const folders = async (domain: string) => {
    const { data } = await kb.call(ask, { query_text: "penalty renew", domain });
    return [...new Set(data.code.map(({ path }) => path.split("/").at(-2)))];
  };
  assert.deepEqual([await folders("流通"), await folders("典藏"), await folders("餐饮")], [["loan"], ["shelf"], []]);
  assert.match((await kb.call(ask, { query_text: "续借", domain: "餐饮" })).text, /no domain "餐饮".*流通\/借阅/);
  assert.match((await kb.call(ask, { query_text: "续借", domain: "采编" })).text, /all code was searched.*renew/s);
});

Deno.test("documents alone, source alone and a missing index all give an answer", async () => {
  using documents = await open(DOMAINS);
  assert.match((await documents.call(ask, { query_text: "续借" })).text, /^No code matches.*图书可续借两次/s);
  using code = await kbWith(LIBRARY, ["source", "code"]);
  assert.match((await code.call(ask, { query_text: "续借" })).text, /^The document index is not available.*renew/s);
});

Deno.test("answers of several KBs name their KB, and weak ones give way", async () => {
  using library = await open();
  using other = await open(java("loan/Other", "/** 图画 */ class Other {}"));
  const query = { query_text: "图书怎么续借" };
  const answers = [
    { kb: "other", data: (await other.call(ask, query)).data },
    { kb: "library", data: (await library.call(ask, query)).data },
  ];
  const args = parseArguments(ask.parameters, query);
  const merged = ask.merge!(answers, args);
  const items = [...merged.code, ...merged.documents, ...merged.relations];
  assert.deepEqual([...new Set(items.map(({ kb }) => kb))], ["library"]);
  assert.match(ask.render(merged, args), /LoanServiceImpl\.java:4-6 kb=library/);
});

Deno.test("any question stays within any budget", async () => {
  using kb = await open();
  const word = fc.oneof(
    fc.constantFrom("续借", "的", "怎么", "loan", "/loan/report", "滞纳金", "“"),
    fc.string({ unit: "binary" }),
  );
  const question = fc.array(word, { minLength: 1 }).map((words) => `${words.join("")}?`);
  await fc.assert(
    fc.asyncProperty(question, fc.integer({ min: 1, max: 1500 }), async (query_text, max_tokens) => {
      const { data, text } = await kb.call(ask, { query_text, max_tokens });
      assert.ok(estimateTokens(text) <= max_tokens);
      assert.ok(data.code.every(({ score }) => score > 0));
      // A reply that was cut blindly would have lost its closing note.
      if (max_tokens >= 200 && data.code.length > 0) assert.match(text, /\]$/);
    }),
    { seed: 3, numRuns: 300 },
  );
});

const LIMITS = java(
  "loan/Desk",
  `class Desk {
/** 借阅册数上限 */
static final int MOST_BOOKS = 6;
static final Logger LOG = Loggers.of(Desk.class);
Desk(Shelf shelf) { this.shelf = shelf; }
/** 办理借阅 */
void lend(int held) {
// 借阅册数到了上限就拒绝
if (held >= MOST_BOOKS) LOG.warn(held);
}
${"\n".repeat(80)}}`,
);

Deno.test("a question about an amount gets the constant first", async () => {
  using kb = await open(LIMITS);
  const { data } = await kb.call(ask, { query_text: "借阅册数的上限是多少" });
  assert.deepEqual(data.code.map(({ symbol }) => symbol), ["Desk.MOST_BOOKS", "Desk.lend"]);
});

Deno.test("a method comes with the values of the constants that it reads", async () => {
  using kb = await open(LIMITS);
  const { data, text } = await kb.call(ask, { query_text: "Desk.lend", max_results: 1 });
  assert.deepEqual(data.code[0]!.constants.map(({ name, line }) => [name, line]), [["MOST_BOOKS", 4]]);
  assert.match(text, /\| \}\n {3}where MOST_BOOKS = 6 \/\/ 借阅册数上限\n/);
});

Deno.test("a raw document is strong evidence only if the question's words stand together in it", async () => {
  const strength = async (body: string) => {
    using kb = await open({ ...LIBRARY, "source/docs/essay.md": `# 随笔\n${body}` });
    return (await kb.call(ask, { query_text: "图书续借次数" })).data.evidence.documents;
  };
  assert.equal(await strength("图书很多。\n合同可以续借。\n重试次数有限。"), "weak");
  assert.equal(await strength("每本图书的续借次数是两次。"), "strong");
});

Deno.test("a call that may run one of several implementations is marked as guessed", async () => {
  using kb = await open({
    ...java("loan/Notice", "interface Notice { void send(); }"),
    ...java("loan/Mail", "class Mail implements Notice { /** 催还 */ public void send() { post(); } }"),
    ...java("loan/Sms", "class Sms implements Notice { public void send() { dial(); } }"),
    ...java("loan/Chaser", "class Chaser {\nNotice notice;\n/** 催还 */\nvoid chase() { notice.send(); }\n}"),
  });
  assert.match(
    (await kb.call(ask, { query_text: "Chaser.chase Mail.send" })).text,
    /Chaser\.chase calls .*Mail\.send \(guessed\)/,
  );
});

Deno.test("a raw document leads when its heading has the question and the code only a part of it", async () => {
  const rare = java("shelf/Rare", "/** 古籍 */ class Rare {}");
  using kb = await open({ ...LIBRARY, ...rare, "source/docs/binding.md": "# 图书续借古籍善本\n须经馆长签字。" });
  const { data, text } = await kb.call(ask, { query_text: "图书续借古籍" });
  assert.equal(data.evidence.code, "strong");
  assert.match(text, /^## Documents.*馆长.*## Code/s);
});
