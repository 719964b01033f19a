import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Pace } from "../../src/base/pace.ts";
import { parseArguments } from "../../src/tools/parameters.ts";
import { searchSource } from "../../src/tools/search_source.ts";
import { estimateTokens } from "../../src/text/budget.ts";
import { kbWith } from "../support/kb.ts";

type Kb = Pick<Awaited<ReturnType<typeof kbWith<"source">>>, "call">;

async function places(kb: Kb, args: Record<string, unknown>) {
  return (await kb.call(searchSource, args)).data.matches.map(({ path, line }) => `${path}:${line}`);
}

async function allPages(kb: Kb, args: Record<string, unknown>) {
  const found = [];
  for (let offset: number | null = 0; offset !== null;) {
    const { matches, next_offset }: { matches: { path: string; line: number }[]; next_offset: number | null } =
      (await kb.call(searchSource, { ...args, offset })).data;
    found.push(...matches.map(({ path, line }) => `${path}:${line}`));
    offset = next_offset;
  }
  return found;
}

function scan(files: Map<string, string>, matches: (line: string) => boolean) {
  return [...files.keys()].sort().flatMap((path) =>
    files.get(path)!.split("\n").flatMap((line, index) => matches(line) ? [`${path}:${index + 1}`] : [])
  );
}

const piece = fc.constantFrom(
  ..."abAB订单库存 .😀",
  "Order",
  "ORDER",
  "退款",
  "É",
  "é",
  "ß",
  "İ",
  "Σ",
  "ς",
  "\u212a",
  "k",
);
const words = (maxLength: number) => fc.array(piece, { minLength: 1, maxLength }).map((pieces) => pieces.join(""));
// The filler spreads a file over several blocks.
const line = fc.oneof(words(6), words(6), fc.constant(""), fc.constant("-".repeat(1_500)));
const content = fc.array(line, { maxLength: 30, size: "max" }).map((lines) => lines.join("\n"));
const name = fc.constantFrom("a.java", "b.java", "c/d.java", "e.java", "订单.java");
const fileSet = fc.array(fc.tuple(name, content), { maxLength: 5 });

