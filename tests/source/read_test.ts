import assert from "node:assert/strict";
import { estimateTokens } from "../../src/text/budget.ts";
import { readSourceFile } from "../../src/tools/read_source_file.ts";
import { kbWith } from "../support/kb.ts";

const PATH = "repos/shop/src/Order.java";
const KB = { [`source/${PATH}`]: "one\n\nthree\n" };

Deno.test("a read has the Python server's header and numbering, and needs no index", async () => {
  using kb = await kbWith(KB, []);
  const { text } = await kb.call(readSourceFile, { path: PATH, start_line: 2 });
  const header = `read_source_file(kb='test', path='${PATH}', L2-3 / 3 total)\n  File size: 11B, Showing: 2 line(s)`;
  assert.equal(text, `${header}\n\n     2| \n     3| three`);
});

Deno.test("lines outside the file are clamped, and a backward range is refused", async () => {
  using kb = await kbWith(KB, []);
  const read = async (start_line: number, end_line: number) =>
    (await kb.call(readSourceFile, { path: PATH, start_line, end_line })).data.text;
  assert.deepEqual([await read(-5, 1), await read(99, 0), await read(3, 99), await read(3, -1)], [
    "one",
    "three",
    "three",
    "three",
  ]);
  await assert.rejects(read(3, 2), { code: "INVALID_ARGUMENT" });
});

Deno.test("a file is read as it is on disk now, by any form of its path", async () => {
  using kb = await kbWith(KB, ["source"]);
  kb.folder.write({ [`source/${PATH}`]: "edited" });
  for (const path of ["shop/src/Order.java", "repos\\shop\\src\\Order.java", `./${PATH}`, `source/${PATH}`]) {
    const { data } = await kb.call(readSourceFile, { path });
    assert.deepEqual([data.path, data.text], [PATH, "edited"]);
  }
});

Deno.test("paths that leave source/ are refused, and dots inside a name are not", async () => {
  using kb = await kbWith({ "source/a..b.txt": "fine", "source-old/x": "canary", x: "canary" }, []);
  for (const path of ["a/../../x", "../source-old/x", "..\\x", `${kb.folder.path}/x`, "C:\\x", "a\0b"]) {
    await assert.rejects(kb.call(readSourceFile, { path }), { code: "PATH_REFUSED" }, path);
  }
  assert.equal((await kb.call(readSourceFile, { path: "a..b.txt" })).data.text, "fine");
});

Deno.test("the end of a path is enough when only one file has it", async () => {
  using kb = await kbWith({
    "source/repos/a/Pay.java": "a",
    "source/repos/b/Pay.java": "b",
    "source/repos/b/x/Repay.java": "c",
  }, ["source"]);
  for (const [path, text] of [["repay.java", "c"], ["x\\Repay.java", "c"]]) {
    assert.equal((await kb.call(readSourceFile, { path })).data.text, text);
  }
  await assert.rejects(kb.call(readSourceFile, { path: "Pay.java" }), /repos\/a\/Pay.java, repos\/b\/Pay.java/);
});

Deno.test("a missing file gets near names", async () => {
  using kb = await kbWith(KB, ["source"]);
  for (const path of ["repos/shop/src/Ordre.java", "shop/order"]) {
    await assert.rejects(kb.call(readSourceFile, { path }), { code: "FILE_NOT_FOUND", message: new RegExp(PATH) });
  }
});

Deno.test("a huge file or line gives a bounded reply that says how to go on", async () => {
  using kb = await kbWith({ "source/tall": "行行行\n".repeat(50_000), "source/wide": `${"x".repeat(1e6)}\nnext` }, []);
  for (const path of ["tall", "wide"]) {
    const { data, text } = await kb.call(readSourceFile, { path, max_tokens: 500 });
    assert.ok(estimateTokens(text) <= 500);
    assert.match(text, new RegExp(`start_line=${data.end_line + 1}\\.`));
  }
});

Deno.test("an empty file has no lines, and a binary one says what it is", async () => {
  using kb = await kbWith({ "source/empty": "", "source/a.png": new Uint8Array([137, 0, 1]) }, []);
  assert.match((await kb.call(readSourceFile, { path: "empty" })).text, /Showing: 0 line/);
  assert.match((await kb.call(readSourceFile, { path: "a.png" })).text, /binary file/);
});
