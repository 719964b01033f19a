/** Serves the console's static files. They hold nothing of any KB, so they need no token. */

import { createHash } from "node:crypto";
import icon from "../../console/icon.svg" with { type: "text" };
import page from "../../console/index.html" with { type: "text" };
import type { HttpReply } from "../base/http_reply.ts";

interface Asset {
  type: string;
  text: string;
  etag: string;
  policy: string;
}

/** KB content is untrusted, so the page may run, style and fetch only what this server sends. */
const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "frame-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

const NOT_BUILT = 'The console has not been built. Run "deno task console", then restart the server.\n' +
  "MCP and REST work without it.\n";

const DIAGRAM_PATH = "/console/diagram.html";

let diagramFrame: Promise<Asset> | undefined;
let assets: Promise<Map<string, Asset> | undefined> | undefined;

/** The reply to a GET of `path`, or undefined if that is not one of the console's files. */
export async function consoleReply(request: Request, path: string): Promise<HttpReply | undefined> {
  const built = await (assets ??= loadAssets());
  if (!built) return { status: 503, headers: {}, body: NOT_BUILT };
  const asset = path === DIAGRAM_PATH ? await (diagramFrame ??= loadDiagramFrame()) : built.get(path);
  if (!asset) return undefined;
  const headers = {
    "content-type": `${asset.type}; charset=utf-8`,
    "content-security-policy": asset.policy,
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
    etag: asset.etag,
  };
  // A compressing proxy weakens the tag to W/"…".
  const unchanged = request.headers.get("if-none-match")?.includes(asset.etag);
  return unchanged ? { status: 304, headers, body: null } : { status: 200, headers, body: asset.text };
}

/** The imports are dynamic so that a checkout without a build still starts. `deno bundle` inlines them. */
async function loadAssets(): Promise<Map<string, Asset> | undefined> {
  try {
    const script = await import("../../dist/console/app.js", { with: { type: "text" } });
    const style = await import("../../dist/console/app.css", { with: { type: "text" } });
    return new Map([
      ["/", assetOf("text/html", page)],
      ["/console/app.js", assetOf("text/javascript", script.default)],
      ["/console/app.css", assetOf("text/css", style.default)],
      ["/console/icon.svg", assetOf("image/svg+xml", icon)],
    ]);
  } catch {
    return undefined;
  }
}

/** Mermaid is three times the size of the console, and stays out of memory until someone sees a diagram. */
async function loadDiagramFrame(): Promise<Asset> {
  const { html, policy } = (await import("./diagram_frame.ts")).diagramFrame();
  return assetOf("text/html", html, policy);
}

function assetOf(type: string, text: string, policy = CONTENT_POLICY): Asset {
  return { type, text, policy, etag: `"${createHash("sha256").update(text).digest("base64url")}"` };
}
