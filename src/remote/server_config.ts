/** Reads `mcp_servers` from the config file. Runs in the launcher, which may still look at the PATH. */

import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { messageOf, quote } from "../base/errors.ts";
import { isRecord } from "../base/json_file.ts";
import { LIMITS } from "../base/limits.ts";
import { parseTimeout } from "../catalog/registry.ts";
import { type Fields, optional, unknownKeys } from "./config_fields.ts";
import type { RewriterConfig } from "./rewriter_config.ts";
import { httpTarget, type ProgramTarget, secretValues, type Target, tokenIn, type UpstreamTokens } from "./target.ts";

const SERVER_NAME = /^[A-Za-z\d-]+(_[A-Za-z\d-]+)*$/;
const SERVER_KEYS = ["type", "url", "token_env", "command", "args", "env", "enabled", "tools", "timeout_seconds"];
const TOOL_KEYS = ["name", "read_only", "fallback"];

export interface OfferedTool {
  name: string;
  /** Overrides what the server says of the tool. */
  readOnly: boolean | undefined;
  fallback: string | undefined;
}

export interface ServerConfig {
  name: string;
  target: Target;
  timeoutSeconds: number;
  tools: OfferedTool[];
}

export interface UpstreamSettings {
  upstreamTokens: UpstreamTokens;
  mcpServers: ServerConfig[];
  rewriter?: RewriterConfig;
  /** From --allow-upstream, as HOST or HOST:PORT. */
  allowedUpstreams: string[];
}

export interface ConfigContext {
  tokens: UpstreamTokens;
  /** Where to look for a program whose `env` has no PATH. */
  path: string;
  /** Set on Windows, where a program without it cannot open a socket or get random numbers. */
  systemRoot?: string;
  warnings: string[];
}

/** Throws an Error that names the server and the mistake. It quotes no value that could be a credential. */
export function parseServers(section: unknown, context: ConfigContext): ServerConfig[] {
  if (!isRecord(section ??= {})) throw new Error('"mcp_servers" in the config must be an object, by server name');
  return Object.entries(section as Fields).flatMap(([name, fields]) => {
    try {
      return name.startsWith("_") ? [] : parseServer(name, fields, context) ?? [];
    } catch (error) {
      throw new Error(`${quote(name)} in the config's "mcp_servers" is wrong: ${messageOf(error)}`);
    }
  });
}

function parseServer(name: string, fields: unknown, context: ConfigContext): ServerConfig | undefined {
  if (!isRecord(fields)) throw new Error("it must be an object");
  if (optional(fields, "enabled", "boolean") === false) return undefined;
  if (!SERVER_NAME.test(name)) throw new Error("its name may hold letters, digits, hyphens and single underscores");
  const tools = parseTools(fields.tools ?? []);
  for (const key of unknownKeys(fields, SERVER_KEYS)) {
    context.warnings.push(`The MCP server ${name} has the unknown key ${quote(key)}, which is ignored.`);
  }
  if (tools.length === 0) {
    context.warnings.push(`The MCP server ${name} is not used, because its "tools" lists none.`);
    return undefined;
  }
  const timeoutSeconds = parseTimeout(fields.timeout_seconds) ?? LIMITS.upstreamSeconds;
  return { name, target: parseTarget(name, fields, context), timeoutSeconds, tools };
}

function parseTools(listed: unknown): OfferedTool[] {
  if (!Array.isArray(listed)) throw new Error('"tools" must be a list');
  const tools = listed.map((item) => {
    const fields = isRecord(item) ? item : { name: item };
    const name = optional(fields, "name", "string")?.trim();
    if (!name || !/^[\w.-]+$/.test(name)) throw new Error(`each of "tools" needs its name in full, not ${quote(name)}`);
    const [unknown] = unknownKeys(fields, TOOL_KEYS);
    if (unknown) throw new Error(`the tool ${name} has the key ${quote(unknown)}; use ${TOOL_KEYS.join(", ")}`);
    const [readOnly, fallback] = [optional(fields, "read_only", "boolean"), optional(fields, "fallback", "string")];
    if (readOnly === false && fallback) {
      throw new Error(`the tool ${name} is not read-only, so it can have no fallback`);
    }
    return { name, readOnly, fallback };
  });
  return [...new Map(tools.map((tool) => [tool.name, tool])).values()];
}

function parseTarget(name: string, fields: Fields, context: ConfigContext): Target {
  const label = `The MCP server ${name}`;
  const type = optional(fields, "type", "string")?.trim().toLowerCase();
  if (type === "stdio" || (!type && fields.command)) return programTarget(label, fields, context);
  if (type && type !== "http" && type !== "sse") {
    throw new Error(`"type" must be http, sse or stdio, not ${quote(type)}`);
  }
  const url = optional(fields, "url", "string") ?? "";
  const token = tokenIn(optional(fields, "token_env", "string"), context.tokens);
  return { ...httpTarget(type as "http" | "sse" | undefined || "either", url, token), label };
}

function programTarget(label: string, fields: Fields, { path, systemRoot, warnings }: ConfigContext): ProgramTarget {
  const command = optional(fields, "command", "string")?.trim();
  const [listed, variables] = [fields.args ?? [], fields.env ?? {}];
  const isPlain = (value: unknown): boolean => typeof value !== "object";
  if (!command) throw new Error('a stdio server needs "command"');
  if (!Array.isArray(listed) || !listed.every(isPlain)) throw new Error('"args" must be a list of text');
  if (!isRecord(variables) || !Object.values(variables).every(isPlain)) throw new Error('"env" must map names to text');
  const args = listed.map(String);
  const env = Object.fromEntries(Object.entries(variables).map(([key, value]) => [key, String(value)]));
  if (systemRoot && !Object.keys(env).some((name) => /^systemroot$/i.test(name))) env.SystemRoot = systemRoot;
  const options = args.map((arg, at): [string, string] => {
    const [, option, value] = /^(-[\w-]+)=(.*)$/s.exec(arg) ?? [];
    return option ? [option, value!] : [args[at - 1]?.startsWith("-") ? args[at - 1]! : "", arg];
  });
  const passwords = [...args, ...Object.values(env)].flatMap((value) => URL.parse(value)?.password ?? []);
  const secrets = [...secretValues([...Object.entries(env), ...options]), ...passwords];
  const found = locate(command, env.PATH ?? path);
  if (!found) {
    warnings.push(`${label} has a "command" that was not found. Give a program's path, and the rest in "args".`);
  }
  return { type: "stdio", label, command: found ?? resolve(command), args, env, secrets };
}

/** The sandbox is given the program's full path, and the program may have no PATH to be found by. */
function locate(command: string, path: string): string | undefined {
  const folders = /[\\/]/.test(command) ? ["."] : path.split(delimiter).filter(Boolean);
  const endings = Deno.build.os === "windows" ? [".exe", ".cmd", ".bat", ""] : [""];
  return folders.flatMap((folder) => endings.map((ending) => resolve(folder, command + ending))).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
