import assert from "node:assert/strict";
import { parseGlossary } from "../../src/code/ranking/building/glossary.ts";
import { kbWith } from "../support/kb.ts";

Deno.test("any usual separator parts the terms", () => {
  const lines = [
    "续借,展期,renew",
    "续借，展期， renew",
    "续借、展期；renew",
    "续借\u3000展期  renew ",
    "续借\t展期\trenew\t\t",
    "续借：展期 / renew",
    "续借 = 展期 renew  # 备注",
    '"续借","展期","renew"',
    "- 续借 | 展期 | renew",
    "1. 续借 展期 renew",
  ];
  for (const line of lines) {
    assert.deepEqual(parseGlossary(line), { groups: [["续借", "展期", "renew"]], warnings: [] }, line);
  }
});

Deno.test("English words stay one term on a line with commas", () => {
  assert.deepEqual(parseGlossary("滞纳金, late fee").groups, [["滞纳金", "late fee"]]);
});

Deno.test("a line with one term is reported by its number", () => {
  const { groups, warnings } = parseGlossary("# 标题\n\n续借\n借书 借阅");
  assert.deepEqual(groups, [["借书", "借阅"]]);
  assert.match(warnings.join(), /^glossary\.txt line 3 has only one term/);
});

Deno.test("a glossary in GBK names the setting that mends it", async () => {
  const files = { "glossary.txt": Uint8Array.of(0xd0, 0xf8, 0xbd, 0xe8, 0x20, 0xd5, 0xb9, 0xc6, 0xda) };
  using unset = await kbWith(files, ["code"]);
  assert.match(unset.code.warnings.join(), /glossary\.txt.*"encoding"/);
  using set = await kbWith(files, ["code"], { encoding: { "glossary.txt": "gbk" } });
  assert.deepEqual(set.code.warnings, []);
});
