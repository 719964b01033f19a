import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import * as fc from "fast-check";
import { distinctiveAmong } from "../../src/text/evidence.ts";
import { loadLexicon } from "../../src/text/lexicon.ts";
import { GENERAL, MINOR_WORDS, QUESTION_WORDS, TOPICS } from "../../src/text/lexicon/files.ts";
import { QuestionReader } from "../../src/text/question_reader.ts";
import { phraseKey, tokenize } from "../../src/text/tokens.ts";
import { foldText } from "../../src/text/variants.ts";

const lexicon = await loadLexicon();
const reader = new QuestionReader(lexicon, { countOf: () => 0, characterCount: 0, isChinese: false });
const linesOf = (texts: string[]) => texts.join("\n").split("\n").filter((line) => /^[^#]/.test(line));
const wordsOf = (question: string) =>
  reader.read(question).filter(({ role }) => role !== "extra").map(({ text }) => text);

Deno.test("every file of the lexicon is loaded, and each line's forms lead to each other", () => {
  const texts = [...TOPICS, ...GENERAL];
  const files = readdirSync(new URL("../../src/text/lexicon", import.meta.url)).filter((name) => name.endsWith(".txt"));
  assert.equal(texts.length + 2, files.length);
  for (const line of linesOf(texts)) {
    const [, chinese, english] = /^(\S+)[^|]* \| ([^,]+?)(?:,| ~|$)/.exec(line)!;
    assert.ok(lexicon.lookUp(chinese!)!.synonyms.some(({ text }) => text === english), line);
    assert.ok(lexicon.lookUp(phraseKey(english!), english)!.synonyms.some(({ text }) => text === chinese), line);
  }
});

Deno.test("every line is in Simplified characters and in the one format, since it is read as it stands", () => {
  const english = "[a-z\\d]+(?: [a-z\\d]+)*";
  const related = `(?:\\p{Script=Han}+|${english})`;
  const format = new RegExp(
    `^(?:\\p{Script=Han}+ )+\\| ${english}(?:, ${english})*(?: ~ ${related}(?:, ${related})*)?$`,
    "u",
  );
  const lines = linesOf([...TOPICS, ...GENERAL, MINOR_WORDS, QUESTION_WORDS]);
  assert.deepEqual(lines.filter((line) => !format.test(line) || foldText(line) !== line), []);
});

Deno.test("fillers, vague amounts and the complements of verbs are no words", () => {
  assert.deepEqual(wordsOf("好多发票到底是咋一口气作废掉的"), ["发票", "作废"]);
  assert.deepEqual(wordsOf("Can somebody somehow void several invoices at once?"), ["void", "invoices"]);
});

Deno.test("an unlisted word is distinctive only if it is no common word or verb, and much of the question", () => {
  const distinctive = (question: string) =>
    distinctiveAmong(reader.read(question).map((word) => ({ word, idf: 1 }))).map(({ word }) => word.text);
  assert.deepEqual(distinctive("同事突然觉得发票很奇怪"), ["发票"]);
  assert.deepEqual(distinctive("Why are people grumbling about zebras?"), ["zebras"]);
  assert.deepEqual(distinctive("How does the zebra sort, merge and print an invoice?"), ["invoice"]);
});

Deno.test("an English word finds its particle, its plain form and its American spelling", () => {
  const wordings = (question: string) => reader.read(question)[0]!.wordings.map(({ terms }) => terms.join(" "));
  assert.ok(wordings("roll the last change back").includes("回滚"));
  assert.ok(wordings("withdrew").includes("提现"));
  assert.ok(wordings("statuses").includes("状态"));
  assert.ok(wordings("authorisation").includes("授权"));
  assert.ok(wordings("favourites").includes("收藏"));
});

Deno.test("English words that share a stem keep their own meanings", () => {
  const chinese = (word: string) => reader.read(word)[0]!.wordings.flatMap(({ terms }) => terms);
  assert.deepEqual(["作者", "授权"].map((term) => chinese("authors").includes(term)), [true, false]);
  assert.deepEqual(["作者", "授权"].map((term) => chinese("authorized").includes(term)), [false, true]);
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
