import assert from "node:assert/strict";
import { exportedAs } from "../../../src/code/languages/script/names.ts";
import { assertSurvivesDamage, outlineOf, summaryOf } from "./support.ts";

const TYPESCRIPT = `#!/usr/bin/env -S deno run
import type Bill, { type Fee as Charge, default as till } from "./a" with { type: "json" }
import defer * as tax from "./b"
import old = require("./c")
export * as all from "./d"
type Keys<in out T, const U = {}> = { readonly [K in keyof T as \`on\${K & string}\`]-?: T[K] extends infer V extends U ? V : never }
interface Shop<T> extends Base<T> { new (a: T): this; [key: string]: unknown; open?<U>(...a: [first: U, rest?: T]): asserts this is Open }
const enum Size { Small = 1 << 0, "very large" = measure() }
@Injectable() export abstract class Cart<T> extends Base<T> implements Shop<T> {
  static #count = zero()
  declare accessor get: Array<<V>(a: V) => V>
  static { register() }
  constructor(@Inject(KEY) private readonly store: Store) { super() }
  abstract total(): number
  @Log async *lines(this: Cart<T>, { first = one(), ...rest }: Options = {}) {
    await using file = open<Map<string, T[]>>(), size = <number> a!.b?.[0]?.() satisfies number
    for await (const [key, { value }] of pairs()) yield* more(#count in this, 1_0n ** 2n >>> 1)
  }
}
export function pick(a) {
  const half = a / two() / 2, mark = /[/"}]\\/{/v.test(a) ? (a) : b => other(b)
  label: switch (kind()) { case a < b || c > (d): break label; default: text\`a \${inner(\`}\`)}\` }
  return
  later()
}`;

const JSX = `export const List = <T,>({ rows }: Props<T>) => (
  <>
    <Table.Head<T> {...spread()} data-id="it's" title={<Title />} />
    {/* 列表 */}
    don't -> {rows.map((row) => row.size < 1 ? <Empty /> : <Row key={keyOf(row)}>a &amp; b</Row>)}
  </>
)
function after() { done() }`;

Deno.test("today's TypeScript is read", async () => {
  assert.deepEqual(await summaryOf("a.ts", TYPESCRIPT), [
    "Keys",
    "Shop",
    "Shop.open",
    "Size",
    "Size.Small",
    "Size.very large measure",
    "Cart register",
    "Cart.#count zero",
    "Cart.get",
    "Cart.constructor ",
    "Cart.store",
    "Cart.total",
    "Cart.lines one open  pairs more",
    "pick two test other kind text inner later",
  ]);
  const { imports } = await outlineOf("a.ts", TYPESCRIPT);
  assert.deepEqual(imports.slice(0, 5).map(({ local, from, name }) => `${local} ${from} ${name}`), [
    "Bill ./a default",
    "Charge ./a Fee",
    "till ./a default",
    "tax ./b *",
    "old ./c default",
  ]);
});

Deno.test("an alias of an imported type uses that type", async () => {
  const { imports, symbols } = await outlineOf("a.ts", 'type Row = import("./api").Order');
  assert.deepEqual([imports[0]!.from, symbols[1]!.uses!.at(-1)!.name], ["./api", "Order"]);
});

Deno.test("JSX is read, whatever its text holds", async () => {
  assert.deepEqual(await summaryOf("a.tsx", JSX), ["List Head spread Title map Empty Row keyOf", "after done"]);
  const { labels, comments } = (await outlineOf("a.tsx", JSX)).symbols[1]!;
  assert.deepEqual([labels, comments], [["don't ->", "a b"], ["列表"]]);
});

Deno.test("a half-written function leaves its neighbours whole", async () => {
  const halves = [
    "function pay() {\n  charge(order.",
    "function pay() {\n  if (due) {\n    charge()\n}",
    "function pay()\n  charge()\n}",
    "function pay() {\n  charge('open)\n}",
    "function pay() {\n  charge(`open)\n}",
    "function pay() {\n  order.\n  const bill = charge()\n}",
    "const pay = ( => {\n  charge()\n}",
    "function pay() {\n  return <div><b>{charge()}</div>\n}",
    "function pay() {\n  return <div>{charge()}\n}",
  ];
  for (const half of halves) {
    const summary = await summaryOf("a.jsx", `${half}\nfunction close() {\n  lock()\n}`);
    assert.deepEqual(summary, ["pay charge", "close lock"], half);
  }
});

Deno.test("a broken expression in a Vue template costs only itself", async () => {
  const page = `<template><p :a="first(" @click="second(); third()">{{ fourth() }} &lt;订单&gt;</p></template>`;
  assert.deepEqual(await summaryOf("Page.vue", page), ["Page first second third fourth"]);
  assert.deepEqual((await outlineOf("Page.vue", page)).symbols[0]!.labels, ["<订单>"]);
});

