import * as fc from "fast-check";
import assert from "node:assert/strict";
import { accessesIn } from "../../../src/code/languages/sql/accesses.ts";
import { outlineSql } from "../../../src/code/languages/sql/outline.ts";
import { SourceText } from "../../../src/code/parsing/source_text.ts";
import { factsOf, javaFiles, linked, structureOf } from "../structure/support.ts";

/** A write has a "!". */
function accesses(sql: string, table?: string) {
  return accessesIn(sql, table).map(({ tables, column, access }) =>
    `${tables.join("|")}${column ? `.${column}` : ""}${access === "writes" ? "!" : ""}`
  ).join(" ");
}

const STATEMENTS: [string, string][] = [
  [
    "select o.id, m.name nick from `order` o, db.member as m where o.mid = m.id",
    "order.id member.name order member order.mid member.id",
  ],
  ["select count(*) total from a left join b on a.x = b.x -- join c\n where note = 'from d'", "a b a.x b.x a|b.note"],
  ["UPDATE a SET n = n + 1, s = CASE WHEN k = 1 THEN 2 END WHERE id = #{id}", "a! a.n! a.n a.s! a.k a.id"],
  ["update a x join b y on x.id = y.id set y.n = x.n", "a b! a.id b.id b.n! a.n"],
  ["insert into a (x, value) select y, 1 from b", "a! a.x! a.value! b.y b"],
  ["insert ignore into a (x) values (?) on duplicate key update n = values(x)", "a! a.x! a.n! a.x"],
  ["insert into a (x) values ($1) on conflict (x) do update set n = 2", "a! a.x! a.x a.n!"],
  ["delete from a where id in (select aid from b where b.k = a.k)", "a! a.id b.aid b b.k a.k"],
  ["delete x from a x join b on b.id = x.id", "a! b b.id a.id"],
  ["with recent as (select id from a) select * from recent join b using (id)", "a.id a b b.id"],
  ["with old as (delete from a returning id) insert into b select * from old", "a! a.id b!"],
  ["select extract(year from born) from a for update", "a.born a"],
  ["select 1 from a union all select 2 from b; truncate table c", "a b c!"],
  ["select t.n from (select n from a) t, ${other} u, log_${month} v", "a.n a"],
  [`select sum(n) total from a where k like concat("%", ?) and s = "PAID" order by total`, "a.n a a.k a.s"],
  ["select 1 from information_schema.tables t, a where d > now() - interval 1 day", "a a.d"],
  ["merge into a using b on (a.id = b.id) when matched then update set a.n = b.n", "a! b a.id b.id a.n! b.n"],
];

Deno.test("a statement's tables and columns are found, with who is written", async (test) => {
  for (const [sql, expected] of STATEMENTS) await test.step(sql, () => assert.equal(accesses(sql), expected));
  assert.equal(accesses("state = ? and created_at > now()", "a"), "a.state a.created_at");
});

const SCRIPT = `CREATE TABLE bill (
  id bigint, -- 编号
  /* old int, */
  path varchar(9) DEFAULT 'C:\\'
)
GO
ALTER TABLE bill ADD COLUMN fee int COMMENT '手续费', ADD INDEX (fee), CHANGE path file text; #改名's
INSERT INTO bill VALUES (1, 'create table no (x int); \`');
DELIMITER $$
-- 月结
CREATE DEFINER=root PROCEDURE close_month()
BEGIN
  IF 1 THEN UPDATE bill SET fee = CASE WHEN 1 THEN 2 END; END IF;
END$$
DELIMITER ;
CREATE FUNCTION total() RETURNS int AS $$ BEGIN RETURN (SELECT sum(fee) FROM bill); END; $$ LANGUAGE plpgsql;
CREATE VIEW open_bills AS SELECT id FROM bill;
CREATE TABLE last (id int);`;

