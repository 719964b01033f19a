import { array, assert as assertProperty, asyncProperty, constantFrom, tuple } from "fast-check";
import assert from "node:assert/strict";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path/posix";
import { Pace } from "../../src/base/pace.ts";
import { KbFiles } from "../../src/files/kb_files.ts";
import { Scanner } from "../../src/files/scan.ts";
import { FileTracker } from "../../src/files/tracker.ts";
import { fileKind } from "../../src/source/file_kind.ts";
import { folderWith } from "../support/files.ts";
import { kbWith, openKb, settingsFor } from "../support/kb.ts";

/** Lays the files out in one repository, and checks what each is taken for. "absent" means that it is not indexed. */
async function assertRoles(expected: Record<string, string>) {
  using kb = await kbWith(Object.fromEntries(Object.keys(expected).map((path) => [`source/repos/a/${path}`, "x"])), []);
  const roles = Object.keys(expected).map((path) => [path, kb.files.roleOf(`source/repos/a/${path}`) ?? "absent"]);
  assert.deepEqual(Object.fromEntries(roles), expected);
}

Deno.test("build output is known by the project file beside it", () =>
  assertRoles({
    "java/pom.xml": "own",
    "java/target/classes/a.xml": "absent",
    "java/bin/run.sh": "own",
    "java/src/main/java/target/Goal.java": "own",
    "modules/pom.xml": "own",
    "modules/target/pom.xml": "own",
    "modules/target/src/A.java": "own",
    "net/Shop.csproj": "own",
    "net/obj/Debug/A.cs": "absent",
    "kotlin/build.gradle.kts": "own",
    "kotlin/build/tmp/A.kt": "absent",
    "web/package.json": "own",
    "web/src/out/a.js": "own",
    "web/dist/a.js": "absent",
    "web/build/webpack.js": "own",
    "web/src/editor/index.js": "generated",
    "web/src/editor/index.umd.js": "generated",
    "web/src/editor/theme.js": "own",
    "c/debug/CMakeCache.txt": "absent",
    "py/env/pyvenv.cfg": "absent",
  }));

Deno.test("a library is known by what its package manager leaves, and a business folder of that name is not one", () =>
  assertRoles({
    "php/composer.json": "own",
    "php/vendor/acme/Pay.php": "vendored",
    "php/vendor/acme/README.md": "vendored",
    "php/app/vendor/Supplier.php": "own",
    "php/public/plugins/pay/notify.php": "own",
    "php/public/libs/chart/chart.js": "vendored",
    "php/public/js/jquery-3.6.0.js": "vendored",
    "go/go.mod": "own",
    "go/vendor/github.com/a/a.go": "vendored",
    "go/internal/thirdparty/sms/sms.go": "own",
    "c/CMakeLists.txt": "own",
    "c/third_party/zlib/a.c": "vendored",
    "x/deps/lua/COPYING": "vendored",
  }));

Deno.test("a folder of tests is known by where it lies", () =>
  assertRoles({
    "pom.xml": "own",
    "src/test/java/Helper.java": "test",
    "src/androidTest/kotlin/Helper.kt": "test",
    "src/main/java/shop/test/Exam.java": "own",
    "src/views/tests/index.vue": "own",
    "Shop.UnitTests/Shop.UnitTests.csproj": "test",
    "py/app/tests/unit/helper.py": "test",
    "go/service/test/exam.go": "own",
    "go/service/testdata/a.md": "test",
  }));

Deno.test("text and HTML are documents away from code, and Markdown and office files anywhere", () =>
  assertRoles({
    "README.md": "document",
    "需求/退款.html": "document",
    "需求/价目.csv": "document",
    "需求/~$合同.docx": "absent",
    "test/验收.txt": "document",
    "app/requirements.txt": "own",
    "app/LICENSE.md": "own",
    "app/templates/docs/index.html": "own",
    "app/data/cities.csv": "own",
    "app/docs/guide.html": "document",
    "app/安装.docx": "document",
    ".github/ISSUE_TEMPLATE/bug.md": "own",
  }));

Deno.test("the top of a repository says nothing by its name", () => {
  assert.equal(fileKind("repos/test/Main.java"), "hand-written");
  assert.equal(fileKind("repos/site-packages/main.py"), "hand-written");
});

