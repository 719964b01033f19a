import { array, assert as assertProperty, asyncProperty, constantFrom, dictionary, subarray } from "fast-check";
import assert from "node:assert/strict";
import { readTrackedPaths } from "../../src/files/git/index_file.ts";
import { readSourceFile } from "../../src/tools/read_source_file.ts";
import { folderWith } from "../support/files.ts";
import { commitAll, git, initRepository } from "../support/git.ts";
import { type KbOptions, openKb } from "../support/kb.ts";

async function served(dir: string, options: KbOptions = {}) {
  const { files } = await openKb(dir, [], options);
  return [...files.manifest.keys()].map((path) => path.replace(/^source\/repos\/[^/]+\//, "")).sort();
}

Deno.test("the files served are those that git tracks or does not ignore", async () => {
  const paths = [
    "a.log",
    "keep.log",
    "out/a.js",
    "out/b.log",
    "src/a.log",
    "src/out/c.js",
    "src/b.js",
    "[id]/out/d.js",
  ];
  const rules = [
    "*.log",
    "!keep.log",
    "out/",
    "/out",
    "!out/",
    "src/*",
    "!b.js",
    "**/c.js",
    "out/*.js",
    "# a",
    "*",
    "!*/",
  ];
  const ruleFiles = constantFrom(".gitignore", "src/.gitignore", "[id]/.gitignore", ".git/info/exclude");
  const property = asyncProperty(
    dictionary(ruleFiles, array(constantFrom(...rules), { minLength: 1, maxLength: 4 })),
    subarray(paths, { maxLength: 2 }),
    async (written, tracked) => {
      using repo = folderWith(Object.fromEntries([...paths, "README"].map((path) => [path, "x"])));
      git(repo.path, "init", "-q");
      git(repo.path, "--literal-pathspecs", "add", "README", ...tracked);
      repo.write(
        Object.fromEntries(Object.entries(written).map(([path, lines]) => [path, `\ufeff${lines.join("\r\n")}\r\n`])),
      );
      assert.deepEqual(
        await served(repo.path),
        git(repo.path, "ls-files", "-co", "--exclude-standard").split("\n").sort(),
      );
    },
  );
  await assertProperty(property, { seed: 3, numRuns: 60 });
});

Deno.test("the index is read in each of its versions and forms", () => {
  const names = ["a", "库存/扣减.java", "库存/查询.java", `${"long/".repeat(40)}x`, "z/later"];
  for (const format of ["sha1", "sha256"]) {
    using repo = folderWith(Object.fromEntries(names.slice(0, -1).map((name) => [name, "x"])));
    initRepository(repo.path, `--object-format=${format}`);
    repo.write({ "z/later": "x" });
    const steps = [["status"], ["add", "-N", "z"], ["update-index", "--index-version=4"], [
      "update-index",
      "--split-index",
    ]];
    for (const step of steps) {
      git(repo.path, ...step);
      const read = new Set(readTrackedPaths(`${repo.path}/.git`).filter(Boolean));
      assert.deepEqual([...read].sort(), git(repo.path, "ls-files").split("\n").sort(), `${format}: ${step}`);
    }
  }
});

Deno.test("an index that cannot be read is named, and ignored files stay out", async () => {
  using repo = folderWith({ ".gitignore": "*.log", "a.js": "x", "a.log": "x" });
  initRepository(repo.path);
  Deno.truncateSync(`${repo.path}/.git/index`, 90);
  assert.deepEqual(await served(repo.path), [".gitignore", "a.js"]);
  assert.match((await openKb(repo.path, [])).gaps()[0].message, /git's index cannot be read, as it is damaged/);
});

Deno.test("an ignored file is read by its path only in a KB's own layout, or with gitignore off", async () => {
  using kb = folderWith({ "source/repos/shop/.gitignore": "local.txt", "source/repos/shop/local.txt": "mine" });
  const checkout = `${kb.path}/source/repos/shop`;
  Deno.symlinkSync("local.txt", `${checkout}/link.txt`);
  initRepository(checkout);
  const read = async (dir: string, name: string, options = {}) =>
    (await (await openKb(dir, [], options)).call(readSourceFile, { path: `repos/shop/${name}` })).data.text;
  assert(!(await served(kb.path)).includes("local.txt"));
  assert.equal(await read(kb.path, "local.txt"), "mine");
  for (const name of ["local.txt", "link.txt"]) await assert.rejects(read(checkout, name), /ignored by git/);
  assert.equal(await read(checkout, "local.txt", { gitignore: false }), "mine");
});

Deno.test("a repository's rules hold in a subfolder, but not over a KB or a folder that it ignores whole", async () => {
  using repo = folderWith({
    ".gitignore": "*.local\nsource/\nnotes/",
    "api/a.go": "x",
    "api/db.local": "x",
    "kb/source/repos/a/A.java": "x",
    "notes/a.md": "x",
  });
  initRepository(repo.path);
  assert.deepEqual(await served(`${repo.path}/api`), ["a.go"]);
  assert.deepEqual(await served(`${repo.path}/kb`), ["A.java"]);
  assert.deepEqual(await served(`${repo.path}/notes`), ["a.md"]);
});

Deno.test("a worktree inside its repository is left out, and a submodule follows its own rules", async () => {
  using root = folderWith({
    "shop/a.js": "x",
    "shop/.gitignore": "*.txt",
    "lib/b.txt": "x",
    "lib/.gitignore": "*.tmp",
  });
  const shop = `${root.path}/shop`;
  const libCommit = initRepository(`${root.path}/lib`);
  initRepository(shop);
  git(shop, "submodule", "-q", "add", "../lib", "lib");
  const commit = commitAll(shop);
  git(shop, "worktree", "add", "-q", "-b", "fix/退款", "trees/fix");
  git(shop, "pack-refs", "--all");
  git(`${shop}/lib`, "checkout", "-q", "--detach");
  root.write({ "shop/lib/c.tmp": "x" });
  assert.deepEqual(await served(shop), [".gitignore", ".gitmodules", "a.js", "lib/.gitignore", "lib/b.txt"]);
  assert.deepEqual((await openKb(shop, [])).tracker.repositories, [
    { name: "shop", branch: "main", commit },
    { name: "shop/lib", branch: null, commit: libCommit },
  ]);
  assert.deepEqual((await openKb(`${shop}/trees/fix`, [])).tracker.repositories, [
    { name: "fix", branch: "fix/退款", commit },
  ]);
});
