/** `deno task soak [--short] [NAME...]`: faults, limits, then 64 clients through constant changes for 10 minutes. */

import { join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../src/base/errors.ts";
import { folderWith } from "../tests/support/files.ts";
import { generateKb } from "./bench/generate.ts";
import { underMemoryCap } from "./soak/capped.ts";
import { CONTENT_LIMITS } from "./soak/content_limits.ts";
import { endure } from "./soak/endurance.ts";
import { FAULTS } from "./soak/faults.ts";
import { REQUEST_LIMITS } from "./soak/request_limits.ts";

const { values: { short }, positionals: wanted } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { short: { type: "boolean" } },
});

using home = folderWith({ "kb_registry.json": { kb: {} } });
const fixture = { home: home.path, modules: generateKb(join(home.path, "kb"), short ? 0.3 : 1, 1) };

/** Runs the trial, unless other names were asked for. */
async function report(name: string, trial: () => Promise<string>): Promise<void> {
  if (wanted.length > 0 && !wanted.some((part) => name.toLowerCase().includes(part.toLowerCase()))) return;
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
for (const [name, trial] of Object.entries(short ? {} : { Requests: REQUEST_LIMITS, ...CONTENT_LIMITS })) {
  await report(`Past a limit, with memory capped. ${name}`, () => underMemoryCap(trial));
}
await report("Endurance", () => endure(fixture, short ? 20 : 600));
