/** Builds the browser code in console/ into dist/console/, from where the server imports it as text. */

import { createHash } from "node:crypto";
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeAtomically } from "../base/atomic_write.ts";

const READABLE_BY_ALL = 0o644;
/** The browser code, and the server's modules that it runs. */
const SOURCES = [
  "console/**/*.{ts,tsx,css,json}",
  "src/text/*.ts",
  "src/base/limits.ts",
  "src/files/layout.ts",
  "src/extractors/marks.ts",
];

/** For `deno bundle`. */
export const CONSOLE_ARGUMENTS = ["--quiet", "--platform=browser", "--format=iife", "console/main.tsx"];

/** The checkout that this module runs from. */
export function projectRoot(): string {
  return fileURLToPath(new URL("../../", import.meta.url));
}

export function outputFolder(): string {
  return join(projectRoot(), "dist", "console");
}

export async function buildConsole(): Promise<void> {
  const stamp = sourceStamp();
  Deno.mkdirSync(outputFolder(), { recursive: true });
  const bundled = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--minify", ...CONSOLE_ARGUMENTS],
    cwd: projectRoot(),
    stdin: "null",
  }).output();
  if (!bundled.success) throw new Error(`Bundling the console failed:\n${new TextDecoder().decode(bundled.stderr)}`);
  const write = (name: string, parts: Uint8Array[]): void =>
    writeAtomically(join(outputFolder(), name), parts, { mode: READABLE_BY_ALL });
  write("app.js", [bundled.stdout]);
  write("app.css", readSources("console/styles/*.css"));
  write("stamp", [new TextEncoder().encode(stamp)]);
}

export function isConsoleBuilt(): boolean {
  const stamp = join(outputFolder(), "stamp");
  return existsSync(stamp) && Deno.readTextFileSync(stamp) === sourceStamp();
}

/** A hash of content, since checkouts and package managers set file times as they please. */
function sourceStamp(): string {
  const hash = createHash("sha256");
  for (const content of SOURCES.flatMap(readSources)) hash.update(content);
  return hash.digest("hex");
}

function readSources(pattern: string): Uint8Array[] {
  const root = projectRoot();
  return globSync(pattern, { cwd: root }).sort().map((path) => Deno.readFileSync(join(root, path)));
}
