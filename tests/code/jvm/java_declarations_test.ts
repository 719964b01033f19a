import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Linker } from "../../../src/code/link.ts";
import { javaFiles, linked, structureOf } from "../structure/support.ts";
import { outlineText } from "../../support/outline.ts";

Deno.test("this(...) and super(...) reach the constructor that fits", async () => {
  const structure = await structureOf(javaFiles(
    "class Base {\nBase(String name) {}\nBase(long id) {} }",
    "class Shop extends Base {\nShop() { this(1L); }\nShop(long id) { super(id); } }",
  ));
  const calls = structure.find("Shop.Shop").flatMap((id) => structure.callees(id))
    .map(({ to }) => `${structure.nameOf(to)}:${structure.lineOf(to)}`);
  assert.deepEqual(calls, ["Shop:4", "Base:4"]);
});

Deno.test("an anonymous class implements its interface, and runs for the method that makes it", async () => {
  const structure = await structureOf(javaFiles(
    "abstract class Task { abstract void work(); void report() {} }",
    "class Stock { void count() {} }",
    `class Shop {
      Task kept = new Task() { void work() {} };
      void report() {}
      void helper() {}
      void open(Stock stock) { start(new Task() { void work() { stock.count(); report(); helper(); } }); }
      void again() { kept.report(); }
    }`,
  ));
  assert.deepEqual(linked(structure, "Shop.open", "calls"), ["Shop.open.new Task.work"]);
  assert.deepEqual(linked(structure, "open.new Task.work", "calls"), ["Shop.helper", "Stock.count", "Task.report"]);
  assert.deepEqual(linked(structure, "open.new Task.work", "overrides"), ["Task.work"]);
  assert.deepEqual(linked(structure, "Shop.again", "calls"), ["Task.report"]);
});

Deno.test("local, inner and inherited nested classes are found", async () => {
  const structure = await structureOf(javaFiles(
    "class Outer { class Inner { void go() {} } static class Deep { static class Er { static void go() {} } } }",
    `class Shop extends Outer {
      void local() { class Step { void go() {} } new Step().go(); }
      void inner(Outer outer) { outer.new Inner().go(); }
      void nested() { Outer.Deep.Er.go(); }
      void inherited(Inner inner) { inner.go(); }
    }`,
  ));
  assert.deepEqual(
    ["local", "Shop.inner", "nested", "inherited"].flatMap((name) => linked(structure, name, "calls")),
    ["Shop.local.Step.go", "Outer.Inner.go", "Outer.Deep.Er.go", "Outer.Inner.go"],
  );
});

Deno.test("an enum's value overrides its methods, and a switch uses its values", async () => {
  const structure = await structureOf(javaFiles(
    "enum Fee { FLAT { int of(int sum) { return base(); } }, FREE; int of(int sum) { return 0; } int base() { return 1; } }",
    "enum Other { FREE }",
    "class Till { void charge(Fee fee) { switch (fee) { case FREE: break; } } }",
  ));
  assert.deepEqual(linked(structure, "FLAT.of", "overrides", "calls"), ["Fee.base", "Fee.of"]);
  assert.deepEqual(linked(structure, "Till.charge", "uses"), ["Fee.FREE"]);
});

Deno.test("generated constructors, increments and fluent setters write fields", async () => {
  const structure = await structureOf(javaFiles(
    "record Line(long sku, int count) {}",
    "@AllArgsConstructor class Box { static int made; int width; int height; }",
    '@Builder(builderMethodName = "with") class Cart { @Singular List<Line> lines; boolean isOpen; }',
    `class Shop {
      int sold;
      void make() { new Line(1, 2); new Box(1, 2); }
      void sell(Cart cart) { sold++; Cart.with().line(null); cart.setOpen(true); }
    }`,
  ));
  assert.deepEqual(linked(structure, "make", "writes"), ["Box.height", "Box.width", "Line.count", "Line.sku"]);
  assert.deepEqual(linked(structure, "sell", "writes"), ["Cart.isOpen", "Cart.lines", "Shop.sold"]);
});

