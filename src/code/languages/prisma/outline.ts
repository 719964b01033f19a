/** A Prisma schema has one declaration to a line. The value of a model or a field is its name in the database. */

import type { Outline, OutlineSymbol } from "../../outline.ts";
import { oneLine, type SourceText } from "../../parsing/source_text.ts";

/** The slashes of a URL in a string start no comment. */
const CODE_AND_COMMENT = /^((?:"[^"]*"|[^/]|\/(?!\/))*)\/*(.*)/;

export function outlinePrisma(source: SourceText): Outline {
  const symbols: OutlineSymbol[] = [];
  let [model, doc] = [-1, ""];
  for (const { 0: whole, index: start } of source.text.matchAll(/.+/g)) {
    const [, code = "", comment = ""] = CODE_AND_COMMENT.exec(whole.trim())!;
    const [first = "", second = ""] = code.split(/[\s{]+/, 2);
    const mapped = /@map\((?:name: ?)?"([^"]+)"/.exec(code)?.[1];
    doc = `${doc}\n${comment}`.trim();
    const add = (kind: "class" | "field", name: string): number => {
      const symbol = source.symbol(kind, name, model, { start, end: start + whole.length });
      const type = kind === "field" ? second : undefined;
      return symbols.push({ ...symbol, signature: oneLine(code), doc, type, value: mapped ?? name }) - 1;
    };
    if (model < 0) model = first === "model" ? add("class", second) : -1;
    else {
      symbols[model]!.endLine = source.lineAt(start);
      if (first === "}") model = -1;
      else if (first.startsWith("@@map") && mapped) symbols[model]!.value = mapped;
      else if (/^\w+$/.test(first)) add("field", first);
    }
    if (code) doc = "";
  }
  return { namespace: "", imports: [], symbols };
}
