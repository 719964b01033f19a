import { visit } from "jsonc-parser";
import type { Entry } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";

export function jsonEntries({ text }: SourceText): Entry[] {
  const entries: Entry[] = [];
  visit(text, {
    onLiteralValue(value, offset, length, line, _column, keys): void {
      // A number stays as written, since parsing rounds a long ID.
      const written = typeof value === "number" ? text.slice(offset, offset + length) : String(value ?? "");
      entries.push({ key: keys().join("."), value: written, line: line + 1 });
    },
  }, { allowTrailingComma: true });
  return entries;
}
