// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "../support/files.ts";
import { commitAll, git, initRepository } from "../support/git.ts";
import { eventually, serverWith, startServer } from "../support/server.ts";

type Server = Pick<Awaited<ReturnType<typeof startServer>>, "get">;

const found = async (server: Server, text: string) =>
  (await server.get("/search/source", { text, max_results: 1_000 })).data.matches.map(({ path }: any) => path);
const listing = async (server: Server) => (await server.get("/kbs")).kbs[0];
/** No periodic check comes during a test, so only a watch can bring a change. */
const WATCHED = ["--reload-interval", "100000"];

Deno.test("a checkout and a folder of documents are served as they are, as one KB", async () => {
  using root = folderWith({
    "shop/source/Pay.java": "class Pay { void refund() { audit(); } void audit() {} }",
    "shop/pom.xml": "<project/>",
    "shop/README.md": "# Shop\n\nSettlement runs nightly.",
    "需求/退款.html": "<h1>退款规则</h1><p>七天内可退。</p>",
  });
  const commit = initRepository(`${root.path}/shop`);
  git(`${root.path}/shop`, "remote", "add", "origin", "https://ci:Canary1@git.example/shop.git");
  // The server's own files lie in the checkout, as they do after `cd shop`.
  const own = ["--log-file", `${root.path}/shop/kb.log`, "--state-dir", `${root.path}/shop/state`];
  const flags = ["--dir", `${root.path}/shop`, "--dir", `${root.path}/需求`, ...own];
  await using server = await startServer(`${root.path}/home`, { flags });
  await server.refresh();
  const kb = await listing(server);
  assert.deepEqual([kb.name, kb.source_files, kb.warnings], ["shop", 4, []]);
  assert.deepEqual(kb.repos, [{ name: "shop", branch: "main", commit }, { name: "需求", branch: null, commit: null }]);
  assert(!JSON.stringify(kb).includes("Canary1"));
  assert.equal(
    (await server.get("/query/kb", { text: "退款", kb: "需求" })).data.hits[0].path,
    "source/repos/需求/退款.html",
  );
  assert.match((await server.get("/query/kb", { text: "settlement" })).result, /README\.md/);
  assert.match((await server.get("/query/graph", { text: "Pay.refund" })).result, /refund.*--calls--> .*audit/);
  for (const path of ["kb.log", "state/ewankb-server.pid"]) {
    assert.equal((await server.raw("/read/source", { path: `repos/shop/${path}` })).status, 403);
  }
});

Deno.test("a worktree and a subfolder follow their repository, which lies outside what is served", async () => {
  using root = folderWith({ "main/.gitignore": "*.local", "main/api/a.go": "needle", "main/api/kept.local": "needle" });
  const main = `${root.path}/main`;
  initRepository(main);
  git(main, "add", "-f", "api/kept.local");
  const commit = commitAll(main);
  git(main, "worktree", "add", "-q", "-b", "fix", "../tree");
  root.write({ "tree/api/mine.local": "needle", "main/api/mine.local": "needle" });
  const entry = { repos: { tree: `${root.path}/tree`, api: `${main}/api` } };
  await using server = await serverWith({ "kb_registry.json": { shop: entry } });
  const { repos, warnings } = await listing(server);
  assert.deepEqual([repos, warnings], [[{ name: "tree", branch: "fix", commit }, {
    name: "api",
    branch: "main",
    commit,
  }], []]);
  assert.deepEqual(
    await found(server, "needle"),
    ["api/a.go", "api/kept.local", "tree/api/a.go", "tree/api/kept.local"].map((path) => `repos/${path}`),
  );
});

