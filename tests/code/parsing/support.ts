import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Linker } from "../../../src/code/link.ts";
import { outlineText } from "../../support/outline.ts";

export async function outlineOf(path: string, text: string) {
  return (await outlineText(path, text, "hand-written"))!;
}

/** Each symbol as "Parent.name", followed by what it calls, creates or renders. */
export async function summaryOf(path: string, text: string) {
  const { symbols } = await outlineOf(path, text);
  return symbols.filter(({ kind }) => kind !== "module").map(({ name, parent, uses = [] }) => {
    const owner = symbols[parent] && symbols[parent].kind !== "module" ? `${symbols[parent].name}.` : "";
    const called = uses.filter(({ form }) => /call|new|render|reference/.test(form)).map(({ name }) => name);
    return [owner + name, ...called].join(" ");
  });
}

/** Cuts stretches out of a text and puts signs into it. */
export async function assertSurvivesDamage(path: string, whole: string) {
  const damage = fc.tuple(fc.nat(whole.length), fc.nat(25), fc.constantFrom("", "", ..."{}()[]<>\"'`/@.;=\\"));
  await fc.assert(
    fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 3 }), async (damages) => {
      const text = damages.reduce(
        (text, [at, length, sign]) => text.slice(0, at) + sign + text.slice(length === 25 ? Infinity : at + length),
        whole,
      );
      const outline = await outlineOf(path, text);
      outline.symbols.forEach(({ parent, startLine, line, endLine }, index) => {
        assert.ok(parent < index && startLine <= line && line <= endLine && endLine <= text.split("\n").length);
      });
      assert.deepEqual((await new Linker().link([outline])).warnings, []);
    }),
    { seed: 11, numRuns: 300 },
  );
}
