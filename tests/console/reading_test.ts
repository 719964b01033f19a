import assert from "node:assert/strict";
import { join } from "node:path";
import { eventually, serverWith } from "../support/server.ts";
import { browserTest, isOnScreen, LAN_HOST, paramsOf, textsOf } from "./browser.ts";
import { PNG } from "./samples.ts";

const repeated = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join("\n");
const FENCE = "```";

const GUIDE = `# 指南

**注意：**退款要审核，返回 List<Order>。

![流程](img/流程.png) <img src="/docs/img/active.svg" width="40"> ![丢失](gone.png)

- [x] 已完成
- [ ] 未完成

<table><tr><th colspan="2">价格<tr><td>首重<td>8<br>元</table>

<details><summary>更多</summary>

**折叠的**内容

</details>

[源码](/src/Orders.java#L5-L7) [目录](../src)
`;

const ORDERS = `package shop;
class Orders {
  Stock stock;
  @org.springframework.beans.factory.annotation.Value("\${order.timeout}") int timeout;
  void cancel() {
    stock.release();
  }
  void all() {
${repeated(33, (n) => `    stock.step${n}();`)}
  }
}
`;

const FILES = {
  "kb_registry.json": { a: {} },
  "a/domains/交易/README.md": "# 交易\n",
  "a/domains/交易/PROCESSES.md": "---\ntype: 流程\n---\n# 交易流程\n",
  "a/source/docs/chart.md":
    `${FENCE}mermaid\ngraph LR\n  A[下单<br>付款] --> B[发货]\n${FENCE}\n\n${FENCE}mermaid\nno diagram\n${FENCE}\n`,
  "a/source/docs/long.md": `${"\n".repeat(3_990)}${FENCE}\n${repeated(20, (n) => `code ${n}`)}\n${FENCE}\n\n## 之后\n`,
  "a/source/docs/marks.md": "<!-- page 1 -->\n\n甲\n\n<!-- sheet 运费 -->\n\n| a |\n| - |\n| 一<br>二 |\n",
  "a/source/repos/r/README.md": "# 仓库说明\n",
  "a/source/repos/r/docs/guide.md": GUIDE,
  "a/source/repos/r/docs/img/active.svg":
    `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="alert(1)"><image href="http://${LAN_HOST}:1/x"/></svg>`,
  "a/source/repos/r/src/Orders.java": ORDERS,
  "a/source/repos/r/src/Stock.java": `package shop;\nclass Stock {\n  void release() {}\n${
    repeated(1_100, (n) => `  void step${n}() {}`)
  }\n}\n`,
  "a/source/repos/r/src/application.yml": "order:\n  timeout: 30\n",
  "a/source/repos/r/src/schema.sql": "CREATE TABLE loan (\n  id int,\n  state int\n);\n",
  "a/source/repos/r/src/LoanMapper.xml": `<mapper namespace="shop.LoanMapper">
<update id="close">update loan set state = 1</update>
<select id="open">select state from loan</select>
</mapper>`,
  "a/source/repos/r/wide.txt": repeated(4_600, (n) => `${n} ${"宽".repeat(60)}`),
};

