/** The registered KBs: follows the registry, and finds the ones that a caller may see. */

import { type Caller, isGranted } from "../access/caller.ts";
import { KbError, messageOf, quote } from "../base/errors.ts";
import { log } from "../base/log.ts";
import { DEFAULT_KB } from "../tools/parameters.ts";
import type { KbReport } from "../worker/protocol.ts";
import { pruneCacheFolders } from "./cache_folders.ts";
import { withGivenFolders } from "./given_folders.ts";
import type { KnowledgeBase } from "./knowledge_base.ts";
import { readRegistry, type RegistryEntry } from "./registry.ts";

export interface CatalogOptions {
  home: string;
  registry: string;
  /** The KBs that `--dir` names. */
  given?: RegistryEntry[];
  cacheRoot?: string;
  open(entry: RegistryEntry): KnowledgeBase;
}

export const HOW_TO_ADD = "Serve a folder with --dir DIR, register one with `ewankb-server add DIR`, or run " +
  "`ewankb-server init` for an example.";

/** Those of its registry entry, and its own. */
export function warningsOf(kb: KnowledgeBase): string[] {
  return [...kb.entry.warnings, ...kb.report().warnings];
}

export class Catalog {
  /** Why the registry as it is now could not be read. The last good one stays in force. */
  registryProblem: string | undefined;
  readonly #options: CatalogOptions;
  readonly #logged = new WeakMap<KnowledgeBase, KbReport>();
  #kbs = new Map<string, KnowledgeBase>();
  #entries: RegistryEntry[] = [];

  constructor(options: CatalogOptions) {
    this.#options = options;
  }

  get size(): number {
    return this.#kbs.size;
  }

  /** Every KB has loaded or failed. */
  get ready(): boolean {
    return [...this.#kbs.values()].every((kb) => kb.report().state !== "loading");
  }

  visibleTo(caller: Caller): KnowledgeBase[] {
    return [...this.#kbs.values()].filter((kb) => isGranted(caller.kbs, kb.entry.key));
  }

  /** A KB that the caller may not see is reported exactly as one that does not exist. */
  find(name: string, caller: Caller): KnowledgeBase {
    const named = isGranted(caller.kbs, name) ? this.#kbs.get(name) : undefined;
    if (named) return named;
    const visible = this.visibleTo(caller);
    const aliased = visible.find((kb) => kb.entry.aliases?.includes(name));
    if (aliased) return aliased;
    if (name === DEFAULT_KB && visible.length === 1) return visible[0]!;
    const problem = name === DEFAULT_KB ? "Say which KB with the kb parameter." : `KB ${quote(name)} not found.`;
    const keys = visible.map((kb) => kb.entry.key);
    const choices = keys.length > 0 ? `Available: ${keys.join(", ")}.` : `There are no KBs to ask. ${HOW_TO_ADD}`;
    throw new KbError("KB_NOT_FOUND", `${problem} ${choices}`);
  }

  /** Resolves when every KB is up to date. A thorough reload compares the content of every file. */
  async reload(thorough: boolean): Promise<void> {
    this.#readRegistry();
    const entries = withGivenFolders(this.#entries, this.#options.given ?? []);
    const before = this.#kbs;
    this.#kbs = new Map();
    for (const entry of entries) {
      const kept = before.get(entry.key);
      const sameKind = kept && Boolean(kept.entry.remote) === Boolean(entry.remote);
      this.#kbs.set(entry.key, sameKind ? kept : this.#options.open(entry));
    }
    for (const [key, kb] of before) {
      if (this.#kbs.get(key) === kb) continue;
      log.info("KB unloaded", { kb: key });
      kb.close();
    }
    await Promise.all(entries.map(async (entry) => {
      const kb = this.#kbs.get(entry.key)!;
      const started = performance.now();
      await kb.reload(entry, thorough);
      this.#logNews(kb, performance.now() - started);
    }));
    const { cacheRoot } = this.#options;
    if (cacheRoot) pruneCacheFolders(cacheRoot, [...this.#kbs.keys()]);
  }

  /** Why the last reload left old content in force, as far as the caller may know. Undefined if it did not. */
  reloadFailure(caller: Caller): string | undefined {
    // A parser's message may quote the registry, and so name a KB that the caller may not see.
    if (this.registryProblem) {
      return caller.kbs === "all" ? this.registryProblem : "The registry cannot be read; see the log.";
    }
    const outdated = this.visibleTo(caller).filter((kb) => !kb.entry.remote && kb.report().isOutdated);
    return outdated.map((kb) => `${kb.entry.key}: ${kb.report().warnings[0]}`).join(" ") || undefined;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#kbs.values()].map((kb) => kb.close()));
  }

  #readRegistry(): void {
    const { registry, home } = this.#options;
    try {
      const entries = readRegistry(registry, home);
      // Editors and deployments remove a file for a moment while they replace it.
      if (!entries && this.#entries.length > 0) throw new Error(`${registry} is missing`);
      this.#entries = entries ?? [];
      this.registryProblem = undefined;
    } catch (error) {
      const problem = `${messageOf(error)}. The last good registry stays in force.`;
      if (problem !== this.registryProblem) log.error(problem);
      this.registryProblem = problem;
    }
  }

  #logNews(kb: KnowledgeBase, elapsedMs: number): void {
    const [was, now] = [this.#logged.get(kb), { ...kb.report(), warnings: warningsOf(kb) }];
    this.#logged.set(kb, now);
    const { key } = kb.entry;
    for (const warning of now.warnings) if (!was?.warnings.includes(warning)) log.warn(warning, { kb: key });
    if (now.state !== "ready" || now.loadedAt === was?.loadedAt) return;
    log.info(`KB ${was ? "updated" : "loaded"} | time=${(elapsedMs / 1000).toFixed(1)}s`, {
      kb: key,
      documents: now.documents.count,
      files: now.sourceFiles,
      symbols: now.symbols,
      nodes: now.graph.nodes,
    });
  }
}
