import assert from "node:assert/strict";
import { COMMAND, serverWith } from "../support/server.ts";
import { browserTest, textsOf } from "./browser.ts";

const kbAt = (folder: string) => ({ [`${folder}/source/docs/refund.md`]: "# 退款\n\n七天内可以退款。\n" });

browserTest("the console shows how the server stands", async (visit) => {
  await using upstream = await serverWith({ "kb_registry.json": { shop: {} }, ...kbAt("shop") });
  await using server = await serverWith({ "kb_registry.json": {}, ...kbAt("own") }, {
    flags: ["--allow-upstream", `127.0.0.1:${upstream.port}`],
  });
  const base = `${server.url}/`;

  await visit("an empty server says how to add a KB", base, async (page) => {
    assert.deepEqual(await textsOf(page, ".empty pre"), ["ewankb-server add DIR"]);
  });

  await visit("a visitor from another machine is told both ways in", base, async (page) => {
    assert.deepEqual(await textsOf(page, "[role=alert] pre"), [
      "ewankb-server token add NAME",
      "ewankb-server restart --open",
    ]);
  }, { extraHTTPHeaders: { "x-forwarded-for": "203.0.113.9" } });

  await visit("Refresh picks up new KBs, and a broken one gives its cause", `${base}#/status`, async (page) => {
    await page.getByText("Only this machine is answered").waitFor();
    server.home.write({ "kb_registry.json": { own: {}, gone: {}, far: { url: `${upstream.url}/mcp`, kb: "shop" } } });
    await page.getByRole("button", { name: "Refresh" }).click();
    await page.locator(".kbs .card", { hasText: /gone.*Failed.*does not exist/ }).waitFor();
    await page.locator("[role=alert]", { hasText: /gone could not be reloaded.*does not exist/ }).waitFor();
    assert.equal(await page.getByText("Reloaded.", { exact: true }).count(), 0);
    await page.locator(".kbs .card", { hasText: /far.*Ready.*Remote · live/ }).waitFor();
  });

  await visit("a long pasted text is sent whole, with its lines", `${base}#/ask?kb=own`, async (page) => {
    const text = `${"退款失败".repeat(200)}\n`.repeat(12).trim();
    await page.locator("textarea").fill(text);
    const [sent] = await Promise.all([page.waitForRequest(`${base}ask`), page.locator("textarea").press("Enter")]);
    assert.equal(sent.postDataJSON().text, text);
    await page.reload();
    assert.equal(await page.locator("textarea").inputValue(), text);
    const shared = await page.context().newPage();
    await shared.goto(page.url());
    await shared.getByText("too long for a link").waitFor();
  });

  await visit("a remote KB's answer says when it is from the cache", `${base}#/ask?kb=far&q=退款`, async (page) => {
    await page.getByText("七天内可以").waitFor();
    await upstream.stop();
    await page.reload();
    await page.getByText("from cache").waitFor();
    await page.getByText("七天内可以").waitFor();
  });

  await visit("a token for one KB sees that one, and nothing for admins", `${base}#/status`, async (page) => {
    const args = [...COMMAND.slice(1), "token", "add", "reader", "--kb", "own", "--home", server.home.path];
    const { stdout } = await new Deno.Command(COMMAND[0]!, { args }).output();
    // The page polls, and so finds by itself that the server has closed.
    await page.getByLabel("Token").fill(/\S{30,}/.exec(new TextDecoder().decode(stdout))![0]);
    await page.keyboard.press("Enter");
    assert.deepEqual(await textsOf(page, ".kbs h2"), ["own"]);
    assert.equal(await page.getByText(/^Refresh$|Questions that found nothing/).count(), 0);
  });
});
