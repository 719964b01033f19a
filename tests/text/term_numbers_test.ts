import assert from "node:assert/strict";
import { TermNumbers } from "../../src/text/term_numbers.ts";
import { tokenize } from "../../src/text/tokens.ts";

Deno.test("numbers stand for the terms of a text, and each term keeps one number", () => {
  const numbers = new TermNumbers();
  const manyPairs = Array.from({ length: 20_000 }, (_, at) => String.fromCharCode(0x4e00 + at * at % 20_011)).join("");
  for (const text of ["订单 orderItem order_item v2.7.5，주문 𠮷野", manyPairs, manyPairs, "Order 订单"]) {
    assert.deepEqual(Array.from(numbers.read(text), (number) => numbers.terms[number]).sort(), tokenize(text).sort());
  }
  assert.equal(new Set(numbers.terms).size, numbers.terms.length);
});

Deno.test("names of one hash, and names of any length, keep their own terms", () => {
  const numbers = new TermNumbers();
  for (const text of ["costarring liquid", "liquid costarring", `${"ab.".repeat(100_000)}cd`, "x".repeat(400)]) {
    assert.deepEqual(Array.from(numbers.read(text), (number) => numbers.terms[number]), tokenize(text));
  }
});

Deno.test("a Han word has the number that it has in a text", () => {
  const numbers = new TermNumbers();
  assert.deepEqual(["订", "单", "订单"].map((word) => numbers.ofWord(word)), [...numbers.read("订单")]);
});
