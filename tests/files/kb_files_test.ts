import assert from "node:assert/strict";
import { join } from "node:path";
import { LIMITS } from "../../src/base/limits.ts";
import { findFolder } from "../../src/files/paths.ts";
import { readSourceFile } from "../../src/tools/read_source_file.ts";
import { searchSource } from "../../src/tools/search_source.ts";
import { folderWith, savedByNotepad } from "../support/files.ts";
import { kbWith, openKb } from "../support/kb.ts";

const GBK_STOCK = new Uint8Array([0xbf, 0xe2, 0xb4, 0xe6, 0xbf, 0xdb, 0xbc, 0xf5]);

Deno.test("hidden and excluded files are not listed, searched or read", async () => {
  const hidden = [
    ...[".git/config", ".svn/entries", "node_modules/a/a.js", ".env.local", ".ENV", "tls/Server.KEY", "a.jks"],
    ...["llm_config.json", "project_config.json", ".npmrc", ".htpasswd", "private/a.txt", "app.log"],
  ].map((name) => `repos/a/${name}`).concat("repos/repos.json", "docs/docs.json");
  const content = Object.fromEntries([...hidden, "repos/a/Key.java"].map((path) => [`source/${path}`, "canary"]));
  using kb = await kbWith(content, ["source"], { exclude: ["private/", "*.LOG"] });
  assert.deepEqual(kb.source.paths, ["repos/a/Key.java"]);
  assert.equal((await kb.call(searchSource, { query_text: "canary" })).data.matches.length, 1);
  for (const path of hidden) await assert.rejects(kb.call(readSourceFile, { path }), { code: "PATH_REFUSED" }, path);
});

Deno.test("a link is followed only to a served file inside source/", async () => {
  using folder = folderWith({
    "kb/source/a.txt": "inside",
    "kb/source/db.yml": "password: canary",
    "kb/source/.env": "canary",
    "kb/domains/a.md": "canary",
    "outside/b.txt": "canary",
  });
  const links = {
    out: "../../outside/b.txt",
    folder: "../../outside",
    part: "../domains/a.md",
    env: ".env",
    loop: "loop",
  };
  for (const [name, target] of Object.entries({ ...links, good: "a.txt", "disguised.java": "db.yml" })) {
    Deno.symlinkSync(target, join(folder.path, "kb/source", name));
  }
  const kb = await openKb(join(folder.path, "kb"), ["source"]);
  assert.deepEqual(kb.source.paths, ["a.txt", "db.yml", "disguised.java", "good"]);
  assert.deepEqual((await kb.call(searchSource, { query_text: "canary" })).data.matches, []);
  assert.equal((await kb.call(readSourceFile, { path: "good" })).data.text, "inside");
  for (const path of [...Object.keys(links), "folder/b.txt"]) {
    await assert.rejects(kb.call(readSourceFile, { path }), { code: "PATH_REFUSED" }, path);
  }
});

Deno.test("a GBK file is found and read once its encoding is set", async () => {
  using kb = await kbWith({ "source/A.java": GBK_STOCK }, ["source"], { encoding: { "*.java": "gbk" } });
  assert.equal((await kb.call(searchSource, { query_text: "库存扣减" })).data.matches.length, 1);
  assert.equal((await kb.call(readSourceFile, { path: "A.java" })).data.text, "库存扣减");
  assert.deepEqual(kb.source.gaps, []);
});

Deno.test("without its encoding, the status and the read name the file and the setting", async () => {
  using kb = await kbWith({ "source/A.java": GBK_STOCK }, ["source"]);
  assert.match(kb.source.gaps[0]!.message, /A\.java is not valid UTF-8/);
  assert.match((await kb.call(readSourceFile, { path: "A.java" })).text, /A\.java is not valid.*"encoding"/);
});

Deno.test("files saved by Notepad read as the clean file does, masked alike", async () => {
  const clean = "password: word\nname: 库存\n";
  using kb = await kbWith({
    "source/utf16.yml": savedByNotepad(clean),
    "source/bom.yml": `\ufeff${clean.replaceAll("\n", "\r\n")}`,
  }, ["source"]);
  for (const path of kb.source.paths) assert.equal(kb.source.text(path), "password: ******\nname: 库存\n");
  assert.deepEqual((await kb.call(searchSource, { query_text: ": word" })).data.matches, []);
});

Deno.test("masking can be turned off", async () => {
  using kb = await kbWith({ "source/a.yml": "password: word" }, ["source"], { maskSecrets: false });
  assert.equal(kb.source.text("a.yml"), "password: word");
});

Deno.test("a file past the size limit is a warning and a quick refusal", async () => {
  using kb = await kbWith({ "source/big.txt": "x".repeat(LIMITS.fileBytes + 1), "source/a.txt": "a" }, ["source"]);
  assert.match(kb.source.gaps[0]!.message, /big\.txt.*too large/);
  await assert.rejects(kb.call(readSourceFile, { path: "big.txt" }), { code: "TOO_LARGE" });
  assert.equal(kb.source.text("a.txt"), "a");
});

Deno.test("the error for an ambiguous folder counts the choices that it leaves out", () => {
  const paths = [..."abcdefg"].map((repo) => `repos/${repo}/service/A.java`);
  assert.throws(() => findFolder("service", paths), /repos\/e\/service and 2 more$/);
  assert.throws(() => findFolder("service", paths.slice(0, 5)), /repos\/e\/service$/);
});
