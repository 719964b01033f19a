/**
 * The page in which Mermaid draws. Mermaid needs inline styles and HTML strings, which the console's policy forbids, so
 * it runs in a sandbox with no origin and no network, and hands back a picture.
 */

import { createHash } from "node:crypto";
import mermaid from "@mermaid-js/tiny" with { type: "bytes" };
import draw from "../../console/text/diagram_frame.js" with { type: "text" };

/** The script is inline, since a sandbox's own requests would lack the cookies of a proxy's login. */
export function diagramFrame(): { html: string; policy: string } {
  // These two would end the script element early. They occur only in strings and patterns.
  const script = `${new TextDecoder().decode(mermaid)}\n${draw}`.replace(/<(?=!--|\/script)/gi, "\\x3C")
    .replace(/\r\n?/g, "\n");
  const policy = [
    "sandbox allow-scripts",
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    "style-src 'unsafe-inline'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'self'",
  ];
  return { html: `<!DOCTYPE html><body><script>${script}</script>`, policy: policy.join("; ") };
}
