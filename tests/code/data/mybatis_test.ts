import * as fc from "fast-check";
import assert from "node:assert/strict";
import { outlineMyBatis } from "../../../src/code/languages/mybatis/outline.ts";
import { SourceText } from "../../../src/code/parsing/source_text.ts";
import { trace } from "../../../src/tools/trace.ts";
import { savedByNotepad } from "../../support/files.ts";
import { javaFiles, kbOfRepos, linked, structureOf } from "../structure/support.ts";
import { keysBySymbol } from "./support.ts";

const BILLS = `<?xml version="1.0"?>
<mapper namespace="shop.BillMapper">
  <resultMap id="row" type="bill"><result column="charge" property="fee"/></resultMap>
  <sql id="columns">\${as}.charge</sql>
  <sql id="loop"><include refid="loop"/></sql>
  <select id="open" resultMap="row">
    select <include refid="columns"><property name="as" value="b"/></include>
    from <include refid="shop.Names.bills"/> b join payer p on p.id = b.payer_id
    <where><if test="a > 1">and <![CDATA[ b.due < now() ]]></if>
      <!-- and b.hidden = 0 -->
      and b.state in <foreach collection="s" open="(" close=")" separator=",">#{it}</foreach>
    </where>
  </select>
  <insert id="add">
    insert into bill <trim prefix="(" suffix=")"><if test="x">charge,</if> paid_at</trim>
    <trim prefix="values (" suffix=")">#{fee}, now()</trim>
    <selectKey keyProperty="id">select last from counter</selectKey>
  </insert>
  <update id="pay">update bill <set><choose><when test="x">state = 1</when><otherwise>charge = 0</otherwise></choose></set></update>
  <select id="broken">select 1 from <include refid="loop"/></select>
</mapper>`;

const FILES = {
  "shop/BillMapper.xml": BILLS,
  "shop/Names.xml": `<mapper namespace="shop.Names"><sql id="bills">bill</sql></mapper>`,
  ...javaFiles(
    "class Bill { int fee; Date paidAt; String label; }",
    "interface BillMapper { List<Bill> open(); void add(Bill bill); }",
  ),
};

Deno.test("a mapper's dynamic SQL is read with its fragments, each column at its own line", async () => {
  for (const xml of [BILLS, savedByNotepad(BILLS)]) {
    const structure = await structureOf({ ...FILES, "shop/BillMapper.xml": xml });
    assert.deepEqual(keysBySymbol(structure, "table"), {
      "BillMapper.row": "bill.charge",
      "BillMapper.open": "bill.charge bill bill.payer_id payer payer.id bill.due bill.state",
      "BillMapper.add": "bill! bill.charge! bill.paid_at! counter counter.last",
      "BillMapper.pay": "bill! bill.charge! bill.state!",
    });
    const linesOf = (key: string) => structure.facts.withKey("table", key, "consumes").map(({ line }) => line);
    assert.deepEqual([linesOf("bill.charge"), linesOf("bill.state"), linesOf("counter")], [[3, 4, 15, 19], [11, 19], [
      17,
    ]]);
    assert.deepEqual(keysBySymbol(structure, "table", "provides"), {
      Bill: "bill",
      "Bill.fee": "bill.charge",
      "Bill.paidAt": "bill.paid_at",
    });
  }
});

Deno.test("annotations, providers and generated criteria name tables and columns", async () => {
  const structure = await structureOf({
    ...FILES,
    ...javaFiles(
      `interface Notes {
        @Update("<script>update note <set><if test='a'>body = #{b},</if></set> where id &gt; 1</script>") void edit();
        @SelectProvider(type = NoteSql.class) void list();
      }`,
      `class NoteSql { String list() { return new SQL().WHERE("id = 1").FROM("note").SELECT("body").toString(); } }`,
      `class BillExample {
        static class Criteria { Criteria andFeeEqualTo(int fee) { addCriterion("charge =", fee, "fee"); return this; } }
        Criteria or() { return new Criteria(); }
      }`,
      `class Bills { void free() { new BillExample().or().andFeeEqualTo(0); } }`,
    ),
  });
  const keys = keysBySymbol(structure, "table");
  assert.deepEqual([keys["Notes.edit"], keys["NoteSql.list"], keys["Bills.free"]], [
    "note! note.body! note.id",
    "note note.body note.id",
    "bill.charge",
  ]);
  assert.deepEqual(linked(structure, "Notes.list", "calls"), ["NoteSql.list"]);
});

Deno.test("a session's call reaches the statement that it names, also through a wrapper", async () => {
  const structure = await structureOf({
    "shop/fee.xml":
      `<sqlMap namespace="Fee"><delete id="purge">delete from fee where day &lt; #day# order by $by$</delete></sqlMap>`,
    ...javaFiles(
      `class Dao { SqlSession session; void remove(String id) { session.delete("Fee." + id); } }`,
      `class Fees { Dao dao; void purge() { dao.remove("purge"); } void other(Cache cache) { cache.delete("purge"); } }`,
    ),
  });
  assert.deepEqual(linked(structure, "Fees.purge", "calls"), ["Dao.remove", "Fee.purge"]);
  assert.deepEqual(linked(structure, "Fees.other", "calls"), []);
  assert.deepEqual(keysBySymbol(structure, "table"), { "Fee.purge": "fee! fee.day" });
});

