import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { folderWith } from "../support/files.ts";
import { startServer } from "../support/server.ts";
import { browserTest, LAN_HOST, paramsOf, textsOf } from "./browser.ts";

const EXAMPLE = fileURLToPath(new URL("../../example", import.meta.url));
const QUESTION = "订单超时取消是怎么实现的";
const RULE = "knowledgeBase/业务规则/1001_订单超时取消规则.md";
const SERVICE = "repos/shop-server/src/main/java/com/example/shop/order/OrderServiceImpl.java";

browserTest("the console serves the example KB over plain HTTP", async (visit) => {
  using state = folderWith();
  await using server = await startServer(EXAMPLE, { flags: ["--state-dir", state.path] });
  const base = `http://${LAN_HOST}:${server.port}/`;

  await visit("a question typed on arrival gives passages and code, marked", base, async (page) => {
    assert.equal(await page.evaluate("isSecureContext"), false);
    await page.locator("textarea:focus").waitFor();
    await page.keyboard.insertText(QUESTION);
    await page.keyboard.press("Enter");
    assert((await textsOf(page, "[aria-label=Code] h3")).includes("OrderServiceImpl.cancelTimeoutOrders"));
    assert((await textsOf(page, "[aria-label=Documents] mark")).includes("订单超时取消"));
    assert.equal(paramsOf(page).q, QUESTION);

    await page.getByLabel("Domain").selectOption("库存管理");
    await page.getByText("1001_").first().waitFor({ state: "detached" });
    assert.deepEqual(await textsOf(page, "[aria-label=Documents] .folders"), ["domains/库存管理/"]);
  });

  await visit("the switch shows exactly what an agent gets", `${base}#/ask?q=${QUESTION}`, async (page) => {
    await page.getByRole("switch").click();
    const { result } = await server.get("/ask", { text: QUESTION });
    assert.deepEqual(await textsOf(page, ".agent-text"), [result]);
    await page.getByText(/ms · [\d.]+KB · about \d+ tokens/).waitFor();
  });

  await visit("Enter in an input method picks the word and does not search", base, async (page) => {
    await page.locator("textarea:focus").waitFor();
    const input = await page.context().newCDPSession(page);
    await input.send("Input.imeSetComposition", { text: "tuikuan", selectionStart: 7, selectionEnd: 7 });
    await page.keyboard.press("Enter");
    await input.send("Input.insertText", { text: "退款" });
    assert.equal(paramsOf(page).q, undefined);
    await page.keyboard.press("Enter");
    await page.locator(".hit").first().waitFor();
    assert.equal(paramsOf(page).q, "退款");
  });

  await visit(
    "a regex search marks its matches, and a bad one says why",
    `${base}#/ask?mode=regex&q=(lock|release)Stock\\(&glob=Order*.java`,
    async (page) => {
      await page.locator(".matches").waitFor();
      assert.equal((await textsOf(page, ".matches mark")).join(""), "lockStock(releaseStock(");
      await page.keyboard.press("/");
      await page.keyboard.type("(oops");
      await page.keyboard.press("Enter");
      assert.match((await textsOf(page, "[role=alert]"))[0]!, /Correct the input.*regex is not valid/);
    },
  );

  await visit(
    "a document opens at its passage, and its code list opens the source",
    `${base}#/read?doc=${RULE}&line=20&end=22`,
    async (page) => {
      assert.equal((await textsOf(page, ".markdown .chosen"))[0], "与支付同时发生");
      assert.doesNotMatch(await page.locator(".markdown").innerText(), /Page ID/);
      await page.getByRole("link", { name: /OrderTimeoutJob\.java/ }).click();
      assert.deepEqual(await textsOf(page, ".browser a[aria-current]"), ["OrderTimeoutJob.java"]);
      assert((await textsOf(page, ".code .hljs-meta")).includes("@Component"));
      await page.goBack();
      await page.locator(".markdown").waitFor();
    },
  );

  await visit("a symbol in the source leads to its callers", `${base}#/read?file=${SERVICE}`, async (page) => {
    await page.locator(".code .hljs-title", { hasText: "cancelTimeoutOrders" }).click();
    await page.getByRole("link", { name: /closeUnpaid/ }).first().waitFor();
    await page.getByRole("link", { name: /OrderTimeoutJob.*execute/ }).click();
    await page.locator(".line.chosen", { hasText: "orderService.cancelTimeoutOrders()" }).waitFor();
  });

  await visit(
    "a trace reads from the page to the table",
    `${base}#/see?mode=flow&q=POST /api/orders/42/cancel`,
    async (page) => {
      assert.deepEqual(
        [...new Set(await textsOf(page, ".step > :first-child b"))].filter((layer) => layer !== "Code"),
        [
          "Page",
          "Script",
          "Controller",
          "Service",
          "SQL",
          "Table",
        ],
      );
      await page.getByRole("link", { name: "updateStatus", exact: true }).click();
      await page.locator(".line.chosen", { hasText: '<update id="updateStatus">' }).waitFor();
    },
  );

  await visit("a name that several symbols have offers each", `${base}#/see?mode=flow&q=applyRefund`, async (page) => {
    await page.getByRole("link", { name: "RefundServiceImpl.applyRefund" }).click();
    assert.match((await textsOf(page, ".step.target"))[0]!, /RefundServiceImpl.*applyRefund/);
  });

  await visit(
    "a node of the graph is picked by keyboard, expands and opens its source",
    `${base}#/see?q=订单超时取消`,
    async (page) => {
      await page.locator(".canvas canvas").first().waitFor();
      const before = await textsOf(page, ".node");
      await page.locator(".node", { hasText: "OrderServiceImpl.getOrder" }).press("Enter");
      await page.getByRole("button", { name: "Expand" }).click();
      await page.reload();
      assert((await textsOf(page, ".node")).length > before.length);
      await page.getByText(/\d+ nodes? added/).waitFor();
      await page.locator(".node", { hasText: "OrderTimeoutJob.execute" }).click();
      await page.getByRole("link", { name: "Open source" }).click();
      await page.locator(".line.chosen", { hasText: "void execute()" }).waitFor();
    },
  );

  await visit("without WebGL the graph is still a list", base, async (page) => {
    await page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
    await page.reload();
    await page.goto(`${base}#/see?q=RefundController`);
    await page.getByText("This browser has no WebGL 2").waitFor();
    assert((await textsOf(page, ".node")).includes("RefundController.approve"));
  });

  await visit(
    "status shows the stale mention and what found nothing, and refreshes",
    `${base}#/ask?q=量子纠缠`,
    async (page) => {
      await page.locator(".verdict").waitFor();
      await page.getByRole("link", { name: "Status" }).click();
      await page.getByRole("row", { name: /1002_.*auditRefund/ }).waitFor();
      await page.getByRole("row", { name: /量子纠缠 .* ask 1/ }).waitFor();
      await page.getByRole("button", { name: "Refresh" }).click();
      await page.getByText("Reloaded.").waitFor();
    },
  );

  await visit(
    "a snippet has this server's address, and copies without the clipboard API",
    `${base}#/connect`,
    async (page) => {
      await page.locator(".snippet", { hasText: "claude mcp add" }).getByRole("button").click();
      await page.getByRole("link", { name: "Ask", exact: true }).click();
      await page.locator("textarea").press("ControlOrMeta+V");
      assert.equal(
        await page.locator("textarea").inputValue(),
        `claude mcp add --transport http --scope user ewankb-server ${base}mcp`,
      );
    },
  );

  await visit("language and theme follow the browser until they are switched", base, async (page) => {
    assert.deepEqual(await textsOf(page, ".top nav a"), ["提问", "概览", "阅读", "图谱", "状态", "接入"]);
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
    await page.getByRole("button", { name: "切换浅色与深色" }).click();
    await page.getByRole("button", { name: "English" }).click();
    await page.getByRole("link", { name: "Connect" }).waitFor();
    assert.equal(await page.locator("html").getAttribute("data-theme"), "light");
  }, { locale: "zh-CN", colorScheme: "dark" });

  await visit("no view is wider than a phone", base, async (page) => {
    const views = {
      [`ask?q=${QUESTION}`]: ".hit",
      [`read?doc=${RULE}`]: ".markdown",
      [`read?file=${SERVICE}&line=73`]: ".side.card",
      "see?q=退款": ".node",
      "see?mode=flow&q=/api/refunds": ".step",
      overview: ".module",
      "overview?kind=endpoints": ".items",
      "overview?kind=documents": ".items",
      read: ".entries",
      "see?mode=uses&q=cancelTimeoutOrders": ".uses",
      status: ".report",
      connect: ".snippet",
    };
    for (const [view, landmark] of Object.entries(views)) {
      await page.goto(`${base}#/${view}`);
      await page.locator(landmark).first().waitFor();
      assert(await page.evaluate("document.documentElement.scrollWidth <= 360"), view);
    }
  }, { viewport: { width: 360, height: 740 } });

  await visit(
    "a missing file, an unknown KB and a stopped server each say what to do",
    `${base}#/read?file=OrderJob.java`,
    async (page) => {
      await page.getByText("It may have been moved or renamed").waitFor();
      await page.goto(`${base}#/ask?kb=nope&q=x`);
      await page.getByText("Pick another knowledge base").waitFor();
      await server.stop();
      await page.getByRole("button", { name: "Try again" }).click();
      await page.getByText("The server cannot be reached").waitFor();
    },
  );
});
