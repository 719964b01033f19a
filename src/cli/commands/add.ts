import { existsSync } from "node:fs";
import { quote } from "../../base/errors.ts";
import { PRODUCT } from "../../base/product.ts";
import { fieldsOfFolders, requireFolders } from "../../catalog/given_folders.ts";
import { parseEntry } from "../../catalog/registry.ts";
import { folderName, foldersOf, looksLikeKb, pathWithin } from "../../files/roots.ts";
import { UsageError } from "../usage_error.ts";
import type { Invocation } from "../command.ts";
import { findServer, pidFilePath } from "../pid_file.ts";
import { absolutePath, resolveSettings, type Settings } from "../settings.ts";
import { editJsonFile } from "../user_files.ts";

function nextStep({ flags }: Settings, dirs: string[]): string {
  if (findServer(pidFilePath(flags["state-dir"])).state !== "running") return `Run \`${PRODUCT} start\` to serve it.`;
  const isInHome = (dir: string): boolean =>
    pathWithin(Deno.realPathSync(flags.home), Deno.realPathSync(dir)) !== undefined;
  return existsSync(flags.home) && dirs.every(isInHome)
    ? `The server loads it at its next check, or now with \`${PRODUCT} refresh\`.`
    : `It is outside HOME, so run \`${PRODUCT} restart\` to let the server read it, unless --allow-dir covers it.`;
}

/** A relative path keeps working when HOME is moved, or mounted in a container. */
function folderFields(dirs: string[], home: string): Record<string, unknown> {
  const written = (dir: string): string => (pathWithin(home, dir) ?? dir) || ".";
  const fields = fieldsOfFolders(dirs);
  if ("dir" in fields) return { dir: written(fields.dir) };
  return { repos: Object.fromEntries(Object.entries(fields.repos).map(([name, dir]) => [name, written(dir)])) };
}

export async function add({ operands, options, given }: Invocation): Promise<number> {
  const settings = resolveSettings(given);
  const { home, registry } = settings.flags;
  const dirs = [...new Set(operands.map(absolutePath))];
  requireFolders(dirs);
  const whole = dirs.length > 1 && dirs.find(looksLikeKb);
  if (whole) throw new UsageError(`${whole} is a whole KB, so it cannot be part of another. Add it by itself.`);
  const key = options.key.trim() || folderName(dirs[0]!);
  if (/^_|^\*$|,/.test(key)) {
    throw new UsageError(`The key ${quote(key)} may not be *, begin with _ or hold a comma. Choose one with --key.`);
  }
  const { name, description, encoding } = options;
  const stated = Object.fromEntries(Object.entries({ name, description, encoding }).filter(([, value]) => value));
  const fields = { ...folderFields(dirs, home), ...stated };
  const { problem } = parseEntry(key, fields, home);
  if (problem) throw new UsageError(problem);

  await editJsonFile(registry, (entries = {}) => {
    if (!Object.hasOwn(entries, key)) return { ...entries, [key]: fields };
    const earlier: Record<string, unknown> = { ...entries[key] as object };
    const { dir, repos, docs } = earlier;
    const served = foldersOf(parseEntry(key, { dir, repos, docs }, home));
    if (!dirs.every((dir) => served.includes(dir))) {
      throw new Error(
        `${registry} already has another KB named ${quote(key)}. Choose a different --key, or give that KB a ` +
          'further folder under its "repos" or "docs".',
      );
    }
    return { ...entries, [key]: { ...earlier, ...stated } };
  });
  console.log(`Registered ${quote(key)} in ${registry}\n${nextStep(settings, dirs)}`);
  return 0;
}
