import assert from "node:assert/strict";
import { javaFiles, linked, structureOf } from "./support.ts";

const MODEL = [
  "@Data @Builder class Order { private Buyer buyer; private List<Item> items; void pay() {} }",
  "class Item { void pay() {} }",
  "class Buyer { void pay() {} }",
  "interface OrderMapper extends BaseMapper<Order> {}",
  "record Line(Item item, int count) {}",
  `class Lists {
    static <T> T proxy(T target) { return null; }
    static <T> T any() { return null; }
    static <T, U> List<U> convert(Collection<T> from, Function<T, U> step) { return null; }
    static <T> T bean(Class<T> type) { return null; }
  }`,
];

const RECEIVERS: [string, string, string][] = [
  ["a field", "buyer.pay();", "Buyer.pay"],
  ["a local that hides a field", "Item buyer = null; buyer.pay();", "Item.pay"],
  ["a field after the block of such a local", "{ Item buyer = null; } buyer.pay();", "Buyer.pay"],
  ["a cast", "((Item) any).pay();", "Item.pay"],
  ["a pattern", "if (any instanceof Item found) found.pay();", "Item.pay"],
  ["var and a Lombok getter", "var who = order.getBuyer(); who.pay();", "Buyer.pay"],
  ["a chained Lombok setter", "new Order().setBuyer(buyer).pay();", "Order.pay"],
  ["a Lombok builder", "Order.builder().buyer(buyer).build().pay();", "Order.pay"],
  ["a loop", "for (var item : order.getItems()) item.pay();", "Item.pay"],
  ["a lambda over a list", "order.getItems().forEach(item -> item.pay());", "Item.pay"],
  ["a lambda over a map", "byBuyer.forEach((key, value) -> key.pay());", "Buyer.pay"],
  ["a stream", "byBuyer.values().stream().map(Order::getBuyer).findFirst().get().pay();", "Buyer.pay"],
  ["a method reference", "order.getItems().forEach(Item::pay);", "Item.pay"],
  ["a generic helper's lambda", "convert(byBuyer.values(), each -> each.getBuyer()).get(0).pay();", "Buyer.pay"],
  ["a class literal", "Lists.bean(Item.class).pay();", "Item.pay"],
  ["a library's class literal", "context.getBean(Item.class).pay();", "Item.pay"],
  ["a data mapper's entity", "mapper.selectById(1).pay();", "Order.pay"],
  ["a type test's record pattern", "if (any instanceof Line(Item item, int count)) item.pay();", "Item.pay"],
  ["an inferred record component", "if (any instanceof Line(var item, var count)) item.pay();", "Item.pay"],
  [
    "a switch's pattern",
    "switch (any) { case Item buyer when buyer != null -> buyer.pay(); default -> {} }",
    "Item.pay",
  ],
  [
    "a switch's value",
    "var one = switch (1) { case 1 -> new Item(); default -> { yield null; } }; one.pay();",
    "Item.pay",
  ],
  ["a record's accessor", "new Line(null, 1).item().pay();", "Item.pay"],
  ["an explicit type argument", "Lists.<Item>any().pay();", "Item.pay"],
  ["a new array", "for (var item : new Item[] { null }) item.pay();", "Item.pay"],
  ["a declared function type", "Function<Map<Long, Item>, Long> f = all -> all.get(1L).pay();", "Item.pay"],
  ["a collector", "order.getItems().stream().collect(Collectors.toMap(i -> i.pay(), i -> i));", "Item.pay"],
  ["a comparator", "order.getItems().sort(Comparator.comparing(i -> i.pay()).reversed());", "Item.pay"],
  ["groups", "byBuyer.values().stream().collect(groupingBy(Order::getBuyer)).get(buyer).get(0).pay();", "Order.pay"],
  ["a map's entries", "byBuyer.entrySet().forEach(entry -> entry.getKey().pay());", "Buyer.pay"],
  ["an Optional", "Optional.ofNullable(order).map(Order::getBuyer).ifPresent(b -> b.pay());", "Buyer.pay"],
  ["a future", "CompletableFuture.supplyAsync(() -> order).thenApply(o -> o.getBuyer()).join().pay();", "Buyer.pay"],
  [
    "Reactor",
    "Mono.just(order).flatMapMany(o -> Flux.fromIterable(o.getItems())).subscribe(i -> i.pay());",
    "Item.pay",
  ],
  ["a proxy of its own class", "SpringUtil.getBean(getClass()).buyer.pay();", "Buyer.pay"],
  ["a proxy of this", "Lists.proxy(this).buyer.pay();", "Buyer.pay"],
  ["a builder's type", "Order.OrderBuilder b = Order.builder(); b.build().pay();", "Order.pay"],
  ["a Lombok wither", "order.withBuyer(buyer).pay();", "Order.pay"],
  ["a full name", "shop.Lists.bean(shop.Buyer.class).pay();", "Buyer.pay"],
];

Deno.test("a call is resolved through its receiver's type", async (test) => {
  const methods = RECEIVERS.map(([, body], index) => `void m${index}(Order order, Object any) { ${body} }`);
  const structure = await structureOf(javaFiles(
    ...MODEL,
    `import static shop.Lists.convert;
    class Till { Buyer buyer; OrderMapper mapper; Map<Buyer, Order> byBuyer; ${methods.join("\n")} }`,
  ));
  for (const [index, [receiver, , expected]] of RECEIVERS.entries()) {
    await test.step(receiver, () => {
      assert.deepEqual(linked(structure, `m${index}`, "calls").filter((name) => name.includes(".pay")), [expected]);
    });
  }
});

