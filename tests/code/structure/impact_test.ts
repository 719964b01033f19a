import assert from "node:assert/strict";
import { estimateTokens } from "../../../src/text/budget.ts";
import { impact } from "../../../src/tools/impact.ts";
import { folderWith } from "../../support/files.ts";
import { kbWith } from "../../support/kb.ts";

const FINES = `class Fines {
  static final String SECRET_KEY = "Vt83kqLw0Zp1";

  /** 计算罚金 */
  int overdueFineOf(int days) {
    jdbc.update("update fine set amount = ?", days);
    return days * 2;
  }

  void waiveOldFines() {
    jdbc.update("delete from waiver where old = 1");
  }
}
`;

const BEFORE: Record<string, string> = {
  "借阅/Fines.java": FINES,
  "借阅/Desk.java": `@RestController class Desk {
  Fines fines;
  @PostMapping("/loans/return") void giveBack() { fines.overdueFineOf(1); }
  @GetMapping("/loans/list") void list() {}
}`,
  "借阅/Nightly.java": `@Component class Nightly {
  Fines fines;
  @Scheduled(cron = "0 0 2 * * ?") void sweep() { fines.waiveOldFines(); }
}`,
  "src/test/FinesTest.java": "class FinesTest { void doubles(Fines fines) { fines.overdueFineOf(2); } }",
  "web/views/loans/index.vue": "<script setup>\nconst giveBack = () => axios.post('/loans/return')\n</script>",
  "web/theme.css": "a { color: red }\n",
  "README.md": "# Fines\n\nThe rule is in overdueFineOf.\n",
};

/** What git prints for a change. A null deletes a file. */
async function diffOf(change: Record<string, string | null>, ...flags: string[]) {
  using folder = folderWith(BEFORE);
  const git = async (...args: string[]) =>
    new TextDecoder().decode((await new Deno.Command("git", { args, cwd: folder.path }).output()).stdout);
  await git("init");
  await git("add", "-A");
  const tree = (await git("write-tree")).trim();
  for (const [path, text] of Object.entries(change)) {
    if (text === null) Deno.removeSync(`${folder.path}/${path}`);
    else folder.write({ [path]: text });
  }
  await git("add", "-A");
  return await git("-c", "core.quotepath=on", "diff", "--cached", "-M", ...flags, tree);
}

async function impactOn(files: Record<string, string | null>, diff: string, more = {}) {
  const content = Object.entries(files).filter(([, text]) => text !== null).map((
    [path, text],
  ) => [`source/repos/lib/${path}`, text]);
  using kb = await kbWith(Object.fromEntries(content), ["code", "source", "documents"]);
  const { data, text } = await kb.call(impact, { diff, ...more });
  return { ...data, text, names: data.entries.map(({ kind, name }) => `${kind} ${name}`) };
}

const RAISED = { "借阅/Fines.java": FINES.replace("days * 2", "days * 3") };

Deno.test("a change leads to its entry points, tables, tests and documents, before it or after", async (test) => {
  const diff = await diffOf(RAISED);
  const moved = { "借阅/Fines.java": `// 版权\n\n\n${FINES.replace("计算罚金", "罚金")}` };
  const forms: [string, Record<string, string>, string][] = [
    ["before", {}, diff],
    ["after", RAISED, diff],
    ["CRLF", {}, diff.replaceAll("\n", "\r\n")],
    ["in colour", RAISED, await diffOf(RAISED, "--color=always")],
    ["without context", {}, await diffOf(RAISED, "-U0")],
    ["at other lines", moved, diff],
  ];
  for (const [name, edits, text] of forms) {
    await test.step(name, async () => {
      const found = await impactOn({ ...BEFORE, ...edits }, text);
      assert.deepEqual(found.changed.map(({ symbol }) => symbol), ["Fines.overdueFineOf"]);
      assert.deepEqual(found.names, ["endpoint /loans/return", "page /loans"]);
      assert.deepEqual(found.tables.map(({ name, access }) => [name, access]), [["fine", "writes"]]);
      assert.deepEqual(found.tests.map(({ symbol }) => symbol), ["FinesTest.doubles"]);
      assert.deepEqual(found.documents.map(({ path, line }) => [path, line]), [["source/repos/lib/README.md", 3]]);
      assert.doesNotMatch(found.text, /incomplete/);
    });
  }
});

