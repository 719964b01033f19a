import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { eventually, serverWith } from "../support/server.ts";
import { browserTest, LAN_HOST, textsOf } from "./browser.ts";

const TAG = "<img src=x onerror=alert(1)>";
/** Windows allows no angle brackets in a name. */
const NAME = Deno.build.os === "windows" ? "a'&amp;#%20.js" : `${TAG}"'&#%20?.js`;

const HOSTILE_DOCUMENT = `---
title: <script>alert(1)</script>
type: ${TAG}
---
# 退款 ${TAG}

<script>alert(2)</script>
<iframe src="/health"></iframe>

<table onclick="alert(7)"><tr><td style="position:fixed"><a href="javascript:alert(8)">cell</a><script>alert(9)</script><form action="/x"></form><style>*{color:red}</style></td></tr></table>

[one](javascript:alert(3)) [two](JaVaScRiPt&#58;alert(4)) [three](data:text/html,x) [four](//${LAN_HOST}:1/x) <vbscript:x>
![picture](http://${LAN_HOST}:1/pixel.png) [site](http://${LAN_HOST}:1/page) [next](other.md#第二节)

\`\`\`"><script>alert(5)</script>
</pre><script>alert(6)</script>
\`\`\`
`;

const FILES = {
  "kb_registry.json": { a: { name: TAG, description: TAG }, b: {} },
  "a/source/docs/hostile.md": HOSTILE_DOCUMENT,
  "a/source/docs/other.md": `# 其他\n\n${"一段话。\n\n".repeat(80)}## 第二节\n\n内容\n`,
  [`a/source/repos/r/${NAME}`]: `/** 退款 ${TAG} */\nexport function refund() { return "</code>${TAG}"; }\n`,
  "a/source/repos/r/long.txt": Array.from({ length: 9_000 }, (_, index) => `row ${index + 1}\n`).join(""),
  "b/graph/graph.json": { nodes: [{ id: "constructor", label: `退款${TAG}`, file_type: "concept" }], links: [] },
  "b/source/docs/b.md": "# 退款\n\n另一个库的退款说明。\n",
};

async function assertOnlyText(page: Page, shownIn: string) {
  assert((await textsOf(page, shownIn)).some((text) => text.includes(TAG)));
  assert.equal(await page.locator("main :is(img, script, iframe, [onerror])").count(), 0);
}

browserTest("what a KB holds stays text in the console", async (visit) => {
  await using server = await serverWith(FILES);
  const base = `${server.url}/`;

  await visit(
    "a document's HTML and script links do nothing",
    `${base}#/read?doc=source/docs/hostile.md`,
    async (page) => {
      await page.getByText("<script>alert(2)</script>").waitFor();
      assert.deepEqual(await textsOf(page, ".markdown td"), ["cell"]);
      assert.equal(
        await page.locator(".markdown :is(img, script, iframe, form, style, [onerror], [onclick], td[style])").count(),
        0,
      );
      assert.deepEqual(await textsOf(page, ".markdown a"), ["Image picture", "site", "next"]);
      await page.getByRole("link", { name: "next" }).click();
      assert.deepEqual(await textsOf(page, ".markdown .chosen"), ["第二节"]);
      const { y } = (await page.locator(".markdown .chosen").boundingBox())!;
      assert(y > 0 && y < page.viewportSize()!.height);
    },
  );

  await visit("a file's name and code are text in every view", `${base}#/ask?q=退款`, async (page) => {
    await assertOnlyText(page, "[aria-label=Code] .code");
    await page.locator("[aria-label=Code] h3 a").first().click();
    assert.deepEqual(await textsOf(page, ".file-frame header .name"), [NAME]);
    assert.deepEqual(await textsOf(page, ".browser a[aria-current]"), [NAME]);
    await assertOnlyText(page, ".side.card");
    await page.getByRole("link", { name: "Flow" }).click();
    await assertOnlyText(page, ".step");
    await page.goto(`${base}#/ask?mode=text&q=${encodeURIComponent(TAG)}`);
    await assertOnlyText(page, ".matches");
    await page.goto(`${base}#/status`);
    await assertOnlyText(page, ".kbs h2");
  });

  await visit("a node takes clicks in the picture, and its label is text", `${base}#/see?kb=b&q=退款`, async (page) => {
    const frame = page.locator(".canvas:has(canvas)");
    const { width, height } = (await frame.boundingBox())!;
    // A lone node is drawn in the middle, with its label below it. The picture takes a frame or two to appear.
    const position = { x: width / 2, y: height / 2 - 6 };
    await eventually(async () => {
      await frame.click({ position, delay: 350 });
      return page.getByRole("button", { name: "Expand" }).isVisible();
    });
    await assertOnlyText(page, "aside h2");
  });

  await visit("the page comes with its policy, and is not sent twice", base, async (page) => {
    const { headers } = await server.request("/", { method: "HEAD" });
    assert.match(
      headers.get("content-security-policy")!,
      /default-src 'none'; script-src 'self';.*require-trusted-types-for/,
    );
    const again = await server.request("/", { headers: { "if-none-match": `W/${headers.get("etag")}` } });
    assert.equal(again.status, 304);
    await assertOnlyText(page, "h1");
  });

  await visit(
    "a long file opens at a late line, and leads on to the rest",
    `${base}#/read?file=r/long.txt&line=7000`,
    async (page) => {
      assert.deepEqual(await textsOf(page, ".line.chosen code"), ["row 7000"]);
      await page.locator("text=Later lines").click();
      await page.locator('[data-line="9000"]').waitFor();
    },
  );

  await visit("a hit from all KBs opens in its own", `${base}#/ask?kb=*&q=退款`, async (page) => {
    await page.locator(".hit", { hasText: "另一个库" }).locator("h3 a").click();
    await page.locator(".file-frame", { hasText: "另一个库" }).waitFor();
    assert.equal(await page.getByLabel("Knowledge base").inputValue(), "b");
  });
});

