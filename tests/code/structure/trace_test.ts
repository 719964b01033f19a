import assert from "node:assert/strict";
import { estimateTokens } from "../../../src/text/budget.ts";
import { trace } from "../../../src/tools/trace.ts";
import { javaFiles, kbOfRepos } from "./support.ts";

const kb = await kbOfRepos({
  ...javaFiles(
    `@RestController @RequestMapping("/order") class OrderController {
      OrderService orders;
      @Operation(summary = "取消订单") @PostMapping("/{id}/cancel")
      void cancelByUser(Long id) { orders.cancel(id); }
    }`,
    "interface OrderService { void cancel(Long id); }",
    `class OrderServiceImpl implements OrderService {
      OrderMapper mapper;
      public void cancel(Long id) { mapper.markCancelled(id); cancel(id); }
      void expire() { getSelf().cancel(1L); }
      OrderServiceImpl getSelf() { return this; }
    }`,
    "class OtherOrders implements OrderService { public void cancel(Long id) {} void own() { cancel(1L); } }",
    "interface OrderMapper { void markCancelled(Long id); }",
    "class Tickets { void cancel() {} void refund() { cancel(); } }",
    "@Data class Base { int state; void touch() {} }",
    "class Heir extends Base { void use() { touch(); getState(); } }",
    `class Busy { void hub() {} ${Array.from({ length: 30 }, (_, n) => `void user${n}() { hub(); }`).join("\n")} }`,
    ...Array.from({ length: 8 }, (_, n) => `class Common${n} { void list() {} }`),
  ),
  "shop/src/main/resources/OrderMapper.xml":
    '<mapper namespace="shop.OrderMapper"><update id="markCancelled">update orders set state = 4</update></mapper>',
  "shop/schema.sql": "CREATE TABLE orders (state int);",
  "shop/sqlite.sql": "CREATE TABLE orders (state int);",
  "shop/src/test/java/shop/OrderTest.java":
    "package shop; class OrderTest { void t(OrderService s) { s.cancel(1L); } }",
  "web/src/api/order.ts": "export const cancelOrder = (id) => request.post({ url: `/order/${id}/cancel` })",
  "web/src/Detail.vue":
    "<script setup>import { cancelOrder } from '@/api/order'\nconst drop = () => cancelOrder(1)</script>",
});
kb[Symbol.dispose]();

async function steps(target: string, more = {}) {
  return (await kb.call(trace, { target, ...more })).data.steps.map(({ symbol, depth }) => `${depth} ${symbol}`);
}

Deno.test("an implementation's callers include its interface's, but not a sibling's", async () => {
  assert.deepEqual(await steps("OrderServiceImpl.cancel"), [
    "1 OrderController.cancelByUser",
    "1 OrderServiceImpl.expire",
  ]);
});

Deno.test("an interface's callers include those of every implementation, and tests only on request", async () => {
  const { data, text } = await kb.call(trace, { target: "OrderService.cancel" });
  assert.equal(data.total, 3);
  assert.match(text, /1 in tests: include_tests=true/);
  assert.ok((await steps("OrderService.cancel", { include_tests: true })).includes("1 OrderTest.t"));
});

Deno.test("callees pass through an interface for free, down to the mapper's XML and its table", async () => {
  assert.deepEqual(await steps("cancelByUser", { direction: "callees", depth: 3 }), [
    "1 OrderService.cancel",
    "1 OrderServiceImpl.cancel",
    "1 OtherOrders.cancel",
    "2 OrderMapper.markCancelled",
    "2 OrderMapper.markCancelled",
    "3 orders",
  ]);
});

Deno.test("the impact of a table reaches the page, one call for each depth", async () => {
  assert.deepEqual((await steps("schema.sql", { depth: 5 })).filter((step) => !step.includes("expire")), [
    "1 OrderMapper.markCancelled",
    "2 OrderServiceImpl.cancel",
    "3 OrderController.cancelByUser",
    "4 order.cancelOrder",
    "5 Detail.drop",
  ]);
});

Deno.test("a URL as a browser shows it gives the controller, the API function and the page", async () => {
  const { text } = await kb.call(trace, { target: "https://shop.test/admin-api/order/42/cancel?from=list#top" });
  assert.deepEqual(text.split("\n").slice(1), [
    "OrderController.cancelByUser [POST /order/{id}/cancel] — 取消订单  repos/shop/src/main/java/shop/OrderController.java:5",
    "  repos/web/src/api/order.ts",
    "  ← order.cancelOrder (over HTTP)  1| export const cancelOrder = (id) => request.post({ url: `/order/${id}/cancel` })",
    "    repos/web/src/Detail.vue",
    "    ← Detail.drop  2| const drop = () => cancelOrder(1)</script>",
  ]);
});

