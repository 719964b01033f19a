import { ExtractError, type ExtractInput, type Extraction, passwordError } from "../extractor.ts";
import { Package } from "./package.ts";

const USUAL_MAIN_PARTS = ["word/document.xml", "xl/workbook.xml", "ppt/presentation.xml"];

/** An Office Open XML or OpenDocument file. */
export async function extractZipped({ bytes }: ExtractInput): Promise<Extraction> {
  const parts = open(bytes);
  const main = parts.related("", "officeDocument")[0] ?? USUAL_MAIN_PARTS.find((name) => parts.names.includes(name));
  const kind = main ? /workbook|presentation|document/i.exec(main)?.[0].toLowerCase() : openDocumentKind(parts);
  if (kind === "workbook" || kind === "spreadsheet") {
    return (await import("./workbook.ts")).extractZippedWorkbook(parts, main);
  }
  if (kind === "document") return (await import("./docx.ts")).extractDocx(parts, main!);
  if (kind === "text") return (await import("./text_document.ts")).extractOdt(parts);
  if (kind === "presentation") {
    const { extractOdp, extractPptx } = await import("./presentation.ts");
    return main ? extractPptx(parts, main) : extractOdp(parts);
  }
  throw new ExtractError("unsupported", "it is a ZIP archive, but not a Word, Excel or PowerPoint file.");
}

function open(bytes: Uint8Array): Package {
  try {
    return new Package(bytes);
  } catch (error) {
    if (error instanceof ExtractError) throw error;
    throw new ExtractError("broken", "it is damaged or cut short: its ZIP container cannot be read.");
  }
}

function openDocumentKind(parts: Package): string | undefined {
  if (parts.text("META-INF/manifest.xml").includes("encryption-data")) throw passwordError();
  return /opendocument\.(text|spreadsheet|presentation)/.exec(parts.text("mimetype"))?.[1];
}
