import assert from "node:assert/strict";
import { setDeadline } from "../../src/base/deadline.ts";
import { BuildQueue } from "../../src/catalog/build_queue.ts";
import { reportOn } from "../../src/worker/kb_report.ts";
import { BuilderPool } from "../../src/worker/builder_pool.ts";
import { BuilderThread } from "../../src/worker/builder_thread.ts";
import { kbWith } from "../support/kb.ts";
import { outlineText } from "../support/outline.ts";
import { eventually } from "../support/server.ts";
import { liveKb } from "./live_kb.ts";

const [A, B] = ["source/repos/a/A.java", "source/repos/a/B.java"];

/** What became of each file, in the files' order. */
async function outcomesOf(step: "outline" | "convert", texts: string[]): Promise<string[]> {
  using kb = await kbWith(Object.fromEntries(texts.map((text, at) => [`source/docs/${at}.txt`, text])), []);
  const turn = { overrun() {}, end() {} };
  const program = import.meta.resolve("./troubled_builder.ts");
  const pool = new BuilderPool(program, () => Promise.resolve(turn), { outline: 500, convert: 500 });
  const outcomes: [string, string][] = [];
  const { settings, manifest } = kb.files;
  await pool.processFiles({
    step,
    settings,
    manifest,
    onResult: ({ path, output }) => outcomes.push([path, output.text ?? output.gap?.message ?? "done"]),
  }, { priority: 0, rebuild: false }).finally(() => pool.close());
  return outcomes.sort().map(([, outcome]) => outcome);
}

Deno.test("of files that are parsed under one time limit, only the one that loops or crashes is lost", async () => {
  const outcomes = await outcomesOf("outline", ["a", "b", "crashes", "c", "d", "loops", "e"]);
  assert.deepEqual(outcomes.map((outcome) => outcome === "done"), [true, true, false, true, true, false, true]);
  assert.match(outcomes[2]!, /2\.txt was not parsed/);
  assert.match(outcomes[5]!, /5\.txt .* over 0\.5 s/);
});

Deno.test("a file that throws, loops, never ends or crashes its thread costs only itself", async () => {
  const outcomes = await outcomesOf("convert", ["first", "throws", "loops", "second", "waits", "crashes", "last"]);
  const expected = [
    /^first$/,
    /1\.txt: bad table/,
    /2\.txt .* over 0\.5 s/,
    /^second$/,
    /4\.txt .* over 0\.5 s/,
    /5\.txt was not converted/,
    /^last$/,
  ];
  assert.equal(outcomes.length, expected.length);
  expected.forEach((pattern, at) => assert.match(outcomes[at]!, pattern));
});

Deno.test("a builder whose heap runs out fails its task", async () => {
  using kb = await kbWith({ "source/docs/a.txt": "fills" }, []);
  const thread = new BuilderThread(import.meta.resolve("./troubled_builder.ts"), { heapMb: 48, stallMs: 1_600 });
  const { settings, manifest } = kb.files;
  const task = { step: "convert", settings, manifest, limitMs: 60_000, position: new Int32Array(1) } as const;
  await assert.rejects(thread.run({ type: "files", ...task }, () => {}).finally(() => thread.end()), /memory/);
});

Deno.test("a slow task lets others start beside it, up to a bound", () => {
  const queue = new BuildQueue(1);
  let started = 0;
  const tickets = Array.from({ length: 5 }, () => queue.enqueue({ priority: 0, rebuild: false }, () => started++));
  assert.equal(started, 1);
  for (const ticket of tickets) ticket.overrun();
  assert.equal(started, 3);
  tickets[0]!.end();
  assert.equal(started, 4);
});

Deno.test("a waiting task is told once when its turn is near", () => {
  const queue = new BuildQueue(1);
  const told: string[] = [];
  const [first] = ["a", "b", "c"].map((name) =>
    queue.enqueue({ priority: 0, rebuild: false }, () => told.push(`${name} starts`), () => told.push(`${name} near`))
  );
  first!.end();
  assert.deepEqual(told, ["a starts", "b near", "b starts", "c near"]);
});

Deno.test("only changed files are parsed or converted, and only code rebuilds the code index", async () => {
  using kb = await liveKb({
    [A]: "class A {}",
    [B]: "class B {}",
    "source/docs/a.txt": "甲",
    "source/docs/b.txt": "乙",
  });
  assert.deepEqual(await kb.workAfter({ [B]: "class Edited {}" }), { processed: [B], built: ["code"] });
  assert.deepEqual(await kb.workAfter({ "source/docs/a.txt": "丙" }), { processed: ["source/docs/a.txt"], built: [] });
  const noCode = { "source/repos/a/logo.png": "png", "source/repos/a/README.md": "# A", [A]: "class A {}" };
  assert.deepEqual(await kb.workAfter(noCode), { processed: [], built: [] });
});

