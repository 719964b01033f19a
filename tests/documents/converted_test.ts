import assert from "node:assert/strict";
import { queryKb } from "../../src/tools/query_kb.ts";
import { readDocument } from "../../src/tools/read_document.ts";
import { docx, drawn, pdf, run, workbook } from "../extractors/samples.ts";
import { kbWith } from "../support/kb.ts";

const zones = Array.from({ length: 200 }, (_, number) => [number === 180 ? "Lighthouse" : `Zone ${number}`, number]);
const FILES = {
  "source/docs/terms.pdf": pdf(["Crates", "Pallets", "Drums"].map((word) => drawn(50, 700, word))),
  "source/docs/fees.xlsx": workbook("xlsx", { Depots: [["North", 4]], Freight: [["Place", "Surcharge"], ...zones] }),
};

Deno.test("a hit names its page or sheet, and its lines are those that read_document shows", async () => {
  using kb = await kbWith(FILES, ["documents"]);
  const expected = [["Pallets", /terms\.pdf:7-7 page=2/], [
    "Lighthouse",
    /sheet=Freight\n\| Place \| Surcharge/,
  ]] as const;
  for (const [word, place] of expected) {
    const { data: { hits: [hit] }, text } = await kb.call(queryKb, { query_text: word });
    assert.match(text, place);
    const { path, start_line, end_line, page, sheet } = hit!;
    const read = await kb.call(readDocument, { path, start_line, end_line });
    assert(read.data.text.includes(word));
    assert.deepEqual([read.data.page, read.data.sheet], [page, sheet]);
    assert.match(read.text, /is in (page 2|sheet "Freight")/);
  }
});

Deno.test("one page or sheet can be read, and a wrong one says what there is", async () => {
  using kb = await kbWith(FILES, ["documents"]);
  const read = async (path: string, args: object) => (await kb.call(readDocument, { path, ...args })).data.text.trim();
  assert.equal(await read("terms.pdf", { page: 2 }), "<!-- page 2 -->\n\nPallets");
  assert.equal(await read("terms.pdf", { page: 3 }), "<!-- page 3 -->\n\nDrums");
  assert.doesNotMatch(await read("fees.xlsx", { sheet: "depots" }), /Freight/);
  await assert.rejects(read("terms.pdf", { page: 4 }), /last page is 3/);
  await assert.rejects(read("terms.pdf", { page: 2, end_line: 2 }), /starts at line 5/);
  await assert.rejects(read("fees.xlsx", { sheet: "Rates" }), /"Depots","Freight"/);
});

Deno.test("a password is masked in any format, also where Word has split it into runs", async () => {
  using kb = await kbWith({
    "source/docs/a.docx": docx(`<w:p>${run("db_pass")}${run("word: Xk29", "<w:b/>")}${run("fjq7Lm")}</w:p>`),
    "source/docs/b.pdf": pdf([drawn(50, 700, "db_password: Xk29fjq7Lm")]),
    "source/docs/c.xlsx": workbook("xlsx", { S: [["host", "db_password"], ["db1", "Xk29fjq7Lm"]] }),
    "source/docs/d.html": "<table><tr><td>host<td>db1<tr><td><b>db_password</b><td>Xk29fjq7Lm</table>",
  }, ["documents"]);
  assert.equal(kb.documents.documents.length, 4);
  for (const { path } of kb.documents.documents) {
    const { text } = await kb.call(readDocument, { path });
    assert(text.includes("db_password") && !text.includes("fjq7Lm"), text);
  }
});

Deno.test("read_document leaves out the bytes of an inline picture", async () => {
  using kb = await kbWith({ "source/docs/a.md": `![](data:image/png;base64,${"QUJD".repeat(99)}) after` }, [
    "documents",
  ]);
  assert.equal((await kb.call(readDocument, { path: "a.md" })).data.text, "![](data:image/png;base64,…) after");
});
