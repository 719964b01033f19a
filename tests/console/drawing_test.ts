import assert from "node:assert/strict";
import * as fc from "fast-check";
import { shellWord } from "../../console/connect/snippets.ts";
import { arrowPaths } from "../../console/see/arrows.ts";
import { drawingOf, expanded, twinMarks } from "../../console/see/drawing.ts";
import { linkTarget } from "../../console/text/document_links.ts";
import { type Flow, foldedFlow } from "../../console/see/flow.ts";
import { place } from "../../console/see/placement.ts";
import { literalMarker, type Marker, questionMarker, regexMarker } from "../../console/text/marks.ts";
import { colouredLines, textOf } from "../../console/text/syntax.ts";

const marked = (marker: Marker, text: string) => marker(text).map(([start, end]) => text.slice(start, end));

Deno.test("a question marks its words and the parts of names, but no lone character or question word", () => {
  assert.deepEqual(marked(questionMarker("退款怎么审核"), "怎么申请退款，由谁审核，已付款"), ["退款", "审核"]);
  assert.deepEqual(marked(questionMarker("how are orders cancelled"), "how cancelTimeoutOrders()"), [
    "cancel",
    "Orders",
  ]);
  assert.deepEqual(marked(questionMarker("锁"), "先加锁"), ["锁"]);
});

Deno.test("a literal is not read as a pattern, and a pattern cannot hang the page", () => {
  assert.deepEqual(marked(literalMarker("a.b("), "axb( A.B("), ["A.B("]);
  assert.deepEqual(marked(regexMarker("(a+)+b"), `${"a".repeat(200)} ab`), ["ab"]);
});

Deno.test("colouring keeps every character on its line", async () => {
  const pieces = fc.constantFrom("/*", "*/", "\n", '"', "<a b='", ">", "class ", "订单", "&amp;", "@X(", ")", "`");
  await fc.assert(
    fc.property(fc.array(pieces), fc.constantFrom("java", "vue", "ts", "constructor", ""), (parts, language) => {
      const text = parts.join("");
      assert.deepEqual(
        colouredLines(text, language).map(textOf),
        text.split("\n"),
      );
    }),
    { seed: 1 },
  );
});

Deno.test("no label of the graph covers another or is cut off, on a desktop or a phone", async () => {
  const widths = fc.array(fc.integer({ min: 50, max: 320 }), { minLength: 1, maxLength: 40, size: "max" });
  await fc.assert(
    fc.property(
      widths,
      fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 40, size: "max" }),
      fc.constantFrom(1000, 340),
      (widths, pairs, width) => {
        const boxes = widths.map((width, index) => ({ id: `${index}`, width, height: 38 }));
        const links = pairs.map(([a, b]) => ({ from: `${a % boxes.length}`, to: `${b % boxes.length}` })).filter((
          { from, to },
        ) => from !== to);
        const { centres } = place(boxes, links, { width, height: 600 });
        for (const a of boxes) {
          assert(Math.abs(centres.get(a.id)!.x - width / 2) <= (width - a.width) / 2 + 1e-6);
          for (const b of boxes.slice(Number(a.id) + 1)) {
            const [p, q] = [centres.get(a.id)!, centres.get(b.id)!];
            assert(Math.abs(p.x - q.x) >= (a.width + b.width) / 2 || Math.abs(p.y - q.y) >= 38);
          }
        }
      },
    ),
    { seed: 1, numRuns: 30 },
  );
});

Deno.test("a wide flow shows its first level, and the branches that are opened", () => {
  const link = (from: number, to: number) => ({ from: `${from}`, to: `${to}`, guessed: false, upstream: false });
  const firstLevel = Array.from({ length: 15 }, (_, index) => index + 1);
  const flow = {
    steps: [0, ...firstLevel, ...firstLevel.map((id) => id + 100)].map((id) => ({ id, isTarget: id === 0 })),
    links: firstLevel.flatMap((id) => [link(0, id), link(id, id + 100)]),
  } as Flow;
  const { steps, links } = foldedFlow(flow, ["3"]);
  assert.deepEqual(steps.map(({ id }) => id), [0, ...firstLevel, 103]);
  assert.deepEqual(steps.filter(({ folded }) => folded?.count === 1).length, 14);
  assert.equal(links.length, 16);
});

Deno.test("a KB's key stays one word in a copied command", () => {
  assert.equal(shellWord("kb=shop"), "kb=shop");
  assert.equal(shellWord("kb=it's $(id)"), `'kb=it'\\''s $(id)'`);
});

Deno.test("arrows that share a box share neither end", () => {
  const [a, b, c, d] = [{ x: 0, y: 0 }, { x: 0, y: 80 }, { x: 300, y: 0 }, { x: 300, y: 80 }];
  const paths = arrowPaths([[a, c], [a, d], [b, c], [b, d]], { direction: "LR", width: 200, height: 60 });
  const ends = paths.flatMap((path) => [/^M[^C]+/.exec(path)![0], path.split(" ").slice(-2).join()]);
  assert.equal(new Set(ends).size, 8);
});

Deno.test("each expansion of a central node adds neighbours that are not shown, until there are none", () => {
  const nodes = Array.from({ length: 40 }, (_, id) => ({ id: `${id}`, name: `n${id}` }));
  const around = {
    nodes,
    edges: nodes.slice(1).map(({ id }) => ({ source: "0", target: id })),
    matched_start_nodes: [],
  };
  let drawing = drawingOf({ ...around, nodes: nodes.slice(0, 24) });
  const outcomes = [1, 2, 3].map(() => (drawing = expanded(drawing, nodes[0], around)).lastExpansion);
  assert.deepEqual(outcomes.map(({ added, left }) => [added, left]), [[12, 4], [4, 0], [0, 0]]);
  assert.equal(drawing.edges.length, 39);
});

Deno.test("nodes with one name are told apart", () => {
  const marks = (
    ...paths
  ) => [...twinMarks(paths.map((source_file, id) => ({ id, name: "A.b", source_file, line: id + 1 }))).values()];
  assert.deepEqual(marks("r/admin/A.java", "r/portal/A.java"), ["(admin)", "(portal)"]);
  assert.deepEqual(marks("r/java/A.java", "r/resources/A.xml"), ["(java)", "(xml)"]);
  assert.deepEqual(marks("r/A.java", "r/A.java"), ["(L1)", "(L2)"]);
});

Deno.test("a document's link leads to its target, however it is written", () => {
  const target = (href, path = "source/repos/r/docs/a.md") =>
    decodeURIComponent(linkTarget(href, { kb: "k", path }) ?? "");
  assert.equal(target("/src/A.java#L20-L30"), "#/read?kb=k&file=repos/r/src/A.java&line=20&end=30");
  assert.equal(target("../src/"), "#/read?kb=k&dir=source/repos/r/src");
  assert.equal(target("/"), "#/read?kb=k&dir=source/repos/r");
  assert.equal(target("b.md#第二节"), "#/read?kb=k&file=repos/r/docs/b.md&heading=第二节");
  assert.equal(target("/guide/b.md", "source/docs/x/a.md"), "#/read?kb=k&doc=source/docs/guide/b.md");
  assert.equal(target("退款", "domains/交易/README.md"), "#/read?kb=k&dir=domains/交易/退款");
  assert.equal(target("/knowledgeBase/a.md", "domains/交易/README.md"), "#/read?kb=k&doc=knowledgeBase/a.md");
  for (const href of ["javascript:x", "//host/x", "../../../../../graph/graph.json"]) assert.equal(target(href), "");
});
