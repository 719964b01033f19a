import { existsSync } from "node:fs";
import { join } from "node:path";
import registryText from "../../../example/kb_registry.json" with { type: "text" };
import { PRODUCT } from "../../base/product.ts";
import { readRegistry } from "../../catalog/registry.ts";
import { plural } from "../../text/format.ts";
import type { Invocation } from "../command.ts";
import { EXAMPLE_FILES } from "../example_files.ts";
import { resolveSettings } from "../settings.ts";
import { editJsonFile, writeTextFile } from "../user_files.ts";

const EXAMPLE_FOLDER = "shop";

/** Leaves a HOME that is in use alone: a second KB would change what `kb="default"` means there. */
export async function init({ given }: Invocation): Promise<number> {
  const { home, registry } = resolveSettings(given).flags;
  const registered = readRegistry(registry, home) ?? [];
  if (registered.length > 0) {
    console.log(`${registry} already has ${plural(registered.length, "KB")}, so nothing was changed.`);
    return 0;
  }
  const folder = join(home, EXAMPLE_FOLDER);
  if (existsSync(folder)) throw new Error(`${folder} exists already. Register it with \`${PRODUCT} add\`, or move it.`);
  for (const [path, text] of Object.entries(EXAMPLE_FILES)) writeTextFile(join(folder, path), text);
  await editJsonFile(registry, (entries) => ({ ...entries, ...JSON.parse(registryText) }));
  console.log(`Made ${home} with the example KB "${EXAMPLE_FOLDER}".`);
  console.log(`Serve it with \`${PRODUCT} start\`, and register your own with \`${PRODUCT} add DIR\`.`);
  return 0;
}
