import assert from "node:assert/strict";
import * as fc from "fast-check";
import { SourceText } from "../../../src/code/parsing/source_text.ts";
import { LANGUAGES } from "../../../src/code/languages/table.ts";
import { Linker } from "../../../src/code/link.ts";
import { decodeOutline } from "../../../src/code/outline_decoding.ts";
import { encodeOutline } from "../../../src/code/outline_encoding.ts";
import { savedByNotepad } from "../../support/files.ts";
import { outlineText } from "../../support/outline.ts";
import { kbOfRepos, structureOf } from "./support.ts";

async function outlineOf(path: string, text: string) {
  const language = LANGUAGES.find(({ files, recognises }) => files.test(path) && (recognises?.(text) ?? true))!;
  const outline = (await language.outliner(path))(new SourceText(text), path);
  const named = (name: string) => outline.symbols.find((symbol) => symbol.name === name)!;
  return { ...outline, language: language.name, named };
}

const JAVA = `package shop;
import static shop.Codes.*;

/** 退款处理 😀 */
@RequestMapping("/refund")
public class Refunds extends Base<Refund> {
    private int limit; // 上限

    // ===== 查询 =====

    /**
     * 申请退款
     */
    @Operation(summary = "申请")
    @RequestMapping(value = {"/apply", PREFIX + "/new"}, method = RequestMethod.POST)
    public Result<Long> apply(@RequestParam("id") Long id, String... notes) {
        // 校验金额
        throw fail("金额超限");
    }

    public int getLimit() { return limit; }
}
`;

const VUE = `<template>
  <!-- 订单列表 -->
  <el-table-column label="订单编号" class="wide" v-if="total > 0" />
  <el-button @click="close(row)">关闭订单</el-button>
  {{ paid ? '已支付' : '' }}
</template>
<script setup lang="ts">
const paid = ref(false) // 是否支付
/** 关闭 */
const close = async (row: Order) => { alert('确定关闭？') }
</script>
<style>.wide { content: "样式" }</style>
`;

const MAPPER = `<mapper namespace="shop.OrderMapper">
  <!-- 超时订单 -->
  <select id="overdue">
    select * from orders where created &lt; #{time} <!-- 未支付 -->
  </select>
  <!-- <delete id="gone">delete from orders</delete> -->
</mapper>`;

const SQL = `CREATE TABLE IF NOT EXISTS \`orders\` (
  \`id\` bigint NOT NULL,
  -- money, in yuan
  \`total\` decimal(10, 2) COMMENT '金额(元), it''s gross',
  PRIMARY KEY (\`id\`)
) ENGINE = InnoDB COMMENT = '订单; 主表';
create table public."stock" (amount int4);
COMMENT ON COLUMN public.stock.amount IS '数量';
comment on table "STOCK" is '库存';`;

Deno.test("a Java method keeps its range, comments, annotations and strings", async () => {
  const { named, namespace } = await outlineOf("Refunds.java", JAVA);
  const { startLine, line, endLine, signature, doc, comments, strings, uses } = named("apply");
  assert.deepEqual([namespace, startLine, line, endLine], ["shop", 11, 16, 19]);
  assert.equal(signature, "public Result<Long> apply(Long id, String... notes)");
  assert.deepEqual([doc, comments, strings], ["申请退款", ["校验金额"], ["金额超限"]]);
  assert.deepEqual([uses![0]!.form, uses![0]!.name, uses![0]!.named], ["annotation", "Operation", [[
    "summary",
    "申请",
  ]]]);
  assert.deepEqual([named("limit").doc, named("getLimit").kind], ["上限", "accessor"]);
  assert.deepEqual([named("Refunds").doc, named("Refunds").comments], ["退款处理 😀", ["===== 查询 ====="]]);
});

Deno.test("a Vue file gives its labels to the component, and a button's to its handler", async () => {
  const { named } = await outlineOf("views/order/index.vue", VUE);
  assert.deepEqual(named("order").labels, ["订单编号", "关闭订单", "已支付"]);
  assert.deepEqual(named("order").comments, ["是否支付", "订单列表"]);
  const { labels, doc, strings, line } = named("close");
  assert.deepEqual([labels, doc, strings, line], [["关闭订单"], "关闭", ["确定关闭？"], 10]);
});