Deno.test("a script's tables, added columns, routines and views are symbols", () => {
  const { symbols } = outlineSql(new SourceText(SCRIPT));
  assert.deepEqual(symbols.map(({ name, line, endLine, doc }) => `${name} ${line}-${endLine} ${doc}`.trim()), [
    "bill 1-5",
    "id 2-2 编号",
    "path 4-4",
    "bill 7-7",
    "fee 7-7 手续费",
    "file 7-7",
    "close_month 11-14 月结",
    "total 16-16",
    "open_bills 17-17",
    "last 18-18",
    "id 18-18",
  ]);
});

Deno.test("SQL in strings and routines uses tables, and a sentence or a log line does not", async () => {
  const structure = await structureOf({
    "shop/schema.sql": SCRIPT,
    ...javaFiles(`class Bills {
      static final String TABLE = "bill";
      void waive(long id) { String sql = "update " + TABLE + " set fee = 0"; sql += " where id = ?"; jdbc.update(sql, id); }
      void list() { var sql = new StringBuilder(); sql.append("select fee"); sql.append(" from bill where 1 = 1"); }
      void talk() { show("Select one from bill"); log.info("delete from bill where id = {}"); }
    }`),
  });
  assert.deepEqual(factsOf(structure, "table", "consumes").filter((fact) => fact.startsWith("bill.fee")), [
    "bill.fee reads Bills.list",
    "bill.fee reads total",
    "bill.fee writes Bills.waive",
    "bill.fee writes close_month",
  ]);
  assert.ok(!factsOf(structure, "table", "consumes").join().includes("talk"));
});

Deno.test("any piece of SQL is read without a failure", () => {
  const whole = SCRIPT + STATEMENTS.map(([sql]) => sql).join(";");
  fc.assert(
    fc.property(fc.nat(whole.length), fc.nat(60), (start, length) => {
      const text = whole.slice(0, start) + whole.slice(length === 0 ? Infinity : start + length);
      assert.ok(accessesIn(text).every(({ at }) => at < text.length));
      assert.ok(outlineSql(new SourceText(text)).symbols.every(({ line, endLine }) => line <= endLine));
    }),
    { seed: 3, numRuns: 500 },
  );
});

Deno.test("code reaches the query file that it loads and the routine that it calls, and a dump uses no table", async () => {
  const structure = await structureOf({
    "shop/schema.sql": SCRIPT,
    "shop/sql/unpaid.sql": "SELECT id\nFROM bill ${where}",
    "shop/sql/queries.sql": "-- name: AddNote :exec\nINSERT INTO note (body) VALUES ($1);",
    "shop/sql/rows.sql": "DELETE FROM tax; INSERT INTO tax (rate) VALUES (1);",
    ...javaFiles(
      `class Bills { void list() { load("classpath:sql/unpaid.sql"); } void close() { run("{call close_month()}"); } }`,
    ),
  });
  assert.deepEqual(factsOf(structure, "table", "consumes").filter((fact) => /^(note|tax) |unpaid/.test(fact)), [
    "bill reads unpaid",
    "bill.id reads unpaid",
    "note writes AddNote",
  ]);
  assert.deepEqual([linked(structure, "Bills.list", "calls"), linked(structure, "Bills.close", "calls")], [["unpaid"], [
    "close_month",
  ]]);
});

Deno.test("a column may be named key, and a PostgreSQL trigger ends at its semicolon", () => {
  const { symbols } = outlineSql(
    new SourceText(`CREATE TABLE a (key text DEFAULT f(x), n int, KEY (n), KEY i (n(9)), KEY j USING BTREE (n));
CREATE TABLE b (key varchar(9));
CREATE TRIGGER touch BEFORE UPDATE ON a FOR EACH ROW EXECUTE FUNCTION stamp();
ALTER TABLE b ADD COLUMN fee int;`),
  );
  assert.equal(
    symbols.map(({ name, endLine }) => `${name}@${endLine}`).join(" "),
    "a@1 key@1 n@1 b@2 key@2 touch@3 b@4 fee@4",
  );
});
