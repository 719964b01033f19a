import assert from "node:assert/strict";
import { fileURLToPath, pathToFileURL } from "node:url";
import { BuildQueue } from "../../src/catalog/build_queue.ts";
import { kbPermissions } from "../../src/catalog/kb_thread.ts";
import { LocalKb } from "../../src/catalog/local_kb.ts";
import { readRegistry } from "../../src/catalog/registry.ts";
import { describeProgram } from "../../src/cli/program.ts";
import { serverPermissions } from "../../src/cli/sandbox.ts";
import { gitGrants } from "../../src/files/git/grants.ts";
import { folderWith } from "../support/files.ts";
import { initRepository } from "../support/git.ts";
import { settingsFor } from "../support/kb.ts";
import { eventually, MAIN } from "../support/server.ts";
import { SHOP_HOME } from "../support/shop.ts";
import type { Targets } from "./sandbox_probe.ts";

const PROBE = new URL("./sandbox_probe.ts", import.meta.url);
const DENIED = "NotCapable";

async function probe(permissions: Deno.PermissionOptionsObject, targets: Omit<Targets, "port">) {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const worker = new Worker(PROBE, { type: "module", deno: { permissions } });
  worker.postMessage({ ...targets, port: listener.addr.port });
  const { data } = await new Promise<MessageEvent>((resolve) => worker.onmessage = resolve);
  worker.terminate();
  return data;
}

Deno.test("the runtime itself confines the server and each KB's worker", async () => {
  using root = folderWith({
    "home/kb_registry.json": { inside: {}, beside: { dir: "../beside" } },
    "home/inside/a": "",
    "home/cache/kb/a": "",
    "beside/a": "",
    "logs/other.log": "",
    "private": "",
  });
  const at = (...paths: string[]) => paths.map((path) => `${root.path}/${path}`);
  const [home, registry, cacheRoot, logFile, pidFile] = at(
    "home",
    "home/kb_registry.json",
    "home/cache",
    "logs/log",
    "home/pid",
  );
  const program = { url: PROBE.href, id: "", readable: [fileURLToPath(PROBE)] };
  const targets = {
    read: at("home/inside/a", "home/kb_registry.json", "beside/a", "logs/other.log", "private"),
    write: at("home/cache/kb/a", "logs/log.5", "home/inside/a", "home/kb_registry.json"),
  };
  const nothingElse = { net: DENIED, run: DENIED, env: DENIED };

  const settings = {
    home,
    registry,
    program,
    cacheRoot,
    logFile,
    host: "127.0.0.1",
    port: 1,
    transport: "both",
    mcpServers: [],
    allowedUpstreams: [],
    givenEntries: [],
  };
  const entries = readRegistry(registry!, home!)!;
  assert.deepEqual(await probe(serverPermissions({ settings, entries, allowDirs: [], pidFile } as never), targets), {
    read: ["allowed", "allowed", "allowed", DENIED, DENIED],
    write: ["allowed", "allowed", DENIED, DENIED],
    ...nothingElse,
  });

  const kb = settingsFor(`${home}/inside`);
  assert.deepEqual(
    await probe(kbPermissions({ program, settings: kb, gitPaths: [], cacheDir: `${cacheRoot}/kb` }), targets),
    {
      read: ["allowed", DENIED, DENIED, DENIED, DENIED],
      write: ["allowed", DENIED, DENIED, DENIED],
      ...nothingElse,
    },
  );
});

Deno.test("of the repository around a served folder, a worker may read neither the config nor other files", async () => {
  using root = folderWith({ ".gitignore": "*.log", "api/a.go": "", "hr/pay.go": "" });
  initRepository(root.path);
  const settings = settingsFor(`${root.path}/api`);
  const program = { url: PROBE.href, id: "", readable: [fileURLToPath(PROBE)] };
  const permissions = kbPermissions({ program, settings, gitPaths: gitGrants(settings.layout), cacheDir: undefined });
  const read = [".gitignore", ".git/index", ".git/config", ".git/COMMIT_EDITMSG", "hr/pay.go"].map((path) =>
    `${root.path}/${path}`
  );
  assert.deepEqual((await probe(permissions, { read, write: [] })).read, [
    "allowed",
    "allowed",
    DENIED,
    DENIED,
    DENIED,
  ]);
});

Deno.test("a crashed worker fails its calls with WORKER_CRASHED and is started again", async () => {
  using home = folderWith(SHOP_HOME);
  const inboxes: MessagePort[] = [];
  const RealWorker = Worker;
  globalThis.Worker = class extends RealWorker {
    constructor(...args: ConstructorParameters<typeof Worker>) {
      super(...args);
      this.addEventListener("message", ({ data }) => data.inbox && inboxes.push(data.inbox));
    }
  };
  const [entry] = readRegistry(`${home.path}/kb_registry.json`, home.path)!;
  const program = describeProgram(pathToFileURL(MAIN).href);
  const kb = new LocalKb(entry!, { program, cacheRoot: `${home.path}/cache`, queue: new BuildQueue(2) });
  const args = { query_text: "退款", kb: "shop", max_results: 8, domain: "", max_tokens: 4_000 };
  const control = { signal: new AbortController().signal, onProgress() {}, traceId: "" };
  const ask = () => kb.call({ tool: "query_kb", args, wantData: false }, control as never);
  try {
    await kb.reload(entry!, false);
    // No message is null, so this throws outside every handler, as a fault in the worker would.
    inboxes[0]!.postMessage(null);
    await assert.rejects(ask(), { code: "WORKER_CRASHED" });
    assert.match(kb.report().warnings[0]!, /crashed/);
    const { text } = (await eventually(() => ask().catch(() => undefined)))!;
    assert.match(text, /七天/);
    await eventually(() => kb.report().state === "ready");
    assert.deepEqual([inboxes.length, kb.report().warnings], [2, []]);
  } finally {
    globalThis.Worker = RealWorker;
    await kb.close();
  }
});
