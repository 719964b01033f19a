import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Linker } from "../../../src/code/link.ts";
import { javaFiles, linked, structureOf } from "../structure/support.ts";
import { outlineText } from "../../support/outline.ts";
import { kotlinFile, shownTexts } from "./support.ts";

const MODEL = `
class Buyer { fun pay() {} }
class Item { fun pay() {} }
data class Order(val buyer: Buyer, val items: List<Item> = emptyList(), var status: Int = 0) { fun pay() {} }
typealias Items = List<Item>
typealias Customer = Buyer
object Tills { fun main() = Item() }
class Cart { companion object Factory { fun empty(): Item = Item() } }
interface Orders : JpaRepository<Order, Long>
fun <T> retry(times: Int = 3, work: () -> T): T = work()
fun order(build: Order.() -> Unit) {}
fun Order.best(): Item = items.first()
val Order.payer get() = buyer
fun Guest(name: String) = Buyer()
`;

const RECEIVERS: [string, string, string][] = [
  ["a constructor's property", "buyer.pay()", "Buyer"],
  ["safe calls", "order?.buyer!!.pay()", "Buyer"],
  ["an elvis", "val one = order.items.firstOrNull() ?: return\none.pay()", "Item"],
  ["a lazy property", "spare.pay()", "Item"],
  ["it", "order.items.filter { true }.forEach { it.pay() }", "Item"],
  ["let", "order.let { it.buyer }.pay()", "Buyer"],
  ["apply", "Item().apply { pay() }", "Item"],
  ["with, inside another lambda", "order.items.forEach { with(buyer) { it.pay() } }", "Item"],
  ["this in run", "buyer.run { this.pay() }", "Buyer"],
  ["a lambda with a receiver", "order { pay() }", "Order"],
  ["a smart cast", "if (any is Item) any.pay()", "Item"],
  ["a smart cast after a guard", "if (any !is Item) return\nany.pay()", "Item"],
  ["a branch of when", "when (any) { is Buyer -> any.pay()\n else -> {} }", "Buyer"],
  ["a cast", "(any as? Item)?.pay()", "Item"],
  ["a data class taken apart", "val (who, _) = order\nwho.pay()", "Buyer"],
  ["a map taken apart", "for ((who, _) in byBuyer) who.pay()", "Buyer"],
  ["a lambda over a map", "byBuyer.forEach { (_, one) -> one.pay() }", "Order"],
  ["an index", "order.items[0].pay()", "Item"],
  ["a copy", "order.copy(status = 2).pay()", "Order"],
  ["named and default arguments", "Order(buyer = buyer).pay()", "Order"],
  ["an object", "Tills.main().pay()", "Item"],
  ["a companion", "Cart.empty().pay()", "Item"],
  ["a companion by its name", "Cart.Factory.empty().pay()", "Item"],
  ["an extension function", "order.best().pay()", "Item"],
  ["an extension property", "order.payer.pay()", "Buyer"],
  ["a generic function's lambda", "retry(2) { Item() }.pay()", "Item"],
  ["a trailing lambda after a default", "retry { Item() }.pay()", "Item"],
  ["a function with a capital", 'Guest("a").pay()', "Buyer"],
  ["aliases", "val all: Items = load()\nall.first().pay()", "Item"],
  ["an alias of a class", "val who: Customer = load()\nwho.pay()", "Buyer"],
  ["a reference", "order.items.forEach(Item::pay)", "Item"],
  ["a reified type", "context.getBean<Item>().pay()", "Item"],
  ["a repository", "orders.findByIdOrNull(1)?.pay()", "Order"],
  ["a template", 'println("paid ${buyer.pay()}")', "Buyer"],
  ["a chain over lines", "order\n.items\n.map { it }\n.last()\n.pay()", "Item"],
  ["a local function", "fun mine() = Item()\nmine().pay()", "Item"],
];

