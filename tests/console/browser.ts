import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { needs } from "../support/cli.ts";

/** Resolves to loopback, but is no secure context: to the page it is a plain LAN address. */
export const LAN_HOST = "kb-server";

const executablePath = Deno.env.get("CHROMIUM") ||
  (Deno.env.get("PATH") ?? "").split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);

/** Runs one check as a step, in a page of its own that opens at `url`. */
export type Visit = (
  name: string,
  url: string,
  check: (page: Page) => Promise<void>,
  options?: BrowserContextOptions,
) => Promise<unknown>;

export function browserTest(name: string, body: (visit: Visit) => Promise<void>) {
  Deno.test({
    name: executablePath ? name : `${name} (no chromium on PATH, and $CHROMIUM is not set)`,
    ...needs(executablePath),
    async fn(test) {
      await using browser = await chromium.launch({
        executablePath,
        args: [`--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`, "--no-proxy-server", "--enable-unsafe-swiftshader"],
      });
      await body((name, url, check, options) => test.step(name, () => watch(browser, url, check, options)));
    },
  });
}

/** Whatever the check, the page may not throw, open a dialog, break its policy or reach outside its own address. */
async function watch(
  browser: Browser,
  url: string,
  check: (page: Page) => Promise<void>,
  options?: BrowserContextOptions,
) {
  await using context = await browser.newContext({
    locale: "en-US",
    viewport: { width: 1280, height: 800 },
    ...options,
  });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(String(error.stack)));
  page.on("dialog", (dialog) => (problems.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on("console", (line) => /Content Security Policy|Trusted/i.test(line.text()) && problems.push(line.text()));
  page.on(
    "request",
    (request) =>
      request.url().startsWith(url.split("#")[0]!) || request.url().startsWith("data:") || problems.push(request.url()),
  );
  try {
    await page.goto(url);
    await check(page);
  } finally {
    assert.deepEqual(problems, []);
  }
}

/** Whether some of an element is on the screen. */
export async function isOnScreen(page: Page, selector: string) {
  const { y, height } = (await page.locator(selector).first().boundingBox())!;
  return y + height > 0 && y < page.viewportSize()!.height;
}

export function paramsOf(page: Page) {
  return Object.fromEntries(new URLSearchParams(page.url().split("?")[1]));
}

/** The texts of all matches, once there is one. */
export async function textsOf(page: Page, selector: string) {
  await page.locator(selector).first().waitFor();
  return await page.locator(selector).allTextContents();
}
