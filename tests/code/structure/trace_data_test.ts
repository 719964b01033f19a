import assert from "node:assert/strict";
import { trace } from "../../../src/tools/trace.ts";
import { javaFiles, kbOfRepos } from "./support.ts";

async function tracer(files: Record<string, string>) {
  using kb = await kbOfRepos(files);
  const call = (target: string, more = {}) => kb.call(trace, { target, ...more });
  const steps = async (target: string, more = {}) =>
    (await call(target, more)).data.steps.map(({ symbol, access, call_line }) =>
      [symbol, access, call_line].filter(Boolean).join(" ")
    );
  const names = async (target: string, more = {}) => (await call(target, more)).data.steps.map(({ symbol }) => symbol);
  return { call, steps, names };
}

const LOANS = {
  ...javaFiles(
    `@TableName("loan") class Loan { int state; int getState() { return state; } void setState(int state) { this.state = state; } }`,
    `class Desk {
      boolean isOpen(Loan loan) { return loan.getState() == 0; }
      void close(Loan loan) {
        if (loan.getState() == 0) loan.setState(1);
        else loan.state = 2;
      }
      void nightly(Loan loan) { isOpen(loan); close(loan); }
    }`,
    `class Report { void count() { jdbc.query("select count(*) from fine where paid = 0"); }
      void settle() { jdbc.update("update fine set paid = 1"); }
      void purge() { jdbc.update("delete from fine where id = ?"); } }`,
  ),
};

Deno.test("a field's writers come first, each with every line that sets it", async () => {
  const { call, steps } = await tracer(LOANS);
  assert.deepEqual(await steps("Loan.state"), ["Desk.close writes 5", "Desk.isOpen reads 3"]);
  const { data, text } = await call("Loan.state");
  assert.equal(data.steps[0]!.text, "if (loan.getState() == 0) loan.setState(1);");
  assert.deepEqual(data.steps[0]!.more_lines, [{ line: 6, text: "else loan.state = 2;" }]);
  assert.equal(text.match(/shop\/Desk\.java/g)!.length, 1);
});

Deno.test("what reaches both a writer and a reader is a writer", async () => {
  const { steps } = await tracer(LOANS);
  assert.deepEqual(await steps("Loan.state", { depth: 2 }), [
    "Desk.close writes 5",
    "Desk.nightly writes 8",
    "Desk.isOpen reads 3",
  ]);
});

Deno.test("a table and its column are traced with no DDL, and whole-row writers are counted", async () => {
  const { call, steps } = await tracer(LOANS);
  assert.deepEqual(await steps("FINE"), ["Report.settle writes 3", "Report.purge writes 4", "Report.count reads 2"]);
  assert.deepEqual(await steps("fine.paid"), ["Report.settle writes 3", "Report.count reads 2"]);
  assert.match((await call("fine.paid")).text, /1 more save or delete whole rows: trace fine/);
  assert.deepEqual((await call("fine.piad")).data.suggestions, ["fine.paid"]);
});

Deno.test("a setting is shown in each profile, masked, under any spelling of its key", async () => {
  const { call } = await tracer({
    "shop/application.yml": "mail:\n  api-key: Zk81Lq0Pw7Xr\n  retries: 3\nqueue:\n  retries: ${mail.retries}\n",
    "shop/application-prod.properties": "mail.retries=9\n",
  });
  const { text, data } = await call("Mail:Retries");
  assert.match(text, /mail\.retries = 3 .*\nmail\.retries = 9 .*prod/);
  assert.deepEqual(data.steps.map(({ text }) => text), ["retries: ${mail.retries}"]);
  assert.match((await call("mail.apiKey")).text, /mail\.api-key = \*{6} /);
  assert.equal((await call("mail")).data.targets.length, 3);
});

Deno.test("a string key leads to its holders, through a constant, and not to a longer key", async () => {
  const { names } = await tracer({
    ...javaFiles(
      `interface Keys { String RATE = "fx:rate:%s"; String RATES = "fx:rates"; }`,
      `class Rates { void load() { cache.get(Keys.RATE); } void all() { cache.get(Keys.RATES); } } // fx:rate`,
    ),
    "shop/seed.sql": "INSERT INTO cache_names VALUES ('fx:rate');",
  });
  assert.deepEqual(await names("fx:rate"), ["Keys.RATE", "Rates.load", "seed.sql"]);
});

