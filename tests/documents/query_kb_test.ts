import assert from "node:assert/strict";
import * as fc from "fast-check";
import { placeOfTerm, type Postings } from "../../src/documents/postings.ts";
import { estimateTokens } from "../../src/text/budget.ts";
import { parseArguments } from "../../src/tools/parameters.ts";
import { queryKb } from "../../src/tools/query_kb.ts";
import { type Files, savedByNotepad } from "../support/files.ts";
import { kbWith } from "../support/kb.ts";

async function search(files: Files, query_text: string, more = {}) {
  using kb = await kbWith(files, ["documents"]);
  const { data, text } = await kb.call(queryKb, { query_text, ...more });
  return { data, text, paths: data.hits.map(({ path }) => path) };
}

const FILLER = "这一段讲的是别的事情，与问题无关。\n";

Deno.test("a word inside a sentence is found alone and within a question", async () => {
  const files = { "source/docs/a.md": "系统会校验付款额度是否充足", "source/docs/b.md": "金额保留两位小数" };
  for (const query of ["额度", "付款额度怎么校验"]) {
    const { paths, text } = await search(files, query);
    assert.equal(paths[0], "source/docs/a.md");
    assert.ok(text.includes("是否充足") && !text.includes("两位小数"), text);
  }
});

Deno.test("a late section of a long document comes with its heading and lines", async () => {
  const sections = Array.from({ length: 45 }, (_, index) => `## 第${index + 1}节\n${FILLER.repeat(80)}`);
  sections[39] = "## 红冲\n红冲发票须在三十天内办理。\n";
  const { data, text } = await search({ "source/docs/a.md": `# 手册\n${sections.join("")}` }, "红冲发票的期限");
  const { heading, start_line, end_line } = data.hits[0]!;
  assert.deepEqual([heading, start_line, end_line], ["红冲", 2 + 39 * 81, 3 + 39 * 81]);
  assert.match(text, /手册 > 红冲\n {3}source\/docs\/a\.md:3161-3162\n红冲发票须在三十天内办理/);
});

Deno.test("eight long matches each show their matching line within the budget", async () => {
  const files = Object.fromEntries(Array.from({ length: 8 }, (_, index) => {
    const body = `${FILLER.repeat(25)}押金规则第${index}条。\n${FILLER.repeat(25)}`;
    return [`source/docs/${index}.md`, index === 0 ? body.replaceAll("\n", "").repeat(20) : body];
  }));
  for (const max_tokens of [4_000, 600]) {
    const { text } = await search(files, "押金", { max_tokens });
    for (let index = 0; index < 8; index++) assert.ok(text.includes(`押金规则第${index}条`), text);
    assert.ok(estimateTokens(text) <= max_tokens);
  }
});

Deno.test("any budget holds, and the closing note counts what is left out", async () => {
  const files = Object.fromEntries(
    Array.from({ length: 30 }, (_, index) => [`source/docs/${index}.md`, `refund 退款 ${FILLER.repeat(index * 2)}`]),
  );
  using kb = await kbWith(files, ["documents"]);
  const sizes = [fc.integer({ min: 30, max: 3_000 }), fc.integer({ min: 1, max: 40 })] as const;
  await fc.assert(
    fc.asyncProperty(...sizes, async (max_tokens, max_results) => {
      const { data, text } = await kb.call(queryKb, { query_text: "退款", max_tokens, max_results });
      const shown = text.match(/^ {3}source/gm)?.length ?? 0;
      assert.equal(data.hits.length, Math.min(30, max_results));
      assert.ok(estimateTokens(text) <= max_tokens && text.endsWith("]"), text);
      assert.equal(Number(/(\d+) more/.exec(text)?.[1] ?? 0), 30 - shown);
    }),
    { seed: 3, numRuns: 200 },
  );
});

const DOMAINS = {
  "domains/交易/支付/README.md": "# 支付\n发票",
  "knowledgeBase/规则/a.md": "---\ndomain: 支付\n---\n发票",
  "knowledgeBase/规则/b.md": "---\ndomain: 库存\n---\n发票",
  "source/docs/none.md": "发票",
};

Deno.test("a domain filter takes the path, the leaf or a parent, and lets no undomained document through", async () => {
  for (const domain of ["交易/支付", "支付", "交易", " 交易\\支付/"]) {
    const { paths } = await search(DOMAINS, "发票", { domain });
    assert.deepEqual(paths.sort(), ["domains/交易/支付/README.md", "knowledgeBase/规则/a.md"]);
  }
});

Deno.test("an unknown domain gives no hits and lists those that exist", async () => {
  const { data, text } = await search(DOMAINS, "发票", { domain: "支" });
  assert.deepEqual(data.hits, []);
  assert.match(text, /no domain "支".*交易\/支付, 库存$/);
  assert.equal(queryKb.foundNothing!(data), false);
});

