import { messageOf } from "../base/errors.ts";
import { Outage } from "./outage.ts";

const CAUSES: [RegExp, string][] = [
  [/refused/i, "the connection was refused"],
  [/dns error|lookup/i, "its name does not resolve"],
  [/certificate|tls|ssl/i, "its TLS certificate or handshake was not accepted"],
  [/unreachable|no route/i, "there is no route to it"],
];

/** Why a `fetch` failed. The runtime's messages quote the URL, so they are only ever matched, never shown. */
export function networkFailure(error: TypeError): Outage {
  const detail = `${error.message} ${messageOf(error.cause)}`.replace(/https?:\S+/g, "");
  const cause = CAUSES.find(([pattern]) => pattern.test(detail))?.[1];
  return cause ? new Outage(cause, "unsent") : new Outage("the connection was lost", "lost");
}
