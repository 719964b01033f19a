import assert from "node:assert/strict";
import { ask } from "../../src/tools/ask.ts";
import { queryGraph } from "../../src/tools/query_graph.ts";
import { queryKb } from "../../src/tools/query_kb.ts";
import type { Files } from "../support/files.ts";
import { kbWith } from "../support/kb.ts";
import { java, LIBRARY } from "./library_system.ts";

const open = (more: Files = {}) => kbWith({ ...LIBRARY, ...more }, ["source", "documents", "code"]);

async function first(query_text: string, more: Files = {}, args = {}) {
  using kb = await open(more);
  return (await kb.call(ask, { query_text, ...args })).data.code[0]?.symbol;
}

const BILLING = java("pay/Billing", "class Billing {\nvoid issueInvoice() { go(); }\nvoid printReceipt() { go(); }\n}");

Deno.test("the lexicon leads from Chinese to English names, and from English to Chinese comments", async () => {
  assert.equal(await first("发票在哪", BILLING), "Billing.issueInvoice");
  const commented = java(
    "pay/A",
    "class A {\n/** 核销优惠券 */ void a() { go(); }\n/** 核销积分 */ void b() { go(); }\n}",
  );
  assert.equal(await first("where are coupons used", commented), "A.a");
});

Deno.test("a phrase is not read as its first word", async () => {
  const gate = java("Gate", "class Gate {\n/** 签名 */ void a() { go(); }\n/** 登录 */ void b() { go(); }\n}");
  assert.equal(await first("how does signing in work", gate), "Gate.b");
});

Deno.test("a question in Traditional Chinese finds Simplified comments", async () => {
  assert.equal(await first("圖書怎麼續借"), "LoanServiceImpl.renew");
});

Deno.test("documents match across scripts, look-alike radicals and languages, and show their own text", async () => {
  using kb = await open({
    "source/docs/a.md": "# 甲\n閱覽室禁止飲食。",
    "source/docs/b.md": "# 乙\n⻢上归还⻚码残缺的书。",
    "source/docs/c.md": "# Billing\nEach invoice is kept for ten years.",
  });
  const best = async (query_text: string, keywords = "") =>
    (await kb.call(queryKb, { query_text, keywords })).data.hits[0]!;
  assert.match((await best("阅览室")).text, /閱覽室/);
  assert.equal((await best("页码")).path, "source/docs/b.md");
  assert.equal((await best("发票")).path, "source/docs/c.md");
  assert.equal((await best("留多久", "years")).path, "source/docs/c.md");
});

Deno.test("keywords find what the question's words cannot, in ask and query_graph", async () => {
  assert.equal(await first("那张小纸条", BILLING, { keywords: "receipt, print" }), "Billing.printReceipt");
  using kb = await open(BILLING);
  const { data } = await kb.call(queryGraph, { query_text: "那张小纸条", keywords: "receipt print" });
  assert.match(data.matched_start_nodes[0]!.label, /printReceipt/);
});

Deno.test("wrong keywords do not displace the answer, even one that names a method", async () => {
  assert.equal(await first("图书怎么续借", {}, { keywords: "zebra prolong NightJob.sweep" }), "LoanServiceImpl.renew");
});

Deno.test("a translation reaches the code that uses its key, also when it is pasted", async () => {
  const files = {
    "source/repos/web/package.json": '{"dependencies": {"vue-i18n": "9"}}',
    "source/repos/web/src/locales/zh-CN.json": '{"e": {"k1": "该座位已被他人占用"}}',
    "source/repos/web/src/a.js": "export function pick() {\n  return i18n.t('e.k1');\n}\nexport function other() {}\n",
  };
  assert.equal(await first("座位占用", files), "a.pick");
  assert.equal(await first("提示“该座位已被他人占用”", files), "a.pick");
});

