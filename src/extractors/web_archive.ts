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
  return extractHtml({ bytes: new Uint8Array(pages[0]!.content as ArrayBuffer), encoding });
}
