import { isMap, isNode, isScalar, isSeq, parseAllDocuments } from "yaml";
import type { Entry } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";

/** Reads the syntax only, so an unknown alias, which is what a masked value looks like, does no harm. */
export function yamlEntries(source: SourceText): Entry[] {
  const entries: Entry[] = [];
  const visit = (node: unknown, keys: string[], at: number): void => {
    if (isMap(node)) {
      for (const { key, value } of node.items) {
        if (isScalar(key) && key.value !== "<<") visit(value, [...keys, String(key.value)], key.range?.[0] ?? at);
      }
    } else if (isSeq(node)) {
      node.items.forEach((item, index) =>
        visit(item, [...keys, `${index}`], isNode(item) ? item.range?.[0] ?? at : at)
      );
    } else if (keys.length > 0) {
      const [start = 0, end = 0] = isNode(node) ? node.range ?? [] : [];
      const value = isScalar(node) ? String(node.value ?? "") : source.of({ start, end });
      entries.push({ key: keys.join("."), value, line: source.lineAt(at) });
    }
  };
  const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false };
  for (const { contents } of parseAllDocuments(source.text, options)) visit(contents, [], 0);
  return entries;
}
