/** Builds what is shipped: one JavaScript file that holds the whole program, and binaries made from it. */

import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { PRODUCT } from "../../src/base/product.ts";
import { RUNTIME_FLAGS } from "../../src/cli/relaunch.ts";
import { buildConsole, CONSOLE_ARGUMENTS, isConsoleBuilt, projectRoot } from "../../src/web/build.ts";
import { asAscii, pack } from "./archive.ts";
import { notices } from "./notices.ts";

export const DIST = join(projectRoot(), "dist");
export const BUNDLE = join(DIST, `${PRODUCT}.js`);

/** The name in a binary's file name, and Deno's name for that target. */
export const TARGETS: Record<string, string> = {
  "linux-x64": "x86_64-unknown-linux-gnu",
  "linux-arm64": "aarch64-unknown-linux-gnu",
  "macos-x64": "x86_64-apple-darwin",
  "macos-arm64": "aarch64-apple-darwin",
  "windows-x64": "x86_64-pc-windows-msvc",
};

/** Resolves with the output, or throws with what Deno said. */
async function deno(...args: string[]): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: projectRoot() }).output();
  if (!success) throw new Error(new TextDecoder().decode(stderr).trim());
  return new TextDecoder().decode(stdout);
}

/** By file name, the chunks of the program. */
async function splitIntoChunks(): Promise<Map<string, string>> {
  const folder = Deno.makeTempDirSync({ prefix: `${PRODUCT}-` });
  try {
    await deno("bundle", "--quiet", "--code-splitting", `--outdir=${folder}`, "main.ts");
    return new Map(readdirSync(folder).sort().map((name) => [name, Deno.readTextFileSync(join(folder, name))]));
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

/** Writes the lone file, which ends with the licence notices, and the same notices beside it for the binaries. */
export async function bundle(output = BUNDLE): Promise<void> {
  if (!isConsoleBuilt()) await buildConsole();
  // The console that ships is minified, which removes the paths of its packages.
  const [chunks, consoleCode] = await Promise.all([splitIntoChunks(), deno("bundle", ...CONSOLE_ARGUMENTS)]);
  const licences = notices([...chunks.values(), consoleCode], projectRoot());
  Deno.mkdirSync(dirname(output), { recursive: true });
  Deno.writeTextFileSync(join(dirname(output), "NOTICES.txt"), licences);
  Deno.writeTextFileSync(output, asAscii(`${await pack(chunks)}/*\n${licences.replaceAll("*/", "* /")}*/\n`));
}

function downloadAdvice(target: string): string {
  const archive = `release/v${Deno.version.deno}/denort-${target}.zip`;
  return [
    "Deno could not download the runtime that goes into the binary. Do one of these:",
    "  - Behind a proxy, set HTTPS_PROXY, and DENO_CERT if the proxy has a certificate of its own.",
    `  - On a machine with internet access, download https://dl.deno.land/${archive}.`,
    `    Put it here at dl/${archive} in Deno's cache (\`deno info\` shows DENO_DIR),`,
    "    or unzip it and set DENORT_BIN to the program inside. Then compile again.",
    `  - Skip compiling: \`deno run -A dist/${PRODUCT}.js\` is the same program, and needs no network.`,
  ].join("\n");
}

/** Compiles BUNDLE, and returns the binary's path. */
export async function compile(name: string): Promise<string> {
  const target = TARGETS[name]!;
  const output = join(DIST, `${PRODUCT}-${name}${target.includes("windows") ? ".exe" : ""}`);
  // Without the config and package.json, no npm package is embedded a second time.
  // A binary reads V8's code cache from a predictable path in the temporary folder, whoever put it there.
  const bare = ["--no-config", "--no-npm", "--no-check", "--no-code-cache"];
  try {
    await deno("compile", ...RUNTIME_FLAGS, ...bare, `--target=${target}`, `--output=${output}`, BUNDLE);
    return output;
  } catch (error) {
    const { message } = error as Error;
    throw /denort-|dl\.deno\.land/.test(message) ? new Error(`${message}\n\n${downloadAdvice(target)}`) : error;
  }
}
