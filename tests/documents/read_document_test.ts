import assert from "node:assert/strict";
import { readDocument } from "../../src/tools/read_document.ts";
import { kbWith } from "../support/kb.ts";

const FILES = {
  "domains/订单/README.md": "# 订单\n一\n二\n",
  "domains/_meta/notes.md": "internal",
  "source/docs/refund-rules.md": "退款",
  "source/repos/shop/requirements.txt": "flask",
  "source/repos/shop/main.py": "",
  "project_config.json": { api_key: "secret" },
};

Deno.test("a document is read by line range, as it is on disk now", async () => {
  using kb = await kbWith(FILES, ["documents"]);
  kb.folder.write({ "domains/订单/README.md": "# 订单\n甲\n乙\n丙\n" });
  const { data, text } = await kb.call(readDocument, { path: "domains\\订单\\README.md", start_line: 2, end_line: 3 });
  assert.deepEqual([data.path, data.start_line, data.end_line, data.total_lines], ["domains/订单/README.md", 2, 3, 4]);
  assert.ok(text.endsWith("     2| 甲\n     3| 乙"));
});

Deno.test("a raw document is also read by the path that the source tools print", async () => {
  using kb = await kbWith(FILES, ["documents"]);
  assert.equal((await kb.call(readDocument, { path: "docs/refund-rules.md" })).data.text, "退款");
});

Deno.test("nothing but an indexed document is read", async () => {
  using kb = await kbWith(FILES, ["documents"]);
  for (
    const path of ["project_config.json", "domains/../project_config.json", `${kb.folder.path}/domains/订单/README.md`]
  ) {
    await assert.rejects(kb.call(readDocument, { path }), { code: "PATH_REFUSED" });
  }
  for (const path of ["domains/_meta/notes.md", "source/repos/shop/requirements.txt", "domains"]) {
    await assert.rejects(kb.call(readDocument, { path }), { code: "FILE_NOT_FOUND" });
  }
});

Deno.test("a misspelt name gets the near ones", async () => {
  using kb = await kbWith(FILES, ["documents"]);
  await assert.rejects(
    kb.call(readDocument, { path: "refund-rule.md" }),
    /Did you mean: source\/docs\/refund-rules\.md/,
  );
});

Deno.test("a title in place of a path gets the documents that have it, even cut short or misspelt", async () => {
  using kb = await kbWith({
    "source/docs/101.md": "# 订单退款的规则\n七天",
    "source/docs/102.md": "# Warehouse inventory counting\nMonthly",
    "source/docs/103.md": "# 订单发货\n三天",
  }, ["documents"]);
  const offers = { 退款規則: "101", "docs/counting-invetory.md": "102", "wareh count": "102" };
  for (const [path, name] of Object.entries(offers)) {
    const message = new RegExp(`By its title: source/docs/${name}\\.md \\([^,]*$`);
    await assert.rejects(kb.call(readDocument, { path }), { code: "FILE_NOT_FOUND", message });
  }
  await assert.rejects(kb.call(readDocument, { path: "订单发票" }), /query_kb finds documents/);
});