Deno.test("nested and qualified annotations are uses of their types", async () => {
  const structure = await structureOf(javaFiles(
    "public @interface Audit { @interface Part {} }",
    "class Shop { @shop.Audit void a() {} @Audit.Part void b() {} @org.lib.Audit void c() {} }",
  ));
  assert.deepEqual(["a", "b", "c"].map((name) => linked(structure, name, "uses")), [["Audit"], ["Audit.Part"], []]);
});

Deno.test("a constructor reference that maps means the constructor for the element", async () => {
  const structure = await structureOf(javaFiles(
    "class Order {}",
    "class View { View() {}\nView(String text) {}\nView(Order order) {} }",
    "class Page { void show(List<Order> all) { all.stream().map(View::new); } }",
  ));
  assert.deepEqual(structure.callees(structure.find("show")[0]!).map(({ to }) => structure.lineOf(to)), [4]);
});

Deno.test("what another party's library gives back is not guessed to be the project's", async () => {
  const structure = await structureOf(javaFiles(
    "class Cache { void reverseRangeWithScores() {} void put(Cache other) {}\nvoid put(Map all) {} }",
    `import org.redis.Template;
    class Ranks { void top(Template redis, Cache cache) { redis.sets().reverseRangeWithScores(); cache.put(redis.all()); } }`,
  ));
  assert.deepEqual(linked(structure, "top", "calls"), ["Cache.put"]);
});

Deno.test("the most specific overload is chosen", async () => {
  const structure = await structureOf(javaFiles(
    "class Animal {}",
    "class Dog extends Animal {}",
    "class Puppy extends Dog {}",
    `class Vet { void see(Animal a) {}
      void see(Dog d) {}
      void see(int id) {}
      void see(long id) {}
      void byPuppy() { see(new Puppy()); } void byInt() { see(1); } void byLong() { see(1L); } }`,
  ));
  const lines = (name: string) =>
    structure.outgoing(structure.find(name)[0]!, ["calls"]).map(({ to }) => structure.lineOf(to));
  assert.deepEqual(["byPuppy", "byInt", "byLong"].map(lines), [[3], [4], [5]]);
});

const EVERY_FORM = `package shop;
@RequestMapping(method = GET) @interface Get { @AliasFor("path") String value() default "/a"; }
record Line(int sku, String... notes) { Line { check(sku); } }
enum Fee { FLAT(1) { int of() { return base(); } }; Fee(int rate) {} }
@FeignClient(name = "a", url = "b") interface Api { @Get("/a") void a(); @RequestLine("GET /b") void b(); }
@RestController @Path("p") class Shop extends Base<Shop> {
  @Resource(name = "a") Api api; RestTemplate rest;
  Shop() { this(1); } Shop(int a) { super(a); }
  @Get @PreAuthorize("@a.b()") RouterFunction<?> all(Object any) {
    var v = switch (any) { case Line(int a, var b) when a > 1 -> a; case FLAT -> { yield 1; } default -> throw fail(); };
    start(new Task() { void run() { this.<Line>go(Line::new); count++; } }, outer.new Inner());
    rest.put(String.format("/a/%s", new StringBuilder("b").append(v).toString()), Map.of("a", 1));
    config.addPathPrefix("/a", t -> !t.getName().contains("b") && ant.match("**", t.getName()));
    return route().path("/a", b -> b.GET("/b", r -> api.a())).build();
  }
}`;

Deno.test("half-written Java of every form outlines, and no framework fails on it", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(EVERY_FORM.length), fc.nat(30), async (cut, length) => {
      const text = EVERY_FORM.slice(0, cut) + EVERY_FORM.slice(length === 0 ? Infinity : cut + length);
      const outline = (await outlineText("Shop.java", text, "hand-written"))!;
      outline.symbols.forEach(({ parent, startLine, line, endLine }, index) => {
        assert.ok(parent < index && startLine <= line && line <= endLine);
      });
      assert.deepEqual((await new Linker().link([outline])).warnings, []);
    }),
    { seed: 3, numRuns: 300 },
  );
});
