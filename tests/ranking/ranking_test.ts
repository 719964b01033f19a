import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Best } from "../../src/code/ranking/best.ts";
import { type Files, savedByNotepad } from "../support/files.ts";
import { kbWith } from "../support/kb.ts";
import { DOMAINS, java, LIBRARY } from "./library_system.ts";

async function ranked(question: string, more: Files = {}) {
  using kb = await kbWith({ ...LIBRARY, ...more }, ["code"]);
  const { structure } = kb.code;
  return kb.code.rank(question, 8).hits.map(({ id }) => structure.qualifiedNameOf(id) || structure.pathOf(id));
}

const FIRST_PLACES = {
  "an interface's comment leads to its implementation": ["图书怎么续借", "LoanServiceImpl.renew"],
  "a message leads to where it is thrown": ["超出额度", "LoanServiceImpl.reserve"],
  "a message with its values filled in is recognised": [
    "报错：读者【图书续借】名下已有6册,超出额度",
    "LoanServiceImpl.reserve",
  ],
  "a qualified name comes first": ["NightJob#sweep 续借图书", "NightJob.sweep"],
  "an interface's method stands for its implementation": ["LoanService.report", "LoanServiceImpl.report"],
  "a file name finds its class": ["LoanController.java", "LoanController"],
  "a URL from a browser finds its endpoint": ["http://intranet/api/loan/report?id=3", "LoanController.tell"],
  "an English question matches split names": ["how are penalties waived", "Desk.waivePenalty"],
};
for (const [name, [question, symbol]] of Object.entries(FIRST_PLACES)) {
  Deno.test(name, async () => assert.equal((await ranked(question!))[0], symbol));
}

const REACHED = {
  "a controller's summary reaches the service that it calls": ["预约馆藏", "LoanServiceImpl.reserve"],
  "a button's label reaches the endpoint behind it": ["挂失", "LoanController.tell"],
  "a button's label reaches the service behind the endpoint": ["挂失", "LoanServiceImpl.report"],
  "an error's number reaches where it is thrown": ["1004007", "LoanServiceImpl.reserve"],
  "a Chinese term reaches uncommented code through the names that it explains": ["滞纳金", "Desk.waivePenalty"],
};
for (const [name, [question, symbol]] of Object.entries(REACHED)) {
  Deno.test(name, async () => {
    const symbols = await ranked(question!);
    assert.ok(symbols.includes(symbol!), symbols.join(", "));
  });
}

Deno.test("a class is found by its comment alone", async () => {
  const refunds = java("fine/RefundService", "/** 退款处理 */\npublic class RefundService {}");
  assert.equal((await ranked("退款的逻辑", refunds))[0], "RefundService");
});

Deno.test("an everyday verb finds its synonym", async () => {
  const shelf = java(
    "shelf/Rack",
    "class Rack {\n/** 添加书架 */ void a() { go(); }\n/** 移除书架 */ void b() { go(); }\n}",
  );
  assert.equal((await ranked("怎么删掉书架", shelf))[0], "Rack.b");
});

Deno.test("a table's comment reaches the statements that use it", async () => {
  const symbols = await ranked("捐赠", {
    "source/repos/lib/schema.sql": "CREATE TABLE t_gift (id int) COMMENT='捐赠';",
    "source/repos/lib/Box.xml": '<mapper namespace="a.Box">\n<select id="all">select * from t_gift</select>\n</mapper>',
  });
  assert.deepEqual(symbols.slice(0, 2).sort(), ["Box.all", "t_gift"]);
});

Deno.test("a domain's name reaches its package", async () => {
  assert.doesNotMatch((await ranked("典藏")).join(), /Desk/);
  assert.match((await ranked("典藏", DOMAINS))[0]!, /^Desk/);
});

Deno.test("a name that a document explains is learnt", async () => {
  for (const line of ["| waivePenalty | int | 是 | 豁免 |", "**豁免**（`waivePenalty`）由馆员决定。"]) {
    assert.equal((await ranked("豁免", { "knowledgeBase/a.md": line }))[0], "Desk.waivePenalty");
  }
});

Deno.test("a language without a parser is ranked in windows", async () => {
  const script = { "source/repos/tool/count.rb": "# 盘点全部书库\ndef run\nend\n" };
  assert.deepEqual(await ranked("盘点", script), ["repos/tool/count.rb"]);
});

Deno.test("a test with the same words comes after the code", async () => {
  const body = "{\n/** 装订期刊 */ void bind() { go(); }\n}";
  const symbols = await ranked("装订期刊", {
    "source/repos/a/src/test/java/ATest.java": `class ATest ${body}`,
    "source/repos/z/src/main/java/Z.java": `class Z ${body}`,
  });
  assert.deepEqual(symbols.slice(0, 2), ["Z.bind", "ATest.bind"]);
});

Deno.test("a glossary joins a team's words to the code's, however it was saved", async () => {
  assert.deepEqual(await ranked("展期"), []);
  const text = "# 同义词\n\n展期，续借\nOPAC延长、续借\nkeep longer = 续借\n免单 waivePenalty\n";
  for (const glossary of [text, savedByNotepad(text)]) {
    for (const question of ["怎么展期", "opac延长", "can I keep longer"]) {
      assert.equal((await ranked(question, { "glossary.txt": glossary }))[0], "LoanServiceImpl.renew", question);
    }
    assert.equal((await ranked("免单", { "glossary.txt": glossary }))[0], "Desk.waivePenalty");
  }
});

Deno.test("the best scores are those that a full sort gives", async () => {
  const scores = fc.array(fc.integer({ min: 0, max: 20 }));
  await fc.assert(
    fc.property(scores, fc.integer({ min: 1, max: 8 }), (offered, count) => {
      const best = new Best(count);
      let threshold = 0;
      offered.forEach((score, id) => score > threshold && (threshold = best.offer(id, score)));
      const sorted = offered.map((score, id) => ({ id, score })).sort((a, b) => b.score - a.score);
      assert.deepEqual(best.list(), sorted.filter(({ score }) => score > 0).slice(0, count));
    }),
    { seed: 1 },
  );
});