Deno.test("a Kotlin call is resolved through its receiver's type", async (test) => {
  const methods = RECEIVERS.map(([, body], index) => `fun m${index}(order: Order, any: Any) {\n${body}\n}`);
  const structure = await structureOf({
    ...kotlinFile("Model", MODEL),
    ...kotlinFile(
      "Till",
      `class Till(private val buyer: Buyer, val orders: Orders, val byBuyer: Map<Buyer, Order>) {
        val spare by lazy { Item() }
        fun pay() {}
        ${methods.join("\n")}
      }`,
    ),
  });
  for (const [index, [receiver, , expected]] of RECEIVERS.entries()) {
    await test.step(receiver, () => {
      const calls = linked(structure, `m${index}`, "calls").filter((name) => name.includes(".pay"));
      assert.deepEqual(calls, [`${expected}.pay`]);
    });
  }
});

Deno.test("Java and Kotlin call each other under their JVM names", async () => {
  const structure = await structureOf({
    ...kotlinFile("Money", "fun round(sum: Double) = 1\nfun String.cents() = 1\nconst val RATE = 1"),
    "shop/Text.kt": '@file:JvmName("Texts")\npackage shop\nfun pad() {}',
    ...kotlinFile(
      "Coupon",
      `class Coupon(var code: String) : Priced {
        override fun price(count: Int): Long = 1
        fun use(member: Member) { member.name = member.title + member.name }
        companion object { @JvmStatic fun next() = 1 }
      }
      object Clock { fun now() = 1 }`,
    ),
    ...javaFiles(
      "interface Priced { long price(int count); }",
      `class Member { private String name; public String getName() { return name; }
        public void setName(String name) { this.name = name.trim(); } public String getTitle() { return "Dr " + name; } }`,
      `class Till { void sell(Coupon coupon) {
        MoneyKt.round(MoneyKt.RATE); MoneyKt.cents("1"); Texts.pad(); Clock.INSTANCE.now();
        Coupon.Companion.next(); coupon.setCode(coupon.getCode()); } }`,
    ),
  });
  assert.deepEqual(linked(structure, "sell", "calls"), [
    "Clock.now",
    "Coupon.next",
    "Money.cents",
    "Money.round",
    "Text.pad",
  ]);
  assert.deepEqual(linked(structure, "sell", "reads", "writes", "uses"), ["Coupon.code", "Coupon.code", "Money.RATE"]);
  assert.deepEqual(linked(structure, "use", "calls", "reads"), ["Member.getName", "Member.getTitle", "Member.setName"]);
  assert.deepEqual(linked(structure, "Coupon.price", "overrides"), ["Priced.price"]);
});

Deno.test("an extension is chosen by its import and its receiver", async () => {
  const structure = await structureOf({
    "s/a/A.kt": "package a\nclass Box\nclass Bag\nfun Box.show() {}",
    "s/a/B.kt": "package a\nfun Bag.show() {}",
    "s/c/C.kt": "package c\nimport a.Bag\nfun Bag.show() {}",
    "s/d/D.kt":
      "package d\nimport a.*\nimport c.show as print\nfun one(bag: Bag) = bag.show()\nfun two(bag: Bag) = bag.print()",
  });
  assert.deepEqual(["one", "two"].map((name) => linked(structure, name, "calls")), [["B.show"], ["C.show"]]);
});

Deno.test("constructors, copies, apply and assignments write properties", async () => {
  const structure = await structureOf(kotlinFile(
    "Shop",
    `${MODEL}
    fun byPosition(buyer: Buyer) = Order(buyer)
    fun byCopy(order: Order) = order.copy(status = 1)
    fun byApply(order: Order) = order.apply { status = 2 }
    fun byStep(order: Order) { order.status++ }`,
  ));
  assert.deepEqual(
    ["byPosition", "byCopy", "byApply", "byStep"].flatMap((name) => linked(structure, name, "writes")),
    ["Order.buyer", "Order.status", "Order.status", "Order.status"],
  );
});

