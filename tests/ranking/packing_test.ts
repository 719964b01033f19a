import assert from "node:assert/strict";
import { IndexWriter } from "../../src/code/ranking/building/index_writer.ts";
import { packVocabulary } from "../../src/code/ranking/building/pack_vocabulary.ts";
import { listOf } from "../../src/code/ranking/inverted_index.ts";
import { termNumber, termText } from "../../src/code/ranking/vocabulary.ts";
import { hashText } from "../../src/text/hash.ts";

function vocabularyOf(terms: string[]) {
  const isUsed = new Uint8Array(terms.length).fill(1);
  return packVocabulary({ terms, isUsed, counts: Uint32Array.from(terms, (term) => term.length) }).vocabulary;
}

Deno.test("each term has one number, whatever the order of reading and even if its hash is another's", () => {
  assert.equal(hashText("costarring"), hashText("liquid"));
  const terms = ["liquid", "订单", "单", "costarring", "주문", "𠮷", "\ud842", "заказ", "订单id", "v2.7"];
  const vocabulary = vocabularyOf(terms);
  assert.deepEqual(terms.map((term) => termText(vocabulary, termNumber(vocabulary, term))), terms);
  assert.deepEqual(["订", "order", ""].map((term) => termNumber(vocabulary, term)), [-1, -1, -1]);
  assert.equal(termNumber(vocabularyOf(["liquid"]), "costarring"), -1);
  assert.deepEqual(vocabularyOf(terms.toReversed()), vocabulary);
});

Deno.test("postings keep their items on both sides of sixteen bits", () => {
  for (const count of [0x10000, 0x10001]) {
    const writer = new IndexWriter(2);
    for (let item = 0; item < count; item++) {
      writer.addNew(0, 1);
      if (item === count - 1) writer.addNew(1, 3);
      writer.close(item, 1);
    }
    const index = writer.finish(Uint32Array.of(1, 0));
    assert.ok(listOf(index, [1]).items.every((item, at) => item === at));
    const { items, strengths } = listOf(index, [0, 1]);
    assert.deepEqual([[...items], [...strengths]], [[count - 1], [128]]);
  }
});
