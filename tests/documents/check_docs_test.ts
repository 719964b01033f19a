import assert from "node:assert/strict";
import { Pace } from "../../src/base/pace.ts";
import { staleInPassage } from "../../src/code/mentions/stale.ts";
import { checkDocs } from "../../src/tools/check_docs.ts";
import type { Files } from "../support/files.ts";
import { kbWith } from "../support/kb.ts";

const JAVA = "source/repos/shop/src/main/java/com/shop/order";
const CODE = {
  [`${JAVA}/OrderService.java`]: `package com.shop.order;
    import org.lib.AuditTrailService;
    public class OrderService extends Checked { public void cancelOrder(long id) {} }`,
  [`${JAVA}/Checked.java`]: "package com.shop.order; public class Checked { void validate() {} }",
  [`${JAVA}/OrderDTO.java`]: "package com.shop.order; @Data public class OrderDTO { private int payAmount; }",
  [`${JAVA}/OrderMapper.java`]: "package com.shop.order; public interface OrderMapper extends BaseMapper<OrderDTO> {}",
  [`${JAVA}/OrderController.java`]: `package com.shop.order;
    @RestController @RequestMapping("/api/orders") public class OrderController {
      @GetMapping("/{id}") public OrderDTO get(long id) { return null; }
      @PostMapping("/{id}/cancel") public void cancel(long id) {}
    }`,
  "source/repos/web/src/router.ts": 'export const routes = [{ path: "/orders/page/all" }];',
};

const open = (documents: Files) => kbWith({ ...CODE, ...documents }, ["documents", "code", "source"]);

async function findings(text: string, path = "knowledgeBase/规则/a.md") {
  using kb = await open({ [path]: text });
  const { data } = await kb.call(checkDocs);
  return data.findings.map(({ line, kind, mention, suggestions }) => [line, kind, mention, suggestions[0]]);
}

Deno.test("a missing class, method, file and endpoint are each reported with a near match", async () => {
  const text = [
    "由 `OrdersService` 处理，",
    "调用OrderService#closeOrder()。",
    "见 `shop/src/main/java/com/shop/old/OrderMapper.java`",
    "| POST | /api/orders/{orderId}/cancle |",
    "`DELETE /api/orders/42`",
    "com.shop.order.Invoice",
  ];
  assert.deepEqual(await findings(text.join("\n")), [
    [1, "symbol", "OrdersService", "OrderService"],
    [2, "symbol", "OrderService.closeOrder", "OrderService.cancelOrder"],
    [3, "file", "shop/src/main/java/com/shop/old/OrderMapper.java", `${JAVA.slice(7)}/OrderMapper.java`],
    [4, "endpoint", "POST /api/orders/{orderId}/cancle", "POST /api/orders/{id}/cancel"],
    [5, "endpoint", "DELETE /api/orders/42", "GET /api/orders/{id}"],
    [6, "symbol", "com.shop.order.Invoice", undefined],
  ]);
});

Deno.test("names that the code has, inherits or generates are not reported", async () => {
  const text = `OrderService.cancelOrder OrderService.validate OrderService.class com.shop.order.OrderService
    OrderDTO.getPayAmount OrderDTO.builder OrderMapper.selectById AuditTrailService
    OrderService.java order/OrderService.java shop/.../OrderService.java shop\\src\\main\\java\\com\\shop\\order\\Checked.java
    GET /prod-api/api/orders/7?full=1 \`/api/orders\` \`/orders/page/all\` POST /api/orders/:id/cancel`;
  assert.deepEqual(await findings(text), []);
});

Deno.test("libraries, other systems, samples, plans and history are not reported", async () => {
  const text = [
    "SpringBoot MyBatis ExecutorService ObjectMapper XxxService String.format Vue.js org.other.PayService",
    "`/usr/local/bin` POST /v3/pay/refunds https://example.com/api/orders/1/gone other-repo/src/A.java pom.xml",
    "LegacyService 已废弃。计划增加 CouponService。",
    "```java\nclass SampleService { GoneService gone; }\n```\n上面的 SampleService",
  ];
  assert.deepEqual(await findings(text.join("\n")), []);
});

