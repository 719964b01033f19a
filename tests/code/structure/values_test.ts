import assert from "node:assert/strict";
import { resolverOf, shownTexts } from "./support.ts";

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

/** A file in each language that has `+`, with `code` in a function and `top` outside it. */
const FILES: Record<string, (code: string, top?: string) => string> = {
  "A.java": (code, top = "") => `class A { ${top && `static String ${top};`} void run(int id) { ${code}; } }`,
  "A.kt": (code, top = "") => `${top && `var ${top}`}\nfun run(id: Int) { ${code} }`,
  "A.cs": (code, top = "") => `class A { ${top && `static string ${top};`} void Run(int id) { ${code}; } }`,
  "a.go": (code, top = "") => `package a\n${top && `var ${top}`}\nfunc run(id int) { ${code} }`,
  "a.py": (code, top = "") => `${top}\ndef run(id):\n  global root\n  ${code}\n`,
  "a.ts": (code, top = "") => `${top && `let ${top};`} function run(id) { ${code} }`,
};

async function allTexts(file: string, source: string) {
  const { uses, program } = await resolverOf(`repos/shop/${file}`, source);
  return uses.find([program.files[0]!.outline.language], "call", ["show"]).map((call) => call.argument(0)!.texts());
}

Deno.test("numbers are added until a text comes, in every language", async () => {
  const sums = {
    "8000 + 80": "8080",
    '1 + 2 + "/a"': "3/a",
    '"/a" + 1 + 2': "/a12",
    '"/a/" + (1 + 2)': "/a/3",
    '"/a/" + (id + 1)': "/a/{}",
    '"1" + "2"': "12",
    "0x10 + 1": "17",
    "0.1 + 0.2": "{}",
  };
  for (const [file, source] of Object.entries(FILES)) {
    const code = Object.keys(sums).map((sum) => `show(${sum})`).join("; ");
    assert.deepEqual(await shownTexts(`repos/shop/${file}`, source(code)), Object.values(sums), file);
  }
});

Deno.test("constants that hold numbers are added, and interpolated numbers are not", async () => {
  const code = 'const A = 8000, B = A + 80, C = "1"; show(B + 1); show(C + 1); show(`${A}${B}`);';
  assert.deepEqual(await shownTexts("repos/shop/a.ts", code), ["8081", "11", "80008080"]);
});

Deno.test("a field or top-level variable may hold what `+=` adds to it, in every language", async () => {
  for (const [file, source] of Object.entries(FILES)) {
    const texts = await allTexts(file, source('root += "/a"; show(root + "/b")', 'root = "/api"'));
    assert.deepEqual(texts, [["/api/a/b", "/api/b"]], file);
  }
  const cases = {
    "top.ts": 'let root = "/api"; if (isDev) root += "/a"; function run() { show(root); }',
    "top.py": 'BASE = "/api"\nBASE += "/a"\ndef run():\n  show(BASE)\n',
    "field.ts": 'class A { root = "/api"; constructor() { this.root += "/a"; } run() { show(this.root); } }',
    "field.py":
      'class A:\n  def __init__(self):\n    self.root = "/api"\n    self.root += "/a"\n  def run(self):\n    show(self.root)\n',
  };
  for (const [file, source] of Object.entries(cases)) {
    assert.deepEqual(await allTexts(file, source), [["/api/a", "/api"]], file);
  }
});

Deno.test("a variable that is added to itself has an end", async () => {
  assert.deepEqual(await allTexts("a.ts", 'let text = "a"; text += text; show(text);'), [["aa", "a"]]);
});