Deno.test("MyBatis statements are symbols, unless commented out", async () => {
  const { symbols, named } = await outlineOf("OrderMapper.xml", MAPPER);
  assert.deepEqual(symbols.map(({ name }) => name), ["OrderMapper", "overdue"]);
  const { doc, comments, startLine, endLine } = named("overdue");
  assert.deepEqual([doc, comments, startLine, endLine], ["超时订单", ["未支付"], 2, 5]);
});

Deno.test("tables and columns get their comments in the MySQL and the COMMENT ON form", async () => {
  const { symbols } = await outlineOf("schema.sql", SQL);
  assert.deepEqual(symbols.map(({ name, line, doc }) => [name, line, doc]), [
    ["orders", 1, "订单; 主表"],
    ["id", 2, ""],
    ["total", 4, "金额(元), it's gross"],
    ["stock", 7, "库存"],
    ["amount", 7, "数量"],
  ]);
});

Deno.test("other languages come in windows, and vendored or minified scripts not at all", async () => {
  const structure = await structureOf({
    "a/job.rb": "x = 1\n".repeat(50),
    "a/bower_components/lib.js": "function a() {}",
    "a/app.min.js": "function b() {}",
  });
  assert.equal(structure.fileCount, 1);
  assert.deepEqual([0, 1].map((id) => [structure.kindOf(id), structure.endLineOf(id)]), [["window", 40], [
    "window",
    50,
  ]]);
});

Deno.test("files saved by Notepad give the same symbols", async () => {
  const files = { "a/Refunds.java": JAVA, "a/Page.vue": VUE, "a/M.xml": MAPPER, "a/s.sql": SQL };
  const symbolsOf = async (content: Record<string, string | Uint8Array>) => {
    const structure = await structureOf(content);
    return Array.from({ length: structure.symbolCount }, (_, id) => structure.symbol(id));
  };
  const saved = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, savedByNotepad(text)]));
  assert.deepEqual(await symbolsOf(saved), await symbolsOf(files));
});

Deno.test("a file too large to parse is a warning, and very deep code is not", async () => {
  using kb = await kbOfRepos({
    "a/Huge.java": `class Huge {}\n${"// filler filler filler\n".repeat(200_000)}`,
    "a/Deep.java": `class Deep { String s = ${'"a" + '.repeat(5_000)}""; ${"List<".repeat(3_000)}A${
      ">".repeat(3_000)
    } t; }`,
    "a/deep.js": `function deep() { return a${"\n.b()".repeat(5_000)} }`,
  });
  assert.match(
    kb.gaps(["code"]).map(({ message }) => message).join(),
    /^source\/repos\/a\/Huge.java was not parsed: it has over \d+ characters$/,
  );
  assert.equal(kb.code.structure.named("deep").length, 3);
});

Deno.test("a file that a limit cuts is a gap", async () => {
  using kb = await kbOfRepos({
    "a/big.properties": `key=${"v".repeat(1_000_000)}`,
    "a/long.rb": "puts 1\n".repeat(10_001),
    "a/whole.rb": "puts 1\n".repeat(10_000),
  });
  assert.deepEqual(kb.gaps(["code"]).map(({ cause, message }) => `${cause} ${message}`), [
    "partial source/repos/a/big.properties: Its keys were not read, as it has over 1000000 characters.",
    "partial source/repos/a/long.rb: Only its first 10000 lines are ranked.",
  ]);
});

Deno.test("an outline comes back from its bytes as it was", async () => {
  const withoutAbsent = (outline: unknown) => JSON.parse(JSON.stringify(outline));
  const samples = {
    "A.java": JAVA,
    "B.java": "class B { int f(int... all) { return super.f(-1, B.class, (long) all[0], x -> x ? a : b + 'c'); } }",
    "P.vue": VUE,
    "M.xml": MAPPER,
    "s.sql": SQL,
    "a.yml": "shop:\n  name: 书店 😀",
    "a.py": "def f(a, *b):\n    import c\n    d, e = c.g(a[-1], k={'x': [1]})\n    def h(): return d",
    "a.ts": `export default function f() { const a = g<T>(); return { f, h() { return a }, [a]: "${
      "长".repeat(40_000)
    }" } }`,
  };
  for (const [path, text] of Object.entries(samples)) {
    const outline = (await outlineText(path, text, "hand-written"))!;
    assert.deepEqual(withoutAbsent(decodeOutline(encodeOutline(outline))), withoutAbsent(outline), path);
  }
});

