import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { never, pythonServer } from "../remote/mock_server.ts";
import { serverWith } from "../support/server.ts";
import { browserTest, paramsOf, textsOf } from "./browser.ts";

const CONTROLLER = `package shop;
import org.springframework.web.bind.annotation.*;
@RestController
class LoanController {
  Loans loans;
  /** 归还图书 */
  @PostMapping("/loans/return")
  void giveBack(@RequestBody Slip slip) {
    loans.close();
  }
}
`;
const LOANS = "package shop;\nclass Loans {\n  void close() {\n    throw new IllegalStateException();\n  }\n}\n";
const DIFF = `--- a/src/shop/Loans.java
+++ b/src/shop/Loans.java
@@ -3,3 +3,3 @@
   void close() {
-    throw new IllegalStateException();
+    return;
   }`;
const STACK =
  "java.lang.IllegalStateException\n\tat shop.Loans.close(Loans.java:4)\n\tat shop.LoanController.giveBack(LoanController.java:9)";

browserTest("the console says what an answer is worth", async (visit) => {
  await using python = pythonServer({ "source/repos/p/Stock.java": "// onlyUpstream" });
  await using server = await serverWith({
    "kb_registry.json": {
      a: { name: "图书馆" },
      gone: { name: "已搬走" },
      erp: { name: "进销存", url: python.url, kb: "erp", timeout_seconds: 3 },
    },
    "a/domains/借阅/README.md": "# 借阅\n\n见 `Loans.reopen`。\n",
    ...Object.fromEntries(
      Array.from({ length: 12 }, (_, n) => [`a/source/docs/${n}.md`, `# 逾期罚款 ${n}\n\n逾期罚款的规则。\n`]),
    ),
    "a/source/repos/r/src/shop/LoanController.java": CONTROLLER,
    "a/source/repos/r/src/shop/Loans.java": LOANS,
    "a/source/repos/r/src/shop/Slip.java": "package shop;\nclass Slip {\n  /** 条码 */\n  String barcode;\n}\n",
  }, { flags: ["--allow-upstream", python.host] });
  const base = `${server.url}/`;
  const ask = `${base}#/ask?kb=a`;
  async function search(page, text) {
    await page.locator("textarea").fill(text);
    await page.keyboard.press("Enter");
  }

  await visit("weak evidence opens with the agent's sentence, and its results are folded", ask, async (page) => {
    const text = "图书直播带货抽奖";
    await search(page, text);
    const { result } = await server.get("/ask", { kb: "a", text });
    assert((await textsOf(page, ".verdict"))[0].includes(result.split("\n")[0]));
    assert.equal(await page.locator(".hit").count(), 0);
    await page.locator("[aria-label=Code] .fold").click();
    await page.locator(".hit h3 a").first().click();
    await page.locator(".file-frame").waitFor();
    await page.goBack();
    await page.locator(".hit").first().waitFor();
  });

  await visit("more results come where the reader is", `${ask}&q=逾期罚款`, async (page) => {
    const more = page.getByRole("button", { name: "More results" });
    await more.scrollIntoViewIfNeeded();
    const before = await page.evaluate("scrollY");
    await more.dispatchEvent("click");
    await page.locator(".hit").nth(11).waitFor();
    assert(before > 0 && await page.evaluate("scrollY") >= before);
  });

  await visit("a stack trace, a diff and a URL each get their answer", ask, async (page) => {
    await search(page, STACK);
    assert.match((await textsOf(page, ".line.chosen"))[0], /throw new/);
    await search(page, "POST /loans/return");
    await page.locator(".contract tr", { hasText: /barcode.*条码/ }).waitFor();
    await search(page, DIFF);
    assert.deepEqual(await textsOf(page, "[aria-label=Changed] a"), ["Loans.close"]);
    assert.deepEqual(await textsOf(page, "[aria-label^=Endpoints] a"), ["POST /loans/return"]);
  });

  await visit(
    "a search gives its count, or the true reason for none",
    `${ask}&mode=text&q=loans.close&glob=.java`,
    async (page) => {
      await page.getByRole("link", { name: "Use *.java" }).click();
      await page.getByText("Lines 1–1 of 1").waitFor();
      await search(page, "loans.close(); ");
      await page.getByText("The spaces around the text count too").waitFor();
      await search(page, "x".repeat(4_001));
      await page.getByText("at most 4000 characters").waitFor();
      await page.getByLabel("Knowledge base").selectOption("erp");
      assert.equal(paramsOf(page).glob, "*.java");
      await page.goto(`${ask}&q=罚款&domain=没有`);
      await page.getByText('There is no domain "没有"').waitFor();
    },
  );

  await visit("a KB that is loading, or a lost request, is asked again", ask, async (page) => {
    await page.route("**/ask?*", (route) => route.abort(), { times: 1 });
    await search(page, "逾期罚款");
    await page.getByText("The server cannot be reached").waitFor();
    await page.route(
      "**/ask?*",
      (route) => route.fulfill({ status: 503, json: { code: "KB_LOADING", error: "40%" } }),
      { times: 1 },
    );
    await page.keyboard.press("Enter");
    await page.locator(".hit").first().waitFor();
  });

  await visit(
    "all KBs: each has its outcome, under its display name",
    `${base}#/ask?kb=*&mode=text&q=onlyUpstream`,
    async (page) => {
      assert.deepEqual(await textsOf(page, ".outcomes .badge"), ["图书馆 · 已应答", "进销存 · 以文本应答，见下方"]);
      assert.match((await textsOf(page, "[role=alert]"))[0], /已搬走 · 未应答知识库加载失败.*does not exist/);
      await page.locator(".card", { hasText: /进销存[^]*Stock\.java:1/ }).waitFor();
      await page.getByText("其余已应答的知识库中没有匹配的行").waitFor();
      python.intercept = never;
      await search(page, "loans.close");
      await page.getByText("进销存 · 未应答").waitFor();
      await page.locator(".hit", { hasText: "图书馆" }).waitFor();
      python.recover();
    },
    { locale: "zh-CN" },
  );

  await visit(
    "Status follows a mended document, and says why a refresh failed",
    `${base}#/status?kb=a`,
    async (page) => {
      await page.getByRole("row", { name: /Loans\.reopen/ }).waitFor();
      server.home.write({ "a/domains/借阅/README.md": "# 借阅\n\n见 `Loans.close`。\n" });
      await page.getByText("No stale mention").waitFor();
      renameSync(join(server.home.path, "a"), join(server.home.path, "away"));
      await page.getByRole("button", { name: "Refresh" }).click();
      await page.locator("[role=alert]", { hasText: /图书馆.*does not exist/ }).waitFor();
    },
  );
});