Deno.test("each link that is not followed is explained, without naming its target", async () => {
  using root = folderWith({ "kb/source/repos/a/A.java": "", "elsewhere/graph.json": "{}" });
  Deno.symlinkSync(`${root.path}/elsewhere`, `${root.path}/kb/graph`);
  Deno.symlinkSync(`${root.path}/elsewhere`, `${root.path}/kb/source/repos/outside`);
  Deno.symlinkSync(`${root.path}/kb/source/repos/a`, `${root.path}/kb/source/repos/inside`);
  const { files, tracker } = await openKb(`${root.path}/kb`, []);
  assert.deepEqual([...files.manifest.keys()], ["source/repos/a/A.java"]);
  const warnings = [...tracker.warnings, ...tracker.gaps.map(({ message }) => message)];
  const skipped = warnings.map((warning) => /^Skipped (\S+): a symbolic link/.exec(warning)?.[1]).sort();
  assert.deepEqual(skipped, ["graph/graph.json", "source/repos/inside", "source/repos/outside"]);
  assert(!warnings.join().includes("elsewhere"));
});

Deno.test("several folders make one KB, none is served twice, and a missing or empty one is named", async () => {
  using root = folderWith({ "api/a.go": "x", "api/wiki/a.md": "x" });
  Deno.mkdirSync(`${root.path}/mount`);
  const repos = { api: `${root.path}/api`, gone: `${root.path}/gone`, mount: `${root.path}/mount` };
  const kb = await openKb(undefined, [], { repos, docs: { wiki: `${root.path}/api/wiki` } });
  assert.deepEqual([...kb.files.manifest.keys()], ["source/repos/api/a.go", "source/docs/wiki/a.md"]);
  assert.match(
    kb.gaps().map(({ message }) => message).join("\n"),
    /repos\/gone: .* does not exist.*\n.*repos\/mount holds no file/,
  );
  assert.throws(() => kb.files.read("source/repos/apiary/a.go"), { code: "FILE_NOT_FOUND" });
});

Deno.test("a checkout that is taken for a KB, because of its source folder, is told so", async () => {
  using repo = folderWith({ "package.json": "{}", "source/a.js": "x", "lib/b.js": "x" });
  assert.match((await openKb(repo.path, [])).gaps()[0].message, /Only source\/.*name it under "repos"/);
});

Deno.test("a scan of the changed folders gives what a whole scan gives", async () => {
  const paths = [
    "pom.xml",
    ".gitignore",
    "target/a.xml",
    "a/.gitignore",
    "a/go.mod",
    "a/vendor/x/b.go",
    "a/b/c.txt",
    "a/b/d.go",
  ];
  const edits = array(tuple(constantFrom(...paths), constantFrom(null, "*.txt", "b/", "!c.txt")), { maxLength: 12 });
  const property = asyncProperty(edits, async (steps) => {
    using repo = folderWith({ "shop/.git/HEAD": "ref: refs/heads/main", "shop/a/b/c.txt": "" });
    const files = new KbFiles(settingsFor(`${repo.path}/shop`));
    const scanner = new Scanner(files);
    let scan = await scanner.scan(new Pace());
    for (const [path, text] of steps) {
      if (text === null) rmSync(`${repo.path}/shop/${path}`, { force: true });
      else repo.write({ [`shop/${path}`]: text });
      // A watch reports the nearest folder that the last scan listed.
      let folder = dirname(`source/repos/shop/${path}`);
      while (!scan.folders.some(({ path }) => path === folder)) folder = dirname(folder);
      scan = await scanner.scan(new Pace(), { folders: new Set([folder]), trees: new Set() });
      assert.deepEqual(scan.files, (await new Scanner(files).scan(new Pace())).files);
    }
  });
  await assertProperty(property, { seed: 5, numRuns: 80 });
});

