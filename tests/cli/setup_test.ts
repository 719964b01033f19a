import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { projectRoot } from "../../src/web/build.ts";
import { homeWith, POSIX_ONLY } from "../support/cli.ts";
import { folderWith, savedByNotepad } from "../support/files.ts";

const REGISTRY = "kb_registry.json";

function filesUnder(root: string) {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(root, path), Deno.readTextFileSync(path)]));
}

Deno.test("init writes the whole example, and leaves a HOME that is in use alone", async () => {
  await using home = homeWith({ [REGISTRY]: { _note: "kept" } });
  assert.equal((await home.run(["init"])).code, 0);
  const example = filesUnder(join(projectRoot(), "example", "shop"));
  assert.deepEqual(filesUnder(join(home.path, "shop")), example, "Run scripts/embed_example.ts");
  assert.deepEqual(Object.keys(home.json(REGISTRY)), ["_note", "shop"]);
  home.remove("shop");
  assert.match((await home.run(["init"])).out, /nothing was changed/);
  assert(!existsSync(join(home.path, "shop")));
});

Deno.test("add keeps what other tools wrote, and loses nothing when several run at once", async () => {
  const before = { _comment: "共用", old: { dir: "x", theirs: [1] } };
  await using home = homeWith({
    [REGISTRY]: savedByNotepad(JSON.stringify(before, null, 2)),
    "商城/source/a.java": "",
    "b/domains/a.md": "",
  });
  using outside = folderWith({ "source/a.java": "" });
  const results = await Promise.all([
    home.run(["add", "商城/", "--name", "商城项目", "--encoding", "gbk"], { cwd: home.path }),
    home.run(["add", join(home.path, "b")]),
    home.run(["add", outside.path, "--key", "far"]),
  ]);
  assert.deepEqual(results.map(({ code }) => code), [0, 0, 0]);
  await home.run(["add", join(home.path, "b"), "--description", "again"]);
  assert.deepEqual(home.json(REGISTRY), {
    ...before,
    商城: { dir: "商城", name: "商城项目", encoding: "gbk" },
    b: { dir: "b", description: "again" },
    far: { dir: outside.path },
  });
});

Deno.test("add refuses what could not be served, and then changes nothing", async () => {
  await using home = homeWith({ [REGISTRY]: { a: { dir: "x" } }, "a/source/a": "", "plain/a.md": "", "bad.json": "{" });
  const refused: [string[], RegExp][] = [
    [["missing"], /is not a folder/],
    [["plain", "a"], /is a whole KB/],
    [["a"], /already has another KB named "a"/],
    [["a", "--key", "_a"], /--key/],
    [["a", "--key", "b", "--encoding", "chinese-ish"], /"encoding" needs a label/],
    [["a", "--registry", "bad.json"], /bad\.json/],
  ];
  for (const [args, reason] of refused) {
    const { code, text } = await home.run(["add", ...args], { cwd: home.path });
    assert(code !== 0 && reason.test(text), text);
  }
  assert.deepEqual([home.json(REGISTRY), Deno.readTextFileSync(`${home.path}/bad.json`)], [{ a: { dir: "x" } }, "{"]);
});

Deno.test("add takes plain folders, and several of them as one KB", async () => {
  await using home = homeWith({
    "x/api/a.go": "",
    "y/api/a.md": "",
    "site/source/a.js": "",
    "site/package.json": "{}",
  });
  for (const args of [["x/api", "y/api", "--key", "all"], ["x/api"], ["site"]]) {
    assert.equal((await home.run(["add", ...args], { cwd: home.path })).code, 0);
  }
  assert.deepEqual(home.json(REGISTRY), {
    all: { repos: { api: "x/api", "api-2": "y/api" } },
    api: { dir: "x/api" },
    site: { repos: { site: "site" } },
  });
});

Deno.test("add writes through a registry that is a link, and keeps its mode", POSIX_ONLY, async () => {
  await using home = homeWith({ "shared/registry.json": {}, "a/source/a": "" });
  Deno.chmodSync(`${home.path}/shared/registry.json`, 0o660);
  Deno.symlinkSync("shared/registry.json", `${home.path}/${REGISTRY}`);
  await home.run(["add", `${home.path}/a`]);
  assert.deepEqual(home.json("shared/registry.json"), { a: { dir: "a" } });
  assert.equal(Deno.statSync(`${home.path}/${REGISTRY}`).mode! & 0o777, 0o660);
});

Deno.test("skill install copies the skill, and replaces an edited copy only when told to", async () => {
  await using home = homeWith();
  const install = (...flags: string[]) =>
    home.run(["skill", "install", ...flags], { cwd: home.path, env: { CLAUDE_CONFIG_DIR: `${home.path}/user` } });
  const skills = filesUnder(join(projectRoot(), ".claude", "skills"));
  await install();
  await install("--project");
  for (const folder of ["user", ".claude"]) assert.deepEqual(filesUnder(join(home.path, folder, "skills")), skills);
  home.write({ "user/skills/ewankb-server-query/SKILL.md": "mine" });
  assert.equal((await install()).code, 1);
  assert.equal((await install("--force")).code, 0);
  assert.deepEqual(filesUnder(join(home.path, "user", "skills")), skills);
});
