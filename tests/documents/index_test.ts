import assert from "node:assert/strict";
import * as fc from "fast-check";
import MiniSearch from "minisearch";
import { Pace } from "../../src/base/pace.ts";
import { buildDocuments } from "../../src/documents/build.ts";
import { DocumentIndex } from "../../src/documents/document_index.ts";
import { readDomains } from "../../src/documents/domains.ts";
import { PostingsWriter } from "../../src/documents/postings_writer.ts";
import { Scorer } from "../../src/documents/scorer.ts";
import { tokenize } from "../../src/text/tokens.ts";
import { savedByNotepad } from "../support/files.ts";
import { kbWith, openKb } from "../support/kb.ts";

const words = fc.constantFrom(
  "订单",
  "退款",
  "单据",
  "库",
  " refunds ",
  " OrderService ",
  " v1.2 ",
  "𠮷",
  "，",
  "\n## 节\n",
);
/** Enough distinct words to fill each of a batch's fields several times over. */
const manyWords = fc.array(fc.oneof(words, fc.nat(150).map((number) => ` w${number} `)), { maxLength: 25 })
  .map((parts) => parts.join(""));
const texts = fc.array(words, { maxLength: 25 }).map((parts) => parts.join(""));

Deno.test("the postings score each term exactly as a MiniSearch index of the current passages does", async () => {
  const passage = fc.record({ text: manyWords, isCurrent: fc.nat(9).map((number) => number > 0) });
  await fc.assert(
    fc.asyncProperty(fc.array(passage, { minLength: 1, maxLength: 200, size: "max" }), async (all) => {
      const passages = all.map(({ text }) => text);
      const plain = new MiniSearch({ fields: ["text"], tokenize, processTerm: (term) => term });
      plain.addAll(passages.map((text, id) => ({ id, text })).filter(({ id }) => all[id]!.isCurrent));
      const writer = new PostingsWriter();
      passages.forEach((text) => writer.add(text));
      const current = Uint8Array.from(all, ({ isCurrent }) => Number(isCurrent));
      const scorer = new Scorer([await writer.finish(new Pace())], current);
      for (const term of new Set([...passages.flatMap(tokenize), "absent"])) {
        const expected = new Map(plain.search(term, { tokenize: () => [term] }).map(({ id, score }) => [id, score]));
        scorer.score([{ term, weight: 1, mark: 0 }]).scores.forEach((score, id) => {
          assert.ok(!current[id] || Math.abs(score - (expected.get(id) ?? 0)) < 1e-9, `${term} in passage ${id}`);
        });
      }
    }),
    { seed: 11, numRuns: 40 },
  );
});

Deno.test("after any edits a patched index answers as a fresh one does", async () => {
  const edit = fc.tuple(fc.constantFrom("a", "b", "c", "d"), fc.option(texts, { freq: 3 }));
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { maxLength: 8 }), async (edits) => {
      using kb = await kbWith({ "source/docs/a.md": "订单退款", "source/docs/b.md": "退款单据" }, ["documents"]);
      for (const [name, text] of edits) {
        const path = `source/docs/${name}.md`;
        kb.folder.write({ [path]: text ?? "" });
        if (text === null) kb.folder.remove(path);
        const change = text === null ? { changed: [], removed: [path] } : { changed: [path], removed: [] };
        assert.ok(await kb.documents.patch(change, kb.files, new Pace()));
      }
      const fresh = await openKb(kb.folder.path, ["documents"]);
      const answer = (
        { documents }: typeof fresh,
      ) => [documents.summary(), documents.search("订单退款 refund", { limit: 9 })];
      assert.deepEqual(answer(kb), answer(fresh));
    }),
    { seed: 5, numRuns: 40 },
  );
});

Deno.test("a large change is left to a fresh build", async () => {
  using kb = await kbWith({ "source/docs/a.md": "退款" }, ["documents"]);
  const changed = Array.from({ length: 100 }, (_, index) => `source/docs/${index}.md`);
  assert.equal(await kb.documents.patch({ changed, removed: ["source/docs/a.md"] }, kb.files, new Pace()), false);
  assert.equal(kb.documents.search("退款", { limit: 1 }).total, 1);
});

