/** Reads `rewriter` from the config file. Runs in the launcher, which may still read the environment. */

import { messageOf, quote } from "../base/errors.ts";
import { isRecord } from "../base/json_file.ts";
import { parseTimeout } from "../catalog/registry.ts";
import { optional, unknownKeys } from "./config_fields.ts";
import { type HttpTarget, httpTarget } from "./target.ts";

const KEYS = ["url", "model", "token_env", "timeout_seconds"];
const DEFAULT_SECONDS = 3;

export interface RewriterConfig {
  target: HttpTarget;
  model: string;
  /** The variable that holds its token. */
  tokenEnv?: string;
  timeoutSeconds: number;
}

/** Throws an Error that names the mistake. It quotes no value that could be a credential. */
export function parseRewriter(
  section: unknown,
  environment: (variable: string) => string | undefined,
  warnings: string[],
): RewriterConfig | undefined {
  if (section === undefined || section === null) return undefined;
  try {
    if (!isRecord(section)) throw new Error('it must be an object with "url" and "model"');
    const [url = "", model, tokenEnv] = KEYS.slice(0, 3).map((key) => optional(section, key, "string")?.trim());
    if (!/^https?:\/\//i.test(url)) throw new Error('"url" must be an address such as http://host:8000/v1');
    if (!model) throw new Error('"model" must name the model');
    if (tokenEnv && !/^[A-Za-z_]\w*$/.test(tokenEnv)) throw new Error('"token_env" must be the name of a variable');
    for (const key of unknownKeys(section, KEYS)) warnings.push(`"rewriter" has the unknown key ${quote(key)}.`);
    const token = tokenEnv && environment(tokenEnv);
    if (tokenEnv && !token) warnings.push('The variable that the rewriter\'s "token_env" names is not set.');
    const target = httpTarget("http", url, token);
    const timeoutSeconds = parseTimeout(section.timeout_seconds) ?? DEFAULT_SECONDS;
    return {
      target: { ...target, url: completionsUrl(target.url) },
      model,
      timeoutSeconds,
      ...tokenEnv && { tokenEnv },
    };
  } catch (error) {
    throw new Error(`"rewriter" in the config is wrong: ${messageOf(error)}`);
  }
}

/** People have at hand the endpoint, the base URL that SDKs take, or just the host. */
function completionsUrl(given: string): string {
  const url = new URL(given);
  const path = url.pathname.replace(/\/$/, "") || "/v1";
  url.pathname = path.endsWith("/chat/completions") ? path : `${path}/chat/completions`;
  return url.href;
}