Deno.test("a menu's title reaches the handler with its permission or URL", async () => {
  const files = {
    ...java(
      "Web",
      `import org.springframework.web.bind.annotation.*;
@RestController class Web {
@PreAuthorize("@ss.has('lib:x:one')") @GetMapping("/x/a") void one() { go(); }
@GetMapping("/x/b") void two() { go(); }
}`,
    ),
    "source/repos/lib/seed.sql": `create table sys_menu (id int);
insert into sys_menu values (1, '古籍修复', now(), 'lib:x:one'), (2, '期刊装订', now(), '/x/b');`,
  };
  assert.deepEqual([await first("古籍修复", files), await first("期刊装订", files)], ["Web.one", "Web.two"]);
});

Deno.test("a table's comment reaches its entity", async () => {
  using kb = await open({
    "source/repos/lib/schema.sql": "CREATE TABLE t_zz (id int) COMMENT='捐赠';",
    ...java("Zz", 'import javax.persistence.*;\n@Entity @Table(name = "t_zz") class Zz { int id; }'),
  });
  assert.ok((await kb.call(ask, { query_text: "捐赠" })).data.code.some(({ symbol }) => symbol === "Zz"));
});

Deno.test("names in pinyin match only in a KB whose comments show that it uses pinyin", async () => {
  const plain = java("Jd", "class Jd {\nvoid gysdz() { go(); }\nvoid loadKucun() { go(); }\n}");
  const shown = java(
    "Row",
    `class Row {\n${
      Object.entries({
        khmc: "客户名称",
        ddbh: "订单编号",
        lxdh: "联系电话",
        danjia: "单价",
        shuliang: "数量",
        guige: "规格",
      })
        .map(([name, chinese]) => `/** ${chinese} */\nString ${name};`).join("\n")
    }\n}`,
  );
  assert.equal(await first("供应商地址", { ...plain, ...shown }), "Jd.gysdz");
  assert.equal(await first("库存", { ...plain, ...shown }), "Jd.loadKucun");
  assert.equal(await first("供应商地址", plain), undefined);
});

Deno.test("a question about values leads with the enum or the commented field, and any other with the logic", async () => {
  const logic = java("Card", "class Card {\n/** 修改证件状态 */\nvoid change() {\na();\nb();\n}\n}");
  const field = java("Row", "class Row {\n/** 证件状态：0->正常；1->注销 */\nint state;\n}");
  const listed = java("State", "/** 证件状态 */\nenum State { OK, LOST }");
  const question = "证件状态有哪些值，分别是什么意思";
  assert.equal(await first(question, { ...logic, ...field }), "Row.state");
  assert.equal(await first(question, { ...logic, ...listed }), "State");
  assert.equal(await first("证件状态", { ...logic, ...field }), "Card.change");
});

Deno.test("a list of values in the question's own words leads, and its copies are left out", async () => {
  const row = (name: string, comment: string) => java(name, `class ${name} {\n/** ${comment} */\nint state;\n}`);
  using kb = await open({
    ...java("WorkOrderStatus", "/** 工单状态 */\nenum WorkOrderStatus { NEW, DONE }"),
    ...row("Sale", "订单状态：0->待付款；1->已完成"),
    ...row("SaleCopy", "订单状态：0->待付款；1->已完成"),
  });
  const symbols = (await kb.call(ask, { query_text: "订单状态有哪些值" })).data.code.map(({ symbol }) => symbol);
  assert.deepEqual(symbols.filter((symbol) => /\.state$|Status$/.test(symbol)), ["Sale.state", "WorkOrderStatus"]);
});

Deno.test("a literal ranks its holder above code that has its words", async () => {
  const cache = java("Keys", 'class Keys {\nvoid a() { put("loan:renew:lock"); }\nvoid lockLoanRenew() { go(); }\n}');
  assert.equal(await first("loan:renew:lock 是哪里写的", cache), "Keys.a");
});

