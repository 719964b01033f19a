import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Linker } from "../../../src/code/link.ts";
import type { Structure } from "../../../src/code/structure/structure.ts";
import { structureOf } from "../structure/support.ts";
import { outlineText } from "../../support/outline.ts";

/** Files from one text, in which each starts with a line `--- path`. */
export function filesIn(text: string) {
  const parts = text.split(/^--- (\S+)\n/m).slice(1);
  return Object.fromEntries(parts.flatMap((path, index) => index % 2 ? [] : [[`shop/${path}`, parts[index + 1]!]]));
}

export function systemOf(text: string) {
  return structureOf(filesIn(text));
}

/** The module "shop". */
export function goSystem(text: string) {
  return systemOf(`--- go.mod\nmodule shop\n${text}`);
}

export function contractOf(structure: Structure, handler: string) {
  const contract = structure.find(handler).map((id) => structure.facts.contractOf(id)).find(Boolean)!;
  const names = (ids: number[]) => ids.map((id) => structure.qualifiedNameOf(id));
  return { guards: contract.guards, request: names(contract.request), response: names(contract.response) };
}

/** With any stretch of one file cut out, the system still links, and no framework fails. */
export async function assertSurvivesCuts(...systems: string[]) {
  const samples = systems.map((text) => Object.entries(filesIn(text)).sort());
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...samples),
      fc.nat(),
      fc.nat(),
      fc.nat(40),
      async (files, pick, start, length) => {
        const outlines = [];
        for (const [index, [path, whole]] of files.entries()) {
          const cut = index === pick % files.length ? start % (whole.length + 1) : whole.length;
          const text = whole.slice(0, cut) + whole.slice(length === 0 ? Infinity : cut + length);
          const outline = await outlineText(`repos/${path}`, text, "hand-written");
          outline?.symbols.forEach(({ parent, startLine, line, endLine }, position) => {
            assert.ok(parent < position && startLine <= line && line <= endLine);
          });
          if (outline) outlines.push(JSON.parse(JSON.stringify(outline)));
        }
        assert.deepEqual((await new Linker().link(outlines)).warnings, []);
      },
    ),
    { seed: 7, numRuns: 100 },
  );
}