browserTest("the console works behind a proxy's prefix, with a token", async (visit) => {
  await using server = await serverWith(FILES, { env: { EWANKB_TOKEN: "right-token" } });
  await using proxy = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { pathname, search } = new URL(request.url);
    if (!pathname.startsWith("/kb/")) return new Response(null, { status: 404 });
    return fetch(server.url + pathname.slice("/kb".length) + search, {
      method: request.method,
      headers: request.headers,
    });
  });
  const base = `http://${LAN_HOST}:${proxy.addr.port}/kb/`;

  await visit("a shared link asks for the token and then opens", `${base}#/ask?kb=b&q=退款`, async (page) => {
    const signIn = async (token: string) => {
      await page.getByLabel("Token").fill(token);
      await page.keyboard.press("Enter");
    };
    await signIn("wrong-token");
    await page.getByText("That token was not accepted").waitFor();
    await signIn(" right-token ");
    await page.getByText("另一个库").waitFor();
    await page.reload();
    await page.getByText("另一个库").waitFor();

    // This proxy rewrites the Host, as nginx does unless told otherwise, so the one POST is refused with the remedy.
    await page.getByRole("link", { name: "Status" }).click();
    await page.getByRole("button", { name: "Refresh" }).click();
    await page.getByText("Add it to --allowed-origins").waitFor();

    await page.getByRole("link", { name: "Connect" }).click();
    await page.getByRole("button", { name: "Cursor" }).click();
    const config = JSON.parse((await page.locator("pre", { hasText: "mcpServers" }).textContent())!);
    assert.deepEqual(config.mcpServers["ewankb-server"], {
      url: `${base}mcp`,
      headers: { Authorization: "Bearer YOUR_TOKEN" },
    });

    await page.getByText(/doctor \S+ --token YOUR_TOKEN/).waitFor();

    const other = await page.context().newPage();
    await other.goto(`${base}#/ask?kb=b&q=退款`);
    await other.getByLabel("Token").fill("right-token");
    await other.keyboard.press("Enter");
    await other.getByText("另一个库").waitFor();
    await page.getByRole("button", { name: "Sign out" }).click();
    for (const tab of [page, other]) {
      await tab.getByText("This server needs a token").waitFor();
      assert.equal(tab.url(), base);
    }
    assert.equal(await page.evaluate("sessionStorage.length + localStorage.length"), 0);
    assert.doesNotMatch(server.log(), /right-token/);
  });
});