Deno.test("imports decide between classes of one name, and a library's class hides the project's", async () => {
  const structure = await structureOf({
    "s/a/Orders.java": "package a; public class Orders { void close() {} }",
    "s/b/Orders.java": "package b; public class Orders { void close() {} }",
    "s/a/Near.java": "package a; import b.Orders; class Near { void run(Orders o) { o.close(); } }",
    "s/a/Far.java": "package a; import org.lib.Orders; class Far { void run(Orders o) { o.close(); } }",
  });
  const callers = (name: string) =>
    structure.callers(structure.find(name)[0]!).map(({ from }) => structure.pathOf(from));
  assert.deepEqual(callers("a.Orders.close"), []);
  assert.deepEqual(callers("b.Orders.close"), ["repos/s/a/Near.java"]);
});

Deno.test("overloads are told apart by arity, argument types and the shape of a lambda", async () => {
  const structure = await structureOf(javaFiles(`class Log {
    void add(String text) {}
    void add(Long id) {}
    void add(String text, Object... more) {}
    void add(Runnable job) {}
    void add(Function<String, String> edit) {}
    void byText() { add("a"); }
    void byId(long id) { add(id); }
    void byMany() { add("a", 1, 2); }
    void byJob() { add(() -> {}); }
    void byEdit() { add(text -> text); }
  }`));
  const calledLines = (name: string) =>
    structure.callees(structure.find(name)[0]!).map(({ to }) => structure.lineOf(to));
  assert.deepEqual(["byText", "byId", "byMany", "byJob", "byEdit"].map(calledLines), [[3], [4], [5], [6], [7]]);
});

Deno.test("a method overrides those of all its ancestors, through type variables", async () => {
  const structure = await structureOf(javaFiles(
    "interface Handler<T> { void handle(T value); void handle(int code); }",
    "abstract class Base<V> implements Handler<V> { public void handle(V value) {} V current() { return null; } }",
    "class Paid extends Base<Paid> { public void handle(Paid value) { super.handle(value); current().done(); } void done() {} }",
  ));
  assert.deepEqual(linked(structure, "Paid.handle", "overrides"), ["Base.handle", "Handler.handle"]);
  assert.deepEqual(linked(structure, "Paid.handle", "calls"), ["Base.current", "Base.handle", "Paid.done"]);
});

Deno.test("only a distinctive name on an unknown receiver is guessed", async () => {
  const structure = await structureOf(javaFiles(
    "class Stock { void releaseLockedStock() {} void clear() {} }",
    "class Job { void run(Lib lib) { lib.any().releaseLockedStock(); lib.any().clear(); } }",
  ));
  assert.deepEqual(linked(structure, "Job.run", "calls"), ["Stock.releaseLockedStock?"]);
});

Deno.test("constants are linked to their uses, and Lombok accessors to their fields", async () => {
  const structure = await structureOf(javaFiles(
    ...MODEL,
    'interface Codes { Code SOLD_OUT = new Code(1, "库存不足"); }',
    "enum State { PAID }",
    "import static shop.Codes.*; class Job { void run(Order o) { o.setBuyer(null); fail(SOLD_OUT, State.PAID); } }",
  ));
  assert.deepEqual(linked(structure, "Job.run", "uses", "writes"), ["Codes.SOLD_OUT", "Order.buyer", "State.PAID"]);
});

Deno.test("events and messages reach their listeners by class or by channel", async () => {
  const structure = await structureOf(javaFiles(
    "class PaidEvent {}",
    'interface Queues { String CANCEL = "order." + "cancel"; }',
    "class Points { @EventListener void onPaid(PaidEvent event) {} }",
    '@RabbitListener(queues = "order.cancel") class Canceller { @RabbitHandler void handle(Long id) {} }',
    `class Sender {
      RabbitTemplate rabbit;
      void paid() { context.publishEvent(new PaidEvent()); }
      void cancel(Long id) { rabbit.convertAndSend(Queues.CANCEL, id); }
    }`,
  ));
  assert.deepEqual(linked(structure, "Sender.paid", "notifies"), ["Points.onPaid"]);
  assert.deepEqual(linked(structure, "Sender.cancel", "notifies"), ["Canceller.handle"]);
});

Deno.test("routes join class and method mappings, constants and interfaces, and Feign reaches them", async () => {
  const structure = await structureOf(javaFiles(
    'interface Paths { String ROOT = "/v1"; String STOCK = ROOT + "/stock"; }',
    '@FeignClient(name = "stock") interface StockApi { @PutMapping(Paths.STOCK + "/lock") void lock(); }',
    "@RestController class StockApiImpl implements StockApi { public void lock() {} }",
    '@RestController @RequestMapping("order/") class Orders { @GetMapping({"{id}", ""}) void show() {} }',
  ));
  const routes = structure.routes.map(({ method, path, symbol }) => `${method} ${path} ${structure.nameOf(symbol)}`);
  assert.deepEqual(routes, ["GET /order show", "GET /order/{id} show", "PUT /v1/stock/lock lock"]);
  assert.deepEqual(linked(structure, "StockApi.lock", "requests"), ["StockApiImpl.lock"]);
});
