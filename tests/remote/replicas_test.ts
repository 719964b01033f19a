import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { needs, POSIX_ONLY } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { connect, textOf } from "../support/mcp.ts";
import { eventually, freePort, startServer } from "../support/server.ts";
import { SHOP_HOME } from "../support/shop.ts";

const CLIENTS = 8;
const MOST_CALLS_EACH = 5_000;
const SEARCH = { name: "search_source", arguments: { query_text: "原路退回" } };

const NGINX = [...Deno.env.get("PATH")?.split(delimiter) ?? [], "/usr/sbin"]
  .map((folder) => join(folder, "nginx")).find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());

/** Runs the shipped configuration with nothing changed but the ports. */
async function startNginx(replicaPorts: number[]) {
  const port = freePort();
  const ports = [...replicaPorts];
  const site = Deno.readTextFileSync(new URL("../../deploy/nginx.conf", import.meta.url))
    .replace(/127\.0\.0\.1:\d+/g, () => `127.0.0.1:${ports.shift()}`)
    .replace("listen 80;", `listen 127.0.0.1:${port};`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const folder = folderWith({
    "nginx.conf": `daemon off; master_process off; pid nginx.pid; events {}
      http { access_log off; ${temporary.join(" ")}\n${site} }`,
  });
  const args = ["-p", folder.path, "-c", "nginx.conf", "-e", "error.log"];
  const child = new Deno.Command(NGINX!, { args, stdin: "null", stdout: "null" }).spawn();
  const url = `http://127.0.0.1:${port}/kb`;
  await eventually(() => fetch(`${url}/ready`).then((reply) => reply.json()).catch(() => false), "nginx");
  return {
    url,
    async [Symbol.asyncDispose]() {
      child.kill();
      await child.status;
      folder[Symbol.dispose]();
    },
  };
}

Deno.test("three replicas behind nginx", { ignore: POSIX_ONLY.ignore || needs(NGINX).ignore }, async (test) => {
  using home = folderWith(SHOP_HOME);
  using state = folderWith();
  const filesInHome = () => readdirSync(home.path, { recursive: true }).sort();
  const before = filesInHome();
  const start = (index: number, port?: number) =>
    startServer(home.path, { port, flags: ["--open", "--state-dir", join(state.path, String(index))] });
  await using running = new AsyncDisposableStack();
  const replicas = await Promise.all([0, 1, 2].map(async (index) => running.use(await start(index))));
  const { url } = running.use(await startNginx(replicas.map(({ port }) => port)));
  const searchesOn = (index: number) => replicas[index]!.log().split("search_source |").length - 1;
  const restart = async (index: number) => replicas[index] = running.use(await start(index, replicas[index]!.port));

  await test.step("serve the console and REST under the prefix", async () => {
    const page = await fetch(url);
    assert.equal(page.url, `${url}/`);
    assert.match(await page.text(), /<html/);
    const reply = await fetch(`${url}/query/kb?text=退款`, { headers: { origin: new URL(url).origin } });
    assert.match((await reply.json()).result, /七天/);
  });

  await test.step("serve a client of revision 2026-07-28", async () => {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
    await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`)));
    assert.match(textOf(await client.callTool({ name: "query_kb", arguments: { query_text: "退款" } })), /七天/);
    await client.close();
  });

  await test.step("keep an SSE stream on its replica, even when that is not the first choice", async () => {
    const searchTenTimes = async (client: Awaited<ReturnType<typeof connect>>) => {
      const counts = replicas.map((_, index) => searchesOn(index));
      for (let call = 0; call < 10; call++) assert.match(textOf(await client.callTool(SEARCH)), /RefundService/);
      return await eventually(() => counts.findIndex((count, index) => searchesOn(index) === count + 10) + 1) - 1;
    };
    await using first = await connect("sse", `${url}/sse`);
    const preferred = await searchTenTimes(first);
    await first.close();
    await replicas[preferred]!.stop("SIGKILL");
    await using second = await connect("sse", `${url}/sse`);
    await restart(preferred);
    assert.notEqual(await searchTenTimes(second), preferred);
  });

  await test.step("lose no Streamable HTTP call while each is killed and restarted under load", async () => {
    const lost: unknown[] = [];
    let [answered, loading] = [0, true];
    const load = Array.from({ length: CLIENTS }, async () => {
      // New sessions keep coming, so that every replica has some.
      for (let calls = 0; loading && calls < MOST_CALLS_EACH; calls += 10) {
        try {
          await using client = await connect("http", `${url}/mcp`);
          for (let call = 0; call < 10; call++) {
            assert.match(textOf(await client.callTool(SEARCH)), /RefundService/);
            answered++;
            await delay(20);
          }
        } catch (error) {
          return lost.push(error);
        }
      }
    });
    try {
      for (const index of [0, 1, 2]) {
        const count = searchesOn(index);
        await eventually(() => lost.length > 0 || searchesOn(index) > count + 30, "calls on the replica");
        await replicas[index]!.stop("SIGKILL");
        await restart(index);
      }
    } finally {
      loading = false;
      await Promise.all(load);
    }
    console.log(`${answered} calls answered, ${lost.length} lost`);
    assert.deepEqual(lost, []);
  });

  await test.step("write nothing into their HOME", () => assert.deepEqual(filesInHome(), before));
});
