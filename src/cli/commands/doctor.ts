/** Checks what a server started by this user, with these flags, would find. */

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { ACCESS_SUMMARY, type AccessMode } from "../../access/access_mode.ts";
import { readTokens, TOKENS_FILE } from "../../access/token_file.ts";
import { messageOf, quote } from "../../base/errors.ts";
import { isRecord } from "../../base/json_file.ts";
import { PRODUCT } from "../../base/product.ts";
import { HOW_TO_ADD } from "../../catalog/catalog.ts";
import { entriesOfFolders, withGivenFolders } from "../../catalog/given_folders.ts";
import { readRegistry, type RegistryEntry } from "../../catalog/registry.ts";
import { foldersOf } from "../../files/roots.ts";
import { TOKEN_PREFIX } from "../../remote/target.ts";
import { plural } from "../../text/format.ts";
import { DoctorReport } from "../doctor_report.ts";
import type { Invocation } from "../command.ts";
import type { FlagValues } from "../flags.ts";
import { findServer, pidFilePath } from "../pid_file.ts";
import { askServer } from "../rest_client.ts";
import { endpointOf, serverUrl } from "../running_server.ts";
import { environment, resolveSettings, type Settings } from "../settings.ts";
import { upstreamSettings } from "../upstreams.ts";
import { checkWritable } from "../user_files.ts";
import { checkFiles } from "./doctor_files.ts";

const ANSWER_WITHIN_MS = 5_000;
const OTHERS_MAY_ACCESS = 0o077;

/** What a check throws is its failure. */
async function attempt<Result>(
  report: DoctorReport,
  subject: string,
  check: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await check();
  } catch (error) {
    report.fail(subject, messageOf(error));
  }
}

/** An unset token is only a warning, since a service manager may set it for the server. */
function checkUpstreams(report: DoctorReport, settings: Settings): void {
  const assumed: Record<string, string> = {};
  for (const server of Object.values(settings.config.mcp_servers ?? {})) {
    const variable = isRecord(server) && server.enabled !== false && server.token_env;
    if (typeof variable !== "string" || !/^\w+$/.test(variable) || environment(variable)) continue;
    if (!variable.startsWith(TOKEN_PREFIX)) continue;
    report.warn("config", `$${variable} is not set here.`, "Set it where the server starts.");
    assumed[variable] = "placeholder";
  }
  upstreamSettings(settings, assumed);
}

function checkRegistry(report: DoctorReport, { registry, home, dir }: FlagValues): RegistryEntry[] {
  const entries = readRegistry(registry, home);
  if (dir.length > 0) return withGivenFolders(entries ?? [], entriesOfFolders(dir));
  if (entries?.length) report.ok("registry", `${registry} has ${plural(entries.length, "KB")}`);
  else report.fail("registry", `${registry} ${entries ? "names no KB" : "does not exist"}.`, HOW_TO_ADD);
  return entries ?? [];
}

async function checkKb(report: DoctorReport, subject: string, entry: RegistryEntry): Promise<void> {
  const { dir, remote, problem } = entry;
  if (problem) return report.fail(subject, problem);
  if (remote?.tokenEnv && !environment(remote.tokenEnv)) {
    report.warn(subject, `$${remote.tokenEnv} is not set here.`, "Set it where the server starts.");
  } else if (remote) report.ok(subject, `remote; check its server with \`${PRODUCT} doctor URL\``);
  for (const warning of entry.warnings) report.warn(subject, warning);
  if (dir && !existsSync(dir)) {
    const fix = 'Correct "dir" in the registry, which is absolute or relative to HOME, or the permissions above it.';
    return report.fail(subject, `${dir} does not exist, or this user cannot reach it.`, fix);
  }
  if (foldersOf(entry).length > 0) await checkFiles(report, subject, entry);
}

/** A running server knows best, since it may have other flags and variables than this command. */
async function accessMode(flags: FlagValues, hasTokensFile: boolean): Promise<AccessMode> {
  const found = findServer(pidFilePath(flags["state-dir"]));
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  const me = found.state === "running"
    ? await askServer<{ access?: AccessMode }>(endpointOf(found.record), "/me", { signal }).catch(() => undefined)
    : undefined;
  return me?.access ?? (hasTokensFile || environment("EWANKB_TOKEN") ? "token" : flags.open ? "open" : "local");
}

async function checkAccess(report: DoctorReport, flags: FlagValues, entries: RegistryEntry[]): Promise<void> {
  const path = join(flags.home, TOKENS_FILE);
  const tokens = readTokens(path);
  const mode = await accessMode(flags, tokens !== undefined);
  if (mode === "token" && flags.open) report.warn("access", "--open has no effect, since there are tokens.");
  if (mode === "open") return report.warn("access", ACCESS_SUMMARY.open);
  if (!tokens) return report.ok("access", ACCESS_SUMMARY[mode]);
  if (tokens.length > 0 || environment("EWANKB_TOKEN")) {
    report.ok("access", `${path} has ${plural(tokens.length, "token")}`);
  } else {report.warn(
      "access",
      `${path} has no token, so every client is refused.`,
      "Add one, or remove the file and restart.",
    );}
  if (Deno.build.os !== "windows" && Deno.statSync(path).mode! & OTHERS_MAY_ACCESS) {
    report.warn("access", `Other users can open ${path}.`, `chmod 600 ${path}`);
  }
  for (const { name, kbs } of tokens) {
    for (const key of kbs === "all" ? [] : kbs.filter((key) => !entries.some((entry) => entry.key === key))) {
      report.warn("access", `The token of ${name} names the KB ${quote(key)}, which is not registered.`);
    }
  }
}

function checkFolder(report: DoctorReport, subject: string, folder: string, fix: string): void {
  try {
    // The server makes a missing folder, which needs the nearest one that exists to be writable.
    let existing = folder;
    while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
    checkWritable(existing);
    report.ok(subject, `${folder} is writable`);
  } catch {
    report.warn(subject, `This user cannot write in ${folder}.`, fix);
  }
}

function checkServer(report: DoctorReport, flags: FlagValues): void {
  const found = findServer(pidFilePath(flags["state-dir"]));
  if (found.state !== "running") return report.ok("server", "not running");
  const next = `${PRODUCT} doctor ${serverUrl(found.record)}/mcp`;
  report.ok("server", `running (PID: ${found.record.pid}); try it as a client with \`${next}\``);
}

export async function doctor({ given }: Invocation): Promise<number> {
  const report = new DoctorReport();
  const settings = await attempt(report, "config", () => resolveSettings(given));
  if (!settings) return report.finish();
  await attempt(report, "config", () => checkUpstreams(report, settings));
  const { flags, warnings } = settings;
  for (const warning of warnings) report.warn("config", warning);

  const entries = await attempt(report, "registry", () => checkRegistry(report, flags)) ?? [];
  for (const entry of entries) {
    const subject = `kb ${entry.key}`;
    await attempt(report, subject, () => checkKb(report, subject, entry));
  }
  await attempt(report, "access", () => checkAccess(report, flags, entries));
  checkFolder(report, "state", flags["state-dir"], "Give a writable --state-dir, for the cache and the PID file.");
  if (flags["log-file"]) checkFolder(report, "log", dirname(flags["log-file"]), "Give another --log-file.");
  await attempt(report, "server", () => checkServer(report, flags));
  return report.finish();
}