Deno.test("after any edits, a periodic check gives the manifest and the warnings of a first scan", async () => {
  const paths = ["pom.xml", ".gitignore", "target/a.xml", "a/.gitignore", "a/b", "a/b/c.txt", "a/d.go", "a/e/f.go"];
  const edit = tuple(constantFrom(...paths), constantFrom(null, "link", "*.txt", "b/", "target/\n!c.txt"));
  const property = asyncProperty(array(edit, { maxLength: 12 }), async (steps) => {
    using repo = folderWith({ "shop/.git/HEAD": "ref: refs/heads/main", "shop/a/b/c.txt": "", "shop/g.md": "" });
    async function stateOf(files = new KbFiles(settingsFor(`${repo.path}/shop`)), tracker = new FileTracker(files)) {
      await tracker.update("stamps");
      // Two writes within one tick of the clock have one stamp, and only a watch tells them apart.
      const stamps = new Map(Array.from(files.manifest, ([path, { stamp, role }]) => [path, [stamp, role]]));
      return { stamps, gaps: tracker.gaps, warnings: tracker.warnings };
    }
    const files = new KbFiles(settingsFor(`${repo.path}/shop`));
    const tracker = new FileTracker(files);
    await tracker.update("stamps");
    for (const [path, text] of steps) {
      const real = `${repo.path}/shop/${path}`;
      // "a/b" may be a file or a link by now.
      if (path === "a/b/c.txt") rmSync(dirname(real), { recursive: true, force: true });
      rmSync(real, { recursive: true, force: true });
      mkdirSync(dirname(real), { recursive: true });
      if (text === "link") symlinkSync(`${repo.path}/shop/a/e`, real);
      else if (text !== null) repo.write({ [`shop/${path}`]: text });
      assert.deepEqual(await stateOf(files, tracker), await stateOf());
    }
  });
  await assertProperty(property, { seed: 8, numRuns: 60 });
});

Deno.test("a save lists only its own folder, and leaves the others' entries as they are", async () => {
  using repo = folderWith({ "shop/a/b/c.go": "1", "shop/a/d/e.go": "1", "shop/f.go": "1" });
  const scanner = new Scanner(new KbFiles(settingsFor(`${repo.path}/shop`)));
  const first = await scanner.scan(new Pace());
  repo.write({ "shop/a/b/c.go": "22" });
  const scan = await scanner.scan(new Pace(), { folders: new Set(["source/repos/shop/a/b"]), trees: new Set() });
  assert.deepEqual(scan.listed.map(({ path }) => path), ["source/repos/shop/a/b"]);
  assert.equal(scan.folders, first.folders);
  assert.match(scan.files.get("source/repos/shop/a/b/c.go")!.stamp, /^2:/);
});

Deno.test("a build refuses a file whose folder became a link to the outside after the scan", async () => {
  using outside = folderWith({ "a.txt": "outside" });
  using kb = await kbWith({ "source/b/a.txt": "inside" }, []);
  const files = kb.files.recording(kb.files.manifest);
  assert.equal(files.read("source/b/a.txt").text, "inside");
  rmSync(`${kb.folder.path}/source/b`, { recursive: true });
  symlinkSync(outside.path, `${kb.folder.path}/source/b`);
  assert.throws(() => files.read("source/b/a.txt"), { code: "PATH_REFUSED" });
});

Deno.test("a scan does not follow a link that has taken a folder's place", async (t) => {
  for (const swapped of ["shop", "shop/a", "shop/a/b"]) {
    await t.step(swapped, async () => {
      using top = folderWith({ "kb/shop/a/b/c.txt": "inside", "outside/shop/a/b/c.txt": "from outside" });
      const scanner = new Scanner(new KbFiles(settingsFor(`${top.path}/kb/shop`)));
      await scanner.scan(new Pace());
      rmSync(`${top.path}/kb/${swapped}`, { recursive: true });
      symlinkSync(`${top.path}/outside/${swapped}`, `${top.path}/kb/${swapped}`);
      // The event of the folder above has not come yet, and a root has none.
      const scan = () => scanner.scan(new Pace(), { folders: new Set(["source/repos/shop/a/b"]), trees: new Set() });
      if (swapped === "shop") return await assert.rejects(scan, /symbolic link/);
      assert.deepEqual([...(await scan()).files.keys()], []);
      assert.match((await scan()).gaps[0]!.message, /^Skipped source\/repos\/shop\/a.*symbolic link/);
    });
  }
});

Deno.test("an archive among documents is named, and one among code is not", async () => {
  using kb = await kbWith(
    { "source/docs/specs.zip": "PK", "source/repos/a/pom.xml": "", "source/repos/a/b.zip": "PK" },
    [],
  );
  assert.deepEqual(kb.tracker.warnings.map((warning) => warning.split(":")[0]), ["Skipped source/docs/specs.zip"]);
});
