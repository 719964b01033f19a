import assert from "node:assert/strict";
import { readStackTrace } from "../../src/code/incidents/frames.ts";
import { ask } from "../../src/tools/ask.ts";
import { javaFiles, kbOfRepos } from "../code/structure/support.ts";

const kb = await kbOfRepos({
  ...javaFiles(
    `class Fines {
      void charge(List<Loan> loans) {
        loans.forEach(loan -> rate(loan));
      }
      int rate(Loan loan) {
        log.warn("读者[{}]的借阅已逾期 {} 天", loan.reader, loan.days);
        return 1 / loan.days;
      }
      void mail(String to) {
        log.error("Could not send a reminder to " + to + " after retries");
      }
    }`,
    `@RestController class Desk {
      Fines fines;
      @PostMapping("/loans/renew") Reply<Receipt> renew(@RequestBody Renewal renewal) {
        fines.charge(null);
      }
      @GetMapping("/loans/renewals") void renewals() {}
    }`,
    "class Reply<T> { int code; T data; }",
    "class Stamped { /** 操作人 */\n @NotNull\n String clerk; }",
    `class Renewal extends Stamped {
      @Schema(description = "续借天数", required = true)
      @Max(30)
      private int days;
      static int counter;
    }`,
    "class Receipt { List<Item> items; }",
    "class Item { String isbn; }",
  ),
  "shop/web/src/cart/total.js": "export function total(items) {\n  return items.length\n}\n",
  "shop/web/src/order/total.js": "export function total(order) {\n  return order.sum\n}\n",
});
kb[Symbol.dispose]();

async function first(text: string) {
  const [hit] = (await kb.call(ask, { query_text: text })).data.code;
  return `${hit?.symbol}:${hit?.focus?.line}`;
}

const ORDERS: [string, string, string[]][] = [
  ["JVM", "E: a\n\tat a.A.outer(A.java:1)\nCaused by: F\n\tat app//a.B.root(B.kt:2) ~[x.jar]\n\t... 3 more", [
    "B.kt:2",
    "A.java:1",
  ]],
  ["JVM in JSON", String.raw`{"stack":"E\n\tat a.A.outer(A.java:1)\nCaused by: F\n\tat a.B.root(B.java:2)"}`, [
    "B.java:2",
    "A.java:1",
  ]],
  [
    ".NET",
    "E ---> F\n   在 S.B.<Root>d__3.MoveNext() 位置 D:\\new\\test\\B.cs:行号 2\n   at S.A.Outer(Int32 n) in /src/A.cs:line 1",
    ["D:/new/test/B.cs:2", "/src/A.cs:1"],
  ],
  [
    "Python",
    'Traceback (most recent call last):\n  File "/a.py", line 1, in f\n    g()\n  File "/b.py", line 2, in g\nKeyError\n\nDuring handling\n\nTraceback (most recent call last):\n  File "/c.py", line 3, in h',
    ["/b.py:2", "/a.py:1", "/c.py:3"],
  ],
  [
    "Go",
    "goroutine 1 [running]:\nm.Recover.func1()\n\t/m/r.go:9 +0x1\npanic({0x1})\n\t/go/runtime/panic.go:7 +0x2\nm.(*B).Root(0x1)\n\t/m/b.go:2 +0x3",
    ["/go/runtime/panic.go:7", "/m/b.go:2"],
  ],
  ["PHP", "PHP Fatal error: Uncaught E: no in /www/b.php:2\nStack trace:\n#0 /www/a.php(1): B->root()\n#1 {main}", [
    "/www/b.php:2",
    "/www/a.php:1",
  ]],
  ["JavaScript", "E\n    at async root (http://h:80/src/b.vue?t=17:2:5)\nouter@webpack:///./src/a.js:1:9", [
    "http://h:80/src/b.vue:2",
    "webpack:///./src/a.js:1",
  ]],
];

Deno.test("each runtime's frames are read from the root cause outwards", async (test) => {
  for (const [name, text, expected] of ORDERS) {
    await test.step(
      name,
      () => assert.deepEqual(readStackTrace(text).frames.map(({ path, line }) => `${path}:${line}`), expected),
    );
  }
});

Deno.test("a stack trace leads with the project's own frame, through libraries, proxies and lambdas", async () => {
  const outer =
    "java.lang.IllegalStateException\r\n\tat shop.Desk.renew(Desk.java:5)\r\nCaused by: java.lang.ArithmeticException\r\n";
  const library = "\tat other.Fines.rate(Fines.java:8)\n\tat shop.Fines$$SpringCGLIB$$0.mail(<generated>)\n";
  assert.equal(await first(`${outer}${library}\tat shop.Fines.rate(Fines.java:8)`), "Fines.rate:8");
  assert.equal(await first(`${outer}\tat shop.Fines.lambda$charge$0(Fines.java:4)`), "Fines.charge:4");
  assert.equal(await first(`${outer}\tat shop.Fines.rate(Unknown Source)`), "Fines.rate:6");
  assert.equal(await first(`${outer}${"\tat org.lib.X.y(X.java:1)\n".repeat(3_000)}`), "Desk.renew:5");
});

Deno.test("a frame of another version goes by its name, and one of another machine by its path's end", async () => {
  const { text } = await kb.call(ask, { query_text: "E\n\tat shop.Fines.mail(Fines.java:4)" });
  assert.match(text, /1\. Fines\.mail[^]*at other lines than in the trace/);
  const { data } = await kb.call(ask, {
    query_text: "E\n at total (/app/node_modules/cart/total.js:2:1)\n at total (C:\\ci\\src\\order\\total.js:2:3)",
  });
  assert.deepEqual(data.code.map(({ path }) => path), ["repos/shop/web/src/order/total.js"]);
  assert.match(
    (await kb.call(ask, { query_text: "E\n\tat x.Y.z(Y.java:1)\n\tat x.Y.w(Y.java:2)" })).text,
    /No frame of this/,
  );
});

Deno.test("a log line finds the statement that printed it", async () => {
  assert.equal(
    await first("2025-01-02 03:04:05.678  WARN 1 --- [exec-1] s.Fines : 读者[张三]的借阅已逾期 12 天"),
    "Fines.rate:7",
  );
  assert.equal(await first("ERROR Could not send a reminder to ann@example.org after retries"), "Fines.mail:11");
});

Deno.test("a URL gives its contract and what the handler calls, and no lookalikes", async () => {
  const { data, text } = await kb.call(ask, { query_text: "POST /loans/renew 要传什么" });
  assert.deepEqual(data.code.map(({ symbol }) => symbol), ["Desk.renew", "Fines.charge"]);
  assert.deepEqual(text.slice(text.indexOf("Request"), text.indexOf("\n\n")).split("\n"), [
    "Request Renewal:",
    "  int days required @Max(30) — 续借天数",
    "  String clerk @NotNull — 操作人 (from Stamped)",
    "Response Reply:",
    "  int code",
    "  T data",
    "Response Receipt:",
    "  List<Item> items",
    "Response Item:",
    "  String isbn",
  ]);
});

Deno.test("a contract names the types past its limit", async () => {
  const nested = Array.from({ length: 12 }, (_, at) => `class Part${at} { Part${at + 1} next; }`);
  using deep = await kbOfRepos(javaFiles(
    `@RestController class Forms { @PostMapping("/forms/save") void save(@RequestBody Part0 form) {} }`,
    ...nested,
  ));
  const { text } = await deep.call(ask, { query_text: "POST /forms/save" });
  assert.match(text, /Request Part9:\n.*\nFields not shown: those of Part10\./);
});
