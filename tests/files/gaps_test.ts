import assert from "node:assert/strict";
import { describeGaps } from "../../src/files/gaps.ts";
import { estimateTokens } from "../../src/text/budget.ts";
import { ask } from "../../src/tools/ask.ts";
import { queryKb } from "../../src/tools/query_kb.ts";
import { readSourceFile } from "../../src/tools/read_source_file.ts";
import { searchSource } from "../../src/tools/search_source.ts";
import { trace } from "../../src/tools/trace.ts";
import { kbWith, openKb } from "../support/kb.ts";

/** 库存扣减 in GBK. */
const gbk = (before = "", after = "") =>
  new Uint8Array([...Buffer.from(before), 0xbf, 0xe2, 0xb4, 0xe6, 0xbf, 0xdb, 0xbc, 0xf5, ...Buffer.from(after)]);
const advisedIn = (text: string) => JSON.parse(/"encoding": (\{.*?\})/.exec(text)![1]!);
const INDEXES = ["source", "documents", "code"] as ("source" | "documents" | "code")[];

Deno.test("every tool names a file that is too large for it, and the setting that it gives mends that", async () => {
  const filler = "// filler\n".repeat(150_000);
  const content = {
    "source/repos/a/Big.java": `class Big { void refund() {} }\n${filler}`,
    "source/repos/a/Small.java": "class Small { void refund() {} }",
    "source/repos/a/movie.bin": new Uint8Array(filler.length),
    "source/docs/big.md": filler,
  };
  using kb = await kbWith(content, INDEXES, { maxFileBytes: 1024 * 1024 });
  const asked = { query_text: "refund" };
  for (
    const reply of [
      await kb.call(searchSource, asked),
      await kb.call(ask, asked),
      await kb.call(trace, { target: "refund" }),
    ]
  ) {
    assert.match(reply.text, /incomplete.*Big\.java is too large.*"max_file_mb": 2\.\]$/);
    assert(!reply.text.includes("movie"));
  }
  assert.match((await kb.call(queryKb, asked)).text, /incomplete\. source\/docs\/big\.md is too large[^/]*$/);
  assert(!("gaps" in (await kb.call(searchSource, { ...asked, glob: "Small.java" })).data));
  const { text } = await kb.call(searchSource, { ...asked, max_tokens: 60 });
  assert(estimateTokens(text) <= 60 && /miss 2 files/.test(text), text);

  const mended = await openKb(kb.folder.path, ["source"], { maxFileBytes: 2 * 1024 * 1024 });
  assert.deepEqual([(await mended.call(searchSource, asked)).data.total, mended.gaps()], [2, []]);
});

Deno.test("a search for other than ASCII names the misencoded files, with a setting for those alone", async () => {
  using kb = await kbWith({
    "source/repos/a/(old)/[id].java": gbk("class A {} // "),
    "source/repos/a/B.java": "库存扣减",
  }, ["source"]);
  assert(!(await kb.call(searchSource, { query_text: "class" })).text.includes("incomplete"));
  const { text } = await kb.call(searchSource, { query_text: "库存" });
  const mended = await openKb(kb.folder.path, ["source"], { encoding: advisedIn(text) });
  assert.deepEqual([(await mended.call(searchSource, { query_text: "库存" })).data.total, mended.gaps()], [2, []]);
});

Deno.test("many misencoded files get a few globs, which garble no other file", async () => {
  const old = Array.from({ length: 30 }, (_, at) => `source/repos/${at % 2 ? "erp" : "shop/legacy"}/p${at}/A.java`);
  using kb = await kbWith({
    ...Object.fromEntries([...old, "source/repos/shop/Old.java"].map((path) => [path, gbk()])),
    "source/repos/erp/p1/a.js": "库存扣减",
    "source/repos/shop/New.java": "库存扣减",
  }, ["source"]);
  const [warning] = describeGaps(kb.gaps(), () => kb.source.nonAsciiPaths().map((path) => `source/${path}`));
  const encoding = advisedIn(warning!);
  assert.equal(Object.keys(encoding).length, 3, warning);
  const mended = await openKb(kb.folder.path, ["source"], { encoding });
  assert.deepEqual([(await mended.call(searchSource, { query_text: "库存扣减" })).data.total, mended.gaps()], [33, []]);
});

Deno.test("UTF-8 under another setting, and UTF-16 with no mark, are named with their encodings", async () => {
  const content = {
    "source/a.txt": "支付失败",
    "source/b.sql": new Uint8Array(Buffer.from("select '支付失败'", "utf16le")),
  };
  using kb = await kbWith(content, ["source"], { encoding: { "*": "gbk" } });
  const encoding = advisedIn((await kb.call(searchSource, { query_text: "支付失败" })).text);
  assert.deepEqual(encoding, { "source/a.txt": "utf-8", "source/b.sql": "utf-16le" });
});

Deno.test("a stray NUL or a replacement character does not spoil a file", async () => {
  const content = {
    "source/a.js": 'x="\0"',
    "source/b.js": "x='\ufffd'",
    "source/c.dat": new Uint8Array([120, 61, 0, 0, 1, 0, 200]),
  };
  using kb = await kbWith(content, ["source"]);
  assert.deepEqual([(await kb.call(searchSource, { query_text: "x=" })).data.total, kb.gaps()], [2, []]);
});

Deno.test("escaped text in a properties file is found in both spellings, and read as it is written", async () => {
  const written = "low=\\u5E93\\u5b58\npath=C:\\\\u5e93\nbreak=a\\u000ab";
  using kb = await kbWith({ "source/m.properties": written, "source/M.java": '"\\u5e93\\u5b58"' }, ["source"]);
  const found = async (query_text: string) =>
    (await kb.call(searchSource, { query_text })).data.matches.map(({ path, line }) => `${path}:${line}`);
  assert.deepEqual(await found("库"), ["m.properties:1"]);
  assert.deepEqual(await found("\\u5e93\\u5b58"), ["M.java:1", "m.properties:1"]);
  assert.deepEqual(await found("break"), ["m.properties:3"]);
  assert.equal((await kb.call(readSourceFile, { path: "m.properties" })).data.text, written);
});

Deno.test("across KBs, each missed file keeps its KB's name", async () => {
  using kb = await kbWith({ "source/A.java": gbk() }, ["source"]);
  const args = { query_text: "库存", kb: "*", glob: "*", offset: 0, max_results: 5, max_tokens: 4_000 } as never;
  const { data } = await kb.call(searchSource, { query_text: "库存" });
  const merged = searchSource.merge!([{ kb: "erp", data }, { kb: "shop", data }], args);
  assert.match(searchSource.render(merged, args), /erp: source\/A\.java is not valid.*shop: source\/A\.java/);
});

Deno.test("a European file is not advised to be GBK, and compressed data is not taken for misencoded text", async () => {
  const content = {
    "source/de.properties": new Uint8Array(Buffer.from("ok=gültig", "latin1")),
    "source/a.dat": new Uint8Array([0x78, 0xda, 0xed, 0x91, 0x0e, 0x80, 0x20]),
  };
  using kb = await kbWith(content, ["source"]);
  assert.deepEqual(advisedIn((await kb.call(searchSource, { query_text: "gültig" })).text), {
    "source/de.properties": "windows-1252",
  });
});
