/** TypeScript and JavaScript. The TSX grammar reads JavaScript too; only `<Type>value` casts need the plain one. */

import tsxWasm from "tree-sitter-typescript/tree-sitter-tsx.wasm" with { type: "bytes" };
import typescriptWasm from "tree-sitter-typescript/tree-sitter-typescript.wasm" with { type: "bytes" };
import type { Outline } from "../../outline.ts";
import { moduleName, type SourceText } from "../../parsing/source_text.ts";
import { grammar, type Parse } from "../../parsing/syntax.ts";
import type { Outliner } from "../language.ts";
import { declaredGlobals } from "./imports.ts";
import { ScriptReader } from "./reader.ts";

const OPAQUE = [
  "identifier",
  "property_identifier",
  "shorthand_property_identifier",
  "type_identifier",
  "string_fragment",
  "number",
  "this",
  "jsx_text",
  "jsx_closing_element",
  "string",
  "regex",
  "comment",
  "type_annotation",
  "type_arguments",
  "type_parameters",
];
const loadTypeScript = grammar(typescriptWasm, OPAQUE);
const loadTsx = grammar(tsxWasm, OPAQUE);

/** `dialect` is a file's extension, or the `lang` of a script tag. */
export function isTypeScript(dialect: string): boolean {
  return /^[cm]?ts$/i.test(dialect);
}

export function scriptParser(dialect: string): Promise<Parse> {
  return isTypeScript(dialect) ? loadTypeScript() : loadTsx();
}

export async function loadOutliner(path: string): Promise<Outliner> {
  return outlineScript.bind(undefined, await scriptParser(path.slice(path.lastIndexOf(".") + 1)));
}

function outlineScript(parse: Parse, source: SourceText, path: string): Outline {
  const reader = new ScriptReader(source, "module", moduleName(path));
  const globals = path.endsWith(".d.ts") ? declaredGlobals(source.text) : [];
  return reader.outline(() => {
    for (const each of globals) reader.imports.push(each);
    if (globals.length === 0) reader.statements(parse(source, { start: 0, end: source.text.length }).children, true);
  });
}
