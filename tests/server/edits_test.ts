import * as fc from "fast-check";
import assert from "node:assert/strict";
import { runTool } from "../../src/worker/run_tool.ts";
import { eventually } from "../support/server.ts";
import { liveKb } from "./live_kb.ts";

const A = "source/repos/a/A.java";

Deno.test("an edit is traced before it is ranked, and what ranks answers from the index before", async () => {
  const code = "class A {\n  /** 取消订单 */\n  void cancel() { int cancelled; }\n}";
  using kb = await liveKb({ [A]: code });
  const gate = Promise.withResolvers<void>();
  kb.hooks.afterLinks = () => gate.promise;
  const syncing = kb.workAfter({ [A]: `class First {\n  void undo(A a) { a.cancel(); }\n}\n${code}` });
  await eventually(async () => (await kb.call("trace", { target: "A.cancel" })).includes("First.undo"));
  const traced = await kb.call("trace", { target: "A.cancel" });
  assert.doesNotMatch(traced, /incomplete/);
  const asked = await kb.call("ask", { query_text: "取消订单" });
  assert.match(asked, /\b3\| +void cancel[^]*A\.java has changed, and the code index does not have that yet/);
  assert.match(await kb.call("trace", { target: "取消订单" }), /A\.cancel[^]*has changed/);
  gate.resolve();
  await syncing;
  assert.equal(await kb.call("trace", { target: "A.cancel" }), traced);
  assert.match(await kb.call("ask", { query_text: "取消订单" }), /\b6\| +void cancel/);
});

Deno.test("links are not served from a build that then fails", async () => {
  using kb = await liveKb({ [A]: "class A { void first() {} }" });
  kb.hooks.afterLinks = () => Promise.reject(new Error("out of memory"));
  await kb.workAfter({ [A]: "class A { void second() {} }" });
  assert.match(await kb.call("trace", { target: "first" }), /A\.first[^]*has changed/);
});

Deno.test("a call that is cancelled before it waits for a load ends at once", async () => {
  using kb = await liveKb({ [A]: "class A {}" });
  kb.indexes.slots.code.settled = false;
  const control = new AbortController();
  control.abort(new Error("cancelled"));
  await assert.rejects(
    runTool(kb.indexes, { tool: "trace", args: { target: "A" }, wantData: false }, control, () => {}),
    /cancelled/,
  );
});

/** Each file's versions. A change in one alters what the others' names, routes and tables mean. */
const VERSIONS: Record<string, string[]> = {
  "Orders.java": [
    "class Orders { Card find() { return null; } }",
    "// 订单\n\nclass Orders {\n  Cash find() { return null; }\n}",
    "class Orders { Card find( {",
  ],
  "Card.java": ["class Card { void pay() {} }", "class Card extends Cash {\n  /** 刷卡支付 */\n  void pay() {}\n}"],
  "Cash.java": ["class Cash { void pay() {} }", "class Cash { OrderMapper mapper; void pay() { mapper.save(); } }"],
  "Api.java": ["/orders", "/bills"].map((prefix) =>
    `import org.springframework.web.bind.annotation.*;
    @RestController @RequestMapping("${prefix}") class Api {
      Orders orders;
      @PostMapping("/pay") void submit() { orders.find().pay(); }
    }`
  ),
  "OrderMapper.java": ["interface OrderMapper { void save(); }"],
  "OrderMapper.xml": ["orders", "bills"].map((table) =>
    `<mapper namespace="OrderMapper"><update id="save">update ${table} set paid = 1</update></mapper>`
  ),
  "web/pay.js": ["/orders", "/bills"].map((prefix) =>
    `import axios from "axios";\nexport const send = () => axios.post("${prefix}/pay");`
  ),
};
const QUESTIONS: [string, Record<string, unknown>][] = [
  ...["Card.pay", "Cash.pay", "OrderMapper.save", "POST /orders/pay", "bills"].map((
    target,
  ): [string, Record<string, unknown>] => ["trace", { target, depth: 4 }]),
  ["trace", { target: "Api.submit", direction: "callees", depth: 4 }],
  ["search_source", { query_text: "pay" }],
  ["search_source", { query_text: "订单" }],
  ["ask", { query_text: "刷卡支付" }],
];

Deno.test("after any series of edits, a KB answers as a fresh build of its files does", async () => {
  const inKb = (name: string) => `source/repos/shop/${name}`;
  const change = fc.constantFrom(...Object.keys(VERSIONS)).chain((name) =>
    fc.tuple(fc.constant(inKb(name)), fc.constantFrom(...VERSIONS[name]!, undefined))
  );
  const save = fc.record({ changes: fc.array(change, { minLength: 1, maxLength: 3 }), endsBuilder: fc.boolean() });
  const series = fc.array(save, { minLength: 2, maxLength: 5 });
  const answers = (kb: Awaited<ReturnType<typeof liveKb>>) =>
    Promise.all(QUESTIONS.map(([tool, args]) => kb.call(tool, args)));
  const property = fc.asyncProperty(series, async (saves) => {
    const files = Object.fromEntries(Object.entries(VERSIONS).map(([name, [first]]) => [inKb(name), first!]));
    using edited = await liveKb(files);
    assert.match((await answers(edited))[0]!, /Api\.submit/);
    for (const { changes, endsBuilder } of saves) {
      if (endsBuilder) edited.endBuilder();
      for (const [path, text] of changes) {
        if (text) edited.folder.write({ [path]: files[path] = text });
        else if (path in files && delete files[path]) edited.folder.remove(path);
      }
      await edited.indexes.sync("content");
      using fresh = await liveKb(files);
      assert.deepEqual(await answers(edited), await answers(fresh));
    }
  });
  await fc.assert(property, { seed: 15, numRuns: 8 });
});
