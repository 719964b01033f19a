/** Keeps web pages from other sites out: checks Origin against cross-site calls, and Host against DNS rebinding. */

import { isIP } from "node:net";
import { isLoopback } from "../base/address.ts";
import { KbError, quote } from "../base/errors.ts";

export interface HostSettings {
  /** The address that the server listens on. */
  host: string;
  machineName: string;
  allowedHosts: string[];
  allowedOrigins: string[];
}

/** Operators paste the address that they have at hand. */
function withoutScheme(address: string): string {
  return address.replace(/^https?:\/\//i, "");
}

function hostName(host: string): string | undefined {
  return URL.parse(`http://${host}`)?.hostname.replace(/^\[|\]$|\.$/g, "");
}

export class HostGuard {
  /** The Host is checked on every route, not only on open tool routes. */
  readonly strict: boolean;
  readonly #names: Set<string | undefined>;
  readonly #origins: Set<string>;
  /** Nearly every request names the same host, which then need not be parsed again. */
  #lastTrusted: string | undefined;

  constructor({ host, machineName, allowedHosts, allowedOrigins }: HostSettings) {
    this.strict = isLoopback(host) || allowedHosts.length > 0;
    this.#names = new Set([machineName, ...allowedHosts.map(withoutScheme)].map(hostName));
    this.#origins = new Set(allowedOrigins.map((origin) => URL.parse(origin)?.origin ?? origin));
    // Schemes such as app: and vscode-webview: have no origin of their own to normalise to.
    this.#origins.delete("null");
    for (const origin of allowedOrigins) this.#origins.add(origin);
  }

  #trusts(host: string): boolean {
    const name = hostName(host);
    return name !== undefined && (!name.includes(".") || isIP(name) !== 0 || this.#names.has(name));
  }

  checkHost(host: string): void {
    if (host !== this.#lastTrusted && !this.#trusts(host)) {
      throw new KbError("FORBIDDEN", `The host ${quote(host)} is not trusted. Add it to --allowed-hosts.`);
    }
    this.#lastTrusted = host;
  }

  /** Returns whether the origin is another site that is allowed, and so needs CORS headers. */
  checkOrigin(origin: string, host: string): boolean {
    if (this.#origins.has(origin)) return true;
    const from = URL.parse(origin);
    if (from && from.host === URL.parse(`${from.protocol}//${host}`)?.host) {
      this.checkHost(host);
      return false;
    }
    throw new KbError("FORBIDDEN", `The origin ${quote(origin)} is not allowed. Add it to --allowed-origins.`);
  }
}
