import assert from "node:assert/strict";
import * as fc from "fast-check";
import { listedFiles } from "../../src/documents/listed_files.ts";
import { parseDocument } from "../../src/documents/parse.ts";
import { cutPassages } from "../../src/documents/passages.ts";

const outline = (text: string) =>
  parseDocument("source/docs/a.md", text).sections.map((s) => `${s.startLine}-${s.endLine} ${s.heading}`);

Deno.test("front matter that is not valid YAML is still read", () => {
  const text = '---\nTitle: 退款: 规则 #1\ndomain：交易 / 退款\ntype: "规则"\nsource: Page ID 4711\n---\n正文';
  const { title, domain, type, pageId } = parseDocument("knowledgeBase/规则/a.md", text);
  assert.deepEqual([title, domain, type, pageId], ["退款: 规则 #1", "交易/退款", "规则", "4711"]);
});

Deno.test("a second front matter block only fills in what the first lacks", () => {
  const text = "---\ndomain: 库存\n---\n\n---\ndomain: 商品\ntype: 规则\n---\n\n# 标题\n正文";
  const { domain, type, title } = parseDocument("knowledgeBase/a.md", text);
  assert.deepEqual([domain, type, title], ["库存", "规则", "标题"]);
  assert.deepEqual(outline(text), ["10-11 "]);
});

Deno.test("prose between two rules is not front matter", () => {
  assert.deepEqual(outline("---\n第一段。\n\n---\n第二段。"), ["1-5 "]);
  assert.deepEqual(outline("---\ntitle: a\n---\n---\n注意：先锁库存\n然后再扣减\n---\n完"), ["4-8 "]);
});

Deno.test("the title falls back to the first heading and then the file name, the domain to the folder", () => {
  const overview = parseDocument("domains/交易/订单/README.md", "# **订单**概览\n正文");
  assert.deepEqual([overview.title, overview.domain], ["订单概览", "交易/订单"]);
  assert.equal(parseDocument("source/docs/4711_退款规则.md", "正文").title, "退款规则");
  assert.equal(parseDocument("domains/交易/代码模块说明/a.md", "").domain, "交易");
  assert.equal(parseDocument("domains/README.md", "").domain, "");
});

Deno.test("a section has its lines and the headings above it", () => {
  const text = "# 题\n\n## 甲\n### 乙\n一\n\n##丙\n二\n\n丁\n---\n三\n";
  assert.deepEqual(outline(text), ["4-5 甲 > 乙", "7-8 丙", "10-12 丁"]);
});

Deno.test("a # line inside a fenced block starts no section", () => {
  assert.deepEqual(outline("# 题\n````md\n```\n# 注释\n```\n````\n~~~\n# 注释\n~~~\n## 甲\n一"), ["1-9 ", "10-11 甲"]);
});

Deno.test("an overview's file lists are reliable, and those under 关联代码 are not", () => {
  const text = "# 订单\n- `shop`\n  - `shop/A.java`\n### 关联代码\n- `shop\\B.vue` — 页面";
  assert.deepEqual(listedFiles(parseDocument("domains/订单/README.md", text)), [
    { path: "shop/A.java", note: "", line: 3, reliable: true },
    { path: "shop/B.vue", note: "页面", line: 5, reliable: false },
  ]);
  assert.equal(listedFiles(parseDocument("knowledgeBase/a.md", text)).length, 1);
});

Deno.test("passages are short, lie on their lines, and together hold every section", async () => {
  const fragment = fc.constantFrom(
    "---",
    "a: b",
    "# 甲",
    "## 乙",
    "```",
    "",
    "句。".repeat(400),
    "😀".repeat(700),
    "===",
  );
  await fc.assert(
    fc.property(fc.array(fc.oneof(fragment, fc.string()), { maxLength: 30 }), (lines) => {
      const text = lines.join("\n");
      const parsed = parseDocument("source/docs/a.md", text);
      const linesOf = ({ startLine, endLine }: { startLine: number; endLine: number }) =>
        parsed.lines.slice(startLine - 1, endLine).join("\n");
      const parts = cutPassages(parsed).toArray().map((passage) => {
        const part = passage.text;
        assert.ok(part.length <= 1_000 && part.isWellFormed() && linesOf(passage).includes(part));
        return part;
      });
      assert.equal(parts.join("").replaceAll("\n", ""), parsed.sections.map(linesOf).join("").replaceAll("\n", ""));
    }),
    { seed: 7, numRuns: 300 },
  );
});
