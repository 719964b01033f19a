/** anydoc reads a Word file's body and notes. What it would pass over is first rewritten into what it does read. */

import type { Extraction } from "../extractor.ts";
import { comment } from "../markdown.ts";
import { prepareDrawings } from "./charts.ts";
import { Inserts } from "./inserts.ts";
import { readModel } from "./model.ts";
import { markChineseLevels } from "./numbering.ts";
import { attribute, escaped, findAll, type Package, runText } from "./package.ts";
import { finished, marginLines, textBlocks } from "./text_document.ts";

const NOT_IMPORTED = "Part of it is a file that Word imports on opening. Open it in Word and save it again.";
/** The boxes and ticks of forms, which Word keeps as characters of the Wingdings fonts. */
const SYMBOLS: Record<string, string> = { F0FE: "☑", F052: "☑", F0A8: "☐", F0A3: "☐", F0FC: "✓", F0FB: "✗" };

export async function extractDocx(parts: Package, main: string): Promise<Extraction> {
  const inserts = new Inserts();
  const warnings = new Set<string>();
  prepareDrawings(parts, main, inserts);
  for (const name of parts.related(main, "numbering")) parts.edit(name, markChineseLevels);
  const comments = new Map(
    parts.related(main, "comments").flatMap((name) => findAll(parts.xml(name), "comment")).map((element) => [
      attribute(element, "id"),
      comment(runText(element.children), attribute(element, "author")),
    ]),
  );
  // A web application's "export to Word" is often a page inside an otherwise empty file.
  const imports = new Map<string, string>();
  for (const { id, target } of parts.relationships(main).filter(({ type }) => type === "aFChunk")) {
    const page = await importedPage(parts, target);
    imports.set(id, inserts.add(page.markdown));
    for (const warning of page.warnings) warnings.add(warning);
  }
  for (const name of [main, ...parts.related(main, "footnotes", "endnotes")]) {
    parts.edit(name, (xml) => simplified(xml, comments, imports));
  }
  const margins = parts.related(main, "header", "footer").map((name) => runText(parts.xml(name)));
  const body = textBlocks(readModel(parts.toBytes(), "docx"), { inserts });
  return finished([...body, marginLines(margins.join("\n"))], parts.related(main, "image").length > 0, [...warnings]);
}

async function importedPage(parts: Package, name: string): Promise<Extraction> {
  const bytes = parts.bytes(name);
  if (bytes.length === 0) return { markdown: "", warnings: [NOT_IMPORTED] };
  if (/\.mht(ml)?$/i.test(name)) return (await import("../web_archive.ts")).extractWebArchive({ bytes });
  return (await import("../html.ts")).extractHtml({ bytes });
}

/** `comments` and `imports` give the text for each one's id. */
function simplified(xml: string, comments: Map<string, string>, imports: Map<string, string>): string {
  const [, w = "w"] = /xmlns:(\w+)="[^"]*\/wordprocessingml\/(?:2006\/)?main"/.exec(xml) ?? [];
  const text = (content = ""): string => `<${w}:t>${escaped(content)}</${w}:t>`;
  const inParagraph = (content: string): string => `<${w}:p><${w}:r>${content}</${w}:r></${w}:p>`;
  const names = "commentReference|noBreakHyphen|sym|altChunk|ruby|rubyBase|sdt|sdtContent|customXml|ins|moveTo";
  return xml.replace(new RegExp(`<(/?)${w}:(${names})\\b([^<>]*)>`, "g"), (_, closing, name, attributes) => {
    // A phonetic guide holds runs inside a run.
    if (name === "ruby") return closing ? `<${w}:r>` : `</${w}:r>`;
    if (closing) return "";
    const [, value = ""] = /:(?:id|char)="([^"]*)"/.exec(attributes) ?? [];
    if (name === "commentReference") return text(comments.get(value));
    if (name === "sym") return text(SYMBOLS[value.toUpperCase().replace(/^00/, "F0")]);
    if (name === "altChunk") return inParagraph(text(imports.get(value)));
    // The rest only wrap content, and anydoc loses the table rows inside them.
    return name === "noBreakHyphen" ? text("-") : "";
  }).replace(
    // WordArt.
    /<v:textpath\b[^<>]*? string="([^"]+)"[^<>]*\/>/g,
    `<${w}:txbxContent>${inParagraph(`<${w}:t>$1</${w}:t>`)}</${w}:txbxContent>`,
  );
}