browserTest("the console is a place to read a system", async (visit) => {
  await using server = await serverWith(FILES);
  Deno.writeFileSync(join(server.home.path, "a/source/repos/r/docs/img/流程.png"), PNG);
  const base = `http://${LAN_HOST}:${server.port}/`;
  const source = `${base}#/read?file=repos/r/src/Orders.java`;

  await visit(
    "a document shows its images, tables and tasks, and its links lead on",
    `${base}#/read?file=repos/r/docs/guide.md`,
    async (page) => {
      assert.deepEqual(await textsOf(page, ".markdown strong"), ["注意：", "折叠的"]);
      await page.getByText("返回 List<Order>。").waitFor();
      await page.getByText("丢失 · cannot be shown").waitFor();
      await eventually(async () =>
        await page.locator(".markdown img").evaluateAll((all) => all.map((image) => image.naturalWidth).join()) ===
          "1,9"
      );
      assert.deepEqual(await page.locator(".markdown li input").evaluateAll((all) => all.map((box) => box.checked)), [
        true,
        false,
      ]);
      assert.deepEqual(await textsOf(page, ".markdown :is(th[colspan='2'], td)"), ["价格", "首重", "8元"]);
      assert.equal(await page.getByText("折叠的").isVisible(), false);
      assert.equal(await page.locator("iframe").count(), 0);
      await page.getByRole("link", { name: "源码" }).click();
      assert.deepEqual(await textsOf(page, ".line.chosen .number"), ["5", "6", "7"]);
      await page.goBack();
      await page.getByRole("link", { name: "目录" }).click();
      assert((await textsOf(page, ".entries a")).includes("Stock.java"));
    },
  );

  await visit(
    "a diagram is drawn, and a broken one shows its source",
    `${base}#/read?doc=source/docs/chart.md`,
    async (page) => {
      const picture = page.getByRole("img", { name: "Diagram" });
      assert.match(decodeURIComponent(await picture.getAttribute("src")), /发货/);
      await eventually(() => picture.evaluate((image) => image.naturalWidth > 100));
      await page.getByText("This diagram could not be drawn").waitFor();
      await page.locator("pre", { hasText: "no diagram" }).waitFor();
      const { headers } = await server.request("/console/diagram.html", { method: "HEAD" });
      assert.match(headers.get("content-security-policy"), /^sandbox allow-scripts; default-src 'none'/);
    },
  );

  await visit(
    "pages and sheets are named, and a fence may cross a page of the reader",
    `${base}#/read?doc=source/docs/marks.md`,
    async (page) => {
      assert.deepEqual(await textsOf(page, ".markdown .place"), ["Page 1", "Sheet: 运费"]);
      assert.equal(await page.locator("td br").count(), 1);
      await page.goto(`${base}#/read?doc=source/docs/long.md`);
      await page.getByText("Later lines").click();
      assert.deepEqual(await textsOf(page, ".markdown h2"), ["之后"]);
      assert.match((await textsOf(page, ".markdown pre"))[0], /code 10\n[^]*code 20\n$/);
    },
  );

  await visit("a repository opens at its README, and every document can be browsed", `${base}#/read`, async (page) => {
    await page.locator(".markdown", { hasText: "仓库说明" }).or(page.locator(".entries a", { hasText: "repos/r" }))
      .click();
    await page.locator(".markdown h1", { hasText: "仓库说明" }).waitFor();
    await page.locator(".browser summary", { hasText: "交易" }).click();
    await page.getByRole("link", { name: "PROCESSES.md" }).click();
    await page.locator(".markdown h1", { hasText: "交易流程" }).waitFor();
    await page.getByRole("link", { name: "All documents" }).click();
    await page.getByLabel("All domains").selectOption("交易");
    await page.getByText("2 of 2").waitFor();
    await page.getByLabel("All types").selectOption("流程");
    await page.getByText("1 of 1").waitFor();
    assert.deepEqual(await textsOf(page, ".items a"), ["交易流程"]);
  });

  await visit(
    "the overview's lists are filtered, and lead to a table's writers and readers",
    `${base}#/overview`,
    async (page) => {
      await page.locator(".tiles a", { hasText: "Tables" }).click();
      await page.getByLabel("Filter").fill("nothing");
      await page.getByText("Nothing has all of those words").waitFor();
      await page.getByLabel("Filter").fill("loan");
      await page.getByRole("link", { name: "Uses" }).click();
      assert.deepEqual(await textsOf(page, "[aria-label='Written by'] code"), [
        '<update id="close">update loan set state = 1</update>',
      ]);
      assert.match((await textsOf(page, "[aria-label='Read by'] a"))[0], /open/);
    },
  );

  await visit("a call leads to its definition and users, and a setting to its value", source, async (page) => {
    const { x, y, width, height } = await page.locator('[data-line="6"] code').boundingBox();
    await page.mouse.click(x + width * 0.6, y + height / 2);
    assert.deepEqual(await textsOf(page, ".side.card h3"), ["Stock.release"]);
    assert.deepEqual(await textsOf(page, "[aria-label='Used by'] code"), ["stock.release();"]);
    await page.getByRole("link", { name: "Definition" }).click();
    await page.locator(".line.chosen", { hasText: "void release()" }).waitFor();
    await page.locator(".outline a", { hasText: "step1100" }).waitFor();
    await page.goto(source);
    await page.locator(".hljs-string", { hasText: "order.timeout" }).click();
    await page.locator(".side.card", { hasText: /order\.timeout 30.*application\.yml.*Read by/ }).waitFor();
    await page.locator(".side.card a", { hasText: "application.yml" }).click();
    await page.locator(".side.card .badge", { hasText: /^timeout$/ }).click();
    await page.locator("[aria-label='Read by']", { hasText: "Orders.timeout" }).waitFor();
    await page.goto(`${source}&line=8`);
    await page.locator("[aria-label=Callees]", { hasText: "step1" }).waitFor();
    assert.equal((await textsOf(page, "[aria-label=Callees] a")).filter((text) => /step/.test(text)).length, 33);
  });

  await visit(
    "any line of a long file opens, and its pages leave no gap",
    `${base}#/read?file=r/wide.txt&line=3900`,
    async (page) => {
      assert.deepEqual(await textsOf(page, ".line.chosen .number"), ["3900"]);
      assert(await isOnScreen(page, ".line.chosen"));
      await page.getByRole("button", { name: "End" }).click();
      await page.locator('.chosen[data-line="4600"]').waitFor();
      assert.equal(await page.locator(".number").first().textContent(), "4001");
      await page.locator("text=Earlier lines").click();
      await page.locator('[data-line="4000"]').waitFor();
      assert.equal(await page.locator(".line").count(), 4_000);
      await page.goto(`${base}#/read?file=r/wide.txt&line=99999`);
      await page.locator("text=There is no line 99999").waitFor();
      await page.locator('[data-line="4600"]').waitFor();
    },
  );

  await visit("lines are selected by mouse or keyboard, and their link is copied", source, async (page) => {
    await page.locator('[data-line="7"] .number').click();
    await page.locator(".line.chosen").waitFor();
    await page.locator('[data-line="5"] .number').click({ modifiers: ["Shift"] });
    await page.locator('.chosen[data-line="5"]').waitFor();
    assert.deepEqual([paramsOf(page).line, paramsOf(page).end], ["5", "7"]);
    await page.keyboard.press("l");
    await page.keyboard.type("9-12\n");
    await page.locator('.chosen[data-line="12"]').waitFor();
    const link = page.url();
    await page.getByRole("button", { name: "Copy link" }).click();
    await page.getByRole("link", { name: "Ask", exact: true }).click();
    await page.locator("textarea").press("ControlOrMeta+V");
    assert.equal(await page.locator("textarea").inputValue(), link);
  });

  await visit("skipping to the content lands on the code", source, async (page) => {
    await page.locator(".code").waitFor();
    for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.evaluate("document.activeElement.className"), "code");
  });

  await visit("Back returns to the same place", `${base}#/read?file=repos/r/src/Stock.java&line=3`, async (page) => {
    await page.locator(".line.chosen").waitFor();
    await page.mouse.move(600, 400);
    await page.mouse.wheel(0, 5_000);
    await eventually(async () => await page.evaluate("scrollY") === 5_000);
    // The driver's own click would scroll first.
    await page.locator(".top nav a", { hasText: "Overview" }).dispatchEvent("click");
    await page.locator(".tiles").waitFor();
    await page.goBack();
    await page.locator(".outline a").first().waitFor();
    assert.equal(await page.evaluate("scrollY"), 5_000);
  });

  await visit("on a phone the code comes first, and the card and the panes close", `${base}#/read`, async (page) => {
    await page.getByRole("button", { name: "Browse" }).click();
    await page.locator(".browser summary", { hasText: "repos/r" }).click();
    await page.locator(".browser summary", { hasText: "src" }).click();
    await page.getByRole("link", { name: "Orders.java" }).click();
    assert(await isOnScreen(page, '[data-line="1"]'));
    await page.getByRole("button", { name: "Outline" }).click();
    await page.locator(".outline a", { hasText: "cancel" }).click();
    await page.locator(".side.card").getByRole("button", { name: "Close" }).click();
    await page.locator(".side.card").waitFor({ state: "detached" });
    assert.equal(await page.locator(".side:visible").count(), 0);
  }, { viewport: { width: 360, height: 740 } });
});
