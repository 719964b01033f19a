import * as fc from "fast-check";
import assert from "node:assert/strict";
import { outlinerFor } from "../../../src/code/languages/table.ts";
import { Linker } from "../../../src/code/link.ts";
import type { FileOutline } from "../../../src/code/outline.ts";
import { Structure } from "../../../src/code/structure/structure.ts";
import { linked } from "./support.ts";

const java = (body: string, imports = "") => `package shop;\n${imports}\n${body}\n`;
const JAVA = "shop/src/main/java/shop";

/** Each file's versions, of which the first is the start. `undefined` is no file. */
const VERSIONS: Record<string, (string | undefined)[]> = {
  [`${JAVA}/Order.java`]: [
    java(`@Data @TableName("orders") class Order extends Row { Long id; Buyer buyer; }`),
    java(`@Data @TableName("sales") class Order { Long id; Seller buyer; int status; }`),
    java(`class Purchase {}`),
    undefined,
  ],
  [`${JAVA}/Row.java`]: [java(`class Row { void touch() {} }`), java(`class Row { class Buyer { void greet() {} } }`)],
  [`${JAVA}/Buyer.java`]: [
    java(`class Buyer { void greet() {} }`),
    java(`class Buyer extends Seller {}`),
    java(`class Buyer { void greet(int times) {} void greet() {} void sendWelcomeLetter() {} }`),
    undefined,
  ],
  [`${JAVA}/Seller.java`]: [
    java(`class Seller { void greet() {} void sendWelcomeLetter() {} }`),
    java(`class Seller { void wave() {} }`),
    undefined,
  ],
  [`${JAVA}/VipSeller.java`]: [undefined, java(`class VipSeller extends Seller { void sendWelcomeLetter() {} }`)],
  // It makes Seller's method override that of an interface, which neither of the two files shows.
  [`${JAVA}/Postman.java`]: [undefined, java(`class Postman extends Seller implements Mailer {}`)],
  [`${JAVA}/Mailer.java`]: [undefined, java(`interface Mailer { void sendWelcomeLetter(); }`)],
  [`${JAVA}/List.java`]: [undefined, java(`class List<T> { Seller get(int at) { return null; } }`)],
  [`${JAVA}/Greeter.java`]: [
    java(`class Greeter { void run(List<Order> orders) { orders.get(0).getBuyer().greet(); orders.get(0).touch(); } }`),
    java(`class Greeter {\n\n void run(Order order) { order.getBuyer().greet(); order.setStatus(1); } }`),
  ],
  [`${JAVA}/Letters.java`]: [java(`class Letters { void post() { lookUp().sendWelcomeLetter(); } }`)],
  [`${JAVA}/Payer.java`]: [
    java(`interface Payer { void pay(); }`),
    java(`interface Payer { void pay(); void undo(); }`),
  ],
  [`${JAVA}/CardPayer.java`]: [
    java(`@Service class CardPayer implements Payer { public void pay() {} }`),
    java(`@Service @Primary class CardPayer implements Payer { public void pay() {} }`),
    java(`@Service @Primary class CardPayer implements Payer { void check() {} public void pay() {} }`),
  ],
  [`${JAVA}/CashPayer.java`]: [
    java(`@Service class CashPayer implements Payer { public void pay() {} }`),
    java(`@Service @Primary class CashPayer implements Payer { public void pay() {} }`),
    undefined,
  ],
  [`${JAVA}/Checkout.java`]: [java(`@Service class Checkout { @Autowired Payer payer; void run() { payer.pay(); } }`)],
  [`${JAVA}/OrderMapper.java`]: [java(`interface OrderMapper extends BaseMapper<Order> {}`), undefined],
  [`${JAVA}/Paths.java`]: [
    java(`class Paths { static final String ORDERS = "/orders"; }`),
    java(`class Paths { static final String ORDERS = "/sales"; }`),
  ],
  [`${JAVA}/Orders.java`]: [
    java(`@Controller @RequestMapping(Paths.ORDERS) class Orders { OrderMapper mapper;
      @GetMapping("/list") String list(Order filter) { mapper.selectById(1); return "list"; }
      @PostMapping("/list") void save(Order order) { jdbc.update("update orders set id = 1"); } }`),
    java(`@RestController class Orders { @GetMapping("/orders/list") Order list() { return null; } }`),
    undefined,
  ],
  "shop/src/main/kotlin/shop/Seller.kt": [undefined, undefined, `package shop\nclass Seller { fun greet() = Buyer() }`],
  "copy/src/main/java/shop/Buyer.java": [undefined, java(`class Buyer { void greet() {} }`)],
  "shop/pom.xml": ["<project/>", undefined],
  "shop/src/main/resources/application.yml": [
    "spring:\n  application:\n    name: shop\n",
    "server:\n  servlet:\n    context-path: /shop\n",
  ],
  "shop/src/main/resources/templates/list.html": [
    `<html><a href="/orders/list">All</a></html>`,
    `<html><form method="post"><input></form></html>`,
    undefined,
  ],
  "shop/db/schema.sql": [
    "create table orders (id int);",
    "create table sales (id int);\ncreate view recent as select id from sales;",
  ],
  "tools/report.py": [undefined, `class Report:\n  def run(self):\n    self.print()\n  def print(self): pass\n`],
  "tools/notes.sh": ["echo one", "echo one\necho two"],
  "mini/app.json": [`{ "pages": ["cart/index"] }`],
  // With no markup in it, it is plain text, and still a page.
  "mini/cart/index.wxml": ["Soon", "Coming soon", undefined],
  "web/src/api.ts": [
    `export function list() { return fetch("/orders/list"); }`,
    `export const api = {};\napi.all = function () {};\nexport function list() { return fetch("/sales/list"); }`,
    `export function list() { return db.query("select id from orders where id = ?"); }`,
    undefined,
  ],
  "web/src/order.entity.ts": [
    undefined,
    undefined,
    `import { Column, Entity } from "typeorm";\n@Entity("orders") export class Order { @Column() id: number; }`,
  ],
  "web/src/views/Orders.vue": [
    `<template><p @click="list()"/></template>\n<script setup>\nimport { list } from "../api";\n</script>`,
    `<template><p/></template>`,
  ],
};
const PATHS = Object.keys(VERSIONS).sort();