Deno.test("a raw document must be about this code before a missing class counts", async () => {
  assert.deepEqual(await findings("UserService 调用 MailService", "source/docs/a.md"), []);
  assert.deepEqual(await findings("OrderService 调用 MailService", "source/docs/a.md"), [
    [1, "symbol", "MailService", undefined],
  ]);
});

const TWO_DOMAINS = {
  "domains/交易/README.md": "# 交易\nRefundService\n\n## 发票\nInvoiceService 与 RefundService",
  "domains/库存/README.md": "StockService",
};

Deno.test("findings are filtered by path and domain, and come in pages", async () => {
  using kb = await open(TWO_DOMAINS);
  const mentions = async (args: Record<string, unknown>) =>
    (await kb.call(checkDocs, args)).data.findings.map(({ mention }) => mention);
  assert.deepEqual(await mentions({ domain: "库存" }), ["StockService"]);
  assert.deepEqual(await mentions({ path: "domains\\交易" }), ["RefundService", "InvoiceService"]);
  assert.deepEqual(await mentions({ offset: 2 }), ["StockService"]);
  const { data, text } = await kb.call(checkDocs, { max_results: 1 });
  assert.equal(data.next_offset, 1);
  assert.match(text, /domains\/交易\/README\.md\n {2}L2,5 symbol RefundService\n\[2 more: go on with offset=1\.\]$/);
  assert.match((await kb.call(checkDocs, { domain: "会员" })).text, /no domain "会员".*交易, 库存/);
  await assert.rejects(kb.call(checkDocs, { path: "domains/会员" }), { code: "FILE_NOT_FOUND" });
});

Deno.test("one passage is checked apart from the rest of its document", async () => {
  using kb = await open(TWO_DOMAINS);
  const stale = await staleInPassage({ ...kb, pace: new Pace() }, kb.documents.search("发票", { limit: 1 }).hits[0]!);
  assert.deepEqual(stale.map(({ line, mention }) => [line, mention]), [[5, "RefundService"], [5, "InvoiceService"]]);
});

Deno.test("a KB without source says that there is nothing to check against", async () => {
  using kb = await kbWith(TWO_DOMAINS, ["documents", "code", "source"]);
  assert.match((await kb.call(checkDocs)).text, /no source code/);
});

Deno.test("a near match for an interface's method is a method, named where it is declared", async () => {
  using kb = await open({
    [`${JAVA}/PayService.java`]: "package com.shop.order; public interface PayService { void startPay(); }",
    [`${JAVA}/PayServiceImpl.java`]: `package com.shop.order;
      class PayServiceImpl implements PayService { Object payMapper; public void startPay() {} void checkPay() {} }`,
    "knowledgeBase/规则/a.md": "入口是 `PayService.auditPay`。",
  });
  const [finding] = (await kb.call(checkDocs)).data.findings;
  assert.deepEqual(finding!.suggestions, ["PayService.startPay", "PayServiceImpl.checkPay"]);
});

Deno.test("a name is found after thousands of others, and on every line that has it", async () => {
  const others = Array.from({ length: 3_000 }, (_, number) => `LibThing${number}`);
  using kb = await open({ "knowledgeBase/a.md": [...others, ...Array(60).fill("RefundService")].join("\n") });
  const { data, text } = await kb.call(checkDocs);
  assert.deepEqual(data.findings.map(({ line, other_lines }) => [line, other_lines.length]), [[3_001, 59]]);
  assert.doesNotMatch(text, /in part/);
});

Deno.test("what a limit leaves unchecked is named, with or without findings", async () => {
  const names = Array.from({ length: 20_001 }, (_, number) => `LibThing${number}`);
  using kb = await open({
    "knowledgeBase/long.md": `StockService\n\n${"RefundService ".repeat(300)}`,
    "knowledgeBase/many.md": names.join("\n"),
  });
  assert.match(
    (await kb.call(checkDocs)).text,
    /StockService\n\[2 documents checked only in part.*long\.md \(L3, over/,
  );
  const { text } = await kb.call(checkDocs, { path: "knowledgeBase/many.md" });
  assert.match(text, /^No stale mentions[^]*many\.md \(new names from L20001 on/);
});
