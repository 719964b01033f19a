import { randomBytes } from "node:crypto";
import { join } from "node:path";
import type { Caller } from "../../access/caller.ts";
import {
  digest,
  parseTokens,
  readTokens,
  type TokenRecord,
  TOKENS_FILE,
  TOKENS_VERSION,
} from "../../access/token_file.ts";
import { quote } from "../../base/errors.ts";
import { readRegistry } from "../../catalog/registry.ts";
import { printable } from "../../text/printable.ts";
import { didYouMean, UsageError } from "../usage_error.ts";
import type { Invocation } from "../command.ts";
import type { GivenFlags } from "../flags.ts";
import { resolveSettings } from "../settings.ts";
import { editJsonFile } from "../user_files.ts";

/** Lets secret scanners, and people, recognise a token. */
const TOKEN_PREFIX = "ewkb_";
const TOKEN_BYTES = 32;
const NAME = /^[\p{L}\p{N}][\p{L}\p{N}._@-]{0,63}$/u;
/** The log gives these names to other callers. */
const RESERVED_NAME = /^(operator|stdio|shared@.*)$/i;

type NamedRecord = Pick<TokenRecord, "name">;

function tokensPath(given: GivenFlags): string {
  return join(resolveSettings(given).flags.home, TOKENS_FILE);
}

/** `edit` gets the records as they are stored, so that those which it keeps are not rewritten with their defaults. */
function editTokens(path: string, edit: (tokens: NamedRecord[]) => NamedRecord[]): Promise<void> {
  return editJsonFile(path, (content = {}) => {
    parseTokens(content, path);
    return { ...content, version: TOKENS_VERSION, tokens: edit(content.tokens as NamedRecord[] | undefined ?? []) };
  }, 0o600);
}

function isNamed(name: string): (token: NamedRecord) => boolean {
  return (token) => token.name.toLowerCase() === name.toLowerCase();
}

function grantOf(names: string[], unstated: Caller["kbs"]): Caller["kbs"] {
  return names.length === 0 ? unstated : names.includes("*") ? "all" : [...new Set(names)];
}

function describe({ name, admin, kbs, servers, created }: TokenRecord): string {
  const names = (grant: Caller["kbs"]): string => grant === "all" ? "all" : grant.join(", ") || "none";
  const facts = [`KBs: ${names(kbs)}`, `other servers: ${names(servers)}`, `made ${created.slice(0, 10)}`];
  return printable(`${name}${admin ? " (admin)" : ""}  ${facts.join("; ")}`);
}

/** Only the token goes to standard output, so that a script can capture it. */
export async function addToken({ operands, options, given }: Invocation): Promise<number> {
  const name = operands[0]!;
  if (!NAME.test(name) || RESERVED_NAME.test(name)) {
    throw new UsageError(
      `${quote(name)} cannot name a token. Use up to 64 letters, digits and . _ @ -, other than operator and stdio.`,
    );
  }
  const { home, registry } = resolveSettings(given).flags;
  const keys = (options.kb.length > 0 && readRegistry(registry, home) || []).map((entry) => entry.key);
  const token = TOKEN_PREFIX + randomBytes(TOKEN_BYTES).toString("hex");
  const record: TokenRecord = {
    name,
    sha256: digest(token).toString("hex"),
    admin: options.admin,
    kbs: grantOf(options.kb, "all"),
    servers: grantOf(options.server, []),
    created: new Date().toISOString(),
  };
  await editTokens(join(home, TOKENS_FILE), (tokens) => {
    if (tokens.some(isNamed(name))) throw new Error(`${quote(name)} has a token already. Revoke it first.`);
    return [...tokens, record];
  });
  for (const key of record.kbs === "all" ? [] : record.kbs.filter((key) => !keys.includes(key))) {
    console.error(`warning: no KB is registered as ${quote(key)} yet.${didYouMean(key, keys)}`);
  }
  console.error(`${describe(record)}\nThe token is shown only now. Clients send it as Authorization: Bearer TOKEN.`);
  console.log(token);
  return 0;
}

export function listTokens({ options, given }: Invocation): number {
  const path = tokensPath(given);
  const stored = readTokens(path);
  const tokens = stored ?? [];
  const none = stored
    ? `There are no tokens. The server stays closed until ${path} is removed and it restarts.`
    : "There are no tokens, so the server answers only its own machine, unless it has $EWANKB_TOKEN or --open.";
  const listed = tokens.map(({ name, admin, kbs, servers, created }) => ({ name, admin, kbs, servers, created }));
  console.log(options.json ? JSON.stringify(listed, null, 2) : tokens.map(describe).join("\n") || none);
  return 0;
}

export async function revokeToken({ operands, given }: Invocation): Promise<number> {
  const name = operands[0]!;
  const path = tokensPath(given);
  await editTokens(path, (tokens) => {
    if (tokens.some(isNamed(name))) return tokens.filter((token) => !isNamed(name)(token));
    throw new Error(`${path} has no token named ${quote(name)}.${didYouMean(name, tokens.map(({ name }) => name))}`);
  });
  console.log(`Revoked the token of ${printable(name)}.`);
  return 0;
}
