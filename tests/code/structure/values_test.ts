import assert from "node:assert/strict";
import { resolverOf } from "./support.ts";

/** The value of the symbol called `name` in one file. */
async function valueIn(file: string, text: string, name: string) {
  const resolver = await resolverOf(`repos/shop/${file}`, text);
  const declared = resolver.program.declared.find(({ symbol }) => symbol.name === name)!;
  return resolver.expression(declared.symbol.value ?? null, declared);
}

Deno.test("an object has the entries of its twentieth spread, and a circular one ends", async () => {
  const names = Array.from({ length: 20 }, (_, at) => `part${at}`);
  const parts = names.map((name) => `const ${name} = { ${name}: "/${name}" };`).join("\n");
  const urls = await valueIn("a.ts", `${parts}\nconst urls = { ${names.map((name) => `...${name}`)} };`, "urls");
  assert.equal(urls.entry("part19")?.text, "/part19");
  assert.equal((await valueIn("a.ts", 'const loop = { ...loop, ...loop, a: "x" };', "loop")).entry("a")?.text, "x");
});

Deno.test("a negative C# number keeps its sign", async () => {
  assert.equal((await valueIn("State.cs", "enum State { Deleted = -1 }", "Deleted")).text, "-1");
});

Deno.test("a URL in a Prisma field does not hide its column name", async () => {
  const schema = 'model Shop {\n  home String @default("https://a.example") @map("home_url") // Start page\n}';
  const home = await valueIn("schema.prisma", schema, "home");
  assert.deepEqual([home.text, home.scope.symbol.doc], ["home_url", "Start page"]);
});
