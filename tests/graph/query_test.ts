import assert from "node:assert/strict";
import { estimateTokens } from "../../src/text/budget.ts";
import { queryGraph } from "../../src/tools/query_graph.ts";
import { kbWith } from "../support/kb.ts";
import { arrows, GRAPH, link, node } from "./graphs.ts";

const ALL: ["source", "graph", "code"] = ["source", "graph", "code"];
const concept = (id: string, label: string, domain: string) =>
  node(id, label, `domains/${domain}/README.md`, 1, { file_type: "document", domain });

Deno.test("a Chinese label inside the query starts the traversal", async () => {
  using kb = await kbWith({ [GRAPH]: { nodes: [concept("r", "退款", "售后"), concept("s", "单据", "仓库")] } }, ALL);
  for (const query_text of ["订单退款", "售后"]) {
    const { data } = await kb.call(queryGraph, { query_text });
    assert.deepEqual(data.nodes.map(({ id, kind, domain }) => [id, kind, domain]), [["r", "concept", "售后"]]);
  }
});

Deno.test("a domain's name reaches its code through its English keys", async () => {
  using kb = await kbWith({
    [GRAPH]: { nodes: [node("s", "StockService"), node("o", "OrderService")] },
    "domains/_meta/domains.json": { domains: { "仓储/库存管理": { english_keys: ["stock"] } } },
  }, ["graph"]);
  assert.deepEqual((await kb.call(queryGraph, { query_text: "库存怎么扣" })).data.nodes.map(({ id }) => id), ["s"]);
});

Deno.test("a question finds a class by its comment, with or without a graph", async () => {
  const source = { "source/repos/a/RefundService.java": "\n/** 退款处理 */\nclass RefundService {}" };
  using kb = await kbWith(
    { ...source, [GRAPH]: { nodes: [node("r", "RefundService", "a/RefundService.java", 40)] } },
    ALL,
  );
  const [found] = (await kb.call(queryGraph, { query_text: "退款的逻辑" })).data.nodes;
  assert.deepEqual([found!.id, found!.kind, found!.source_location, found!.docstring], [
    "r",
    "class",
    "L3",
    "退款处理",
  ]);
  using bare = await kbWith(source, ["source", "code"]);
  assert.match((await bare.call(queryGraph, { query_text: "退款的逻辑" })).text, /class RefundService .*\.java:3/);
});

Deno.test("a caller is shown with the arrow the right way", async () => {
  const graph = { nodes: [node("a", "alpha()"), node("b", "beta()")], links: [link("a", "calls", "b")] };
  using kb = await kbWith({ [GRAPH]: graph }, ["graph"]);
  assert.match((await kb.call(queryGraph, { query_text: "beta" })).text, /\[2\] alpha\(\) --calls--> \[1\] beta\(\)/);
});

Deno.test("a small budget still shows edges, and counts exactly what it leaves out", async () => {
  const spokes = Array.from({ length: 60 }, (_, number) => node(`n${number}`, `spoke${number}()`));
  const graph = { nodes: [node("h", "hub()"), ...spokes], links: spokes.map(({ id }) => link("h", "calls", id)) };
  using kb = await kbWith({ [GRAPH]: graph }, ["graph"]);
  const { text } = await kb.call(queryGraph, { query_text: "hub", max_tokens: 200 });
  const shown = text.match(/--calls-->/g)!.length;
  assert.ok(estimateTokens(text) <= 200);
  assert.match(text, new RegExp(`${49 - shown} nodes and ${49 - shown} edges did not fit[^]*11 more neighbours`));
});

Deno.test("classes of one name are all listed, whatever the order of the JSON", async () => {
  for (const ids of [["x", "y"], ["same", "same"]]) {
    const nodes = [
      node(ids[0]!, "OrderService", "a/OrderService.java"),
      node(ids[1]!, "OrderService", "b/OrderService.java"),
    ];
    const texts = [];
    for (const order of [nodes, nodes.toReversed()]) {
      using kb = await kbWith({ [GRAPH]: { nodes: order } }, ["graph"]);
      texts.push((await kb.call(queryGraph, { query_text: "OrderService" })).text);
    }
    assert.match(texts[0]!, /repos\/a\/OrderService\.java:1[^]*repos\/b\/OrderService\.java:1/);
    assert.equal(texts[0], texts[1]);
  }
});

Deno.test("hubs, generated code and guesses wait behind the real callee", async () => {
  const strangers = Array.from({ length: 80 }, (_, number) => node(`n${number}`, `other${number}()`));
  using kb = await kbWith({
    [GRAPH]: {
      nodes: [
        ...[node("s", "settle()"), node("hub", "log()"), node("guess", "save()"), node("z", "charge()"), ...strangers],
        node("generated", "where()", "a/generated/Q.java"),
        node("foreign", "format()", "web/format.ts"),
      ],
      links: [
        ...["hub", "generated", "z"].map((id) => link("s", "calls", id)),
        ...["guess", "foreign"].map((id) => link("s", "calls", id, "INFERRED")),
        ...strangers.map(({ id }) => link(id, "calls", "hub")),
      ],
    },
  }, ["graph"]);
  const { data, text } = await kb.call(queryGraph, { query_text: "settle" });
  assert.deepEqual(data.nodes.map(({ id }) => id), ["s", "z", "guess", "hub", "generated"]);
  assert.match(text, /save\(\) \(guessed\)/);
});

