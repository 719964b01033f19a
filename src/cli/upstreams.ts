/** What the launcher gathers for remote KBs, other MCP servers and the rewriter, since the server may not read the environment. */

import { quote } from "../base/errors.ts";
import { hasPermission } from "../base/permissions.ts";
import type { RegistryEntry } from "../catalog/registry.ts";
import { parseRewriter } from "../remote/rewriter_config.ts";
import { parseServers, type UpstreamSettings } from "../remote/server_config.ts";
import { hostOf, TOKEN_PREFIX, type UpstreamTokens } from "../remote/target.ts";
import { environment, type Settings } from "./settings.ts";

/** Takes a URL as well, since that is what people have at hand. */
function allowedHost(given: string): string {
  const host = hostOf(given.includes("://") ? given : `http://${given}`);
  if (!host) {
    throw new Error(`--allow-upstream must be HOST or HOST:PORT, not ${quote(given.replace(/.*@|\?.*/g, ""))}`);
  }
  return /:\/\/|:\d+$/.test(given) ? host : host.replace(/:\d+$/, "");
}

/** Throws for a mistake in the config or in --allow-upstream. `assumed` stands in for tokens that are not set. */
export function upstreamSettings(
  { flags, config, warnings }: Settings,
  assumed: UpstreamTokens = {},
): UpstreamSettings {
  const seesAll = hasPermission({ name: "env" });
  const variables = Object.entries(seesAll ? Deno.env.toObject() : {});
  const tokens = { ...Object.fromEntries(variables.filter(([name]) => name.startsWith(TOKEN_PREFIX))), ...assumed };
  const systemRoot = Deno.build.os === "windows" ? environment("SystemRoot") : undefined;
  return {
    upstreamTokens: tokens,
    mcpServers: parseServers(config.mcp_servers, { tokens, path: environment("PATH") ?? "", systemRoot, warnings }),
    rewriter: parseRewriter(config.rewriter, environment, warnings),
    allowedUpstreams: flags["allow-upstream"].map(allowedHost),
  };
}

/** The hosts that the server may reach and the programs that it may start, of those that the launcher itself may. */
export function upstreamGrants(
  { mcpServers, rewriter, allowedUpstreams }: UpstreamSettings,
  entries: RegistryEntry[],
): { hosts: string[]; programs: string[] } {
  const targets = [...mcpServers, ...rewriter ? [rewriter] : []].map(({ target }) => target);
  const urls = [
    ...entries.flatMap(({ remote }) => remote?.url ?? []),
    ...targets.flatMap((target) => target.type === "stdio" ? [] : target.url),
  ];
  return {
    hosts: [...allowedUpstreams, ...urls.flatMap((url) => hostOf(url) ?? [])]
      .filter((host) => hasPermission({ name: "net", host })),
    programs: targets.flatMap((target) => target.type === "stdio" ? target.command : [])
      .filter((command) => hasPermission({ name: "run", command })),
  };
}
