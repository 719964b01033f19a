/** `deno task soak [--short]`: faults, then 64 clients through repeated reloads for 10 minutes (20 s if short). */

import { join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../src/base/errors.ts";
import { folderWith } from "../tests/support/files.ts";
import { generateKb } from "./bench/generate.ts";
import { endure } from "./soak/endurance.ts";
import { FAULTS } from "./soak/faults.ts";
import { pastEachLimit } from "./soak/limits.ts";

const { short } = parseArgs({ args: Deno.args, options: { short: { type: "boolean" } } }).values;

using home = folderWith({ "kb_registry.json": { kb: {} } });
const fixture = { home: home.path, modules: generateKb(join(home.path, "kb"), short ? 0.3 : 1, 1) };

async function report(name: string, trial: () => Promise<string>): Promise<void> {
  try {
    console.log(`${name}: ${await trial()}`);
  } catch (error) {
    console.error(`${name}: FAILED: ${messageOf(error)}`);
    Deno.exitCode = 1;
  }
}

for (const [name, fault] of Object.entries(FAULTS)) {
  await report(name, () => fault(fixture).then((skipped) => skipped ? `skipped, ${skipped}` : "recovered"));
}
if (!short) {
  await report(
    "Past each limit, with memory capped",
    () => pastEachLimit().then((why) => why ? `skipped, ${why}` : "refused"),
  );
}
await report("Endurance", () => endure(fixture.home, fixture.modules, short ? 20 : 600));
