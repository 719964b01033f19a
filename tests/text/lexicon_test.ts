import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import * as fc from "fast-check";
import { loadLexicon } from "../../src/text/lexicon.ts";
import { GENERAL, TOPICS, VERBS } from "../../src/text/lexicon/files.ts";
import { QuestionReader } from "../../src/text/question_reader.ts";
import { phraseKey, tokenize } from "../../src/text/tokens.ts";
import { foldText } from "../../src/text/variants.ts";

const lexicon = await loadLexicon();
const reader = new QuestionReader(lexicon, { countOf: () => 0, characterCount: 0, isChinese: false });
const wordsOf = (question: string) =>
  reader.read(question).filter(({ role }) => role !== "extra").map(({ text }) => text);

Deno.test("every file of the lexicon is loaded, and each line's forms lead to each other", () => {
  const texts = [...TOPICS, ...GENERAL, VERBS];
  const files = readdirSync(new URL("../../src/text/lexicon", import.meta.url)).filter((name) => name.endsWith(".txt"));
  assert.equal(texts.length + 1, files.length);
  for (const line of foldText(texts.join("\n")).split("\n").filter((line) => /^[^#]/.test(line))) {
    const [, chinese, english] = /^(\S+)[^|~]* \| ([^|~,]+?)(?:,| ~|$)/.exec(line) ?? assert.fail(line);
    assert.ok(lexicon.lookUp(phraseKey(chinese!))!.synonyms.some(({ text }) => text === english), line);
    assert.ok(lexicon.lookUp(phraseKey(english!))!.synonyms.some(({ text }) => text === chinese), line);
  }
});

Deno.test("question words are dropped only as whole words, and kept when there is nothing else", () => {
  assert.deepEqual(wordsOf("请问一张发票的有效期分别是什么意思"), ["发票", "有效期"]);
  assert.deepEqual(wordsOf("Where is the invoice's total defined?"), ["invoice", "total"]);
  assert.deepEqual(wordsOf("why"), ["why"]);
});

Deno.test("any text is read into a bounded number of words, and folding it changes no term", () => {
  const piece = fc.oneof(
    fc.constantFrom("訂單", "⻋", "sign in", "的", "_", "K8s", "a.b"),
    fc.string({ unit: "grapheme" }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 200, size: "max" }), (pieces) => {
      const text = pieces.join("");
      assert.ok(reader.read(text).length + reader.readKeywords(text).length <= 160);
      assert.deepEqual(tokenize(foldText(text)), tokenize(text));
    }),
    { seed: 2, numRuns: 50 },
  );
});