Deno.test("a deleted method leads to its callers, or to the lines that still name it", async () => {
  const change = { "借阅/Fines.java": FINES.replace(/\n {2}void waiveOldFines[^}]*\}\n/, "") };
  const diff = await diffOf(change);
  assert.deepEqual((await impactOn(BEFORE, diff)).entries.map(({ kind, symbol }) => [kind, symbol]), [[
    "job",
    "Nightly.sweep",
  ]]);
  const after = await impactOn({ ...BEFORE, ...change }, diff);
  assert.deepEqual([after.names, after.unlinked.matches.map(({ path }) => path)], [[], [
    "repos/lib/借阅/Nightly.java",
  ]]);
  assert.match(after.text, /incomplete/);
});

Deno.test("a renamed, deleted or listed file counts whole", async () => {
  const renamed = { "借阅/Fines.java": null, "罚金/Fines.java": FINES };
  const diffs = [
    await diffOf(renamed),
    await diffOf({ "借阅/Fines.java": null }),
    " M 借阅\\Fines.java\r\n",
    "repos/lib/借阅/Fines.java",
  ];
  for (const diff of diffs) assert.equal((await impactOn(BEFORE, diff)).entries.length, 3, diff);
  assert.equal((await impactOn({ ...BEFORE, ...renamed }, diffs[0]!)).entries.length, 3);
});

Deno.test("a planned change may be given by its symbol", async () => {
  assert.deepEqual((await impactOn(BEFORE, "Fines.overdueFineOf")).names, ["endpoint /loans/return", "page /loans"]);
});

Deno.test("what cannot be placed or followed is said first, in any budget", async () => {
  const diff = await diffOf({ ...RAISED, "借阅/New.java": "class New {}\n", "web/theme.css": "a { color: blue }\n" });
  const found = await impactOn({ ...BEFORE, "借阅/Fines.java": "class Fines {}" }, diff, { max_tokens: 60 });
  assert.deepEqual(found.unmatched.map(({ path }) => path), ["repos/lib/借阅/Fines.java", "借阅/New.java"]);
  assert.deepEqual(found.changed.map(({ symbol, note }) => [symbol, note]), [["theme.css", "no symbols to follow"]]);
  assert.match(found.text, /^[^\n]*incomplete: 2 hunks or files could not be placed/);
  assert.ok(estimateTokens(found.text) <= 60);
});

Deno.test("a comment changes nothing, and a diff cannot confirm a secret", async () => {
  const comment = await impactOn(BEFORE, await diffOf({ "借阅/Fines.java": FINES.replace("计算罚金", "罚金") }));
  assert.equal(comment.text, "The diff changes only comments and blank lines.");
  const diff = await diffOf({ "借阅/Fines.java": FINES.replace("Vt83kqLw0Zp1", "Other55Kqz9x") });
  const [right, wrong] = [await impactOn(BEFORE, diff), await impactOn(BEFORE, diff.replace("Vt83kqLw0Zp1", "guess"))];
  assert.deepEqual(right.changed.map(({ symbol }) => symbol), ["Fines.SECRET_KEY"]);
  assert.deepEqual(right, wrong);
});

Deno.test("a caller that is far from one change and near another is followed from the nearer", async () => {
  const files = {
    "Chain.java": `@RestController class Chain {
  void far() {}
  void near() {}
  void one() { far(); }
  void two() { one(); }
  void shared() { two(); near(); }
  @GetMapping("/chain/top") void top() { shared(); }
}`,
  };
  for (const depth of [2, 3]) {
    const { entries } = await impactOn(files, "Chain.far\nChain.near", { depth });
    assert.deepEqual(entries.map(({ name, depth }) => [name, depth]), [["/chain/top", 2]]);
  }
});

