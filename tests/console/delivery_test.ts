import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { clientSnippets } from "../../console/connect/snippets.ts";
import { folderWith } from "../support/files.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** As the program does it: the main thread prepares, and a worker without permissions serves. */
const PROGRAM = `
import { consoleReply } from "./src/web/console.ts";
import { prepareConsole } from "./src/web/prepare.ts";
if (self.name === "server") {
  const response = await consoleReply(new Request("http://localhost/"), "/console/app.css");
  console.log(response.status, response.body);
  self.close();
} else {
  await prepareConsole();
  new Worker(import.meta.url, { type: "module", name: "server", deno: { permissions: "none" } });
}`;

Deno.test("a clean checkout builds its console at start, again after an edit, and says so when it may not", async () => {
  using checkout = folderWith({ "program.js": PROGRAM });
  for (const part of ["deno.json", "deno.lock", "console", "src"]) {
    cpSync(join(ROOT, part), join(checkout.path, part), { recursive: true });
  }
  async function run(permission: string) {
    const args = ["run", "--no-prompt", permission, "program.js"];
    const { stdout, stderr, success } = await new Deno.Command(Deno.execPath(), { args, cwd: checkout.path }).output();
    assert(success, new TextDecoder().decode(stderr));
    return new TextDecoder().decode(stdout);
  }

  assert.match(await run("--allow-read"), /^503 .*deno task console/);
  assert(!existsSync(join(checkout.path, "dist")));
  assert.match(await run("-A"), /^200 .*--accent/s);
  checkout.write({ "console/styles/new.css": ".added {}" });
  assert.match(await run("-A"), /\.added \{\}/);
  checkout.write({ "console/main.tsx": "this does not compile (" });
  assert.match(await run("-A"), /^200 /);
});

Deno.test("the manual has the same snippets as the Connect page", () => {
  const manual = Deno.readTextFileSync(join(ROOT, "docs/clients.md"));
  for (const [client, snippet] of Object.entries(clientSnippets("http://HOST:22902/", "shop", true))) {
    assert(manual.includes(snippet), client);
  }
});

Deno.test("each sentence of the server's that the console translates is still one that it says", () => {
  const read = (path: string) => Deno.readTextFileSync(new URL(`../../${path}`, import.meta.url));
  const sources = readdirSync(new URL("../../src", import.meta.url), { recursive: true, encoding: "utf8" });
  const said = sources.filter((path) => path.endsWith(".ts")).map((path) => read(`src/${path}`)).join("\n");
  const table = read("console/core/server_words.ts").split("export const phrase")[1]!;
  const sentences = [...table.matchAll(/^ {2}"(.+?)":/gm)].map(([, sentence]) => sentence!);
  // The server puts some together from clauses, a number or the name of an index.
  const parts = sentences.flatMap((sentence) => sentence.split(/, |\d+|^The (?:code|document)/));
  assert(sentences.length > 10);
  assert.deepEqual(parts.filter((part) => !said.includes(part)), []);
});
