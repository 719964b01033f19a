/** Whether a request began on this machine. */

import { isLoopback } from "../base/address.ts";
import { hasPermission } from "../base/permissions.ts";

const ADDRESSES_VALID_MS = 1_000;

/** A proxy on this machine connects over loopback, so only its headers tell that the caller is elsewhere. */
const PROXY_HEADERS = [
  "forwarded",
  "x-forwarded-for",
  "x-forwarded-host",
  "x-forwarded-prefix",
  "x-forwarded-proto",
  "x-real-ip",
];

let own = { addresses: [] as string[], until: 0 };

/** Asked again and again, since DHCP may give a laptop's last address to another machine. */
function ownAddresses(): string[] {
  if (performance.now() >= own.until) {
    const interfaces = hasPermission({ name: "sys", kind: "networkInterfaces" }) ? Deno.networkInterfaces() : [];
    own = { addresses: interfaces.map(({ address }) => address), until: performance.now() + ADDRESSES_VALID_MS };
  }
  return own.addresses;
}

/** `peer` is the socket's other end. A caller that uses the machine's network address also comes from it. */
export function isFromOwnMachine(headers: Headers, peer: string): boolean {
  if (PROXY_HEADERS.some((name) => headers.has(name))) return false;
  // A socket on :: reports IPv4 callers in this form.
  const address = peer.replace(/^::ffff:(?=\d+\.)/i, "");
  return isLoopback(address) || ownAddresses().includes(address);
}
