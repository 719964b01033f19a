import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));
const TOP_DOWN = ("cli server http mcp web service remote catalog access worker tools graph code documents source " +
  "files extractors text base").split(" ");

Deno.test("imports point one way", () => {
  const layerOf = (path: string) => TOP_DOWN.indexOf(relative(SOURCE, path).split(sep)[0]!);
  const upward: string[] = [];
  for (const name of readdirSync(SOURCE, { recursive: true }) as string[]) {
    if (!name.endsWith(".ts")) continue;
    const path = join(SOURCE, name);
    assert.notEqual(layerOf(path), -1, `${name} is in no layer`);
    for (const [, specifier] of Deno.readTextFileSync(path).matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)) {
      const imported = join(path, "..", specifier!);
      if (imported.startsWith(SOURCE) && layerOf(imported) < layerOf(path)) upward.push(`${name} → ${specifier}`);
    }
  }
  assert.deepEqual(upward, []);
});
