/** Turns flags, the environment and the config file, in that order of precedence, into checked settings. */

import { join, resolve } from "node:path";
import { messageOf, quote } from "../base/errors.ts";
import { isRecord, readJsonObject } from "../base/json_file.ts";
import { hasPermission } from "../base/permissions.ts";
import { nearest } from "../text/nearest.ts";
import { type Flag, type FlagName, type FlagValues, SERVER_FLAGS } from "./flags.ts";

export interface Settings {
  /** With every path absolute. */
  flags: FlagValues;
  /** The whole config file. */
  config: Record<string, unknown>;
  warnings: string[];
}

/** Empty counts as unset, and so does a variable that narrow permission flags leave out. */
export function environment(variable: string): string | undefined {
  const allowed = hasPermission({ name: "env", variable });
  return (allowed && Deno.env.get(variable)?.trim()) || undefined;
}

export function absolutePath(path: string): string {
  if (!/^~($|[\\/])/.test(path)) return resolve(path);
  const userHome = environment(Deno.build.os === "windows" ? "USERPROFILE" : "HOME");
  if (!userHome) throw new Error(`Cannot tell where ${path} is, since HOME is not set. Give a full path with --home.`);
  return join(userHome, path.slice(1));
}

/** The config's `server` keys by flag name: `log_level`, `log-level` and `logLevel` all mean --log-level. */
function configuredFlags(config: Record<string, unknown>, path: string, warnings: string[]): Record<string, unknown> {
  const server = config.server ?? {};
  if (!isRecord(server)) throw new Error(`"server" in ${path} must be an object, not ${quote(server)}`);
  const names = Object.keys(SERVER_FLAGS);
  const squash = (key: string): string => key.replace(/[-_\s]/g, "").toLowerCase();
  const flags: Record<string, unknown> = {};
  for (const key of Object.keys(config).filter((key) => names.some((name) => squash(name) === squash(key)))) {
    warnings.push(`${path} has ${quote(key)} outside "server", where it has no effect.`);
  }
  for (const [key, value] of Object.entries(server)) {
    const name = names.find((candidate) => squash(candidate) === squash(key));
    if (name) flags[name] = value;
    else if (!key.startsWith("_")) {
      const [near] = nearest(key.replaceAll("_", "-"), names, 1);
      warnings.push(`${path} has the unknown key ${quote(key)}.${near ? ` Did you mean "${near}"?` : ""}`);
    }
  }
  return flags;
}

export function resolveSettings(given: Partial<Record<FlagName, unknown>>): Settings {
  const warnings: string[] = [];
  const namedConfig = given.config as string | undefined ?? environment(SERVER_FLAGS.config.env!);
  const configPath = namedConfig ? absolutePath(namedConfig) : "";
  const config = configPath ? readJsonObject(configPath) : {};
  // It may be what keeps the server to one address or a few host names, so the defaults must not stand in for it.
  if (!config) throw new Error(`The config file ${configPath} does not exist. Restore it, or name none.`);
  const configured = configuredFlags(config, configPath, warnings);

  const values = Object.entries(SERVER_FLAGS).map(([name, flag]: [string, Flag<unknown>]) => {
    const sources: [string, unknown][] = [
      [`--${name}`, given[name as FlagName]],
      [`$${flag.env}`, flag.env && environment(flag.env)],
      [`"${name}" in ${configPath}`, configured[name]],
    ];
    const [source, raw] = sources.find(([, value]) => value !== undefined && value !== null) ?? [];
    try {
      return [name, source ? flag.parse(raw) : flag.default];
    } catch (error) {
      throw new Error(`${source} ${messageOf(error)}`);
    }
  });
  const flags: FlagValues = Object.fromEntries(values);
  const home = absolutePath(flags.home || SERVER_FLAGS.home.default);
  return {
    flags: {
      ...flags,
      home,
      "host": flags.host.trim().replace(/^\[|\]$/g, "") || SERVER_FLAGS.host.default,
      "config": configPath,
      "registry": absolutePath(flags.registry || join(home, "kb_registry.json")),
      "state-dir": absolutePath(flags["state-dir"] || home),
      "log-file": flags["log-file"] && flags.transport !== "stdio" ? absolutePath(flags["log-file"]) : "",
      "dir": flags.dir.map(absolutePath),
      "allow-dir": flags["allow-dir"].map(absolutePath),
    },
    config,
    warnings,
  };
}
