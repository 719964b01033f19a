import assert from "node:assert/strict";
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

Deno.test("damaged scripts outline and link", async () => {
  await assertSurvivesDamage("a.ts", TYPESCRIPT);
  await assertSurvivesDamage("a.tsx", JSX);
});
