import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../src/cli", import.meta.url));

function importsOf(path: string) {
  return [...Deno.readTextFileSync(path).matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)]
    .map(([, specifier]) => join(path, "..", specifier!))
    .filter((imported) => imported.startsWith(CLI));
}

Deno.test("no file of src/cli imports itself through others, types included", () => {
  const done = new Set<string>();
  function visit(path: string, chain: string[]) {
    assert(!chain.includes(path), [...chain, path].map((file) => relative(CLI, file)).join(" → "));
    if (done.has(path)) return;
    for (const imported of importsOf(path)) visit(imported, [...chain, path]);
    done.add(path);
  }
  for (const name of readdirSync(CLI, { recursive: true }) as string[]) {
    if (name.endsWith(".ts")) visit(join(CLI, name), []);
  }
  assert(done.has(join(CLI, "commands", "start.ts")));
});
