import { timingSafeEqual } from "node:crypto";
import { KbError } from "../base/errors.ts";
import { type AccessMode, HOW_TO_ADMIT } from "./access_mode.ts";
import { type Caller, unrestrictedCaller } from "./caller.ts";
import { isFromOwnMachine } from "./own_machine.ts";
import { digest } from "./token_file.ts";
import { TokenStore } from "./token_store.ts";

export interface GateSettings {
  /** The value of $EWANKB_TOKEN. */
  token: string | undefined;
  /** From the PID file, for the `refresh` and `status` commands. */
  operatorSecret: string;
  tokensFile: string;
  /** With no token, answer everyone. */
  open?: boolean;
  /** A container's published port may deliver anyone's request from the container's own address. */
  inContainer?: boolean;
}

function presentedTokens(headers: Headers): string[] {
  const bearer = /^Bearer\s+(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  return [bearer, headers.get("x-mcp-api-key")].filter((token): token is string => Boolean(token));
}

/** Turns a request's credentials into a caller. */
export class Gate {
  readonly #operator: Uint8Array;
  readonly #shared: Uint8Array | undefined;
  readonly #store: TokenStore;
  readonly #open: boolean;
  readonly #inContainer: boolean;

  constructor({ token, operatorSecret, tokensFile, open = false, inContainer = false }: GateSettings) {
    this.#operator = digest(operatorSecret);
    this.#shared = token === undefined ? undefined : digest(token);
    this.#store = new TokenStore(tokensFile);
    this.#open = open;
    this.#inContainer = inContainer;
  }

  get mode(): AccessMode {
    return this.#shared || this.#store.current() ? "token" : this.#open ? "open" : "local";
  }

  /** Throws LOCAL_ONLY for a caller from elsewhere, on a server that has no token and is not open. */
  checkPeer(headers: Headers, address: string): void {
    if (this.mode !== "local" || (!this.#inContainer && isFromOwnMachine(headers, address))) return;
    if (presentedTokens(headers).some((token) => timingSafeEqual(digest(token), this.#operator))) return;
    throw new KbError("LOCAL_ONLY", `This server has no token, so it answers only its own machine. ${HOW_TO_ADMIT}`);
  }

  /** For a request that has passed `checkPeer`. Throws UNAUTHORIZED. Streams call it again, so a revoked token ends them. */
  identify(headers: Headers, address: string): Caller {
    const personal = this.#store.current();
    for (const presented of presentedTokens(headers).map(digest)) {
      if (timingSafeEqual(presented, this.#operator)) return unrestrictedCaller("operator", "operator");
      // Many people share this one token, so each address has its own limits.
      if (this.#shared && timingSafeEqual(presented, this.#shared)) {
        return unrestrictedCaller(`shared@${address}`, "shared");
      }
      const known = personal?.find((token) => timingSafeEqual(presented, token.digest));
      if (known) return known.caller;
    }
    if (!this.#shared && !personal) return unrestrictedCaller(address);
    throw new KbError("UNAUTHORIZED", "A valid token is needed: send Authorization: Bearer TOKEN, or X-MCP-API-Key.");
  }
}