Deno.test("path keeps code and documents to a folder, and an unknown one is refused", async () => {
  using kb = await open({ "source/docs/a.md": "# 续借\n续借两次。" });
  const { data } = await kb.call(ask, { query_text: "续借 penalty", path: "shelf" });
  assert.deepEqual([...new Set(data.code.map(({ path }) => path.split("/").at(-2)))], ["shelf"]);
  assert.deepEqual(data.documents, []);
  await assert.rejects(kb.call(ask, { query_text: "续借", path: "nowhere" }), /No one folder is called/);
});

Deno.test("a missing subject is said first, and neither common words nor keywords make up for it", async () => {
  using kb = await open({
    "source/docs/a.md": "# 图书续借\n图书续借须付款。",
    ...java("Setup", "class Setup { void install() {} }"),
  });
  for (const keywords of ["", "renew loan extend"]) {
    const { data, text } = await kb.call(ask, { query_text: "图书续借分别是什么意思，能分期吗", keywords });
    assert.deepEqual([data.missing_words, data.evidence], [["分期"], { documents: "weak", code: "weak" }]);
    assert.match(text, /^Nothing in this KB says "分期"/);
  }
  for (const keywords of ["", "renew loan extend book period penalty"]) {
    assert.doesNotMatch((await kb.call(ask, { query_text: "图书分期", keywords })).text, /mapper\.extend/);
  }
  assert.match((await kb.call(queryKb, { query_text: "图书分期" })).text, /No document says "分期"/);
});

Deno.test("a subject is not called missing when the best code has a word that stands in for it", async () => {
  using kb = await open(java("Door", "class Door {\n/** 会员注销 */ void leave() { go(); }\n}"));
  const rate = async (keywords: string) => {
    const { data } = await kb.call(ask, { query_text: "买家怎么注销", keywords });
    return [data.code[0]!.symbol, data.missing_words, data.evidence.code];
  };
  assert.deepEqual(await rate(""), ["Door.leave", [], "weak"]);
  assert.deepEqual(await rate("member leave"), ["Door.leave", [], "strong"]);
});

Deno.test("a document does not have a word because a longer one ends in it", async () => {
  using kb = await open({ "source/docs/a.md": "# Notes\nEach interface has a loan.\n\nThe face is blue." });
  assert.equal((await kb.call(ask, { query_text: "face loan" })).data.evidence.documents, "weak");
});

Deno.test("one word of an English phrase counts as an ambiguous wording of the others", async () => {
  using kb = await open({ "source/docs/a.md": "# Conduct\nWho breaks the rules may face a ban." });
  assert.equal((await kb.call(ask, { query_text: "face recognition" })).data.documents[0]!.coverage, 0.7);
});

Deno.test("a test that has the question's words is less evidence than the program would be", async () => {
  const coverage = async (path: string) => {
    using kb = await open({ [`source/repos/lib/src/${path}.java`]: "class A { /** 发票 */ void a() { go(); } }" });
    return (await kb.call(ask, { query_text: "发票" })).data.coverage;
  };
  assert.deepEqual([await coverage("main/java/A"), await coverage("test/java/ATest")], [1, 0.6]);
});

Deno.test("keywords alone never make evidence strong", async () => {
  using kb = await open();
  const { data } = await kb.call(ask, { query_text: "what about zebras", keywords: "renew loan extend" });
  assert.deepEqual([data.code[0]!.symbol, data.evidence.code], ["LoanServiceImpl.renew", "weak"]);
});

Deno.test("a word that only an unranked file has is not called missing", async () => {
  using kb = await open({ "source/repos/lib/site.css": "/* 分期 */" });
  assert.deepEqual((await kb.call(ask, { query_text: "图书分期" })).data.missing_words, []);
});

Deno.test("a word is not called missing because longer words that hold it come first", async () => {
  using kb = await open({ "source/repos/lib/site.css": `${".zebrawood {}\n".repeat(150)}.zebra {}\n` });
  assert.deepEqual((await kb.call(ask, { query_text: "loan zebra" })).data.missing_words, []);
});