Deno.test("while the code index is behind, its tools show the text that it was built from, and say so", async () => {
  const code = "class A {\n  void refund() { int refunded; }\n  void cancel() { int cancelled; }\n}";
  using kb = await liveKb({ [A]: code });
  const gate = Promise.withResolvers<void>();
  kb.hooks.beforeBuild = () => gate.promise;
  const syncing = kb.workAfter({ [A]: `// moved\n${code}` });
  await eventually(async () => (await kb.call("search_source", { query_text: "moved" })).includes("A.java:1"));
  const behind = await kb.call("ask", { query_text: "A.cancel" });
  assert.match(behind, /\b3\| +void cancel[^]*A\.java has changed, and the code index does not have that yet/);
  gate.resolve();
  await syncing;
  const current = await kb.call("ask", { query_text: "A.cancel" });
  assert(/\b4\| +void cancel/.test(current) && !current.includes("incomplete"), current);
});

Deno.test("files that change again while they are read are not served half old and half new", async () => {
  const version = (name: string) => ({ [A]: `class A { void ${name}() {} }`, [B]: `class B { void ${name}() {} }` });
  using kb = await liveKb(version("first"));
  const served: number[] = [];
  kb.hooks.beforeFiles = () => {
    kb.folder.write(served.length === 0 ? { [B]: version("third")[B]! } : {});
    kb.hooks.beforeBuild = () => {
      kb.folder.write(served.length === 0 ? version("third") : {});
      served.push(kb.indexes.serving().code!.structure.named("second").length);
    };
  };
  await kb.workAfter(version("second"));
  assert(served.length > 1 && served.every((count) => count === 0), `${served}`);
  assert.equal(kb.indexes.serving().code!.structure.named("third").length, 2);
});

Deno.test("a file that is away while it is read is indexed when it comes back unchanged", async () => {
  using kb = await liveKb({ [A]: "class A {}" });
  kb.hooks.beforeFiles = () => kb.folder.remove(A);
  await kb.workAfter({ [A]: "class Back {}" });
  kb.hooks.beforeFiles = undefined;
  await kb.workAfter({ [A]: "class Back {}" });
  assert.deepEqual([kb.indexes.serving().code!.structure.named("Back").length, reportOn(kb.indexes).warnings], [1, []]);
});

Deno.test("a document is read as it is now, masked, even after the cache was deleted", async () => {
  using kb = await liveKb({ "source/docs/a.html": "<h1>旧</h1>" });
  kb.folder.write({ "source/docs/a.html": "<h1>新</h1><p>password: Hunter2x9</p>" });
  for (const _ of ["changed", "uncached"]) {
    assert.match(await kb.call("read_document", { path: "a.html" }), /# 新[^]*password: \*{6}/);
    kb.cache.remove("converted");
  }
});

Deno.test("other files are served while a slow document is converted, and replies say what is to come", async () => {
  using kb = await liveKb({ "source/docs/a.md": "退款" });
  const gate = Promise.withResolvers<void>();
  kb.hooks.beforeFiles = () => gate.promise;
  const syncing = kb.workAfter({ "source/docs/b.txt": "发票", "source/docs/c.md": "发票" });
  const early = await eventually(async () =>
    /[^]*c\.md[^]*/.exec(await kb.call("query_kb", { query_text: "发票" }))?.[0]
  );
  assert.match(early!, /b\.txt is still being converted/);
  gate.resolve();
  await syncing;
  assert.match(await kb.call("query_kb", { query_text: "发票" }), /^2 documents match/);
});

Deno.test("a read waits for a checkout that has taken its file away", async () => {
  const lock = "source/repos/a/.git/index.lock";
  using kb = await liveKb({ [A]: "class A {}", "source/repos/a/.git/HEAD": "ref: refs/heads/main" });
  kb.folder.write({ [lock]: "" });
  kb.folder.remove(A);
  const reading = kb.call("read_source_file", { path: A });
  await new Promise((resolve) => setTimeout(resolve));
  kb.folder.write({ [A]: "class Next {}" });
  kb.folder.remove(lock);
  assert.match(await reading, /class Next/);
});

Deno.test("a parser is interrupted at the deadline, and does not run to its end", async () => {
  const text = "fun f() { g(1) }\n".repeat(100_000);
  setDeadline(performance.now());
  await assert.rejects(
    outlineText("repos/a/A.kt", text, "hand-written").finally(() => setDeadline(undefined)),
    /timed out/,
  );
});