Deno.test("a search finds exactly what a scan finds, before and after patches", async () => {
  const property = fc.asyncProperty(
    fileSet,
    fc.array(fc.tuple(fileSet, name), { maxLength: 2 }),
    fc.array(words(3), { minLength: 8, maxLength: 8 }),
    async (initial, patches, queries) => {
      const files = new Map(initial);
      const inKb = (entries: [string, string][]) => Object.fromEntries(entries.map(([p, t]) => [`source/${p}`, t]));
      using kb = await kbWith(inKb(initial), ["source"]);
      async function check() {
        assert.deepEqual(kb.source.paths, [...files.keys()].sort());
        assert.equal(kb.source.summary().bytes, Buffer.byteLength([...files.values()].join("")));
        for (const [path, text] of files) {
          assert.deepEqual(kb.source.lines(path, 9, 20), text.replace(/\n$/, "").split("\n").slice(8, 20));
        }
        for (const query of queries) {
          const expected = scan(files, (line) => line.toLowerCase().includes(query.toLowerCase()));
          assert.deepEqual(await allPages(kb, { query_text: query, max_results: 7 }), expected);
          const source = `${query}.?b|^${queries[0]}$`;
          const regex = new RegExp(source, "iu");
          assert.deepEqual(
            await allPages(kb, { query_text: source, regex: true }),
            scan(files, (line) => regex.test(line)),
          );
        }
      }
      await check();
      for (const [edits, doomed] of patches) {
        kb.folder.write(inKb(edits));
        for (const [path, text] of edits) files.set(path, text);
        const removed = files.delete(doomed) ? [`source/${doomed}`] : [];
        const changed = Object.keys(inKb(edits)).filter((path) => !removed.includes(path));
        assert.ok(await kb.source.patch({ changed, removed }, kb.files, new Pace()));
        await check();
      }
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

Deno.test("hand-written code comes before data, documents, tests, generated and vendored files", async () => {
  const paths = ["z/Pay.java", "a/dump.sql", "a/README.md", "a/pay_test.go", "a/pay.min.js", "a/webjars/pay.js"];
  using kb = await kbWith(Object.fromEntries(paths.map((path) => [`source/repos/${path}`, "pay"])), ["source"]);
  assert.deepEqual(await places(kb, { query_text: "PAY" }), paths.map((path) => `repos/${path}:1`));
});

Deno.test("a name's definition comes first, and pages neither skip nor repeat", async () => {
  using kb = await kbWith({
    "source/A.java": "class A {\n  void a(Z z) { z.refund(); }\n  void refundAll() {}\n}",
    "source/Z.java": "class Z {\n  // refund\n  @Deprecated\n  void refund() {}\n}",
  }, ["source", "code"]);
  const expected = ["Z.java:4", "A.java:2", "A.java:3", "Z.java:2"];
  assert.deepEqual(await allPages(kb, { query_text: "refund", max_results: 1 }), expected);
  assert.deepEqual(await places(kb, { query_text: "refund", glob: "A.*" }), ["A.java:2", "A.java:3"]);
});

Deno.test("a glob matches at any depth", async () => {
  const paths = ["a/myservice/B.java", "a/service/A.java", "a/service/impl/C.java", "web/[id].vue", "web/p.ts"];
  using kb = await kbWith(Object.fromEntries(paths.map((path) => [`source/${path}`, "x"])), ["source"]);
  const cases = {
    "*.JAVA": [0, 1, 2],
    "service/*.java": [1],
    "service\\**\\*.java": [1, 2],
    "service": [1, 2],
    "*.{vue, ts}": [3, 4],
    "[AB].jav?": [0, 1],
    "[!AB].java": [2],
    "[[]id].vue": [3],
    [`${"*?".repeat(30)}x`]: [],
  };
  for (const [glob, numbers] of Object.entries(cases)) {
    assert.deepEqual(await places(kb, { query_text: "x", glob }), numbers.map((at) => `${paths[at]}:1`), glob);
  }
  assert.match((await kb.call(searchSource, { query_text: "x", glob: "*.py" })).text, /No file matches the glob/);
  for (const glob of ["*.{a", "*".repeat(501)]) {
    await assert.rejects(kb.call(searchSource, { query_text: "x", glob }), {
      code: "INVALID_ARGUMENT",
      message: /glob/,
    });
  }
});

Deno.test("context lines are shown once, around matches in the Python server's form", async () => {
  using kb = await kbWith({ "source/a.js": "one\n  hit\nthree\nhit\nfive\nsix\nseven\nhit" }, ["source"]);
  const { text } = await kb.call(searchSource, { query_text: "hit", context_lines: 1 });
  assert.deepEqual(text.split("\n"), [
    "search_source(kb='test', query='hit', glob='*')",
    "  Scanned 1 file(s), matched 3 line(s) across 1 file(s)",
    ...["     1| one", "  a.js:2: hit", "     3| three", "  a.js:4: hit", "     5| five"],
    ...["  --", "     7| seven", "  a.js:8: hit"],
  ]);
});

Deno.test("a long line is clipped around its match, and its anchors hold", async () => {
  using kb = await kbWith({ "source/a.js": `${"x".repeat(5_000)}needle${"y".repeat(5_000)}z` }, ["source"]);
  for (const args of [{ query_text: "needle" }, { query_text: "ne+dle", regex: true }]) {
    assert.match((await kb.call(searchSource, args)).data.matches[0]!.text, /^\.\.\.x{60}needley{134}\.\.\.$/);
  }
  for (const [query_text, count] of Object.entries({ "^y": 0, "x$": 0, "y$": 0, "yz$": 1, "^x": 1, "needle.*": 1 })) {
    assert.equal((await places(kb, { query_text, regex: true })).length, count, query_text);
  }
});

Deno.test("a million results give a bounded reply that says how to go on", async () => {
  using kb = await kbWith({ "source/a.js": "match\n".repeat(3_000) }, ["source"]);
  const { data, text } = await kb.call(searchSource, { query_text: "match", max_results: 1e6, max_tokens: 300 });
  assert.deepEqual([data.matches.length, data.next_offset], [1_000, 1_000]);
  assert.ok(estimateTokens(text) <= 300);
  const shown = text.match(/^ {2}a\.js:/gm)!.length;
  assert.match(text, new RegExp(`${1_000 - shown} of these did not fit.*offset=${shown},`));
});

Deno.test("a regex that is broken, too long or too complex is refused by name", async () => {
  using kb = await kbWith({ "source/a.js": `${"a".repeat(200)}!` }, ["source"]);
  for (const query_text of ["(a", "(?=a)", "a".repeat(501), "(a{30}){30}b{999}"]) {
    await assert.rejects(kb.call(searchSource, { query_text, regex: true }), {
      code: "INVALID_ARGUMENT",
      message: /regex/,
    });
  }
  assert.deepEqual(await places(kb, { query_text: "(a+)+$", regex: true }), []);
});

Deno.test("a slow regex rests, so that it can be cancelled within one line", async () => {
  using kb = await kbWith({ "source/a.js": "ab".repeat(2_000_000) }, ["source"]);
  const cancel = new AbortController();
  const args = parseArguments(searchSource.parameters, { query_text: "\\w{200}\\d", regex: true });
  const running = searchSource.run({ ...kb, pace: new Pace(cancel.signal) }, args);
  setTimeout(() => cancel.abort());
  await assert.rejects(Promise.resolve(running), { name: "AbortError" });
});

Deno.test("answers of several KBs merge by rank and name their KB", async () => {
  using kb = await kbWith({ "source/a.js": "x\nx" }, ["source"]);
  const args = parseArguments(searchSource.parameters, { query_text: "x", kb: "*", max_results: 3 });
  const { data } = await kb.call(searchSource, args);
  const merged = searchSource.merge!([{ kb: "one", data }, { kb: "two", data }], args);
  assert.deepEqual(merged.matches.map(({ kb, line }) => `${kb}:${line}`), ["one:1", "two:1", "one:2"]);
  assert.equal(merged.next_offset, 3);
  assert.match(searchSource.render(merged, args), /^ {2}\[two\] a\.js:1: x$/m);
});

Deno.test("a large change is left to a fresh build", async () => {
  using kb = await kbWith({ "source/a.js": "x" }, ["source"]);
  const removed = ["source/a.js", ...Array.from({ length: 500 }, (_, number) => `source/${number}.js`)];
  assert.equal(await kb.source.patch({ changed: [], removed }, kb.files, new Pace()), false);
  assert.deepEqual(kb.source.paths, ["a.js"]);
});

Deno.test("a list of globs needs no braces", async () => {
  using kb = await kbWith({ "source/a.js": "x", "source/b.py": "x", "source/c,d.go": "x" }, ["source"]);
  const paths = async (glob: string) =>
    (await kb.call(searchSource, { query_text: "x", glob })).data.matches.map(({ path }) => path);
  assert.deepEqual([await paths("*.js, *.py"), await paths("c,d.go")], [["a.js", "b.py"], ["c,d.go"]]);
  for (const glob of ["a.js,b.py", "a.*, b.*", "*.{js,ts},*.py", "*.js,*.py,", "!c*,d*"]) {
    assert.deepEqual(await paths(glob), ["a.js", "b.py"], glob);
  }
});

Deno.test("a glob may leave files out, and brackets also stand for themselves", async () => {
  const paths = ["[user-id]/a.vue", "[id]/b.vue", "d/b.vue", "old/c.ts"];
  using kb = await kbWith(Object.fromEntries(paths.map((path) => [`source/${path}`, "x"])), ["source"]);
  const cases = { "[user-id]/*": [0], "[id]/b.vue": [1, 2], "!*.vue": [3], "*.vue,!d/**": [0, 1], "!old !b.vue": [0] };
  for (const [glob, numbers] of Object.entries(cases)) {
    assert.deepEqual(
      new Set(await places(kb, { query_text: "x", glob })),
      new Set(numbers.map((at) => `${paths[at]}:1`)),
      glob,
    );
  }
});

Deno.test("a search gives its total, which is exact to a thousand past the page", async () => {
  using kb = await kbWith({ "source/a": "Émile émile\nfee fee\n".repeat(900), "source/b": "fee\n".repeat(300) }, [
    "source",
  ]);
  const totalOf = async (given: object) => {
    const { data } = await kb.call(searchSource, { max_results: 2, ...given });
    return [data.total, data.total_is_exact];
  };
  assert.deepEqual(await totalOf({ query_text: "ÉMILE" }), [900, true]);
  assert.deepEqual(await totalOf({ query_text: "fe+", regex: true, glob: "b" }), [300, true]);
  assert.deepEqual(await totalOf({ query_text: "fee" }), [1_002, false]);
  for (const offset of [500, 1_199, 5_000]) {
    assert.deepEqual(await totalOf({ query_text: "fee", offset }), [1_200, true]);
  }
  assert.match((await kb.call(searchSource, { query_text: "émile" })).text, /900 lines match in all/);
});

Deno.test("a regex matches across a long line, and the reply says where it could not", async () => {
  using kb = await kbWith(
    { "source/a": `begin${"-".repeat(20_000)}end`, "source/b": `begin${"-".repeat(900_000)}end` },
    ["source"],
  );
  const { data, text } = await kb.call(searchSource, { query_text: "begin.*end", regex: true });
  assert.deepEqual(data.matches.map(({ path }) => path), ["a"]);
  assert.match(text, /would be missed in 1 very long line/);
});
