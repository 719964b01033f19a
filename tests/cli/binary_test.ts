/** The ways in which a compiled binary differs from `deno run`, each brought about under `deno run`. */

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { LINUX_ONLY } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";

async function script(code: string, ...flags: string[]) {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args: ["eval", ...flags, code] })
    .output();
  assert(success, Buffer.from(stderr).toString());
  return { out: Buffer.from(stdout).toString(), errors: Buffer.from(stderr).toString() };
}

const source = (path: string) => JSON.stringify(import.meta.resolve(`../../${path}`));

Deno.test("a low limit on descriptors is raised as far as it goes", LINUX_ONLY, async () => {
  const { out } = await script(`
    import { raiseDescriptorLimit } from ${source("src/cli/binary_runtime.ts")};
    new Deno.Command("prlimit", { args: ["--pid=" + Deno.pid, "--nofile=256:1000"] }).outputSync();
    raiseDescriptorLimit();
    console.log(Deno.readTextFileSync("/proc/self/limits"));
  `);
  assert.match(out, /Max open files +1000 +1000/);
});

Deno.test("where signals abort in the old way, streams still work and no warning joins the log", async () => {
  using folder = folderWith();
  const { imports, unstable } = JSON.parse(Deno.readTextFileSync(new URL("../../deno.json", import.meta.url)));
  folder.write({
    "deno.json": { imports, unstable: unstable.filter((name: string) => name !== "no-legacy-abort") },
    "deno.lock": Deno.readTextFileSync(new URL("../../deno.lock", import.meta.url)),
  });
  const { out, errors } = await script(
    `
    import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
    import { startLogging } from ${source("src/server/logging.ts")};
    import { connect, textOf } from ${source("tests/support/mcp.ts")};
    import { appWith } from ${source("tests/support/stub_app.ts")};
    const logging = await startLogging({ logLevel: "WARNING", logFile: "", logFormat: "text" });
    const server = await appWith({}, async (_call, { signal, onProgress }) => {
      onProgress(0.5, "half");
      await new Promise((resolve) => setTimeout(resolve, 100));
      return { text: "aborted=" + signal.aborted, data: {}, source: "live" };
    });
    const call = { name: "query_kb", arguments: { query_text: "a" } };
    console.log((await (await fetch(server.url + "/query/kb?text=a")).json()).result);
    for (const kind of ["http", "sse"]) {
      console.log(textOf(await (await connect(kind, server.url + "/mcp")).callTool(call, undefined, { onprogress() {} })));
    }
    const client = new Client({ name: "t", version: "1" }, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
    await client.connect(new StreamableHTTPClientTransport(new URL(server.url + "/mcp")));
    console.log(textOf(await client.callTool(call, { onprogress() {} })));
    await logging.close();
    Deno.exit();
  `,
    `--config=${folder.path}/deno.json`,
  );
  assert.equal(out, "aborted=false\n".repeat(4));
  assert.doesNotMatch(errors, /legacy/);
});

Deno.test("nothing is imported by a computed path, which a binary would not check against the sandbox", () => {
  const root = fileURLToPath(new URL("../../src", import.meta.url));
  const files = (readdirSync(root, { recursive: true }) as string[]).filter((name) => name.endsWith(".ts"));
  const computed = /(?:^|[ (])import\((?!\s*"|\))/m;
  assert(files.length > 100 && computed.test("await import(path)"));
  assert.deepEqual(files.filter((name) => computed.test(Deno.readTextFileSync(join(root, name)))), []);
});
