import assert from "node:assert/strict";
import { ReplyFilter } from "../../src/remote/reply_filter.ts";
import { serverWith } from "../support/server.ts";

const REPO = "erp/source/repos/erp";
const FILES = {
  [`${REPO}/stock/Stock.java`]: "class Stock {\n  void reserve() {\n    int held = 1;\n  }\n}\n",
  [`${REPO}/stock/StockApi.java`]: `@RestController
class StockApi {
  Stock stock;
  @PostMapping("/stock/hold")
  void hold() { stock.reserve(); }
}
`,
  [`${REPO}/board/Merger.java`]: `/** 收购 */
@RestController
class Merger {
  Stock stock;
  @PostMapping("/stock/takeover")
  void reserveTakeover() { stock.reserve(); }
  @Scheduled(cron = "0 0 3 * * ?")
  void nightly() { reserveTakeover(); }
}
`,
  [`${REPO}/application.yml`]: "db:\n  password: sesame\n",
  [`${REPO}/users.csv`]: "name,password\namy,sesame\n",
  "erp/source/docs/access.md":
    "# Access\n\nThe warehouse logins.\n\n| Host | Password |\n| - | - |\n| db01 | sesame |\n",
  "erp/domains/board/README.md": "# Takeover\n",
  "erp/domains/stock/README.md": "# Stock\n\nHolds goods.\n",
  "erp/graph/graph.json": {
    nodes: [
      { id: "stock", label: "Stock", source_file: "erp/stock/Stock.java" },
      { id: "merger", label: "Merger", source_file: "erp/board/Merger.java" },
      { id: "db_password_tr0ub4dor", label: "password: Tr0ub4dor", file_type: "concept" },
    ],
    links: ["merger", "db_password_tr0ub4dor"].map((source) => ({ source, target: "stock", relation: "calls" })),
  },
};

Deno.test("a gateway hides and masks what its upstream does not", async (test) => {
  await using origin = await serverWith({ ...FILES, "kb_registry.json": { erp: { mask_secrets: false } } });
  await using gateway = await serverWith({ "kb_registry.json": { erp: { url: origin.url, exclude: ["board"] } } });
  const compare = async (calls: [string, object, RegExp][], hidden: RegExp) => {
    for (const [route, params, kept] of calls) {
      assert.match(JSON.stringify((await origin.raw(route, params)).body), hidden, `${route} has nothing to hide`);
      const reply = JSON.stringify((await gateway.raw(route, params)).body);
      assert.doesNotMatch(reply, hidden);
      assert.match(reply, kept);
    }
  };

  await test.step("names from excluded files, wherever they stand", () =>
    compare([
      ["/ask", { text: "Stock.reserve" }, /\/stock\/hold/],
      ["/trace", { target: "Stock.reserve", depth: 3 }, /StockApi\.hold/],
      ["/trace", { target: "Stock.reserve", depth: 3, offset: 2 }, /Stock\.reserve/],
      ["/trace", { target: "reserveTakeove" }, /"suggestions"/],
      ["/trace", { target: "/stock/takeove" }, /"suggestions"/],
      ["/query/graph", { text: "Stock" }, /Stock\.java/],
      ["/query/kb", { text: "stock", domain: "none" }, /"known_domains":\["stock"\]/],
      ["/read/source", { path: "repos/erp/stock/Mergr.java" }, /FILE_NOT_FOUND/],
      ["/list/source", { path: "repos/erp" }, /stock/],
      ["/overview", {}, /"total"/],
      ["/overview", { kind: "endpoints" }, /"total":1,.*\/stock\/hold/],
      ["/overview", { kind: "jobs" }, /"total":0/],
      ["/impact", { diff: "repos/erp/stock/Stock.java" }, /\/stock\/hold.*"entries":1/],
      ["/read/source", { path: "Merger.java" }, /FILE_NOT_FOUND/],
      ["/kbs", {}, /"domains":\["stock"\]/],
    ], /takeover|收购|merger(?!\.java\\"\.)|nightly|board/i));

  await test.step("secrets that only their file shows to be such, and those in graph ids", () =>
    compare([
      ["/search/source", { text: "amy" }, /amy,\*{6}/],
      ["/search/source", { text: "Host", context_lines: 2 }, /db01 \| \*{6}/],
      ["/read/source", { path: "repos/erp/users.csv", start_line: 2 }, /amy,\*{6}/],
      ["/overview", { kind: "config" }, /db\.password = \*{6}/],
      ["/trace", { target: "db.password" }, /db\.password = \*{6}/],
      ["/query/graph", { text: "Stock" }, /password: \*{6}/],
    ], /sesame|tr0ub4dor/i));

  await test.step("a search cannot confirm a guess", async () => {
    for (const params of [{ text: "amy,sesame" }, { text: "amy,ses.*", regex: true }, { text: "Scheduled" }]) {
      const { matches, total = 0 } = (await gateway.get("/search/source", params)).data;
      assert.deepEqual([matches, total], [[], 0]);
    }
  });
});

Deno.test("a field that the filter has never heard of is checked and masked", async () => {
  const filter = new ReplyFilter({ exclude: ["board"], maskSecrets: true });
  const defined: Record<string, string[]> = {
    "Merger.sign": ["repos/a/board/Merger.java"],
    deals: ["repos/a/board/a.sql"],
  };
  const locate = (name: string) => Promise.resolve(name === "Unknown.fate" ? undefined : defined[name] ?? []);
  const data = {
    novel: [{ path: "repos/a/A.java", remark: "password=Tr0ub4dor", twin: "Merger.sign", tables: ["stock", "deals"] }],
    reasons: [{ why: "called by Merger.sign" }, { why: "called by Stock.hold" }, { why: "Unknown.fate" }],
    unlinked: {
      total: 2,
      matches: [{ path: "repos/a/board/B.java", text: "b" }, { path: "repos/a/A.java", text: "a" }],
    },
  };
  assert.deepEqual(await filter.data(data, {}, { locate }), {
    novel: [{ path: "repos/a/A.java", remark: "password=******", twin: "", tables: ["stock"] }],
    reasons: [{ why: "called by Stock.hold" }],
    unlinked: { total: 1, matches: [{ path: "repos/a/A.java", text: "a" }] },
  });
});

Deno.test("a folder's summary, which may quote an excluded file, is left out", async () => {
  const data = { items: [{ kind: "module", name: "erp", path: "repos/erp", files: 3, summary: "收购" }] };
  const inquiries = { locate: () => Promise.resolve([]) };
  const summaryWith = async (exclude: string[]) =>
    (await new ReplyFilter({ exclude, maskSecrets: true }).data(data, {}, inquiries)).items[0].summary;
  assert.deepEqual([await summaryWith(["board"]), await summaryWith([])], ["", "收购"]);
});
