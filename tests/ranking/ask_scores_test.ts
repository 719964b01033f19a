import assert from "node:assert/strict";
import * as fc from "fast-check";
import { byScore } from "../../src/code/ranking/best.ts";
import { findCandidates } from "../../src/code/ranking/candidates.ts";
import { type Concept, ConceptScorer, SCORE_UNIT } from "../../src/code/ranking/concepts.ts";
import { FULL_STRENGTH } from "../../src/code/ranking/inverted_index.ts";
import type { RankingSnapshot } from "../../src/code/ranking/snapshot.ts";
import { PRIOR, RESULT } from "../../src/code/ranking/weights.ts";
import type { Structure } from "../../src/code/structure/structure.ts";

const share = fc.integer({ min: 1, max: 100 }).map((percent) => percent / 100);

Deno.test("an item scores the sum, over the concepts, of its best wording", () => {
  const ITEMS = 12;
  const strengths = fc.array(fc.oneof(fc.constant(0), fc.nat(FULL_STRENGTH)), { minLength: ITEMS, maxLength: ITEMS });
  const concept = fc.record({ weight: share.map((x) => 5 * x), wordings: fc.array(fc.tuple(share, strengths)) });
  const scorer = new ConceptScorer("symbols", ITEMS);
  fc.assert(
    fc.property(fc.array(concept), (given) => {
      const concepts = given.map(({ weight, wordings }) => ({
        weight,
        matches: wordings.map(([credit, all]) => {
          const items = Uint16Array.from(all.keys()).filter((item) => all[item]! > 0);
          return { credit, symbols: { items, strengths: Uint8Array.from(items, (item) => all[item]!) } };
        }),
      }));
      scorer.score(concepts as Concept[]).forEach((score, item) => {
        const expected = given.reduce(
          (sum, { weight, wordings }) =>
            sum + weight * Math.max(0, ...wordings.map(([credit, all]) => credit * all[item]! / FULL_STRENGTH)),
          0,
        );
        assert.ok(Math.abs(score * SCORE_UNIT - expected) < 0.01);
      });
    }),
    { seed: 4 },
  );
});

Deno.test("the candidates have the scores that scoring every symbol gives", () => {
  const PER_FILE = 4;
  const score = fc.nat(20).map((whole) => whole / SCORE_UNIT);
  const symbol = fc.record({ score, prior: fc.oneof(fc.constant(0), share) });
  const file = fc.record({
    score,
    isFrontEnd: fc.boolean(),
    symbols: fc.array(symbol, { minLength: PER_FILE, maxLength: PER_FILE }),
  });
  const structure = {
    fileOf: (id: number) => Math.floor(id / PER_FILE),
    symbolRange: (file: number) => ({ start: file * PER_FILE, end: (file + 1) * PER_FILE }),
  } as Structure;
  fc.assert(
    fc.property(fc.array(file, { maxLength: 30, size: "max" }), fc.integer({ min: 1, max: 10 }), (files, count) => {
      const symbols = files.flatMap(({ symbols }) => symbols);
      const priors = Float32Array.from(symbols, ({ prior }) => prior);
      const symbolIds = Uint32Array.from(symbols.keys()).filter((id) => priors[id]! > 0);
      const frontEnd = Uint8Array.from(files, ({ isFrontEnd }) => Number(isFrontEnd));
      const scores = {
        symbols: Int32Array.from(symbolIds, (id) => symbols[id]!.score),
        files: Int32Array.from(files, ({ score }) => score),
      };
      const expected = [...symbolIds].filter((id) => symbols[id]!.score > 0).map((id) => {
        const { score, isFrontEnd } = files[structure.fileOf(id)]!;
        const blended = (1 - RESULT.fileShare) * symbols[id]!.score + RESULT.fileShare * score;
        return { id, score: blended * SCORE_UNIT * priors[id]! * (isFrontEnd ? PRIOR.frontEnd : 1) };
      }).sort(byScore).slice(0, count);
      const snapshot = { priors, symbolIds, frontEnd } as RankingSnapshot;
      const found = findCandidates(snapshot, structure, scores, { question: "", count });
      assert.equal(found.length, expected.length);
      found.forEach(({ score }, at) => assert.ok(Math.abs(score - expected[at]!.score) < 1e-6));
    }),
    { seed: 5 },
  );
});
