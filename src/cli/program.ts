import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { threadUrl } from "../base/thread_url.ts";
import type { Program } from "../catalog/kb_thread.ts";
import { sha256 } from "../files/sha256.ts";

function* stampsUnder(path: string): Generator<string> {
  const { isDirectory, size, mtime } = Deno.statSync(path);
  if (!isDirectory) yield `${path}:${size}:${mtime?.getTime()}`;
  else for (const { name } of Deno.readDirSync(path)) yield* stampsUnder(join(path, name));
}

/** Describes the program at `url`: a compiled binary, a bundle, or main.ts in a checkout. */
export function describeProgram(url: string): Program {
  const entry = fileURLToPath(url);
  const inCheckout = (...names: string[]): string[] => names.map((name) => join(dirname(entry), name));
  const fromSource = entry.endsWith(".ts");
  const code = Deno.build.standalone ? [Deno.execPath()] : fromSource ? inCheckout("src") : [entry];
  const stamps = code.flatMap((path) => [...stampsUnder(path)]).sort();
  return {
    url: threadUrl,
    id: sha256(stamps.join("\n")),
    readable: fromSource ? [entry, ...inCheckout("src", "dist")] : [],
  };
}
