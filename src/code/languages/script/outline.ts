/** TypeScript and JavaScript. */

import type { Outline } from "../../outline.ts";
import { moduleName, type SourceText } from "../../parsing/source_text.ts";
import { declaredGlobals } from "./imports.ts";
import { parseScript } from "./parser.ts";
import { ScriptReader } from "./reader.ts";

export function outlineScript(source: SourceText, path: string): Outline {
  const { text } = source;
  const reader = new ScriptReader(source, "module", moduleName(path));
  const globals = path.endsWith(".d.ts") ? declaredGlobals(text) : [];
  const dialect = path.slice(path.lastIndexOf(".") + 1);
  return reader.outline(() => {
    for (const each of globals) reader.imports.push(each);
    if (globals.length === 0) reader.statements(parseScript(text, { start: 0, end: text.length }, dialect), true);
  });
}
