import CFB from "cfb";
import { ExtractError, type ExtractInput, type Extraction, passwordError } from "../extractor.ts";

/** A file of Office 97 to 2003, or the container that a password puts around a newer one. */
export async function extractCompound({ bytes }: ExtractInput): Promise<Extraction> {
  const container = open(bytes);
  const has = (stream: string): boolean => CFB.find(container, `/${stream}`) !== null;
  if (has("EncryptedPackage") || has("EncryptedSummary")) throw passwordError();
  if (has("WordDocument")) return (await import("./doc.ts")).extractDoc(bytes, container);
  if (has("Workbook") || has("Book")) return (await import("./workbook.ts")).extractWorkbook(bytes);
  if (has("PowerPoint Document")) return (await import("./presentation.ts")).extractPpt(bytes);
  throw new ExtractError("unsupported", "it holds no Word, Excel or PowerPoint document. Save it in a newer format.");
}

function open(bytes: Uint8Array): CFB.CFB$Container {
  try {
    return CFB.read(Buffer.from(bytes), { type: "buffer" });
  } catch {
    throw new ExtractError("broken", "it is damaged or cut short: its container cannot be read.");
  }
}
