import assert from "node:assert/strict";
import { strFromU8, unzipSync } from "fflate";
import { savedByNotepad } from "../support/files.ts";
import { convert, markdownOf, relationships, root, workbook, zip } from "./samples.ts";

/** Without the rules under the headers. */
const linesOf = (markdown: string) => markdown.split("\n").filter((line) => line && !line.startsWith("| ---"));

for (const type of ["xlsx", "xls"] as const) {
  Deno.test(`an .${type} sheet with a title, a merged header, a gap and a second table`, async () => {
    const rows = [
      ["运费表"],
      ["制表：物流部", null, "日期：三月"],
      [],
      ["区域", "城市", "价格"],
      [null, null, "首重", "续重"],
      ["华东", "上海", 8, { t: "n", v: 0.125, z: "0.0%" }],
      [null, "杭州", 123456789012345, { t: "n", v: 45731.5, z: "m/d/yy h:mm" }],
      [],
      ["华北", "北|京", 0.1 + 0.2, 45731],
      [],
      ["附加费"],
      ["项目", "金额"],
      ["上楼\n搬运", 20],
    ];
    const book = workbook(type, { 运费: rows, Empty: [] }, ["A1:D1", "A4:A5", "B4:B5", "C4:D4", "A6:A7"]);
    assert.deepEqual(linesOf(await markdownOf(`a.${type}`, book)), [
      "<!-- sheet 运费 -->",
      "## 运费",
      "运费表",
      "制表：物流部 日期：三月",
      "| 区域 | 城市 | 价格 / 首重 | 价格 / 续重 |",
      "| 华东 | 上海 | 8 | 12.5% |",
      "| 华东 | 杭州 | 123456789012345 | 2025-03-15 12:00 |",
      "| 华北 | 北\\|京 | 0.3 | 45731 |",
      "附加费",
      "| 项目 | 金额 |",
      "| 上楼 <br> 搬运 | 20 |",
    ]);
  });
}

Deno.test("Chinese built-in dates, a wrong extent, comments and text boxes", async () => {
  const noted = { t: "s", v: "Sale", c: [{ t: "Online only" }] };
  const date = { t: "n", v: 45731, z: "m/d/yy" };
  const files = unzipSync(workbook("xlsx", { S: [["Name", "From", "To"], [noted, date, date]] }));
  const parts = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, strFromU8(bytes)]));
  const edit = (name: string, from: RegExp, to: string) => {
    assert.match(parts[name]!, from);
    parts[name] = parts[name]!.replace(from, to);
  };
  edit("xl/styles.xml", /numFmtId="14"/, 'numFmtId="31"');
  edit("xl/worksheets/sheet1.xml", /<dimension ref="[^"]*"/, '<dimension ref="A1"');
  const drawing = /<Relationship .*<\/Relationships>/.exec(relationships(["drawing", "../box.xml"]))![0];
  edit("xl/worksheets/_rels/sheet1.xml.rels", /<\/Relationships>/, drawing);
  parts["xl/box.xml"] = root("wsDr", "<a:p><a:r><a:t>Prices include tax</a:t></a:r></a:p>");
  assert.deepEqual(linesOf(await markdownOf("a.xlsx", zip(parts))).slice(3), [
    "| Sale [Comment: Online only] | 2025-03-15 | 2025-03-15 |",
    "Prices include tax",
  ]);
});

Deno.test("a CSV file reads the same however it was saved", async () => {
  const clean = 'Item,Fee\n托盘,"1,5"\nCrate,007\n';
  const forms = [
    clean,
    savedByNotepad("Item\tFee\n托盘\t1,5\nCrate\t007"),
    "\ufeffItem;Fee;\r\n托盘;1,5;\r\n;;\r\nCrate;007;\r\n",
    'sep=|\nItem|Fee\n托盘|1,5\nCrate|="007"\0',
  ];
  for (const form of forms) {
    assert.deepEqual(await convert("a.csv", form), {
      markdown: "| Item | Fee |\n| --- | --- |\n| 托盘 | 1,5 |\n| Crate | 007 |",
      warnings: [],
    });
  }
  assert.match(
    await markdownOf("a.csv", `Fees, by item, for 2025\n\n${forms[2]}`),
    /^Fees, by item, for 2025\n\n\| Item/,
  );
  assert.equal(await markdownOf("a.xls", clean), await markdownOf("a.csv", clean));
});

Deno.test("an open quote or a wrong encoding is reported, and costs no row", async () => {
  const open = await convert("a.csv", 'Item,Size\n"Pipe,5\nCrate,7');
  assert.match(open.markdown, /\| Crate \| 7 \|/);
  assert.match(open.warnings[0]!, /^Row 2 has a quote/);
  const gbk = Buffer.from("d1babdf02c3830", "hex");
  assert.match((await convert("a.csv", gbk)).warnings[0]!, /Set "encoding"/);
  assert.deepEqual(await convert("a.csv", gbk, "gbk"), { markdown: "| 押金 | 80 |\n| --- | --- |", warnings: [] });
});
