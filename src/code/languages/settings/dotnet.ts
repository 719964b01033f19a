import { Parser } from "htmlparser2";
import type { Entry } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";

/** The `<add>` elements of web.config and app.config, and the `<data>` elements of a resource file. */
export function dotnetEntries(source: SourceText): Entry[] {
  const entries: Entry[] = [];
  let resource: Entry | undefined;
  const parser: Parser = new Parser({
    onopentag(tag, { key, name, value = "", connectionString, type }): void {
      const line = source.lineAt(parser.startIndex);
      if (tag === "add" && key) entries.push({ key, value, line });
      else if (tag === "add" && connectionString) {
        entries.push({ key: `ConnectionStrings.${name}`, value: connectionString, line });
      } else if (tag === "data" && name && !type) entries.push(resource = { key: name, value, line });
    },
    ontext(text): void {
      if (resource) resource.value += text;
    },
    onclosetag(): void {
      if (resource) resource.value = resource.value.trim();
      resource = undefined;
    },
  }, { xmlMode: true });
  parser.end(source.text);
  return entries;
}
