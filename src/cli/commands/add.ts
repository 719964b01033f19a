import { existsSync } from "node:fs";
import { basename, isAbsolute, join, relative, sep } from "node:path";
import { quote } from "../../base/errors.ts";
import { PRODUCT } from "../../base/product.ts";
import { parseEntry } from "../../catalog/registry.ts";
import { GRAPH_PATH, SCANNED_FOLDERS } from "../../files/layout.ts";
import { UsageError } from "../usage_error.ts";
import type { Invocation } from "../command.ts";
import { findServer, pidFilePath } from "../pid_file.ts";
import { absolutePath, resolveSettings, type Settings } from "../settings.ts";
import { editJsonFile } from "../user_files.ts";

export const NOT_A_KB = `has none of ${SCANNED_FOLDERS.join("/, ")}/ and ${GRAPH_PATH}. ` +
  "Put code in source/repos/ and Markdown in source/docs/.";

export function looksLikeKb(dir: string): boolean {
  return [...SCANNED_FOLDERS, GRAPH_PATH].some((part) => existsSync(join(dir, part)));
}

/** The path of `dir` from `root`, or undefined if it lies outside. */
function pathWithin(root: string, dir: string): string | undefined {
  const path = relative(root, dir).replaceAll(sep, "/");
  return isAbsolute(path) || path.split("/")[0] === ".." ? undefined : path || ".";
}

function nextStep({ flags }: Settings, dir: string): string {
  if (findServer(pidFilePath(flags["state-dir"])).state !== "running") return `Run \`${PRODUCT} start\` to serve it.`;
  return existsSync(flags.home) && pathWithin(Deno.realPathSync(flags.home), Deno.realPathSync(dir))
    ? `The server loads it at its next check, or now with \`${PRODUCT} refresh\`.`
    : `It is outside HOME, so run \`${PRODUCT} restart\` to let the server read it, unless --allow-dir covers it.`;
}

export async function add({ operands, options, given }: Invocation): Promise<number> {
  const settings = resolveSettings(given);
  const { home, registry } = settings.flags;
  const dir = absolutePath(operands[0]!);
  if (!existsSync(dir) || !Deno.statSync(dir).isDirectory) throw new Error(`${dir} is not a folder.`);
  if (!looksLikeKb(dir)) throw new Error(`${dir} ${NOT_A_KB}`);
  const key = options.key.trim() || basename(dir);
  if (/^_|^\*$|,/.test(key)) {
    throw new UsageError(`The key ${quote(key)} may not be *, begin with _ or hold a comma. Choose one with --key.`);
  }
  const { name, description, encoding } = options;
  const stated = Object.entries({ name, description, encoding }).filter(([, value]) => value);
  // A relative path keeps working when HOME is moved, or mounted in a container.
  const fields = { dir: pathWithin(home, dir) ?? dir, ...Object.fromEntries(stated) };
  const { problem } = parseEntry(key, fields, home);
  if (problem) throw new UsageError(problem);

  await editJsonFile(registry, (entries = {}) => {
    if (!Object.hasOwn(entries, key)) return { ...entries, [key]: fields };
    const earlier = { ...entries[key] as object };
    if (parseEntry(key, { dir: "dir" in earlier ? earlier.dir : key }, home).dir !== dir) {
      throw new Error(`${registry} already has another KB named ${quote(key)}. Choose a different --key.`);
    }
    return { ...entries, [key]: { ...earlier, ...fields } };
  });
  console.log(`Registered ${quote(key)} in ${registry}\n${nextStep(settings, dir)}`);
  return 0;
}