Deno.test("a script that is nested without end is cut, and does not overflow the stack", async () => {
  const openings = ["(", "[", "{", "f(", "!", "new ", "x => ", "if (a) ", "`${", "<a>", "<a b={", "a as (", "({ a: "];
  for (
    const opening of [...openings, "function f() {", "class A { m() {", "export ", "declare ", "@a(", "let [", "(a = "]
  ) {
    const outline = outlineOf("a.tsx", `function first() {}\n${opening.repeat(20_000)}`);
    const result = await outline.then(({ symbols }) => symbols[1]!.name, ({ message }) => message);
    assert.match(result, /^(first|it takes too long to parse)$/, opening);
  }
});

Deno.test("assignments in brackets are not read again and again as parameters", async () => {
  const text = `function f() { return ${"(a = ".repeat(30)}g()${")".repeat(30)} ?.5 : h() }`;
  assert.deepEqual(await summaryOf("a.js", text), ["f g h"]);
});

Deno.test("rarer syntax costs no symbol and no call", async () => {
  const samples: [path: string, text: string, summary: string[]][] = [
    ["a.js", "const s = 'a\\\r\nb{'; function f() { g() }", ["s", "f g"]],
    ["a.js", "// note\rfunction f() {\r  a = 1\r  g()\r}", ["f g"]],
    ["a.js", "function \\u4e2d() { g() }", ["\\u4e2d g"]],
    ["a.js", "const X = @mark class { m() { g() } }", ["X", "X.m g"]],
    ["a.js", "const o = { @computed get a() { g() }, @action('x') b() { h() } }", ["o", "o.a g", "o.b h"]],
    ["a.js", "function f() { for ({ a } = g(); a;) h() } function z() {}", ["f g h", "z"]],
    ["a.js", "function f() { g(a < b, c > (d)) }", ["f g"]],
    ["a.jsx", "const A = () => <p>it's< /p>\nfunction z() { g() }", ["A", "z g"]],
    ["a.js", "class C<+T> { static +x: T; m() { g<T>((a: any)) } }", ["C", "C.x", "C.m g"]],
    ["a.js", "function f(a): boolean %checks { return g() }", ["f g"]],
    ["a.ts", "class A {\n  a: string\n  extends?: B\n  b: typeof this.#c\n}", ["A", "A.a", "A.extends", "A.b"]],
    ["a.ts", "let a: [new: A, ...in: B[]], b: keyof\n  C = g()", ["a", "b g"]],
    ["a.ts", "const a = f<<T>(x: T) => void>(g()), b = h<A> as B, c = k()", ["a f g", "b", "c k"]],
    ["a.ts", "module Shop { export const pay = () => g() }", ["Shop", "Shop.pay g"]],
  ];
  for (const [path, text, summary] of samples) assert.deepEqual(await summaryOf(path, text), summary, text);
});

Deno.test("Babel's export of a default, and Flow's import of a type, name their modules", async () => {
  const { imports } = await outlineOf(
    "a.js",
    "export A from './a'; export default from './b'; import { typeof C } from 'c'",
  );
  assert.deepEqual(imports, [
    { local: exportedAs("A"), from: "./a", name: "default" },
    { local: exportedAs("default"), from: "./b", name: "default" },
    { local: "C", from: "c", name: "C" },
  ]);
});

Deno.test("an overload uses neither its function nor its parameters", async () => {
  const text = "function f(a: A): void\nfunction f(a) {}\nclass K { m(b: B): void; m(b) {} }";
  assert.deepEqual((await outlineOf("a.ts", text)).symbols.flatMap(({ uses = [] }) => uses), []);
});

Deno.test("a hole in an array pattern keeps its position", async () => {
  const { locals } = (await outlineOf("a.js", "function f() { const [, b, /* c, */ , d] = g() }")).symbols[1]!;
  assert.deepEqual(locals!.map(({ value }) => value), [{ elementOf: 0, position: 1 }, { elementOf: 0, position: 3 }]);
});

Deno.test("the variable of a v-for may have a Chinese name", async () => {
  const { uses } = (await outlineOf("P.vue", `<template><p v-for="项 in 列表">{{ 项 }}</p></template>`)).symbols[0]!;
  assert.deepEqual(uses!.map(({ name }) => name), ["列表"]);
});

Deno.test("a long chain of conditions keeps what follows it", async () => {
  const branches = `function f() { if (a) {} ${"else if (a) {} ".repeat(1_000)} else g() }`;
  const choices = `x = ${"a ? b : ".repeat(1_000)}c`;
  assert.deepEqual(await summaryOf("a.js", `${branches}\n${choices}\nfunction z() {}`), ["f g", "z"]);
});

Deno.test("a variable has the value of either branch", async () => {
  const { locals } = (await outlineOf("a.js", "function f() { if (a) var u = '/a'; else u = '/b' }")).symbols[1]!;
  assert.deepEqual(locals!.at(-1)!.value, { anyOf: ["/b", { local: 0 }] });
});

Deno.test("damaged scripts outline and link", async () => {
  await assertSurvivesDamage("a.ts", TYPESCRIPT);
  await assertSurvivesDamage("a.tsx", JSX);
});