Deno.test("an override is reached only by calls on its own class or an ancestor", async () => {
  const { names } = await tracer(javaFiles(
    "class Dao { void save() {} void saveAll() { save(); } }",
    "class UserDao extends Dao { void save() { super.save(); } }",
    "class BookDao extends Dao { void flush() { super.save(); } }",
    `class Users { void add(UserDao dao) { dao.save(); } void load(UserDao dao) { dao.saveAll(); } }`,
    `class Books { void add(BookDao dao) { dao.save(); } void load(BookDao dao) { dao.saveAll(); } }`,
  ));
  assert.deepEqual(await names("UserDao.save", { depth: 2 }), ["Dao.saveAll", "Users.add", "Users.load"]);
  assert.deepEqual(await names("BookDao.saveAll"), ["Books.load"]);
  assert.deepEqual(await names("Books.add", { direction: "callees" }), ["Dao.save"]);
});

Deno.test("mentions that could not be tied are listed, and only without them are there no callers", async () => {
  const { call } = await tracer({
    ...javaFiles(
      "class Jobs { void sweep() {} void idle() {} }",
      "class Broom { void sweep() {} void use() { sweep(); } }",
      `class Misc {
        void unknown() { lookUp().sweep(); }
        void reflected() { run("sweep"); }
        void harmless(int sweep) { log.info("sweep done {}", sweep); } // idle
      }`,
    ),
    "shop/beans.xml": '<task ref="jobs" method="sweep"/>\n<!-- idle -->',
    "shop/README.md": "Call sweep or idle.",
  });
  const { data, text } = await call("Jobs.sweep");
  assert.deepEqual(data.unlinked.matches.map(({ path, line }) => `${path.split("/").at(-1)}:${line}`).sort(), [
    "Misc.java:3",
    "Misc.java:4",
    "beans.xml:1",
  ]);
  assert.doesNotMatch(text, /No callers/);
  assert.match((await call("Jobs.idle")).text, /No callers/);
});

Deno.test("a field to be renamed shows its column, its namesakes, and the pages that read either", async () => {
  const { call } = await tracer({
    ...javaFiles(`@TableName("loan") class Loan { String dueDate; }`, "class LoanView { String dueDate; }"),
    "shop/schema.sql": "CREATE TABLE loan (due_date date);",
    "web/loan.ts": "interface Row {\n  dueDate: string\n}\nexport const due = (row: Row) => row.dueDate",
  });
  const { data } = await call("Loan.dueDate");
  assert.deepEqual(data.namesakes!.map(({ symbol }) => symbol), ["loan.due_date", "LoanView.dueDate"]);
  assert.deepEqual(data.unlinked.matches.map(({ path, line }) => `${path}:${line}`), [
    "repos/web/loan.ts:2",
    "repos/web/loan.ts:4",
  ]);
});

Deno.test("a range of lines is the symbols on them", async () => {
  const { call } = await tracer(LOANS);
  const targets = async (place: string) => (await call(place)).data.targets.map(({ symbol }) => symbol);
  assert.deepEqual(await targets("Desk.java:3-5"), ["Desk.isOpen", "Desk.close"]);
  assert.deepEqual(await targets("shop/Desk.java#L5"), ["Desk.close"]);
  assert.deepEqual(await targets("Desk.java:2"), ["Desk"]);
});

Deno.test("places and lines beyond those shown are counted", async () => {
  const { call } = await tracer({
    "lib/application.yml": `fines:\n${Array.from({ length: 45 }, (_, n) => `  rate${n}: ${n}\n`).join("")}`,
    ...javaFiles(`class Desk { void lend() {\n${'check("loan:create");\n'.repeat(9)}} }`),
  });
  const section = await call("fines");
  assert.deepEqual([section.data.targets.length, section.data.targets_left_out], [40, 5]);
  assert.match(section.text, /5 more targets not shown/);
  assert.match((await call("loan:create")).text, /\n +and 3 more lines/);
});