Deno.test("BFS stays near, and DFS follows a chain to its end", async () => {
  const ids = ["start", "b", "c", "d", "x", "y"];
  const pairs = [["start", "b"], ["b", "c"], ["c", "d"], ["start", "x"], ["start", "y"]] as const;
  const graph = { nodes: ids.map((id) => node(id, `${id}()`)), links: pairs.map(([a, b]) => link(a, "calls", b)) };
  using kb = await kbWith({ [GRAPH]: graph }, ["graph"]);
  const visit = async (traversal: string) =>
    (await kb.call(queryGraph, { query_text: "start", max_nodes: 4, traversal })).data.nodes
      .map(({ id, depth }) => id + depth);
  assert.deepEqual(await visit("bfs"), ["start0", "b1", "x1", "y1"]);
  assert.deepEqual(await visit("dfs"), ["start0", "b1", "c2", "d3"]);
});

Deno.test("the source corrects a stale graph's places and calls, and adds what it lacks", async () => {
  using kb = await kbWith({
    "source/repos/a/Pay.java":
      "class Pay {\n  Bank bank;\n\n  void payOut() { bank.send(); notifyUser(); }\n  void notifyUser() {}\n}",
    "source/repos/a/Bank.java": "class Bank { void send() {} }",
    "source/repos/a/Mail.java": "class Mail { void send() {} }",
    [GRAPH]: {
      nodes: [
        node("pay_payout", ".payOut()", "a/Pay.java", 77),
        node("pay_oldway", ".oldWay()", "a/Pay.java", 80),
        node("mail_send", ".send()", "a/Mail.java"),
        concept("rule", "付款规则", "支付"),
      ],
      links: [link("pay_payout", "calls", "mail_send", "INFERRED"), link("rule", "manages", "pay_payout")],
    },
  }, ALL);
  const { data } = await kb.call(queryGraph, { query_text: "Pay.payOut" });
  assert.deepEqual([data.nodes[0]!.id, data.nodes[0]!.line], ["pay_payout", 4]);
  assert.deepEqual(arrows(data).filter((arrow) => /calls|manages/.test(arrow)), [
    "Pay.payOut calls Bank.send",
    "Pay.payOut calls Pay.notifyUser",
    "付款规则 manages Pay.payOut",
  ]);
  assert.match((await kb.call(queryGraph, { query_text: "oldWay" })).text, /oldWay .*no longer in the source/);
});

Deno.test("a language without a parser is ranked by its text and named by the graph", async () => {
  using kb = await kbWith({
    "source/repos/a/job.rb": "def close_books\n  # 月末结账\n  archive\nend\n",
    "source/repos/a/io.rb": "def archive\nend\n",
    [GRAPH]: {
      nodes: [node("c", "close_books()", "a/job.rb"), node("a", "archive()", "a/io.rb")],
      links: [link("c", "calls", "a", "INFERRED")],
    },
  }, ALL);
  assert.deepEqual(arrows((await kb.call(queryGraph, { query_text: "怎么结账" })).data), ["close_books calls archive"]);
});

Deno.test("no match is an answer, and a label stays on its line", async () => {
  using kb = await kbWith({ [GRAPH]: { nodes: [node("a", "odd\n\x1b[31m")] } }, ALL);
  const { data, text } = await kb.call(queryGraph, { query_text: "absent" });
  assert.deepEqual(data.nodes, []);
  assert.match(text, /No matching nodes.*Try/);
  assert.match((await kb.call(queryGraph, { query_text: "odd" })).text, /odd\\u000a\\u001b/);
});

Deno.test("loggers, bare constructors and annotations are left out, and a statement implements its method", async () => {
  const path = "a/Till.java";
  using kb = await kbWith({
    [`source/repos/${path}`]: `package a; class Till {
      private static final Logger log = Loggers.of(Till.class);
      TillMapper mapper;
      Till(TillMapper mapper) { this.mapper = mapper; }
      @Transactional void ring() { log.info("x"); mapper.add(); }
    }`,
    "source/repos/a/TillMapper.java": "package a; interface TillMapper { void add(); }",
    "source/repos/a/TillMapper.xml":
      '<mapper namespace="a.TillMapper"><insert id="add">insert into t</insert></mapper>',
    [GRAPH]: {
      nodes: [node("till_ring", ".ring()", path, 5), node("tx", "Transactional", "")],
      links: [link("till_ring", "references", "tx")],
    },
  }, ALL);
  const { data, text } = await kb.call(queryGraph, { query_text: "Till" });
  assert.deepEqual(data.nodes.filter(({ name }) => /log|Till\.Till|Transactional/.test(name)), []);
  assert.match(text, /add --implements--> \[\d\] add\(\)/);
  assert.equal((await kb.call(queryGraph, { query_text: "Till.log" })).data.nodes[0]!.name, "Till.log");
});

Deno.test("a name with more symbols than a traversal starts from says how many more, with a graph or without", async () => {
  const owners = Array.from({ length: 45 }, (_, n) => `Shelf${n}`);
  const source = Object.fromEntries(
    owners.map((owner) => [`source/repos/a/${owner}.java`, `class ${owner} { void countBooks() {} }`]),
  );
  const graph = { [GRAPH]: { nodes: owners.map((owner) => node(owner, ".countBooks()", `a/${owner}.java`)) } };
  for (const files of [source, graph, { ...source, ...graph }]) {
    using kb = await kbWith(files, ALL);
    const { data, text } = await kb.call(queryGraph, { query_text: "countBooks", max_tokens: 300 });
    const shown = data.nodes.filter(({ label }) => label === ".countBooks()").length;
    assert(shown < 45);
    assert.equal(data.traversal.omitted_namesakes, 45 - shown);
    assert(text.includes(`[At least ${45 - shown} more with this name`) && estimateTokens(text) <= 300);
  }
});
