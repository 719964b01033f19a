/** The source text that the code index was built from, so that no reply shows new text at old line numbers. */

import { isSourcePath, SOURCE_PREFIX } from "../files/layout.ts";
import type { Manifest } from "../files/manifest.ts";
import type { SourceIndex } from "../source/source_index.ts";

export interface SourceVersion {
  index: SourceIndex;
  manifest: Manifest;
}

/**
 * The source index follows an edit at once, and the code index seconds later. Versions of the source index share their
 * bulk, so the one that matches the code is kept until then.
 */
export class CodeText {
  /** Lacks any file that no kept version has as the code index read it. */
  source: SourceIndex | undefined;
  #chosen: SourceVersion | undefined;
  #ofNextBuild: SourceVersion | undefined;
  #seen: [code: Manifest, source: Manifest] | undefined;

  /** Keeps the version that a code build is about to read. */
  keep(version: SourceVersion | undefined): void {
    this.#ofNextBuild = version;
  }

  /** One that can follow another code index, from the same kept versions. */
  fork(): CodeText {
    const fork = new CodeText();
    [fork.#chosen, fork.#ofNextBuild] = [this.#chosen, this.#ofNextBuild];
    return fork;
  }

  follow(code: Manifest, latest: SourceVersion): void {
    if (this.#seen?.[0] === code && this.#seen[1] === latest.manifest) return;
    this.#seen = [code, latest.manifest];
    let best: { version: SourceVersion; differing: string[] } | undefined;
    for (const version of [latest, this.#ofNextBuild, this.#chosen]) {
      if (!version || best?.differing.length === 0) continue;
      const differing: string[] = [];
      for (const [path, { hash }] of code) {
        if (version.manifest.get(path)?.hash !== hash && isSourcePath(path)) differing.push(path);
      }
      if (!best || differing.length < best.differing.length) best = { version, differing };
    }
    const { version, differing } = best!;
    this.#chosen = version;
    if (version === latest && differing.length === 0) this.#ofNextBuild = undefined;
    this.source = version.index.without(differing.map((path) => path.slice(SOURCE_PREFIX.length)));
  }
}
