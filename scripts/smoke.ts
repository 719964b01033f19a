/** deno task smoke PROGRAM [ARGUMENT...]: takes a built program through init, start, a query and stop. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { VERSION } from "../src/base/product.ts";

const STEP_LIMIT_MS = 180_000;

const [program, ...leading] = Deno.args;
if (!program) throw new Error("Name the program, such as dist/ewankb-server-linux-x64.");
const home = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "ewankb-smoke-" }));

async function run(...words: string[]): Promise<string> {
  const args = [...leading, "--home", home, ...words];
  // A server that kept the pipe of its `start` would leave this waiting for ever.
  const watchdog = setTimeout(() => {
    console.error(`${words[0]} has not ended, or its output is still held open, after ${STEP_LIMIT_MS / 1000} s.`);
    Deno.exit(1);
  }, STEP_LIMIT_MS);
  const { success, stdout, stderr } = await new Deno.Command(program!, { args }).output();
  clearTimeout(watchdog);
  assert(success, `${words[0]} failed: ${new TextDecoder().decode(stderr)}`);
  console.log(`ok ${words[0]}`);
  return new TextDecoder().decode(stdout);
}

async function get(path: string): Promise<string> {
  const { port } = JSON.parse(Deno.readTextFileSync(join(home, "ewankb-server.pid")));
  const response = await fetch(`http://127.0.0.1:${port}${path}`);
  const body = await response.text();
  assert(response.ok, `${path} answered ${response.status}: ${body}`);
  console.log(`ok ${path}`);
  return body;
}

try {
  assert((await run("--version")).includes(VERSION));
  await run("init");
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  probe.close();
  await run("start", "--host=127.0.0.1", `--port=${probe.addr.port}`, "--log-file=");
  try {
    // Together these need every index, every parser and every kind of worker.
    const { data } = JSON.parse(await get("/ask?text=订单超时取消是怎么实现的"));
    assert.match(data.documents[0].path, /\.md$/);
    assert(data.code.some(({ symbol }: { symbol: string }) => symbol.startsWith("OrderServiceImpl.")));
    assert.match(await get("/trace?target=StockService.releaseStock&depth=6"), /OrderList\.vue/);
    assert(JSON.parse(await get("/query/graph?text=order")).total_edges > 0);
    assert((await get("/console/app.js")).length > 10_000);
    assert.match(await run("search", "releaseStock"), /StockService\.java/);
    assert.match(await run("status"), /shop: ready/);
  } finally {
    await run("stop");
  }
} finally {
  Deno.removeSync(home, { recursive: true });
}
