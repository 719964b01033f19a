import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { bundle } from "../../scripts/package/build.ts";
import { VERSION } from "../../src/base/product.ts";
import { RUNTIME_FLAGS } from "../../src/cli/relaunch.ts";
import { LANGUAGES } from "../../src/code/languages/table.ts";
import { formatOf, FORMATS } from "../../src/extractors/table.ts";
import { projectRoot } from "../../src/web/build.ts";
import { sampleOfEachKind } from "../extractors/samples.ts";
import { POSIX_ONLY, statusOf } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { eventually, freePort } from "../support/server.ts";

const ANY_SOURCE = '<script lang="ts">class A {}</script>\n';
const read = (path: string) => Deno.readTextFileSync(join(projectRoot(), path));

/** All of up to three letters, to find the extensions that a pattern does not spell out. */
function shortWords() {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  return letters.flatMap((first) =>
    ["", ...letters].flatMap((second) => ["", ...letters].map((third) => first + second + third))
  );
}

Deno.test("the bundle, alone in a folder and with an empty Deno cache", async (test) => {
  using folder = folderWith();
  const program = join(folder.path, "ewankb-server.js");
  await bundle(program);
  // With no registry to ask, anything left out of the bundle fails.
  const env = { DENO_DIR: join(folder.path, "deno"), NPM_CONFIG_REGISTRY: `http://127.0.0.1:${freePort()}` };
  const bare = { cwd: folder.path, env };

  await test.step("passes the smoke test", async () => {
    const smoke = ["run", "--no-config", "-A", join(projectRoot(), "scripts", "smoke.ts")];
    const args = [...smoke, Deno.execPath(), "run", "-A", program];
    const { success, stderr } = await new Deno.Command(Deno.execPath(), { args, ...bare }).output();
    assert(success, Buffer.from(stderr).toString());
  });

  await test.step("reads every format and every language in its sandbox", async () => {
    const documents = sampleOfEachKind();
    const sources = LANGUAGES.flatMap(({ name, files }) => {
      const names = [...new Set([...shortWords(), ...files.source.match(/[a-z]+/g) ?? []])].map((word) => `a.${word}`)
        .filter((file) => files.test(file));
      assert(names.length > 0, `No file name was found for ${name}`);
      return names;
    });
    const unread = FORMATS.filter((format) => !Object.keys(documents).some((name) => formatOf(name) === format));
    for (const format of unread) await assert.rejects(format.load(), { kind: "unsupported" });
    folder.write({
      "all/kb_registry.json": { all: {} },
      ...Object.fromEntries(Object.entries(documents).map(([name, bytes]) => [`all/all/source/docs/${name}`, bytes])),
      // Whatever the text, its language's parser has to load.
      ...Object.fromEntries(sources.map((name) => [`all/all/source/repos/r/${name}`, ANY_SOURCE])),
    });
    const port = freePort();
    const get = (path: string) => fetch(`http://127.0.0.1:${port}${path}`).then((response) => response.json());
    const args = ["run", "-A", program, "--home=all", "--host=127.0.0.1", `--port=${port}`, "--log-file="];
    await using _server = new Deno.Command(Deno.execPath(), { args, ...bare, stderr: "null" }).spawn();
    await eventually(async () => await statusOf(`http://127.0.0.1:${port}/ready`) === 200);
    assert.deepEqual((await get("/kbs")).kbs[0].warnings, []);
    const { hits } = (await get("/query/kb?text=押金&max_results=100")).data;
    const found = new Map<string, { page?: number; sheet?: string }>(
      hits.map((hit: { path: string }) => [basename(hit.path), hit]),
    );
    assert.deepEqual([...found.keys()].sort(), Object.keys(documents).sort());
    assert.deepEqual([found.get("a.pdf")!.page, found.get("a.xls")!.sheet], [1, "Fees"]);
    // The word lists are loaded for a question.
    assert((await get("/ask?text=托盤押金怎麼退")).data);
  });

  await test.step("ends with the licences of the server's and the console's packages", () => {
    assert.match(Deno.readTextFileSync(program).split("\n/*\n")[1]!, /\npdfjs-dist [\d.]+ \(Apache.*\npreact /s);
  });

  for (const [signal, code] of [["SIGTERM", 0], ["SIGKILL", 137]] as const) {
    await test.step({
      ...POSIX_ONLY,
      name: `serves in the foreground, and leaves no process behind after ${signal}`,
      async fn() {
        const port = freePort();
        const health = () => statusOf(`http://127.0.0.1:${port}/health`);
        const args = ["run", "-A", program, "--home=home", "--host=127.0.0.1", `--port=${port}`, "--log-file="];
        const child = new Deno.Command(Deno.execPath(), { args, ...bare, stderr: "null" }).spawn();
        await eventually(health).finally(() => child.kill(signal));
        assert.equal((await child.status).code, code);
        await eventually(async () => !await health());
      },
    });
  }
});

Deno.test("every package states the same version, Deno and runtime flags", () => {
  for (const path of ["package.json", "deno.json", ".claude-plugin/plugin.json"]) {
    assert.equal(JSON.parse(read(path)).version, VERSION, path);
  }
  const { deno } = JSON.parse(read("package.json")).optionalDependencies;
  for (const path of ["Dockerfile", ".ci/run", ".github/workflows/ci.yml", ".github/workflows/release.yml"]) {
    assert.deepEqual(new Set(read(path).match(/(?<=deno@|deno-version: )[\d.]+/g)), new Set([deno]), path);
  }
  const unwrapped = (path: string) => read(path).replace(/\s*\\?\n\s*/g, " ");
  assert(unwrapped("bin/ewankb-server.js").includes(RUNTIME_FLAGS.map((flag) => `"${flag}"`).join(", ")));
  assert(unwrapped("deploy/docker-entrypoint.sh").includes(RUNTIME_FLAGS.join(" ")));
});
