import assert from "node:assert/strict";
import * as fc from "fast-check";
import { candidateBlocks, hasNonAsciiCase, type Requirement, TrigramWriter } from "../../src/source/trigrams.ts";

Deno.test("every character outside ASCII that has case is noticed, and no other", () => {
  for (let code = 0; code < 0x20000; code++) {
    const character = String.fromCodePoint(code);
    const hasCase = code > 0x7f && /\p{Changes_When_Casemapped}/u.test(character);
    assert.equal(hasNonAsciiCase(`A单${character}—`), hasCase);
  }
});

Deno.test("a very long line is a candidate for any text that it holds, and not for all others", () => {
  const line = Array.from({ length: 9_000 }, (_, number) => `${(number * 7_919).toString(36)}单`).join("");
  const writer = new TrigramWriter(2);
  for (const text of ["short", line]) writer.add(Buffer.from(text));
  const isCandidate = (required: Requirement) => candidateBlocks(writer.trigrams, 2, required).includes(1);
  const property = fc.property(fc.nat(line.length - 1), fc.integer({ min: 1, max: 30 }), (start, length) => {
    const part = line.slice(start, start + length).toUpperCase();
    return isCandidate(part) && isCandidate({ any: ["cancelOrderItem", { all: [part] }] });
  });
  fc.assert(property, { seed: 2 });
  assert.equal(isCandidate("cancelOrderItem"), false);
});
