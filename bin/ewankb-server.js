#!/usr/bin/env node
// The command that npm installs: runs the bundle on the Deno of the `deno` package. It needs no install script.

import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { constants, homedir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

/** The same as in src/cli/relaunch.ts. */
const RUNTIME_FLAGS = [
  "-A",
  "--no-prompt",
  "--unstable-worker-options",
  "--unstable-no-legacy-abort",
  "--v8-flags=--no-memory-pool-share-memory-on-teardown,--heap-growing-percent=60,--max-semi-space-size=8,--no-allocation-site-pretenuring",
];
const IS_WINDOWS = process.platform === "win32";
const BUNDLE = "ewankb-server.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1" };

/** Deno's own command would not pass signals on, so this asks its package for the executable. */
function findDeno() {
  try {
    return createRequire(import.meta.url)("deno/install_api.cjs").runInstall();
  } catch (error) {
    throw new Error(`Deno's npm package is missing. Install again with --include=optional. ${error.message}`);
  }
}

/** A package installed from git has no bundle, and its folder may not be writable. Each user builds one, once. */
function builtBundle(deno) {
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "ewankb-server");
  const installation = `${root} ${statSync(join(root, "package.json")).mtimeMs}`;
  const bundle = join(cache, `${createHash("sha256").update(installation).digest("hex").slice(0, 16)}.js`);
  if (existsSync(bundle)) return bundle;

  console.error("ewankb-server: building the program, once. This downloads its libraries from the npm registry.");
  mkdirSync(cache, { recursive: true });
  const copy = mkdtempSync(join(cache, "build-"));
  try {
    cpSync(root, copy, { recursive: true, filter: (path) => path !== join(root, "node_modules") });
    const { status } = spawnSync(deno, ["run", "--quiet", "-A", "scripts/bundle.ts"], {
      cwd: copy,
      env,
      stdio: ["ignore", "ignore", "inherit"],
    });
    if (status !== 0) throw new Error("the build failed. Set NPM_CONFIG_REGISTRY, or install a release's .tgz file.");
    renameSync(join(copy, "dist", BUNDLE), bundle);
    return bundle;
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

function fail(error) {
  console.error(`ewankb-server: ${error.message}`);
  process.exit(1);
}

try {
  const deno = findDeno();
  const shipped = join(root, "dist", BUNDLE);
  const program = ["--no-config", existsSync(shipped) ? shipped : builtBundle(deno), `--runtime-ready=${process.pid}`];
  const child = spawn(deno, ["run", ...RUNTIME_FLAGS, ...program, ...process.argv.slice(2)], {
    stdio: "inherit",
    env,
  });
  // A Windows console sends Ctrl+C to the child as well, and has no gentle signal to pass on.
  for (const signal of IS_WINDOWS ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP", "SIGUSR1"]) {
    process.on(signal, () => IS_WINDOWS || child.kill(signal));
  }
  child.on("error", fail);
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
} catch (error) {
  fail(error);
}
