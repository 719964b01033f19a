import assert from "node:assert/strict";
import * as fc from "fast-check";
import { type FileOutline, SYMBOL_KINDS, USE_FORMS } from "../../../src/code/outline.ts";
import { decodeOutline } from "../../../src/code/outline_decoding.ts";
import { encodeOutline } from "../../../src/code/outline_encoding.ts";

type Fields = Record<string, fc.Arbitrary<unknown>>;

const text = fc.string({ unit: fc.constantFrom(...'a长😀\0"\\\n\ufeff', "\ud800", "\udc00"), maxLength: 4 });
const count = fc.nat(2 ** 31 - 2);
const signed = fc.integer({ max: 2 ** 31 - 2 });
const flag = fc.constant(true);
const list = (item: fc.Arbitrary<unknown>) => fc.array(item, { maxLength: 2 });
const record = (required: Fields, optional: Fields = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) });
const entry = (key: fc.Arbitrary<unknown>, value: fc.Arbitrary<unknown>) =>
  fc.oneof(fc.tuple(key, value), fc.tuple(key, value, count));

const { value } = fc.letrec((tie) => {
  const value = tie("value");
  return {
    value: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(fc.constant(null), text, signed),
      record({ literal: text, type: text }),
      record({ parts: list(value) }, { isSum: flag }),
      record({ items: list(value) }),
      record({ entries: list(entry(value, value)) }),
      record({ anyOf: list(value) }),
      record({ cast: value, type: text }),
      record({ classOf: value }),
      record({ self: fc.constantFrom("this", "super") }),
      record({ local: count }),
      record({ parameter: count }),
      record({ elementOf: value }, { position: signed }),
      record({ arity: count, body: fc.tuple(count, count) }, { returning: value }),
      record({ lambdaOf: count, argument: signed, position: signed }),
      record({ symbol: count }),
      record({ outer: value }),
    ),
  };
});

const use = record({ form: fc.constantFrom(...USE_FORMS), name: text, line: count }, {
  on: value,
  arguments: list(value),
  named: list(entry(text, value)),
  typeArguments: list(text),
  inside: count,
  parameter: count,
  isListing: flag,
});

const symbol = record({
  kind: fc.constantFrom(...SYMBOL_KINDS),
  name: text,
  parent: signed,
  startLine: count,
  line: count,
  endLine: count,
  signature: text,
  doc: text,
}, {
  comments: list(text),
  strings: list(text),
  labels: list(text),
  uses: list(use),
  locals: list(record({ name: text }, { type: text, value })),
  parameters: list(record({ name: text }, { type: text, value, rest: flag })),
  type: text,
  value,
  typeParameters: list(text),
  supertypes: list(text),
  language: text,
  namespace: text,
  receiver: text,
  modifiers: list(text),
});

const outline = record({
  path: text,
  language: text,
  kind: text,
  namespace: text,
  imports: list(record({ local: text, from: text, name: text }, { line: count })),
  symbols: list(symbol),
}, { entries: list(record({ key: text, value: text, line: count })), defaultExport: text });

Deno.test("every field of an outline survives encoding, whatever it holds", () => {
  const withoutAbsent = (outline: unknown) => JSON.parse(JSON.stringify(outline));
  fc.assert(
    fc.property(outline, (given) => {
      const decoded = decodeOutline(encodeOutline(given as unknown as FileOutline));
      assert.deepEqual(withoutAbsent(decoded), withoutAbsent(given));
    }),
    { seed: 11, numRuns: 300 },
  );
});
