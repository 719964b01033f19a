import assert from "node:assert/strict";
import { assertSurvivesCuts } from "../csharp/support.ts";
import { linked, structureOf } from "../structure/support.ts";
import { outlineText } from "../../support/outline.ts";

const FILES = {
  "r/src/cart.rs": `/// A buyer's cart.
#[derive(Debug)]
pub struct Cart { lines: Vec<u32>, // Item numbers
}
impl<T> Cart<T> {
  /// Starts empty.
  pub fn new() -> Self { Vec::new() }
  fn total(&self) -> u32 { self.tax() + self.lines.len() }
  fn tax(&self) -> u32 { 0 }
  fn len(&self) -> u32 { 0 }
}`,
  "r/src/main.rs": `fn main() { let cart = Cart::new(); cart.total(); util::round::<u8>(); any.close(); }`,
  "r/src/util.rs": `pub fn round() {}\n${
    ["A", "B", "C", "D"].map((type) => `impl ${type} { fn close(&self) {} }`).join("\n")
  }`,
  "c/list.h":
    `typedef struct { int size; } list;\n#define MAX 8\nclass Pool { public: void drain(); int spare() { return 0; } };`,
  "c/list.c":
    `/* Adds a node. */\nlist *list_add(list *l) { return grow(l); }\nstatic list *grow(list *l) { return l; }`,
  "c/other.c": `static void grow(void) {}`,
  "c/pool.cpp": `void Pool::drain() { spare(); list_add(0); }\nint run(Pool *p) { p->drain(); }`,
};
const structure = await structureOf(FILES);

Deno.test("a query gives named symbols with their comments", async () => {
  const docs = async (path: keyof typeof FILES) =>
    (await outlineText(path, FILES[path], "hand-written"))!.symbols.filter(({ doc }) => doc).map(({ name, doc }) =>
      `${name}: ${doc}`
    );
  assert.deepEqual(await docs("r/src/cart.rs"), ["Cart: A buyer's cart.", "lines: Item numbers", "new: Starts empty."]);
  assert.deepEqual(await docs("c/list.c"), ["list_add: Adds a node."]);
  for (const name of ["list.size", "MAX", "Pool.spare"]) assert.equal(structure.find(name).length, 1, name);
});

Deno.test("calls by name are guesses, and a common name is not guessed at", () => {
  assert.deepEqual(linked(structure, "main.main", "calls"), ["Cart.new?", "Cart.total?", "util.round?"]);
  assert.deepEqual(linked(structure, "Cart.total", "calls"), ["Cart.tax?"]);
  assert.deepEqual(linked(structure, "Cart.new", "calls"), []);
  assert.deepEqual(linked(structure, "list_add", "calls"), ["list.grow?"]);
  assert.deepEqual(linked(structure, "Pool.drain", "calls"), ["Pool.spare?", "list.list_add?"]);
  assert.deepEqual(linked(structure, "pool.run", "calls"), ["Pool.drain?"]);
});

Deno.test("half-written and deeply nested Rust and C are still linked", async () => {
  await assertSurvivesCuts(FILES);
  const deep = `${"fn a() {".repeat(3_000)}${"}".repeat(3_000)}`;
  assert.ok((await structureOf({ "r/deep.rs": deep })).find("deep.a").length > 0);
});
