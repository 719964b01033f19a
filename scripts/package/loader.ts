/**
 * The only code that every thread of the lone file runs. It unpacks a chunk when something imports it.
 * `runThread` is shipped as its own source text, so it may use nothing from outside itself.
 */

import type * as Buffers from "node:buffer";
import type * as Vm from "node:vm";
import type * as Zlib from "node:zlib";

/** The bytes that something takes up in the archive, compressed. */
export type Span = [start: number, end: number];

/** By the chunk's specifier, its code and then the bytes that it imports. */
export type ArchiveIndex = Record<string, Span[]>;

export interface Launch {
  /** A blob URL. Blobs belong to the process, so all threads share one copy of the archive and need no permission. */
  archiveUrl: string;
  /** The lone file, which is every chunk's `import.meta.url`. */
  programUrl: string;
  threadUrl: string;
  importBuiltin(specifier: string): Promise<unknown>;
}

/**
 * Chunks are `vm` modules. Imported by URL, each would be parsed twice, kept twice, and stored in Deno's caches
 * under a new name at every start.
 */
export async function runThread(index: ArchiveIndex, launch: Launch): Promise<void> {
  const { resolveObjectURL } = await launch.importBuiltin("node:buffer") as typeof Buffers;
  const { SourceTextModule, SyntheticModule } = await launch.importBuiltin("node:vm") as typeof Vm;
  const { brotliDecompressSync } = await launch.importBuiltin("node:zlib") as typeof Zlib;
  const archive = resolveObjectURL(launch.archiveUrl)!;
  const modules = new Map<string, Promise<Vm.Module>>();

  async function unpack([start, end]: Span): Promise<Uint8Array> {
    return new Uint8Array(brotliDecompressSync(await archive.slice(start, end).arrayBuffer()));
  }

  async function chunk(specifier: string): Promise<Vm.Module> {
    const [code, ...assets] = await Promise.all(index[specifier]!.map(unpack));
    const module = new SourceTextModule(new TextDecoder().decode(code), {
      identifier: specifier,
      initializeImportMeta: (meta) =>
        Object.assign(meta, { url: launch.programUrl, threadUrl: launch.threadUrl, assets }),
      importModuleDynamically: load,
    });
    // One at a time, since modules run in the order of their imports.
    for (const dependency of module.dependencySpecifiers) await load(dependency);
    return module;
  }

  async function builtin(specifier: string): Promise<Vm.Module> {
    if (!specifier.startsWith("node:")) throw new Error(`The program has no module ${specifier}`);
    const exports = await launch.importBuiltin(specifier) as Record<string, unknown>;
    return new SyntheticModule(Object.keys(exports), function () {
      for (const [name, value] of Object.entries(exports)) this.setExport(name, value);
    });
  }

  async function evaluate(specifier: string): Promise<Vm.Module> {
    const module = await (Object.hasOwn(index, specifier) ? chunk(specifier) : builtin(specifier));
    await module.link(load);
    await module.evaluate();
    return module;
  }

  function load(specifier: string): Promise<Vm.Module> {
    if (!modules.has(specifier)) modules.set(specifier, evaluate(specifier));
    return modules.get(specifier)!;
  }

  await load("./main.js");
}