Deno.test("changes arrive by themselves", async (t) => {
  const version = (name: string) =>
    Object.fromEntries(
      Array.from({ length: 120 }, (_, at) => [`shop/p${at % 12}/A${at}.java`, `class A${at} { void ${name}() {} }`]),
    );
  using root = folderWith({
    ...version("onMain"),
    "shop/old/Gone.java": "class Gone { int canaryField; }",
    "shop/old/a.txt": "canaryText",
  });
  const shop = `${root.path}/shop`;
  initRepository(shop);
  git(shop, "switch", "-qc", "next");
  root.write(version("onNext"));
  commitAll(shop);
  await using server = await startServer(`${root.path}/home`, { flags: ["--dir", shop, ...WATCHED] });
  const arrives = (text: string, paths: string[]) =>
    eventually(
      async () => `${await found(server, text)}` === `${paths.map((path) => `repos/shop/${path}`)}`,
      text,
      60_000,
    );

  await t.step("a save, in a new folder too, reaches search and trace", async () => {
    root.write({ "shop/new/deep/B.java": "class B { void ship() { pack(); } void pack() {} }" });
    await eventually(async () => (await server.get("/trace", { target: "B.pack" })).result.includes("B.ship"));
    root.write({ "shop/new/deep/B.tmp": "class B { void saved() {} }" });
    Deno.renameSync(`${shop}/new/deep/B.tmp`, `${shop}/new/deep/B.java`);
    await arrives("saved", ["new/deep/B.java"]);
  });
  await t.step("a folder that is renamed, or replaced, is still watched", async () => {
    Deno.renameSync(`${shop}/new`, `${shop}/moved`);
    root.write({ "shop/new/deep/C.java": "replaced" });
    await arrives("saved", ["moved/deep/B.java"]);
    await arrives("replaced", ["new/deep/C.java"]);
    root.write({ "shop/moved/deep/B.java": "again", "shop/new/deep/C.java": "again" });
    await arrives("again", ["moved/deep/B.java", "new/deep/C.java"]);
  });
  await t.step("a new ignore rule hides files, and adding one of them to git brings it back", async () => {
    root.write({ "shop/.gitignore": "deep/" });
    await arrives("again", []);
    git(shop, "add", "-f", "new/deep/C.java");
    await arrives("again", ["new/deep/C.java"]);
    commitAll(shop);
  });
  await t.step("no reply fails or mixes two branches", async () => {
    for (const branch of ["main", "next", "main"]) {
      const switching = new Deno.Command("git", { args: ["switch", "-q", branch], cwd: shop }).output();
      const name = branch === "main" ? "onMain" : "onNext";
      await eventually(async () => {
        const counts = [
          (await found(server, name)).length,
          (await server.get("/trace", { target: name })).data.targets.length,
        ];
        assert(counts[0] === 0 || counts[0] === 120, `${counts}`);
        return counts.every(Boolean) && (await listing(server)).repos[0].branch === branch;
      });
      assert((await switching).success);
    }
  });
  await t.step("a deleted file's text leaves the cache", async () => {
    const cached = () =>
      (readdirSync(`${root.path}/home/cache`, { recursive: true }) as string[]).some((name) => {
        const path = join(root.path, "home/cache", name);
        return statSync(path, { throwIfNoEntry: false })?.isFile() && /canary/i.test(readFileSync(path, "latin1"));
      });
    assert(cached());
    root.remove("shop/old");
    await eventually(() => !cached(), "the cache", 60_000);
  });
  await t.step("a checkout that is moved away is served as it was, until another takes its place", async () => {
    Deno.renameSync(shop, `${root.path}/away`);
    await eventually(async () =>
      /What was last loaded is served/.test((await server.get("/ask", { text: "x" })).result)
    );
    root.write({ "shop/Fresh.java": "cloned" });
    await arrives("cloned", ["Fresh.java"]);
    root.write({ "shop/Fresh.java": "edited" });
    await arrives("edited", ["Fresh.java"]);
  });
});

Deno.test("with --reload-interval 0 nothing is watched", async () => {
  await using server = await serverWith({ "kb_registry.json": { a: {} }, "a/a.md": "old" }, {
    flags: ["--reload-interval", "0"],
  });
  server.home.write({ "a/a.md": "new" });
  await new Promise((resolve) => setTimeout(resolve, 500));
  assert.deepEqual(await found(server, "old"), ["repos/a/a.md"]);
});

Deno.test("what an entry hides is hidden at once, whatever else is wrong", async (t) => {
  const files = { "shop/hr/pay.txt": "salary", "shop/a.txt": "salary", "shop/b.txt": "salary" };
  await using server = await serverWith({ ...files, "kb_registry.json": { shop: {} } });
  const register = (shop: object) => {
    server.home.write({ "kb_registry.json": { shop } });
    return server.refresh();
  };
  await t.step("a misspelt field and a glob that hides nothing are named", async () => {
    const { body } = await register({ Excludes: ["hr/**"], exclude: ["hrr/**"], owner: "someone" });
    assert.match(
      body.warnings.join("\n"),
      /^shop: "Excludes" .* "exclude"\?\nshop: .*"hrr\/\*\*", which hides no file[^\n]*$/,
    );
  });
  await t.step("beside a wrong field, the rest is still served and the refresh fails", async () => {
    const { status, body } = await register({ exclude: ["hr/**"], encoding: "gbk2" });
    assert.deepEqual([status, body.code], [500, "REFRESH_FAILED"]);
    assert.deepEqual(await found(server, "salary"), ["repos/shop/a.txt", "repos/shop/b.txt"]);
    assert.match((await server.get("/search/source", { text: "salary" })).result, /served as it was last loaded/);
  });
  await t.step("while the new settings load", async () => {
    const refreshing = register({ exclude: ["hr/**", "b.txt"], name: "changed" });
    await eventually(async () => (await listing(server)).display_name === "changed");
    assert.deepEqual(await found(server, "salary"), ["repos/shop/a.txt"]);
    assert.equal((await refreshing).status, 200);
  });
  await t.step("an exclude that cannot be read hides everything", async () => {
    await register({ exclude: { "a.txt": true } });
    const { status, body } = await server.raw("/search/source", { text: "salary" });
    assert.deepEqual([status, /"exclude" must be a list/.test(body.error)], [503, true]);
  });
});

Deno.test("an emptied KB is reported, in its listing and in its replies", async () => {
  await using server = await serverWith({ "kb_registry.json": { shop: {} }, "shop/source/a.txt": "x" });
  server.home.remove("shop/source");
  assert.match((await server.refresh()).body.warnings[0], /holds no file to serve/);
  assert.match((await server.get("/ask", { text: "x" })).result, /holds no file to serve/);
});
