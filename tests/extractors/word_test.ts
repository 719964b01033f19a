import assert from "node:assert/strict";
import { convert, docx, markdownOf, root, run, saved, webArchive } from "./samples.ts";

const paragraph = (text: string, style = "") => `<w:p>${run(text, style)}</w:p>`;

for (const type of ["docx", "doc", "odt", "rtf"]) {
  Deno.test(`a .${type} file keeps its outline, table, notes and text box, and not its tracked deletion`, async () => {
    const { markdown, warnings } = await convert(`a.${type}`, saved(`handbook.${type}`));
    const expected = [
      "# 托盘押金\n\n## 退还\n\nA deposit is paid back within nine days.[^1]",
      "- Keep the receipt",
      "| Kind | Material | Deposit |\n| --- | --- | --- |",
      "| Pallet | Plastic | 80 |",
      "Frozen goods are never refunded.",
      "[^1]: Holidays do not count.",
      ...type === "rtf" ? [] : ["Ask finance first]", "Depot handbook", "Internal use only"],
    ];
    for (const text of expected) assert.equal(markdown.split(text).length, 2, text);
    assert.deepEqual(warnings, []);
  });
}

Deno.test("clauses are numbered in Chinese as Word prints them", async () => {
  const level = '<w:start w:val="9"/><w:numFmt w:val="chineseCounting"/><w:lvlText w:val="第%1条"/>';
  const numbering = `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">${level}</w:lvl></w:abstractNum>` +
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>';
  const item = `<w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>${run("文")}</w:p>`;
  const lines = (await markdownOf("a.docx", docx(item.repeat(102), { numbering: root("w:numbering", numbering) })))
    .split("\n");
  const numbers = [9, 10, 12, 20, 100, 101, 110].map((number) => lines[number - 9]!.slice(3, -3));
  assert.deepEqual(numbers, ["九", "十", "十二", "二十", "一百", "一百零一", "一百一十"]);
});

Deno.test("equations, ticks, WordArt, struck text and a table inside a cell are read", async () => {
  const table = (...rows: string[][]) =>
    `<w:tbl>${
      rows.map((row) => `<w:tr>${row.map((cell) => `<w:tc>${cell}</w:tc>`).join("")}</w:tr>`).join("")
    }</w:tbl>`;
  const fraction = "<m:f><m:num><m:r><m:t>x</m:t></m:r></m:num><m:den><m:r><m:t>y</m:t></m:r></m:den></m:f>";
  const body = [
    `<w:p>${run("Rate ")}<m:oMath>${fraction}</m:oMath></w:p>`,
    `<w:p><w:r><w:sym w:font="Wingdings" w:char="F0FE"/><w:t>E</w:t><w:noBreakHyphen/><w:t>101</w:t></w:r></w:p>`,
    '<w:p><w:r><w:pict><v:shape><v:textpath string="Draft"/></v:shape></w:pict></w:r></w:p>',
    `<w:p>${run("old ", "<w:strike/>")}${run("rule", "<w:strike/>")}</w:p>`,
    paragraph("# not a heading"),
    table([paragraph("Zone"), paragraph("Fees")], [paragraph("East"), table([paragraph("day"), paragraph("5")])]),
  ];
  assert.deepEqual((await markdownOf("a.docx", docx(body.join("")))).split("\n\n"), [
    "Rate $\\frac{x}{y}$",
    "☑E-101",
    "Draft",
    "~~old rule~~",
    "\\# not a heading",
    "| Zone | Fees |\n| --- | --- |\n| East | day ; 5 |",
  ]);
});

Deno.test("a row in a content control, a phonetic guide, a heading's comment and an imported page", async () => {
  const row = (text: string) => `<w:tr><w:tc>${paragraph(text)}</w:tc><w:tc>${paragraph("1")}</w:tc></w:tr>`;
  const body = [
    `<w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr>${run("Fees")}<w:r><w:commentReference w:id="4"/></w:r></w:p>`,
    `<w:tbl>${row("A")}<w:sdt><w:sdtPr/><w:sdtContent>${row("B")}</w:sdtContent></w:sdt></w:tbl>`,
    `<w:p><w:r><w:ruby><w:rt>${run("yā")}</w:rt><w:rubyBase>${run("押")}</w:rubyBase></w:ruby></w:r>${run("金")}</w:p>`,
    '<w:altChunk r:id="aFChunk.xml"/>',
  ];
  const comments = root("w:comments", `<w:comment w:id="4" w:author="Lin">${paragraph("a &lt; b")}</w:comment>`);
  const markdown = await markdownOf("a.docx", docx(body.join(""), { comments, aFChunk: "<h2>Imported</h2>" }));
  assert.deepEqual(markdown.split("\n\n"), [
    "# Fees",
    "[Comment by Lin: a < b]",
    "| A | 1 |\n| --- | --- |\n| B | 1 |",
    "押金",
    "## Imported",
  ]);
});

Deno.test("short bold lines are the headings of a document that has no others", async () => {
  const body = paragraph("一、范围", "<w:b/>") + paragraph("必须遵守。", "<w:b/>") + paragraph("正文");
  assert.equal(await markdownOf("a.docx", docx(body)), "## 一、范围\n\n必须遵守。\n\n正文");
});

Deno.test("a file is read as what it holds, whatever its name says", async () => {
  const word2003 =
    '<?xml version="1.0"?><w:wordDocument xmlns:w="http://schemas.microsoft.com/office/word/2003/wordml" ' +
    `xmlns:wx="x"><w:body><wx:sect>${paragraph("押金")}</wx:sect></w:body></w:wordDocument>`;
  const flat = '<?xml version="1.0"?><pkg:package><pkg:part pkg:name="/word/document.xml"><pkg:xmlData>' +
    `${root("w:document", `<w:body>${paragraph("押金")}</w:body>`)}</pkg:xmlData></pkg:part></pkg:package>`;
  for (const content of [docx(paragraph("押金")), "<html><p>押金", webArchive("<p>押金"), word2003, flat]) {
    assert.equal(await markdownOf("A.DOC", content), "押金");
  }
  assert.match(await markdownOf("a.docx", saved("handbook.doc")), /^# 托盘押金/);
});

Deno.test("a single-file XML document warns of an imported part that cannot be read", async () => {
  const part = (name: string, xml: string) =>
    `<pkg:part pkg:name="/word/${name}"><pkg:xmlData>${xml}</pkg:xmlData></pkg:part>`;
  const body = root("w:document", `<w:body>${paragraph("押金")}<w:altChunk r:id="a"/></w:body>`);
  const relationships = '<Relationships><Relationship Id="a" Type="x/aFChunk" Target="a.rtf"/></Relationships>';
  const parts = part("document.xml", body) + part("_rels/document.xml.rels", relationships);
  const { warnings } = await convert("a.doc", `<?xml version="1.0"?><pkg:package>${parts}</pkg:package>`);
  assert.match(warnings.join(), /^Part of it is a file that Word imports/);
});
