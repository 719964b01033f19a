import assert from "node:assert/strict";
import { join } from "node:path";
import { entriesOfFolders, withGivenFolders } from "../../src/catalog/given_folders.ts";
import { parseEntry } from "../../src/catalog/registry.ts";
import { hiddenPaths } from "../../src/files/hidden.ts";
import { conversionPending } from "../../src/files/kb_files.ts";
import { listSource } from "../../src/tools/list_source.ts";
import { readDocument } from "../../src/tools/read_document.ts";
import { searchSource } from "../../src/tools/search_source.ts";
import { folderWith } from "../support/files.ts";
import { kbWith } from "../support/kb.ts";

/** With 密码 in GBK between the two. */
const gbk = (before: string, after: string) =>
  new Uint8Array([...Buffer.from(before), 0xc3, 0xdc, 0xc2, 0xeb, ...Buffer.from(after)]);

Deno.test("a secret is masked though a wrong encoding garbles its Chinese name", async () => {
  using kb = await kbWith({
    "source/repos/a/Db.java": gbk("// ", ": Canary2024\nclass Db {}\n"),
    "source/docs/hosts.csv": gbk("host,user,", "\ndb,amy,canary\n"),
  }, ["source", "documents"]);
  assert.deepEqual((await kb.call(searchSource, { query_text: "canary" })).data.matches, []);
  const { text } = await kb.call(readDocument, { path: "hosts.csv" });
  assert.match(text, /\| db \| amy \| \*{6} \|/);
});

Deno.test("what the registry excludes in a folder stays hidden when --dir serves it with another", () => {
  using root = folderWith({ "shop/a.txt": "", "wiki/a.txt": "" });
  const [shop, wiki] = [join(root.path, "shop"), join(root.path, "wiki")];
  const registered = [
    parseEntry("api", { repos: { api: shop }, exclude: ["hr/", "source/repos/api/keys/**"] }, "/"),
    parseEntry("other", { dir: join(root.path, "other"), exclude: ["*.txt"] }, "/"),
  ];
  const isHidden = hiddenPaths(withGivenFolders(registered, entriesOfFolders([shop, wiki])).at(-1)!.exclude);
  const paths = ["hr/pay.md", "keys/a.md", "a.txt"].map((path) => `source/repos/shop/${path}`);
  assert.deepEqual(paths.map(isHidden), [true, true, false]);

  const wrong = parseEntry("api", { repos: { api: shop }, exclude: ["hr/"], max_file_mb: "big" }, "/");
  assert.deepEqual(withGivenFolders([wrong], entriesOfFolders([shop, wiki])).at(-1)!.exclude, ["hr/"]);
});

Deno.test("an exclude hides a name that has parentheses", () => {
  const isHidden = hiddenPaths(["pay (2024).xlsx", "app/(admin)/**", "prices(internal)*", "*.@(bak|old)"]);
  const hidden = ["hr/pay (2024).xlsx", "app/(admin)/page.tsx", "prices(internal).md", "a.bak"];
  const paths = [...hidden, "hr/pay (2025).xlsx", "app/(shop)/page.tsx"];
  assert.deepEqual(paths.filter((path) => isHidden(`source/repos/a/${path}`)), hidden);
});

Deno.test("parentheses after a wildcard are part of a name, and hide no other file", () => {
  const isHidden = hiddenPaths(["*(x)*", "plan?(1)*", "pay (2024).xlsx", "*(copy).@(md|txt)"]);
  const hidden = ["a(x).md", "plan (1).md", "pay (2024).xlsx", "b (copy).txt"];
  const paths = [...hidden, "a.md", "plan.md", "pay 2024.xlsx", "copy.txt"];
  assert.deepEqual(paths.filter((path) => isHidden(`source/repos/a/${path}`)), hidden);
});

Deno.test("a folder's listing names an office file that is not converted yet", () => {
  const mayMiss = listSource.mayMiss!({ path: "docs/hr" });
  const paths = ["hr/a.docx", "hr/a.md", "other/a.docx"].map((path) => `source/docs/${path}`);
  assert.deepEqual(paths.map((path) => mayMiss(conversionPending(path))), [true, false, false]);
});