async function outlineOf(path: string, text: string | undefined) {
  return text === undefined ? undefined : (await outlinerFor(`repos/${path}`, text, "hand-written"))?.();
}

const OUTLINES = new Map<string, (FileOutline | undefined)[]>();
for (const path of PATHS) OUTLINES.set(path, await Promise.all(VERSIONS[path]!.map((text) => outlineOf(path, text))));

function workspace() {
  const current = new Map(PATHS.map((path) => [path, OUTLINES.get(path)![0]]));
  const outlines = () => [...current.values()].filter((outline) => outline !== undefined);
  const save = (path: string, version: number) => current.set(path, OUTLINES.get(path)!.at(version));
  return { outlines, save };
}

Deno.test("after any series of edits, a link that reuses the last equals a fresh one", async () => {
  const save = fc.constantFrom(...PATHS).chain((path) =>
    fc.tuple(fc.constant(path), fc.nat(VERSIONS[path]!.length - 1))
  );
  const edit = fc.record({ saves: fc.array(save, { minLength: 1, maxLength: 2 }), isStored: fc.boolean() });
  let reused = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 20, maxLength: 20 }), async (edits) => {
      const { outlines, save } = workspace();
      let linker = new Linker();
      await linker.link(outlines());
      for (const { saves, isStored } of edits) {
        if (isStored) {
          const { record, outlines } = linker.last!;
          linker = Object.assign(new Linker(), { last: { record: structuredClone(record), outlines } });
        }
        for (const [path, version] of saves) save(path, version);
        const [relinked, fresh] = [await linker.link(outlines()), await new Linker().link(outlines())];
        assert.deepEqual(relinked.structure, fresh.structure);
        assert.deepEqual(fresh.warnings, []);
        if (relinked.resolvedFiles < fresh.resolvedFiles) reused++;
      }
    }),
    { seed: 15, numRuns: 25, endOnFailure: true },
  );
  assert(reused > 250, `only ${reused} links reused anything`);
});

Deno.test("an edit resolves only the files that it can affect", async () => {
  const { outlines, save } = workspace();
  const linker = new Linker();
  const after = async (path: string, version: number) => {
    save(path, version);
    const { resolvedFiles, structure } = await linker.link(outlines());
    return { resolvedFiles, structure: new Structure(structure) };
  };
  await linker.link(outlines());
  assert.equal((await after(`${JAVA}/Greeter.java`, 1)).resolvedFiles, 1);
  // For either, the three scripts and pages, and no Java.
  assert.equal((await after("tools/notes.sh", 1)).resolvedFiles, 3);
  assert.equal((await after("web/src/views/Orders.vue", 1)).resolvedFiles, 3);

  // Checkout does not name the class, but now gets its bean.
  const { resolvedFiles, structure } = await after(`${JAVA}/CardPayer.java`, 1);
  assert.equal(resolvedFiles, 2);
  assert.deepEqual(linked(structure, "Checkout.run", "calls"), ["CardPayer.pay"]);

  // A third class leaves one candidate for a guess.
  assert.deepEqual(linked((await after(`${JAVA}/Mailer.java`, 1)).structure, "Letters.post", "calls"), []);
  const { structure: guessed } = await after(`${JAVA}/Postman.java`, 1);
  assert.deepEqual(linked(guessed, "Letters.post", "calls"), ["Mailer.sendWelcomeLetter?"]);
});
