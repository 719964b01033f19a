// deno-lint-ignore-file no-explicit-any
import { Pace } from "../../src/base/pace.ts";
import { KbFiles } from "../../src/files/kb_files.ts";
import { type KbFolders, resolveLayout } from "../../src/files/roots.ts";
import { DEFAULT_RULES, type FileRules } from "../../src/files/rules.ts";
import { FileTracker } from "../../src/files/tracker.ts";
import { parseArguments } from "../../src/tools/parameters.ts";
import type { Indexes, IndexName, KbTool } from "../../src/tools/tool.ts";
import { buildIndex } from "../../src/worker/build_index.ts";
import { runBuildJob } from "../../src/worker/build_job.ts";
import type { Builders } from "../../src/worker/builder_pool.ts";
import { Conversions } from "../../src/worker/conversions.ts";
import { STEP_LIMITS_MS } from "../../src/worker/file_steps.ts";
import { INDEX_KINDS } from "../../src/worker/index_table.ts";
import { runStep } from "../../src/worker/run_step.ts";
import { type Files, folderWith } from "./files.ts";

export type KbOptions = Partial<FileRules & KbFolders>;

/** Runs in the test's own thread what a server gives to its builders. */
export const IN_THIS_THREAD: Builders = {
  build: async (job) => structuredClone(await runBuildJob(job)),
  async processFiles({ step, settings, manifest, onResult }) {
    const files = new KbFiles(settings).recording(manifest);
    for await (const results of runStep({ step, files, limitMs: STEP_LIMITS_MS[step] })) results.forEach(onResult);
  },
};

export function settingsFor(dir: string | undefined, { repos = {}, docs = {}, ...rules }: KbOptions = {}) {
  return { ...DEFAULT_RULES, ...rules, layout: resolveLayout({ dir, repos, docs }) };
}

/** Builds some indexes of a folder in this thread, to call tools without a server. */
export async function openKb<Name extends IndexName>(dir: string | undefined, names: Name[], options: KbOptions = {}) {
  const settings = settingsFor(dir, options);
  const files = new KbFiles(settings);
  const tracker = new FileTracker(files);
  await tracker.update("content");
  if (names.some((name) => INDEX_KINDS[name].converts)) {
    await new Conversions(files, IN_THIS_THREAD).update(false, new Set()).all;
  }
  const indexes = {} as Pick<Indexes, Name>;
  const gapsOf: Record<string, () => any[]> = {};
  for (const index of names) {
    const kind = INDEX_KINDS[index];
    const manifest = new Map([...files.manifest].filter(([path, { role }]) => kind.reads(path, role)));
    const job = { index, settings, cache: undefined, converted: files.converted.state, manifest };
    const built = await buildIndex(IN_THIS_THREAD, job, { priority: 0, rebuild: false });
    indexes[index] = await kind.open(built.snapshot as never, new Pace());
    gapsOf[index] = () => built.gaps ?? (indexes[index] as any).gaps ?? [];
  }
  const gaps = (
    asked: readonly IndexName[] = names,
  ) => [...tracker.gaps, ...asked.flatMap((name) => gapsOf[name]?.() ?? [])];
  async function call<Data>(
    tool: KbTool<any, Data, any>,
    given: Record<string, unknown> = {},
    { isTextOnly = false } = {},
  ) {
    const args = parseArguments(tool.parameters, { kb: "test", ...given });
    const view = { ...indexes, latestSource: (indexes as any).source, files, gaps, pace: new Pace(), isTextOnly };
    const data = await tool.run(view as any, args);
    return { data, text: tool.render(data, args) };
  }
  return { ...indexes, files, tracker, gaps, call };
}

/** The same over a temporary KB that holds `content`, for a `using` block. */
export async function kbWith<Name extends IndexName>(content: Files, names: Name[], options: KbOptions = {}) {
  const folder = folderWith(content);
  // Without one of its own folders, it would be served as a plain folder.
  Deno.mkdirSync(`${folder.path}/source`, { recursive: true });
  return { ...await openKb(folder.path, names, options), folder, [Symbol.dispose]: folder[Symbol.dispose] };
}