Deno.test("half-written files of any language outline and link, with ranges inside the file", async () => {
  const script =
    `import A, { b as c } from './x'\nexport default { mixins: [A], methods: { go() { this.go(c.d, new A()) } } }
    export class K extends A { m = () => get(\`/a/\${b}\`) }\nconst { e, f: [g] } = useE(); enum E { X = '/a/b' }`;
  const lambdas = "class A<T extends A<T>> extends A<T> { void m(T t) { var u = t.n(x -> x.m(A::new), this::m); } }";
  const samples = [["A.java", JAVA], ["A.java", lambdas], ["x.ts", script], ["P.vue", VUE], ["M.xml", MAPPER], [
    "s.sql",
    SQL,
  ]];
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...samples), fc.nat(600), fc.nat(40), async ([path, whole], start, length) => {
      const cut = start % whole!.length;
      const text = whole!.slice(0, cut) + whole!.slice(length === 0 ? Infinity : cut + length);
      const outline = await outlineOf(path!, text);
      outline.symbols.forEach(({ parent, startLine, line, endLine }, index) => {
        assert.ok(parent < index && startLine <= line && line <= endLine && endLine <= text.split("\n").length);
      });
      const { structure: columns } = await new Linker().link([{ ...outline, path: path!, kind: "hand-written" }]);
      assert.equal(columns.symbols.kinds.length, outline.symbols.length);
    }),
    { seed: 7, numRuns: 600 },
  );
});

Deno.test("a CREATE that only refers to a table or a function declares neither", async () => {
  const { symbols } = await outlineOf(
    "a.sql",
    `CREATE PUBLICATION feed FOR TABLE bill;
    CREATE CAST (text AS money) WITH FUNCTION to_money(text);
    CREATE OPERATOR === (FUNCTION = same, LEFTARG = box);
    CREATE STREAM changes ON TABLE bill;
    CREATE EVENT TRIGGER audit ON ddl_command_end EXECUTE FUNCTION note();
    CREATE DEFINER = CURRENT_USER() VIEW due AS SELECT 1;
    CREATE GLOBAL TEMPORARY TABLE draft (id int);`,
  );
  assert.deepEqual(symbols.map(({ name }) => name), ["audit", "due", "draft", "id"]);
});

Deno.test("a sum is told from joined text, and a compound assignment from a plain one", async () => {
  const written = async (path: string, text: string) =>
    (await outlineOf(path, text)).symbols.flatMap(({ uses = [] }) => uses).filter(({ form }) => form === "write")
      .map((use) => use.arguments![0]);
  const appended = { parts: [null, "/a"], isSum: true };
  const samples = {
    "a.js": 'function f() { this.x += "/a"; this.y -= 1 }',
    "A.cs": 'class A { void F() { this.x += "/a"; this.y -= 1; } }',
    "a.go": 'package a\nfunc f(s S) { s.x += "/a"; s.y -= 1 }',
    "a.py": 'def f(s):\n    s.x += "/a"\n    s.y -= 1',
  };
  for (const [path, text] of Object.entries(samples)) {
    assert.deepEqual(await written(path, text), [appended, null], path);
  }
  const [one, two] = ["1", "2"].map((literal) => ({ literal, type: "number" }));
  assert.deepEqual(await written("a.js", 'a = 1 + 2 + "/"; b = "/" + 1 + 2; c = `/${1 + 2}`'), [
    { parts: [one, two, "/"], isSum: true },
    { parts: ["/", one, two] },
    { parts: ["/", { parts: [one, two], isSum: true }] },
  ]);
});

Deno.test("a banner over a group of members is not the first one's comment", async () => {
  const { named } = await outlineOf(
    "Codes.java",
    "interface Codes {\n  // ===== 短信 =====\n  // 过期\n  int A = 1;\n}",
  );
  assert.equal(named("A").doc, "过期");
});
