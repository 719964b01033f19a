/** Puts flags in a form that means the same later, from another folder and another shell, for `restart`. */

import { type FlagName, type GivenFlags, SERVER_FLAGS } from "./flags.ts";
import { absolutePath, environment } from "./settings.ts";

export function flagsFromEnvironment(): GivenFlags {
  const values = Object.entries(SERVER_FLAGS).map(([name, { env }]) => [name, env && environment(env)]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

export function withAbsolutePaths(given: GivenFlags): GivenFlags {
  const values = Object.entries(given).map(([name, value]) => {
    const isPath = ["FILE", "DIR"].includes(SERVER_FLAGS[name as FlagName].placeholder ?? "");
    if (!isPath || !value) return [name, value];
    return [name, Array.isArray(value) ? value.map(absolutePath) : absolutePath(String(value))];
  });
  return Object.fromEntries(values);
}

/** The words that give these flags again. */
export function flagWords(given: GivenFlags): string[] {
  return Object.entries(given).flatMap(([name, values]) => [values].flat().map((value) => `--${name}=${value}`));
}