Deno.test("MyBatis-Plus's calls and wrappers use the tables of their entities", async () => {
  const structure = await structureOf({
    "shop/src/main/resources/application.yml": "mybatis-plus.global-config.db-config.table-prefix: t_",
    ...javaFiles(
      "class Row { Date madeAt; static int count; }",
      `@Data class PayBill extends Row { @TableField("\`sum\`") int fee; int state; @TableField(exist = false) int tip; }`,
      `@TableName("db.payer") @Data class Payer { Long id; }`,
      "interface Base<T> extends BaseMapper<T> { default void wipe() { delete(null); } default void updateCache() {} }",
      `interface BillMapper extends Base<PayBill> {
        void updateFee();
        default void selectList(Search search) {}
        default void due() { selectList(new LambdaQueryWrapper<PayBill>().last("limit 1")); }
        @Select("select 1 from t_pay_bill b join payer p \${ew.customSqlSegment}") List<PayBill> joined(Wrapper<PayBill> ew);
      }`,
      `class Search { <T> QueryWrapper<T> build() { QueryWrapper<T> w = new QueryWrapper<>(); w.eq(true, "state", "x"); return w; } }`,
      `class Bills extends ServiceImpl<BillMapper, PayBill> {
        void pay() { lambdaUpdate().set(PayBill::getState, 1).eq(PayBill::getFee, 0).update(); }
        void raise() { baseMapper.update(null, new UpdateWrapper<>().setSql("sum = sum + " + 1).and(w -> w.isNull("made_at"))); }
        void find(Search search) { list(search.build()); }
        void join() { baseMapper.selectJoinList(new MPJLambdaWrapper<PayBill>().leftJoin(Payer.class, Payer::getId, PayBill::getFee)); }
        void custom() { baseMapper.joined(new QueryWrapper<PayBill>().eq("p.id", 1)); }
        void clear() { baseMapper.wipe(); baseMapper.updateFee(); }
        void own() { baseMapper.updateFee(); baseMapper.updateCache(); rows.stream().map(PayBill::getFee); }
        void add(Payer payer) { Db.save(payer); }
      }`,
    ),
  });
  assert.deepEqual(keysBySymbol(structure, "table", "provides"), {
    PayBill: "t_pay_bill",
    "PayBill.fee": "t_pay_bill.sum",
    "PayBill.state": "t_pay_bill.state",
    "Row.madeAt": "t_pay_bill.made_at",
    Payer: "payer",
    "Payer.id": "payer.id",
  });
  assert.deepEqual(keysBySymbol(structure, "table"), {
    "BillMapper.due": "t_pay_bill",
    "BillMapper.joined": "payer t_pay_bill",
    "Bills.pay": "t_pay_bill! t_pay_bill.state! t_pay_bill.sum",
    "Bills.raise": "t_pay_bill! t_pay_bill.made_at t_pay_bill.sum! t_pay_bill.sum",
    "Bills.find": "t_pay_bill",
    "Search.build": "t_pay_bill.state",
    "Bills.join": "payer payer.id t_pay_bill t_pay_bill.sum",
    "Bills.custom": "payer.id",
    "Bills.clear": "t_pay_bill!",
    "Bills.add": "payer!",
  });
  assert.deepEqual(linked(structure, "BillMapper.due", "calls"), []);
  assert.deepEqual(linked(structure, "Bills.pay", "writes"), ["PayBill", "PayBill.state"]);
});

Deno.test("tk.mybatis's mappers and examples use the table of a JPA annotation", async () => {
  const structure = await structureOf(javaFiles(
    `@Table(name = "bill") class Bill { int dueDay; }`,
    "interface BillMapper extends Mapper<Bill> {}",
    `class Bills { BillMapper bills;
      void drop() { Example late = new Example(Bill.class); late.createCriteria().andLessThan("dueDay", 1); bills.deleteByExample(late); } }`,
  ));
  assert.deepEqual(keysBySymbol(structure, "table"), { "Bills.drop": "bill! bill.due_day" });
});

Deno.test("a call of a base mapper's method reaches the statement of its own mapper only", async () => {
  const mapper = (name: string) =>
    `<mapper namespace="shop.${name}Dao"><delete id="wipe">delete from ${name}</delete></mapper>`;
  using kb = await kbOfRepos({
    "shop/a.xml": mapper("Fee"),
    "shop/b.xml": mapper("Tax"),
    ...javaFiles(
      "interface Dao<T> { void wipe(); }",
      "interface FeeDao extends Dao<Fee> {}",
      "interface TaxDao extends Dao<Tax> {}",
      "class Reset { FeeDao feeDao; TaxDao taxDao; void fees() { feeDao.wipe(); } void taxes() { taxDao.wipe(); } }",
    ),
  });
  const reached = async (args: Record<string, unknown>) =>
    (await kb.call(trace, args)).data.steps.map(({ symbol }) => symbol);
  assert.deepEqual(await reached({ target: "FeeDao.wipe" }), ["Reset.fees"]);
  assert.ok(!(await reached({ target: "Reset.fees", direction: "callees" })).includes("TaxDao.wipe"));
});

Deno.test("any piece of a mapper, and a very deep one, is outlined", () => {
  fc.assert(
    fc.property(fc.nat(BILLS.length), fc.nat(80), (start, length) => {
      const text = BILLS.slice(0, start) + BILLS.slice(length === 0 ? Infinity : start + length);
      assert.ok(outlineMyBatis(new SourceText(text), "a.xml").symbols.every(({ line, endLine }) => line <= endLine));
    }),
    { seed: 5, numRuns: 300 },
  );
  const deep = `<mapper namespace="a"><select id="b">${"<if>".repeat(20_000)}`;
  assert.equal(outlineMyBatis(new SourceText(deep), "a.xml").symbols.length, 2);
});
