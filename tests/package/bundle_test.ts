import assert from "node:assert/strict";
import { join } from "node:path";
import { bundle } from "../../scripts/package/build.ts";
import { VERSION } from "../../src/base/product.ts";
import { RUNTIME_FLAGS } from "../../src/cli/relaunch.ts";
import { projectRoot } from "../../src/web/build.ts";
import { POSIX_ONLY, statusOf } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { eventually, freePort } from "../support/server.ts";

const read = (path: string) => Deno.readTextFileSync(join(projectRoot(), path));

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
  assert(read("bin/ewankb-server.js").includes(RUNTIME_FLAGS.map((flag) => `"${flag}"`).join(", ")));
  assert(read("deploy/docker-entrypoint.sh").includes(RUNTIME_FLAGS.join(" ")));
});
