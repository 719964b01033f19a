import { timingSafeEqual } from "node:crypto";
import { KbError } from "../base/errors.ts";
import { type AccessMode, HOW_TO_ADMIT } from "./access_mode.ts";
import { type Caller, unrestrictedCaller } from "./caller.ts";
import { isFromOwnMachine } from "./own_machine.ts";
import { digest } from "./token_file.ts";
import { type KnownToken, TokenStore } from "./token_store.ts";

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

/** One request, judged by the tokens as they were when it came. */
export interface AccessCheck {
  mode: AccessMode;
  /** Throws LOCAL_ONLY for a caller from elsewhere, on a server that has no token and is not open. */
  checkPeer(): void;
  /** For a request that has passed `checkPeer`. Throws UNAUTHORIZED. */
  identify(): Caller;
  /** The same by the tokens as they are now, so that a revoked token ends its streams. */
  identifyAgain(): Caller;
}

/** The digests of the tokens that a request bears. */
function presentedTokens(headers: Headers): Uint8Array[] {
  const authorization = headers.get("authorization");
  const bearer = authorization && /^Bearer\s+(.+)$/i.exec(authorization)?.[1];
  return [bearer, headers.get("x-mcp-api-key")].filter((token): token is string => Boolean(token)).map(digest);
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
    return this.#modeWith(this.#store.current());
  }

  check(headers: Headers, address: string): AccessCheck {
    const personal = this.#store.current();
    const mode = this.#modeWith(personal);
    const presented = presentedTokens(headers);
    return {
      mode,
      checkPeer: () => {
        if (mode !== "local" || (!this.#inContainer && isFromOwnMachine(headers, address))) return;
        if (presented.some((token) => timingSafeEqual(token, this.#operator))) return;
        const problem = "This server has no token, so it answers only its own machine.";
        throw new KbError("LOCAL_ONLY", `${problem} ${HOW_TO_ADMIT}`);
      },
      identify: () => this.#identify(presented, address, personal),
      identifyAgain: () => this.#identify(presented, address, this.#store.current()),
    };
  }

  #modeWith(personal: KnownToken[] | undefined): AccessMode {
    return this.#shared || personal ? "token" : this.#open ? "open" : "local";
  }

  #identify(presented: Uint8Array[], address: string, personal: KnownToken[] | undefined): Caller {
    for (const token of presented) {
      if (timingSafeEqual(token, this.#operator)) return unrestrictedCaller("operator", "operator");
      // Many people share this one token, so each address has its own limits.
      if (this.#shared && timingSafeEqual(token, this.#shared)) {
        return unrestrictedCaller(`shared@${address}`, "shared");
      }
      const known = personal?.find(({ digest }) => timingSafeEqual(token, digest));
      if (known) return known.caller;
    }
    if (!this.#shared && !personal) return unrestrictedCaller(address);
    throw new KbError("UNAUTHORIZED", "A valid token is needed: send Authorization: Bearer TOKEN, or X-MCP-API-Key.");
  }
}
