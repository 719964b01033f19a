import assert from "node:assert/strict";
import { parseDocument } from "../../src/documents/parse.ts";
import { cutPassages } from "../../src/documents/passages.ts";
import { queryKb } from "../../src/tools/query_kb.ts";
import { kbWith } from "../support/kb.ts";

const passagesOf = (text: string, path = "source/docs/a.md") => cutPassages(parseDocument(path, text)).toArray();
const textOf = (text: string) => passagesOf(text).map(({ text }) => text).join("\n");
const rows = (row: (number: number) => string) => Array.from({ length: 120 }, (_, number) => row(number)).join("\n");

Deno.test("what is commented out gives no title, section or text, and lines keep their numbers", () => {
  const text = "<!--\n# Draft\n\n```\n-->\n# Rules\nSeven <!-- or\nthirty --> days\n\n```\n<!-- kept -->\n```";
  assert.equal(parseDocument("a.md", text).title, "Rules");
  assert.deepEqual(passagesOf(text), [
    { heading: "", startLine: 6, endLine: 12, text: "# Rules\nSeven \n days\n\n```\n<!-- kept -->\n```" },
  ]);
  assert.match(textOf("<!-- never closed\n\n# Rules\nText"), /never closed.*Text/s);
});

Deno.test("escapes, entities and tags are read as a browser shows them, but not in code", () => {
  assert.equal(
    textOf('order\\_id&nbsp;&lt; <font color="red">5</font> of List<Item>, <del>6</del> `a\\_<b>`'),
    "order_id < 5 of List<Item>, ~~6~~ `a\\_<b>`",
  );
  assert.equal(parseDocument("a.md", "<div>\n# 1\\. <span>Scope</span>\n</div>").title, "1. Scope");
});

Deno.test("the bytes of an inline picture are left out", () => {
  const data = `data:image/png;base64,${"QUJD".repeat(2_000)}`;
  assert.equal(
    textOf(`Before ![Box](${data}) and <img alt="Seal" src="${data}"> after`),
    "Before ![Box](data:image/png;base64,…) and Seal after",
  );
});

Deno.test("every passage of a long table has whole rows under that table's header", () => {
  const markdown = `| Old | Table |\n|-|-|\n| a | b |\n\n| Zone   | Fee |\n| ------ | --- |\n${
    rows((n) => `| zone ${n} | ${n}0 |`)
  }`;
  const html = `<table>\n<tr><th>Zone<th>Fee\n\n${
    rows((n) => `<tr><td><p>zone ${n}</p></td><td>${n}0</td></tr>`)
  }\n</table>`;
  for (const text of [markdown, html]) {
    const later = passagesOf(text).slice(1);
    assert(later.length > 0);
    for (const passage of later) {
      assert.match(passage.text, /^\| Zone \| Fee \|\n\| --- \| --- \|(\n\| zone \d+ \| \d+ \|)+$/);
    }
    assert.equal(later.at(-1)!.endLine, text.split("\n").length);
  }
});

Deno.test("a header wider than a passage is not cut from its rows", () => {
  const wide = (cell: string) => `|${` ${cell} |`.repeat(90)}`;
  const head = `${wide("Column name")}\n${wide("---")}`;
  const passages = passagesOf(`${head}\n${rows((n) => wide(String(n)))}`);
  for (const { text } of passages) assert(text.startsWith(`${head}\n| `) && text.endsWith(" |"));
});

Deno.test("a row keeps its header when the reply has room for little else", async () => {
  const table = `| Zone | Surcharge |\n| --- | --- |\n${
    rows((n) => `| ${n === 100 ? "Lighthouse" : `zone ${n}`} | 7 |`)
  }`;
  using kb = await kbWith({ "source/docs/a.md": table }, ["documents"]);
  const { text } = await kb.call(queryKb, { query_text: "Lighthouse surcharge", max_tokens: 120 });
  assert.match(text, /\| Zone \| Surcharge \|\n….*Lighthouse/s);
});

Deno.test("a page ends a passage but not its heading, and a chapter is not the title", () => {
  const text = "<!-- page 1 -->\n\n# Scope\n\nOne\n\n<!-- page 2 -->\n\nTwo\n\n# Fees\n\nThree";
  const { title, marks } = parseDocument("source/docs/Handbook.pdf", text);
  assert.deepEqual([title, marks], ["Handbook", [{ line: 1, page: 1 }, { line: 7, page: 2 }]]);
  const places = passagesOf(text, "Handbook.pdf").map(({ startLine, heading }) => `${startLine} ${heading}`);
  assert.deepEqual(places, ["3 Scope", "9 Scope", "11 Fees"]);
});

Deno.test("a refined document takes one place with the raw file that it names, unless the name is ambiguous", async () => {
  const refined = (source: string) => `---\nsource: ${source}\n---\n对账`;
  using kb = await kbWith({
    "source/docs/a/说明.md": "对账",
    "source/docs/b/说明.md": "对账",
    "knowledgeBase/x.md": refined("说明.md"),
    "knowledgeBase/y.md": refined("b\\说明.md"),
  }, ["documents"]);
  const twins = ["x", "y"].map((name) => kb.documents.get(`knowledgeBase/${name}.md`)!.twin?.path);
  assert.deepEqual(twins, [undefined, "source/docs/b/说明.md"]);
});

Deno.test("the folder tells a subdomain from its namesake", () => {
  const domainOf = (written: string) =>
    parseDocument("domains/仓储/盘点/README.md", `---\ndomain: ${written}\n---`).domain;
  assert.deepEqual(["盘点", "门店/盘点"].map(domainOf), ["仓储/盘点", "门店/盘点"]);
});

Deno.test("reStructuredText and AsciiDoc are cut at their own headings", () => {
  const headings = (path: string, text: string) => passagesOf(text, path).map(({ heading }) => heading);
  assert.deepEqual(headings("a.rst", "Title\n=====\nOne\n\nFees\n~~~~\nTwo\n\nZones\n-----\nThree"), [
    "",
    "Fees",
    "Zones",
  ]);
  assert.deepEqual(headings("a.adoc", "= Title\nOne\n\n== Fees\nRun\n----\n# comment\n----"), ["", "Fees"]);
});
