import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { ChannelName, Role } from "../../../src/code/facts/fact.ts";
import { Linker } from "../../../src/code/link.ts";
import type { Structure } from "../../../src/code/structure/structure.ts";
import { outlineText } from "../../support/outline.ts";

/** Each fact of a channel as "METHOD key Symbol", a guess with a "?". */
export function factsOf(structure: Structure, channel: ChannelName, role: Role = "provides") {
  return structure.facts.inChannel(channel, role).map(({ method, key, symbol, certainty }) =>
    `${method} ${key} ${structure.qualifiedNameOf(symbol)}${certainty === "guessed" ? "?" : ""}`.trim()
  ).sort();
}

export function guardsOf(structure: Structure, handler: string) {
  return structure.facts.contractOf(structure.find(handler)[0]!)?.guards;
}

/** Links the files with a piece cut out of one of them. */
export async function assertSurvivesCuts(files: Record<string, string>) {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(files)), fc.nat(3_000), fc.nat(200), async (cut, at, length) => {
      const outlines = await Promise.all(
        Object.entries(files).sort().map(([path, text]) => {
          const start = at % text.length;
          return outlineText(
            `repos/${path}`,
            path === cut ? text.slice(0, start) + text.slice(start + length) : text,
            "hand-written",
          );
        }),
      );
      const { warnings } = await new Linker().link(
        outlines.flatMap((each) => each ? JSON.parse(JSON.stringify(each)) : []),
      );
      assert.deepEqual(warnings, []);
    }),
    { seed: 12, numRuns: 60 },
  );
}