Deno.test("an edit of a very large document is left to a builder", async () => {
  using kb = await kbWith({ "source/docs/a.md": "退款" }, ["documents"]);
  kb.folder.write({ "source/docs/a.md": "发票 ".repeat(200_000) });
  await kb.tracker.update("content");
  assert.equal(await kb.documents.patch({ changed: ["source/docs/a.md"], removed: [] }, kb.files, new Pace()), false);
});

Deno.test("passages that are too many for one segment are all found", async () => {
  const long = (word: string) => `${"# a\nb\n".repeat(33_000)}# ${word}\nlast`;
  using kb = await kbWith({ "source/docs/a.md": long("退款"), "source/docs/b.md": long("发票") }, ["documents"]);
  const places = ["退款", "发票"].map((word) =>
    kb.documents.search(word, { limit: 8 }).hits.map(({ path, start_line }) => `${path}:${start_line}`)
  );
  assert.deepEqual(places, [["source/docs/a.md:66001"], ["source/docs/b.md:66001"]]);
});

Deno.test("a build after a small change keeps the cached segment", async () => {
  using kb = await kbWith({ "source/docs/a.md": "退款", "source/docs/b.md": "发票" }, []);
  const input = { files: kb.files, paths: ["source/docs/a.md", "source/docs/b.md"], progress() {} };
  const snapshot = await buildDocuments({ ...input, previous: () => undefined });
  kb.folder.write({ "source/docs/b.md": "积分" });
  const change = { changed: ["source/docs/b.md"], removed: [] };
  const rebuilt = await buildDocuments({ ...input, previous: () => ({ snapshot, change }) });
  assert.equal(rebuilt.layers[0]!.segment, snapshot.layers[0]!.segment);
  const index = await DocumentIndex.open(rebuilt, new Pace());
  assert.deepEqual(["退款", "发票", "积分"].map((query) => index.search(query, { limit: 8 }).total), [1, 0, 1]);
});

Deno.test("a bad file is a warning that goes once the file is mended", async () => {
  const gbk = new Uint8Array([0xbf, 0xe2, 0xb4, 0xe6]);
  using kb = await kbWith({
    "source/docs/good.md": "退款",
    "source/docs/gbk.md": gbk,
    "source/docs/binary.md": new Uint8Array([1, 0, 2]),
    "domains/_meta/domains.json": '{"domains": ',
  }, ["documents"]);
  const problems = () => [...kb.documents.warnings, ...kb.documents.gaps.map(({ message }) => message)];
  assert.match(problems().join("\n"), /domains\.json[^]*binary\.md[^]*gbk\.md is not valid UTF-8/);
  assert.equal(kb.documents.search("退款", { limit: 8 }).total, 1);

  const mended = { "source/docs/gbk.md": "库存", "domains/_meta/domains.json": { domains: { 库存: {} } } };
  kb.folder.write(mended);
  await kb.documents.patch({ changed: Object.keys(mended), removed: ["source/docs/binary.md"] }, kb.files, new Pace());
  assert.deepEqual(problems(), []);
  assert.deepEqual(kb.documents.summary(), { documents: 2, domains: ["库存"] });
});

Deno.test("domains.json gives full paths and keys, even when Notepad saved it and parts are odd", async () => {
  const content = {
    domains: { 订单: { parent: "交易", english_keys: ["order", 7] }, "交易/退款": null },
    english_to_chinese: { refund: "退款", other: 1 },
  };
  using kb = await kbWith({ "domains/_meta/domains.json": savedByNotepad(JSON.stringify(content)) }, []);
  const found = readDomains(kb.files).domains.map(({ path, englishKeys }) => [path, ...englishKeys]);
  assert.deepEqual(found, [["交易/订单", "order"], ["交易/退款", "refund"]]);
});