Deno.test("a target may be written in many ways", async () => {
  const spellings = [
    "shop.Tickets.cancel",
    "Tickets#cancel()",
    "Tickets::cancel",
    " `tickets.CANCEL` ",
    "谁调用了 Tickets.cancel",
  ];
  for (const target of spellings) assert.deepEqual(await steps(target), ["1 Tickets.refund"], target);
  for (
    const target of [
      "POST /order/{id}/cancel",
      "order/:id/cancel/",
      "OrderController.java:5",
      "谁调用了/order/1/cancel",
    ]
  ) {
    assert.equal((await steps(target))[0], "1 order.cancelOrder", target);
  }
  for (const target of ["Heir.touch", "Heir.getState", "Base"]) assert.ok((await steps(target)).includes("1 Heir.use"));
});

Deno.test("an ambiguous name lists its candidates, and traces them when they are few", async () => {
  const few = await kb.call(trace, { target: "cancel" });
  assert.equal(few.data.meanings, 2);
  assert.match(few.text, /ambiguous[^]*OrderService\.cancel[^]*Tickets\.cancel.*\n {2}← Tickets\.refund/);
  const many = await kb.call(trace, { target: "list", max_results: 5 });
  assert.deepEqual([many.data.targets.length, many.data.steps, many.data.next_offset], [5, [], 5]);
  assert.match(many.text, /8 candidates[^]*3 more: call again with offset=5/);
});

Deno.test("a misspelt name or URL gets suggestions", async () => {
  const suggested = async (target: string) => (await kb.call(trace, { target })).data.suggestions[0];
  assert.equal(await suggested("markCanceled"), "markCancelled");
  assert.equal(await suggested("OrderService.cancle"), "OrderService.cancel");
  assert.equal(await suggested("OrderServise.cancel"), "OrderService.cancel");
  assert.equal(await suggested("/order/7/cancle"), "/order/{id}/cancel");
  for (const target of [" ", ".", "/", "(", "订单\n\x1b[0m", "a.*["]) {
    assert.match((await kb.call(trace, { target })).text, /^No symbol or endpoint matches [^\n]*$/);
  }
});

Deno.test("following each reply's offset shows every step once, within the budget", async () => {
  const seen: string[] = [];
  for (let offset: string | undefined = "0"; offset;) {
    const { text }: { text: string } = await kb.call(trace, {
      target: "hub",
      offset,
      max_tokens: 150,
      max_results: 12,
    });
    assert.ok(estimateTokens(text) <= 150);
    seen.push(...text.match(/(?<=Busy\.)user\d+/g)!);
    offset = /offset=(\d+)/.exec(text)?.[1];
  }
  assert.deepEqual(seen, Array.from({ length: 30 }, (_, n) => `user${n}`));
});

Deno.test("a table that each SQL dialect defines is one target", async () => {
  const { data } = await kb.call(trace, { target: "orders.state" });
  assert.deepEqual(data.targets.map(({ path }) => path), ["repos/shop/schema.sql"]);
});

Deno.test("a second link to a listed symbol is kept, on the page that has both of its ends", async () => {
  using diamond = await kbOfRepos(javaFiles(
    "@Component class Flow { @Scheduled void top() { left(); right(); } void left() { end(); } void right() { end(); } void end() {} }",
  ));
  const query = { target: "Flow.top", direction: "callees", depth: 2 };
  const { data, text } = await diamond.call(trace, query);
  assert.deepEqual(data.steps.map(({ symbol }) => symbol), ["Flow.left", "Flow.right", "Flow.end"]);
  assert.deepEqual(data.other_links.map(({ from, id }) => [from, id]), [[data.steps[1]!.id, data.steps[2]!.id]]);
  assert.match(text, /Flow\.right.*\n {4}→ also Flow\.end \(listed elsewhere\)/);
  const pages = await Promise.all([0, 1, 2].map((offset) => diamond.call(trace, { ...query, offset, max_results: 1 })));
  assert.deepEqual(pages.map(({ data }) => data.other_links.length), [0, 0, 1]);
  assert.match((await diamond.call(trace, { target: "Flow.left" })).text, /← Flow\.top \(@Scheduled\)/);
});

Deno.test("a target may be typed in full width, and a description or a library's method gets suggestions", async () => {
  assert.deepEqual(await steps("Ｔｉｃｋｅｔｓ。cancel（）"), ["1 Tickets.refund"]);
  assert.equal(
    (await kb.call(trace, { target: "取消订单" })).data.suggestions.includes("OrderController.cancelByUser"),
    true,
  );
  using mappers = await kbOfRepos(javaFiles("interface UserMapper extends BaseMapper<User> {}"));
  assert.deepEqual((await mappers.call(trace, { target: "UserMapper.selectById" })).data.suggestions, ["UserMapper"]);
});
