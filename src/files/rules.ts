/** The part of a registry entry that says how its files are read. */

import { LIMITS } from "../base/limits.ts";

export interface FileRules {
  exclude: string[];
  /** Glob to encoding label; the first match wins. */
  encoding: Record<string, string>;
  maskSecrets: boolean;
  gitignore: boolean;
  maxFileBytes: number;
}

export const DEFAULT_RULES: FileRules = {
  exclude: [],
  encoding: {},
  maskSecrets: true,
  gitignore: true,
  maxFileBytes: LIMITS.fileBytes,
};

/** Just the rules of an entry, which decide whether a cache or a worker can be kept. */
export function rulesOf({ exclude, encoding, maskSecrets, gitignore, maxFileBytes }: FileRules): FileRules {
  return { exclude, encoding, maskSecrets, gitignore, maxFileBytes };
}

/** Whether `next` hides or masks something that `now` does not. */
export function protectsMore(next: FileRules, now: FileRules): boolean {
  return next.exclude.some((glob) => !now.exclude.includes(glob)) || (next.maskSecrets && !now.maskSecrets) ||
    (next.gitignore && !now.gitignore);
}

/** `now`, hiding and masking all that `next` does too. */
export function withProtectionOf<Rules extends FileRules>(next: FileRules, now: Rules): Rules {
  return {
    ...now,
    exclude: [...new Set([...now.exclude, ...next.exclude])],
    maskSecrets: now.maskSecrets || next.maskSecrets,
    gitignore: now.gitignore || next.gitignore,
  };
}
