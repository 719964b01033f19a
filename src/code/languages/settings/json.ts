import { visit } from "jsonc-parser";
import type { Entry } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";

export function jsonEntries({ text }: SourceText): Entry[] {
  const entries: Entry[] = [];
  visit(text, {
    onLiteralValue(value, _offset, _length, line, _column, keys): void {
      entries.push({ key: keys().join("."), value: String(value ?? ""), line: line + 1 });
    },
  }, { allowTrailingComma: true });
  return entries;
}
