import { KbError, quote } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { isRefinedPath, isSourcePath } from "../files/layout.ts";
import { normalisePath } from "../files/paths.ts";
import { formatBytes } from "../text/format.ts";
import { kbName, maxTokens, text } from "./parameters.ts";
import { defineTool } from "./tool.ts";

/** It travels as JSON, so that no URL of this server is ever a page made of a KB's file. */
export interface Image {
  media_type: string;
  base64: string;
}

/** By content, since a link named like a picture would otherwise serve any file unmasked. */
const SIGNATURES: Record<string, RegExp> = {
  "image/png": /^89504e470d0a1a0a/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^474946383[79]61/,
  "image/webp": /^52494646.{8}57454250/,
  "image/avif": /^.{8}6674797061766966/,
  "image/bmp": /^424d.{8}00000000/,
  "image/x-icon": /^00000100/,
};
const SIGNATURE_BYTES = 12;

export const readImage = defineTool({
  name: "read_image",
  title: "Read an image",
  description: "A picture among a KB's source or documents, in base64.",
  route: "/read/image",
  parameters: {
    kb: kbName,
    path: text('Relative to the KB, such as "source/docs/flow.png".'),
    max_tokens: maxTokens(),
  },
  needs: [],
  readsDisk: true,

  run({ files }, args): Image {
    const path = normalisePath(args.path);
    const image = isSourcePath(path) || isRefinedPath(path) ? imageAt(files, path) : undefined;
    if (!image) throw new KbError("PATH_REFUSED", `${quote(path)} is not an image that is served.`);
    return image;
  },

  render: ({ media_type }) => media_type,
});

function imageAt(files: KbFiles, path: string): Image | undefined {
  if (/\.svg$/i.test(path)) {
    // It is text, and is masked as any other.
    const { text } = files.readAsWritten(path);
    if (!text.includes("<svg")) return undefined;
    return { media_type: "image/svg+xml", base64: new TextEncoder().encode(text).toBase64() };
  }
  const bytes = files.readBytes(path);
  if (bytes.length > LIMITS.fileBytes) {
    throw new KbError("TOO_LARGE", `${quote(path)} is too large to show (over ${formatBytes(LIMITS.fileBytes)}).`);
  }
  const head = bytes.subarray(0, SIGNATURE_BYTES).toHex();
  const media_type = Object.keys(SIGNATURES).find((type) => SIGNATURES[type]!.test(head));
  return media_type ? { media_type, base64: bytes.toBase64() } : undefined;
}
