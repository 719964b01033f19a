import assert from "node:assert/strict";
import * as fc from "fast-check";
import { queryGraph } from "../../src/tools/query_graph.ts";
import { savedByNotepad } from "../support/files.ts";
import { kbWith, openKb } from "../support/kb.ts";
import { arrows, GRAPH, link, node } from "./graphs.ts";

const nodes = [node("a", "pay()"), node("b", "审核()", "a/A.java", 9)];
const clean = { nodes, links: [link("a", "calls", "b")] };

Deno.test("every form of graph.json gives the same graph", async () => {
  const forms = [
    clean,
    {
      edges: [link("a", "calls", "b"), link("a", "calls", "b"), link("a", "imports", "gone")],
      nodes: [...nodes, ...nodes],
    },
    {
      directed: false,
      nodes,
      links: [{ ...link("b", "calls", "a"), _src: "a", _tgt: "b" }],
      hyperedges: [{ nodes: ["a"] }],
    },
    {
      metadata: { nodes: 2 },
      nodes: [{ id: 1, label: "pay()", type: "code", file: "a/A.java", lineno: 1 }, {
        id: 2,
        label: "审核()",
        file: "a/A.java",
        lineno: 9,
      }],
      links: [{ source: 1, target: 2, type: "CALLS" }],
    },
    `\ufeff${JSON.stringify(clean)}\r\n`,
    savedByNotepad(JSON.stringify(clean, null, 2)),
  ];
  for (const form of forms) {
    using kb = await kbWith({ [GRAPH]: form }, ["graph"]);
    assert.deepEqual(kb.graph.summary(), { loaded: true, nodes: 2, edges: 1 });
    const { data, text } = await kb.call(queryGraph, { query_text: "pay" });
    assert.deepEqual(arrows(data), ["pay calls 审核"]);
    assert.match(text, /repos\/a\/A\.java:9/);
  }
});

Deno.test("a graph that cannot be loaded fails with the cause", async () => {
  const whole = JSON.stringify(clean);
  const causes: [string, RegExp][] = [
    ["", /is empty/],
    [" \n", /is empty/],
    [whole.slice(0, 40), /half-written/],
    [whole.slice(0, -1), /half-written/],
    [`${whole}}`, /not valid JSON/],
    ["<<<<<<< HEAD", /not valid JSON/],
    ["[]", /no "nodes" list/],
    ['{"nodes": 3}', /no "nodes" list/],
  ];
  for (const [text, message] of causes) {
    using kb = await kbWith({ [GRAPH]: text }, []);
    await assert.rejects(openKb(kb.folder.path, ["graph"]), { message }, text);
  }
});

Deno.test("a KB without a graph has an empty one", async () => {
  using kb = await kbWith({}, ["graph"]);
  assert.deepEqual(kb.graph.summary(), { loaded: false, nodes: 0, edges: 0 });
  assert.match((await kb.call(queryGraph, { query_text: "x" })).text, /No graph\.json is loaded/);
});

Deno.test("a node's file prints as a path that can be read", async () => {
  const written = [
    "D:\\kb\\source\\repos\\a\\A.java",
    "C:\\Users\\me\\source\\repos\\kb\\source\\repos\\a\\A.java",
    "/home/ci/kb/source/repos/a/A.java",
    "/home/ci/checkout/a/A.java",
    "source/repos/a/A.java",
    "repos/a/A.java",
    "./a/A.java",
  ];
  for (const file of written) {
    using kb = await kbWith({ [GRAPH]: { nodes: [node("a", "A", file)] }, "source/repos/a/A.java": "" }, ["graph"]);
    assert.equal(kb.graph.node(0).path, "repos/a/A.java", file);
  }
  using kb = await kbWith({ [GRAPH]: { nodes: [node("a", "订单", "D:\\kb\\domains\\订单\\README.md")] } }, ["graph"]);
  assert.equal(kb.graph.node(0).path, "domains/订单/README.md");
});

Deno.test("nodes of hidden files are left out, and secrets in the others are masked", async () => {
  const graph = {
    nodes: [
      node("a", "canary", "a/private/A.java"),
      node("b", "canary", "/kb/source/repos/a/node_modules/x/b.js"),
      node("c", "connect()", "a/C.java", 1, { docstring: "Uses redis://me:canary@cache" }),
    ],
  };
  using kb = await kbWith({ [GRAPH]: graph }, ["graph"], { exclude: ["private"] });
  assert.deepEqual((await kb.call(queryGraph, { query_text: "canary" })).data.nodes, []);
  assert.equal(kb.graph.node(0).docstring, "Uses redis://me:******@cache");
});

Deno.test("a file that is excluded by its path in the KB stays hidden under the build machine's path", async () => {
  const nodes = [
    node("a", "canary", "/home/ci/checkout/a/private/A.java"),
    node("b", "B", "/home/ci/checkout/a/B.java"),
  ];
  const files = { [GRAPH]: { nodes }, "source/repos/a/private/A.java": "", "source/repos/a/B.java": "" };
  using kb = await kbWith(files, ["graph"], { exclude: ["repos/a/private"] });
  assert.deepEqual([kb.graph.summary().nodes, kb.graph.node(0).path], [1, "repos/a/B.java"]);
});

Deno.test("entries of any shape load, and give edges between listed nodes only", async () => {
  const value = fc.oneof(
    fc.constantFrom("a", "b", "__proto__", "constructor", ".a()", "L3"),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const entry = (...keys: string[]) =>
    fc.oneof(fc.dictionary(fc.constantFrom(...keys), value, { size: "max", maxKeys: 6 }), value);
  const graphs = fc.record({
    nodes: fc.array(entry("id", "label", "type", "source_file", "source_location", "domain")),
    links: fc.array(entry("source", "target", "relation", "confidence")),
  });
  const property = fc.asyncProperty(graphs, async (graph) => {
    using kb = await kbWith({ [GRAPH]: graph }, ["graph"]);
    const { data } = await kb.call(queryGraph, { query_text: "a b constructor" });
    const ids = new Set(data.nodes.map(({ id }) => id));
    assert.equal(ids.size, data.nodes.length);
    assert.ok(data.edges.every(({ source, target }) => ids.has(source) && ids.has(target)));
  });
  await fc.assert(property, { seed: 3, numRuns: 100 });
});

Deno.test("a graph of many chunks keeps every entry, and is half-written wherever it is cut", async () => {
  const many = Array.from({ length: 6_000 }, (_, at) => ({ ...node(`n${at}`, `审核"${at}]`), tags: [[at], {}] }));
  const links = many.slice(1).map(({ id }) => link("n0", "calls", id));
  const whole = JSON.stringify({ nodes: many, links }, null, 1);
  using kb = await kbWith({ [GRAPH]: whole }, ["graph"]);
  assert.deepEqual(kb.graph.summary(), { loaded: true, nodes: 6_000, edges: 5_999 });
  assert.deepEqual(kb.graph.warnings, []);
  for (let end = 1; end < whole.length; end += 65_537) {
    using cut = await kbWith({ [GRAPH]: whole.slice(0, end) }, []);
    await assert.rejects(openKb(cut.folder.path, ["graph"]), /half-written/);
  }
});