Deno.test("a line of code that starts like a comment is a change", async () => {
  const cases = [
    ["sum.go", "package sum\nfunc Reset(total *int) {\n", "*total = 0", "*total = 1", "\n}\n"],
    ["Stock.java", "class Stock {\n  void take() {\n", "--left;", "--held;", "\n  }\n}\n"],
  ] as const;
  for (const [path, head, before, after, tail] of cases) {
    const diff = `--- a/${path}\n+++ b/${path}\n@@ -3 +3 @@\n-${before}\n+${after}\n`;
    assert.equal((await impactOn({ [path]: head + before + tail }, diff)).totals.changed, 1, path);
  }
});

Deno.test("every document that names a changed symbol is listed", async () => {
  const notes = Array.from(
    { length: 12 },
    (_, at) => [`docs/${at}.md`, `# Note ${at}\n\nRule ${at}: overdueFineOf.\n`],
  );
  assert.equal(
    (await impactOn({ ...BEFORE, ...Object.fromEntries(notes) }, "Fines.overdueFineOf")).totals.documents,
    13,
  );
});

Deno.test("a name that several symbols have is called ambiguous, with their places", async () => {
  const files = { "A.java": "class A { void renew() {} }", "B.java": "class B { void renew() {} }" };
  assert.deepEqual((await impactOn(files, "renew")).unmatched.map(({ reason }) => reason), [
    "ambiguous: repos/lib/A.java:1, repos/lib/B.java:1",
  ]);
});

Deno.test("a line that starts like a comment is code outside one", async () => {
  const lines = [
    "class Fee {",
    "  /**",
    "   * Daily",
    "   */",
    "  int of(int days) {",
    "    return days",
    "      * 2",
    "    /* cents */ + 1;",
    "  }",
    "}",
  ];
  const changedBy = async (line: number, text: string) => {
    const diff = `--- a/Fee.java\n+++ b/Fee.java\n@@ -${line} +${line} @@\n-${lines[line - 1]}\n+${text}\n`;
    return (await impactOn({ "Fee.java": lines.join("\n") }, diff)).changed.map(({ symbol }) => symbol);
  };
  assert.deepEqual(await changedBy(3, "   * Weekly"), []);
  assert.deepEqual(await changedBy(7, "      * 3"), ["Fee.of"]);
  assert.deepEqual(await changedBy(8, "    /* cents */ + 2;"), ["Fee.of"]);
});

Deno.test("a doubt is told even when max_results cuts the item behind it", async () => {
  const diff = await diffOf({ ...RAISED, "web/theme.css": "a { color: blue }\n" });
  const found = await impactOn(BEFORE, diff, { max_results: 1 });
  assert.deepEqual([found.changed.length, found.unfollowed_changes], [1, 1]);
  assert.match(found.text, /in no symbol that can be followed/);
});

Deno.test("documents that were not searched, for too many names or without their index, are said to be", async () => {
  const names = Array.from({ length: 130 }, (_, n) => `settleFineOfKind${n}`);
  const pages = Array.from({ length: 120 }, (_, n) => [`source/docs/${n}.md`, `# Rule ${n}\n\nSee ${names[0]}.`]);
  const files = {
    "source/docs/all.md": `# All\n\n${names.join(" ")}`,
    "source/repos/lib/A.java": `class A {\n${names.map((name) => `void ${name}() {}`).join("\n")}\n}`,
    ...Object.fromEntries(pages),
  };
  const diff = names.map((name) => `A.${name}`).join("\n");
  using kb = await kbWith(files, ["code", "source", "documents"]);
  const { data, text } = await kb.call(impact, { diff });
  assert.deepEqual([data.totals.documents, data.unsearched_names], [121, 30]);
  assert.match(text, /^130 changes.*documents were not searched for 30 changed names/);
  using bare = await kbWith(files, ["code", "source"]);
  assert.match((await bare.call(impact, { diff })).text, /\[Incomplete: the documents index did not load/);
});

Deno.test("a change of more symbols than can be followed says so", async () => {
  const methods = Array.from({ length: 2_001 }, (_, n) => `void m${n}() {}`).join("\n");
  using kb = await kbWith({ "source/repos/lib/A.java": `class A {\n${methods}\n}` }, ["code", "source", "documents"]);
  const { data, text } = await kb.call(impact, { diff: "A.java" });
  assert(data.stopped_early);
  assert.match(text, /too large to follow whole/);
});