const SAMPLE = `package shop

import a.b.C as D

/** 退款 /* nested */ */
@RestController
@RequestMapping(value = ["/refund"])
open class Refunds<T : Base> @Inject constructor(
    /** 上限 */
    @field:Max(3) private val limit: Int = 1,
    desk: Desk, // no property
) : Base<T>(desk), Audit by desk {
    @Autowired lateinit var log: Log
    var total = 2
        private set
    val size: Int get() = 1
    init { check(limit > 0) }
    constructor() : this(1, Desk())

    // 申请退款
    @PostMapping("/apply")
    override suspend fun <R> T.apply(@Param("a") step: (Int, T) -> R, vararg notes: String): R? {
        // 校验金额
        val limit = if (a < b && c > (d)) 1 else 2
        get("/a") { fail("金额超限 $limit \${x.y("z")}") }
        return try { step(1, this) } catch (e: Error) { null } finally { }
    }
    enum class Way(val code: Int) { CASH(1),
/** 卡 */ CARD(2) { override fun fee() = 1 }; open fun fee() = 0 }
    private val hook = object : Hook { override fun run() {} }
}
fun interface Hook { fun run() }
`;

Deno.test("a Kotlin outline has each declaration with its range, comment and signature", async () => {
  const { symbols, imports } = (await outlineText("Refunds.kt", SAMPLE.replaceAll("\n", "\r\n"), "hand-written"))!;
  assert.deepEqual(imports, [{ local: "D", from: "a.b", name: "C" }]);
  assert.equal(
    symbols.map(({ name }) => name).join(" "),
    "Refunds limit log total size Refunds apply Way code CASH CARD fee fee hook new Hook run Hook run",
  );
  const named = (name: string) => symbols.find((symbol) => symbol.name === name)!;
  const { startLine, line, endLine, signature, doc, comments, strings, receiver } = named("apply");
  assert.deepEqual([startLine, line, endLine, doc, comments, receiver], [20, 22, 27, "申请退款", ["校验金额"], "T"]);
  assert.equal(signature, "override suspend fun <R> T.apply(step: (Int, T) -> R, vararg notes: String): R?");
  assert.deepEqual(strings, ["/a", "金额超限 ", " ", "z"]);
  assert.deepEqual([named("limit").doc, named("CARD").doc], ["上限", "卡"]);
  assert.deepEqual(named("Refunds").supertypes, ["Base<T>", "Audit"]);
});

Deno.test("templates, raw strings and constants come to their texts", async () => {
  const texts = await shownTexts(
    "Keys.kt",
    `const val ROOT = "/v1"
    object Keys { const val USER = "$ROOT/user" }
    enum class Topic(val code: String) { PAID("order.paid") }
    fun all(id: Long) {
      show("\${Keys.USER}/$id"); show("\\\${a.b}"); show($$"\${a.b}/$$ROOT"); show(Topic.PAID.code); show(Topic.PAID.name)
      show("""select "a" from t""".trimIndent()); show("/a/%s".format(ROOT))
    }`,
  );
  assert.deepEqual(texts, ["/v1/user/{}", "${a.b}", "${a.b}//v1", "order.paid", "PAID", 'select "a" from t', "/a//v1"]);
});

Deno.test("half-written Kotlin outlines and links, with ranges inside the file", async () => {
  const uses = RECEIVERS.map(([, body]) => body).join("\n");
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(SAMPLE, `${MODEL}\nfun all(order: Order) {\n${uses}\n}`),
      fc.nat(2_000),
      fc.nat(40),
      async (whole, start, length) => {
        const cut = start % whole.length;
        const text = whole.slice(0, cut) + whole.slice(length === 0 ? Infinity : cut + length);
        const outline = (await outlineText("A.kt", text, "hand-written"))!;
        outline.symbols.forEach(({ parent, startLine, line, endLine }, index) => {
          assert.ok(parent < index && startLine <= line && line <= endLine && endLine <= text.split("\n").length);
        });
        assert.deepEqual((await new Linker().link([outline])).warnings, []);
      },
    ),
    { seed: 11, numRuns: 400 },
  );
});

Deno.test("very deep or long Kotlin does not overflow the stack", async () => {
  const pieces = [
    "(",
    "{ ",
    "a.b().",
    "!",
    "if (a) ",
    '"${',
    "class A { ",
    "List<",
    "a + ",
    "@A(",
    "a ?: ",
    "enum class A { B { ",
  ];
  for (const piece of pieces) {
    const outline = (await outlineText("A.kt", `fun a() = ${piece.repeat(5_000)}1`, "hand-written"))!;
    assert.deepEqual((await new Linker().link([outline])).warnings, [], piece);
  }
});
