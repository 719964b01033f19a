import assert from "node:assert/strict";
import { LIMITS } from "../../src/base/limits.ts";
import { parseCommandLine } from "../../src/cli/arguments.ts";
import { COMMANDS } from "../../src/cli/command_table.ts";
import { helpText } from "../../src/cli/help.ts";
import { TOOL_COMMANDS, toolCommands } from "../../src/cli/tool_commands.ts";
import { progressLine } from "../../src/service/load_progress.ts";
import { ALL_TOOLS } from "../../src/service/tool_service.ts";
import { kbName, longText } from "../../src/tools/parameters.ts";
import { cli, homeWith, inTerminal, LINUX_ONLY } from "../support/cli.ts";
import { freePort, startServer } from "../support/server.ts";
import { SHOP_HOME } from "../support/shop.ts";

function parsed(...args: string[]) {
  const line = parseCommandLine(args, [...COMMANDS, ...TOOL_COMMANDS]);
  assert(line.wants === "run");
  return { name: line.command.name, operands: line.operands, ...line.parameters };
}

function mockServer(handler: (request: Request) => Response | Promise<Response>) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, handler);
  return { url: `http://127.0.0.1:${server.addr.port}`, [Symbol.asyncDispose]: () => server.shutdown() };
}

Deno.test("every tool is a command, with a flag for each parameter", () => {
  for (const { name } of ALL_TOOLS) assert.equal(parsed(name).name, parsed(name.replaceAll("_", "-")).name);
  assert.deepEqual(parsed("--max_results", "3", "search", "--regex", "-> a", "--kb=*", "--", "--b"), {
    "name": "search",
    "operands": ["-> a", "--b"],
    "max-results": "3",
    "regex": "true",
    "kb": "*",
  });
  assert.throws(() => parsed("trace", "a", "--depht", "2"), /Did you mean --depth\?/);
  assert.throws(() => parsed("trace", "a", "--direction", "up"), /--direction must be "callers" or "callees"/);
  assert.throws(() => parsed("trace", "a", "b"), /Unexpected "b"/);
  assert.throws(() => parsed("read", "a"), /Use read-source-file or read-document/);
  assert.throws(() => parsed("status", "--depth", "2"), /Unknown flag/);
});

Deno.test("a new tool needs no more than its line in the table", () => {
  const parameters = { kb: kbName, patch: longText("A patch.") };
  const commands = toolCommands([
    { name: "review_patch", title: "Review", description: "Reviews it.", route: "/review", parameters },
    { name: "status_page", title: "Page", description: "", route: "/page", parameters: {} },
  ]);
  assert.deepEqual(commands.map(({ name }) => name), ["review", "status-page"]);
  assert.match(helpText(commands), /review \[PATCH\.\.\.\][^]*standard input[^]*--kb TEXT/);
});

Deno.test("the commands ask the running server, or one at a URL", async (t) => {
  await using home = homeWith({ ...SHOP_HOME, "shop/source/repos/a/odd.txt": "\tbell \x07\x1b[2J\x9b 完\n" });
  assert.match((await home.run(["ask", "a"])).text, /not running.*ewankb-server start.*--url/);
  await using server = await startServer(home.path, {
    env: { EWANKB_TOKEN: "t" },
    headers: { authorization: "Bearer t" },
  });

  await t.step("with the reply's text, or all of it as JSON, and with no token given", async () => {
    const { result } = await server.get("/query/kb", { text: "退款 七天" });
    assert.deepEqual(await home.run(["query-kb", "退款", "七天"]), {
      code: 0,
      out: `${result}\n`,
      text: `${result}\n`,
    });
    const { out } = await home.run(["search", "--json", "--max-results=1"], { input: "audit\r\n" });
    assert.equal(JSON.parse(out).data.matches.length, 1);
  });
  await t.step("with controls escaped", async () => {
    const { out } = await home.run(["read-source-file", "repos/a/odd.txt"]);
    assert(out.includes("\tbell \\u0007\\u001b[2J\\u009b 完"), out);
  });
  await t.step("by the address of an MCP client, which needs the token", async () => {
    const refused = await cli(["list-kbs", "--url", `${server.url}/mcp`]);
    assert.deepEqual([refused.code, refused.out, /--token/.test(refused.text)], [1, "", true]);
    assert.match((await cli(["list-kbs"], { env: { EWANKB_URL: `${server.url}/`, EWANKB_TOKEN: "t" } })).out, /- shop/);
  });
  await t.step("and the exit code tells a failure from a mistake", async () => {
    const unknown = await home.run(["ask", "a", "--kb", "shpo", "--json"]);
    assert.deepEqual([unknown.code, JSON.parse(unknown.out).code], [1, "KB_NOT_FOUND"]);
    assert.equal((await home.run(["search", "(", "--regex"])).code, 2);
    assert.equal((await home.run(["ask"], { input: "" })).code, 2);
    assert.equal((await home.run(["ask", "a", "--registry", "other.json"])).code, 2);
    assert.match((await home.run(["ask", "a", "--port", `${freePort()}`])).text, /does not answer/);
    assert.match((await home.run(["ask"], { input: "\n".repeat(LIMITS.bodyBytes / 2 + 9) })).text, /over 1\.00MB/);
  });
});

Deno.test("a command waits for a load, and shows its progress only in a terminal", LINUX_ONLY, async () => {
  let [calls, looks] = [0, 0];
  let isLoaded = () => calls > 1;
  await using server = mockServer((request) => {
    if (request.url.endsWith("/kbs")) {
      looks++;
      return Response.json({ kbs: [{ name: "shop", state: "loading", progress: 0.4 }] });
    }
    calls++;
    if (isLoaded()) return Response.json({ result: "the answer" });
    return Response.json({ error: "Still loading.", code: "KB_LOADING" }, { status: 503 });
  });
  assert.equal((await cli(["ask", "a", "--url", server.url])).text, "the answer\n");
  isLoaded = () => looks > 1;
  const screen = await inTerminal(["ask", "a", "--url", server.url]);
  assert.match(screen, /Loading \[#{8}-{12}\] .* shop 40%/);
  assert(screen.endsWith("\r\x1b[Kthe answer\r\n"), screen);
});

Deno.test("start stays at a terminal until the KBs have loaded, and names one that failed", LINUX_ONLY, async () => {
  await using home = homeWith({ ...SHOP_HOME, "kb_registry.json": { shop: {}, gone: {} } });
  const screen = await inTerminal([
    "start",
    "--home",
    home.path,
    "--host=127.0.0.1",
    `--port=${home.port}`,
    "--log-file=",
  ]);
  assert.match(screen, /Server started[^]*1 KB ready\.\s+gone failed: /);
});

Deno.test("the progress line counts finished KBs, escapes names, and is empty at the end", () => {
  const done = { name: "a", state: "ready", progress: 1 } as const;
  assert.match(
    progressLine([done, { name: "b\n", state: "loading", progress: 0 }], 2_000),
    /#{10}-{10}\] 2 s {2}b\\u000a 0%/,
  );
  assert.equal(progressLine([done], 0), "");
});