Deno.test("a refined document and its raw source take one place", async () => {
  const files = {
    "knowledgeBase/规则/4711_退款.md": "---\ndomain: 交易\n---\n退款须审核。",
    "source/docs/4711_退款页面.md": "# 退款\n退款须审核。\n## 附录\n节假日顺延。",
  };
  const { data } = await search(files, "审核");
  assert.deepEqual([data.total, data.hits.map(({ path, same_page }) => [path, same_page])], [1, [Object.keys(files)]]);
  assert.deepEqual((await search(files, "节假日", { domain: "交易" })).paths, ["source/docs/4711_退款页面.md"]);
});

Deno.test("documents that only share a chapter number stay apart", async () => {
  const files = { "knowledgeBase/01_甲.md": "退款", "source/docs/01_乙.md": "退款", "source/docs/x/01_丙.md": "退款" };
  assert.equal((await search(files, "退款")).data.total, 3);
});

Deno.test("identifiers, error codes and versions find the document that has them as typed", async () => {
  const files = {
    "source/docs/a.md": "pay order cancel 003 PAY_001 ORD_003 升级到 2.5.7",
    "source/docs/b.md": `${FILLER}调用cancelOrder时返回PAY_003，自v2.7.5起。`,
  };
  for (const query of ["cancelOrder", "pay_003", "2.7.5", "ＰＡＹ＿００３"]) {
    assert.equal((await search(files, query)).paths[0], "source/docs/b.md", query);
  }
});

Deno.test("a page is found by a title that only its file name or front matter has", async () => {
  const files = {
    "source/docs/4711_年假制度.md": "# 背景\n满一年十天。",
    "source/docs/b.md": "---\ntitle: 报销\n---\n",
  };
  assert.deepEqual((await search(files, "年假制度")).paths, ["source/docs/4711_年假制度.md"]);
  assert.deepEqual((await search(files, "报销")).paths, ["source/docs/b.md"]);
});

Deno.test("a document saved by Notepad gives the same answer as the clean one", async () => {
  const content = "---\ntitle: 退款\ndomain: 交易\n---\n\n## 期限\n七天内可退。\n";
  const clean = await search({ "source/docs/a.md": content }, "七天");
  assert.equal(clean.data.hits[0]!.heading, "期限");
  assert.deepEqual(await search({ "source/docs/a.md": savedByNotepad(content) }, "七天"), clean);
});

Deno.test("no match and a weak match both say so, and count as finding nothing", async () => {
  const files = { "source/docs/a.md": "库存数量不足" };
  for (const [query, message] of [["zebra", /^No document/], ["？", /^No document/], ["量子纠缠", /weak/]] as const) {
    const { data, text } = await search(files, query);
    assert.match(text, message);
    assert.ok(queryKb.foundNothing!(data));
  }
  assert.equal(queryKb.foundNothing!((await search(files, "库存")).data), false);
  assert.equal((await search({}, "库存")).data.total, 0);
});

Deno.test("a line break in a file name stays on its line", { ignore: Deno.build.os === "windows" }, async () => {
  assert.ok((await search({ "source/docs/a\nb.md": "退款" }, "退款")).text.includes("source/docs/a\\u000ab.md:1-1"));
});

Deno.test("hits of several KBs name their KB, and one KB's weak hit goes after another's good ones", async () => {
  const weak = await search({ "source/docs/a.md": "退出登录" }, "退款");
  const good = await search({ "source/docs/a.md": "退款", "source/docs/b.md": "申请退款" }, "退款");
  const args = parseArguments(queryKb.parameters, { query_text: "退款", kb: "*" });
  const merged = queryKb.merge!([{ kb: "wiki", data: weak.data }, { kb: "shop", data: good.data }], args);
  assert.deepEqual(merged.hits.map(({ kb }) => kb), ["shop", "shop", "wiki"]);
  assert.match(queryKb.render(merged, args), /a\.md:1-1 kb=shop/);
});

Deno.test("a rule comes before the lists that point to it", async () => {
  using kb = await kbWith({
    "domains/借阅/README.md": "# 借阅\n\n## 文档索引\n\n- [图书逾期罚款](../../knowledgeBase/规则/1_罚款.md)\n",
    "knowledgeBase/规则/1_罚款.md": "# 图书逾期罚款\n\n## 规则\n\n每册每天一角，封顶为书价，寒暑假期间不计。\n\n" +
      "### 关联代码\n\n- `lib/src/Fine.java` — 图书逾期罚款\n",
  }, ["documents"]);
  const { hits } = (await kb.call(queryKb, { query_text: "图书逾期罚款怎么算" })).data;
  assert.match(hits[0]!.text, /每册每天一角/);
  assert.equal(hits.length, 2);
});

Deno.test("a term is found wherever its key lies, however the keys are spread", () => {
  const key = fc.oneof(fc.maxSafeNat(), fc.nat(50));
  fc.assert(
    fc.property(fc.uniqueArray(key, { maxLength: 200, size: "max" }), key, (keys, other) => {
      const terms = Float64Array.from(keys).sort();
      for (const each of [...keys, other]) assert.equal(placeOfTerm({ terms } as Postings, each), terms.indexOf(each));
    }),
    { seed: 1 },
  );
});
