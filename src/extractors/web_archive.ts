/** A page saved as one file (MHTML). Confluence's "Export to Word" is one too, under the name `.doc`. */

import PostalMime from "postal-mime";
import { ExtractError, type ExtractInput, type Extraction } from "./extractor.ts";
import { extractHtml } from "./html.ts";

export async function extractWebArchive({ bytes, encoding }: ExtractInput): Promise<Extraction> {
  // As an attachment a part stays bytes, and the page's own declaration of its encoding can be heeded.
  const marked = Buffer.from(bytes).toString("latin1").replace(
    /^Content-Type: *text\/html/gim,
    "Content-Disposition: attachment\r\n$&",
  );
  const { attachments } = await PostalMime.parse(Buffer.from(marked, "latin1"));
  const pages = attachments.filter(({ mimeType }) => mimeType === "text/html");
  if (pages.length === 0) throw new ExtractError("broken", "it is a web archive with no page in it.");
  // Frames and a workbook's sheets are parts of their own, behind a first one that may hold only scripts.
  const parts = await Promise.allSettled(
    pages.map(({ content }) => Promise.try(extractHtml, { bytes: new Uint8Array(content as ArrayBuffer), encoding })),
  );
  const read = parts.flatMap((part) => part.status === "fulfilled" ? [part.value] : []);
  const failures = parts.flatMap((part) => part.status === "rejected" ? [part.reason] : []);
  const fatal = failures.find((error) =>
    read.length === 0 || !(error instanceof ExtractError) || error.kind !== "unsupported"
  );
  if (fatal) throw fatal;
  return {
    markdown: read.map(({ markdown }) => markdown).filter((text) => text.trim()).join("\n\n"),
    warnings: [...new Set(read.flatMap(({ warnings }) => warnings))],
  };
}
