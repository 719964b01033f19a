import { Cron } from "croner";
import assert from "node:assert/strict";
import { BuildQueue } from "../../src/catalog/build_queue.ts";
import { DAILY_RELOADS } from "../../src/server/reload_schedule.ts";
import { folderWith, savedByNotepad } from "../support/files.ts";
import { eventually, serverWith, startServer } from "../support/server.ts";
import { GRAPH, SERVICE, SHOP_HOME } from "../support/shop.ts";

type Server = Awaited<ReturnType<typeof startServer>>;

const kbNamed = async (server: Server, key: string) =>
  (await server.get("/kbs")).kbs.find(({ name }: { name: string }) => name === key);
const finds = async (server: Server, text: string, kb = "shop") =>
  (await server.get("/query/kb", { text, kb })).data.hits.length > 0;

Deno.test("changes are followed while queries keep succeeding", async (t) => {
  await using server = await serverWith(SHOP_HOME, { flags: ["--reload-interval", "0"] });
  const { home } = server;
  let busy = true;
  const load = (async () => {
    while (busy) {
      const reply = await server.get("/query/graph", { text: "RefundService", kb: "shop" });
      assert(reply.nodes.some(({ id }: { id: string }) => id === "service"));
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  })();

  await t.step("an edited source file reaches search and trace", async () => {
    home.write({
      [`shop/source/${SERVICE}`]: "public class RefundService {\n void refund() { ship(); }\n void ship() {}\n}",
    });
    assert.deepEqual((await server.refresh()).body, { status: "ok", message: "refresh completed" });
    assert.equal((await server.get("/search/source", { text: "audit" })).data.matches.length, 0);
    assert.match((await server.get("/trace", { target: "ship" })).result, /refund/);
  });
  await t.step("a half-written, empty or deleted graph leaves the last good one", async () => {
    for (const damaged of [JSON.stringify(GRAPH).slice(0, 90), "", undefined]) {
      if (damaged === undefined) home.remove("shop/graph/graph.json");
      else home.write({ "shop/graph/graph.json": damaged });
      assert.equal((await server.refresh()).status, 500);
      const { graph_nodes, warnings } = await kbNamed(server, "shop");
      assert.equal(graph_nodes, 2);
      assert.match(warnings[0], /last good one is serving: .*graph\.json/);
    }
    home.write({ "shop/graph/graph.json": { ...GRAPH, nodes: [...GRAPH.nodes, { id: "new", label: "退货" }] } });
    await server.refresh();
    const { graph_nodes, warnings } = await kbNamed(server, "shop");
    assert.deepEqual([graph_nodes, warnings], [3, []]);
  });
  await t.step("a KB that is moved away goes on serving, and recovers", async () => {
    Deno.renameSync(`${home.path}/shop`, `${home.path}/away`);
    assert.equal((await server.refresh()).status, 500);
    assert.match((await kbNamed(server, "shop")).warnings[0], /does not exist/);
    assert(await finds(server, "七天"));
    Deno.renameSync(`${home.path}/away`, `${home.path}/shop`);
    await server.refresh();
    assert.deepEqual((await kbNamed(server, "shop")).warnings, []);
  });
  await t.step("a broken registry is named with its position, and the last good one stays", async () => {
    home.write({ "kb_registry.json": '{\n  "shop": {},\n}' });
    const { status, body } = await server.refresh();
    assert.deepEqual([status, body.status], [500, "error"]);
    assert.match(body.error, /kb_registry\.json.*line 3/);
    assert(await finds(server, "七天"));
  });
  await t.step("new settings take effect, from a registry that Notepad saved", async () => {
    const registry = { shop: { exclude: ["domains/售后"] }, _note: {}, other: "skipped" };
    home.write({ "kb_registry.json": savedByNotepad(JSON.stringify(registry, null, 2)) });
    assert.equal((await server.refresh()).status, 200);
    assert.equal((await server.get("/health")).kbs, 1);
    assert(!await finds(server, "七天"));
  });
  await t.step("each broken KB is reported with its cause, and the rest serve", async () => {
    using outside = folderWith({ "source/docs/a.md": "# 甲" });
    home.write({
      "kb_registry.json": { shop: {}, gone: {}, typo: { encoding: "gbk2" }, late: { dir: outside.path } },
    });
    await server.refresh();
    for (
      const [kb, cause] of Object.entries({ gone: /does not exist/, typo: /"encoding".*gbk2/, late: /--allow-dir/ })
    ) {
      assert.equal((await kbNamed(server, kb)).state, "failed");
      const { status, body } = await server.raw("/query/kb", { text: "x", kb });
      assert.deepEqual([status, body.code], [503, "KB_UNAVAILABLE"]);
      assert.match(body.error, cause);
    }
    assert.match((await server.raw("/query/kb", { text: "x" })).body.error, /Available: shop, gone, typo, late/);
    assert(await finds(server, "七天"));
    assert.equal((await server.raw("/ready")).status, 200);
  });
  await t.step({
    name: "SIGUSR1 and SIGHUP reload",
    ignore: Deno.build.os === "windows",
    fn: async () => {
      for (const [signal, word] of [["SIGUSR1", "发票"], ["SIGHUP", "积分"]] as const) {
        home.write({ "shop/source/docs/new.md": word });
        server.child.kill(signal);
        await eventually(() => finds(server, word));
      }
    },
  });
  busy = false;
  await load;
});

Deno.test("an empty server says how to add a KB, and the interval picks one up", async () => {
  await using server = await serverWith({}, { flags: ["--reload-interval", "1"] });
  assert.match((await server.get("/kbs")).result, /ewankb-server add DIR/);
  server.home.write({ "wiki/source/docs/a.md": "# 年假\n\n十天。", "kb_registry.json": { wiki: {} } });
  await eventually(() => kbNamed(server, "wiki"));
  assert(await finds(server, "年假", "wiki"));
  server.home.write({ "wiki/source/docs/a.md": "# 报销\n\n凭票。" });
  await eventually(() => finds(server, "报销", "wiki"));
  assert(!await finds(server, "年假", "wiki"));
});

Deno.test("snapshots are reused, follow edits made meanwhile, and are rebuilt when damaged", async () => {
  using home = folderWith({ ...SHOP_HOME, "shop/source/repos/shop/application.yml": "password: CANARY-secret\n" });
  const snapshots = () => {
    const [folder] = [...Deno.readDirSync(`${home.path}/cache`)].filter(({ isDirectory }) => isDirectory);
    const dir = `${home.path}/cache/${folder!.name}`;
    return [...Deno.readDirSync(dir)].map(({ name }) => `${dir}/${name}`).sort();
  };
  const writeTimes = () => snapshots().map((path) => Deno.statSync(path).mtime!.getTime());
  async function answers() {
    await using server = await startServer(home.path);
    return (await server.get("/ask", { text: "退款" })).result;
  }
  const cold = await answers();
  const written = writeTimes();
  for (const path of snapshots()) assert(!Buffer.from(Deno.readFileSync(path)).includes("CANARY"), path);
  assert.equal(await answers(), cold);
  assert.deepEqual(writeTimes(), written);

  for (const [index, path] of snapshots().entries()) {
    const bytes = Deno.readFileSync(path);
    bytes[bytes.length >> 1]! ^= 1;
    Deno.writeFileSync(path, index % 2 ? bytes : bytes.subarray(0, index));
  }
  assert.equal(await answers(), cold);
  home.write({ "shop/domains/售后/README.md": "# 售后\n\n签收后九天内可以申请退款。\n" });
  assert.equal(await answers(), cold.replace("七天", "九天"));
});

Deno.test("the daily reloads are at 02:00 and 13:00 local time", () => {
  const runs = new Cron(DAILY_RELOADS).nextRuns(3, new Date(2026, 0, 1, 0, 30));
  assert.deepEqual(runs.map((run) => [run.getDate(), run.getHours(), run.getMinutes()]), [[1, 2, 0], [1, 13, 0], [
    2,
    2,
    0,
  ]]);
});

Deno.test("builds take turns, small ones first, and rebuilds leave a core free", () => {
  const queue = new BuildQueue(2);
  const started: string[] = [];
  const add = (name: string, priority: number, rebuild = false) =>
    queue.enqueue({ priority, rebuild }, () => started.push(name));
  const ends = [add("a", 5), add("b", 5), add("again", 0, true), add("large", 9), add("small", 1)];
  ends[0]!.end();
  ends[1]!.end();
  ends[3]!.end();
  assert.deepEqual(started, ["a", "b", "small", "large"]);
  ends[4]!.end();
  assert.equal(started.at(-1), "again");
});
