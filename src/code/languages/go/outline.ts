/** Go: a file's imports and declarations. What their code uses is read in body.ts. */

import wasm from "tree-sitter-go/tree-sitter-go.wasm" with { type: "bytes" };
import type { Import, Outline, OutlineSymbol, SymbolKind, Value } from "../../outline.ts";
import { Recorder } from "../../parsing/recorder.ts";
import { moduleName, oneLine, type SourceText, unescaped } from "../../parsing/source_text.ts";
import { childOfType, field, type Syntax, visitDocumented, withoutComments } from "../../parsing/syntax.ts";
import { grammar, type Parse, withParser } from "../../parsing/tree_sitter.ts";
import type { Outliner } from "../language.ts";
import { BodyReader } from "./body.ts";
import { parseTag, TAG, tagDescription } from "./tags.ts";
import { namesIn, noteType, parametersOf, typeParametersOf, writtenType } from "./written_types.ts";

const loadParser = grammar(wasm, [
  "identifier",
  "interpreted_string_literal",
  "raw_string_literal",
  "comment",
]);

const GROUP = /^(const|var|type|import)_declaration$|^(var|import)_spec_list$|^ERROR$/;

export const loadOutliner: () => Promise<Outliner> = withParser(loadParser, outlineGo);

function outlineGo(parse: Parse, source: SourceText, path: string): Outline {
  const root = parse(source, { start: 0, end: source.text.length });
  const namespace = source.of(withoutComments(childOfType(root, "package_clause"))[0]);
  const recorder = new Recorder(source);
  const reader = new DeclarationReader(recorder);
  const module = recorder.declare("module", namespace || moduleName(path), root);
  module.signature = `package ${module.name}`;
  recorder.within(module, () => reader.readAll(root.children));
  const enums = new Set(recorder.symbols.filter(({ kind }) => kind === "constant").map(({ type }) => type));
  for (const symbol of recorder.symbols) {
    if (symbol.kind === "class" && enums.has(symbol.name)) symbol.kind = "enum";
    if (symbol.doc) symbol.doc = plainDoc(symbol);
  }
  return { namespace, imports: reader.imports, symbols: recorder.symbols };
}

/** A Go comment starts by repeating the name, and Swagger's comments keep the description behind a mark. */
function plainDoc({ name, doc }: OutlineSymbol): string {
  const summary = /^@(?:Summary|description:?)[ \t]+(.+)/im.exec(doc)?.[1];
  const rest = doc.startsWith(name) && !/^\w/.test(doc.slice(name.length)) ? doc.slice(name.length).trimStart() : doc;
  return summary && rest.startsWith("@") ? `${summary}\n${rest}` : rest;
}

class DeclarationReader {
  readonly imports: Import[] = [];
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  readonly #body: BodyReader;
  /** In a group of constants: the last one that has a value, which those after it repeat, and how many have passed. */
  #repeated: Syntax | undefined;
  #iota = 0;

  constructor(recorder: Recorder) {
    this.#source = recorder.source;
    this.#recorder = recorder;
    this.#body = new BodyReader(recorder, (node, name) => this.#type(node, name));
  }

  readAll(nodes: readonly Syntax[]): void {
    visitDocumented(this.#source, nodes, this.#recorder.current, (node) => this.#declaration(node));
  }

  #declaration(node: Syntax): OutlineSymbol | undefined {
    const source = this.#source;
    if (GROUP.test(node.type)) {
      [this.#repeated, this.#iota] = [undefined, 0];
      // The comment above a group of one describes that one.
      if (node.children.length === 1) return this.#declaration(node.children[0]!);
      return void this.readAll(node.children);
    }
    switch (node.type) {
      case "import_spec": {
        const local = source.of(field(node, "name")).replace(".", "*");
        return void this.imports.push({ local, from: source.of(field(node, "path")).slice(1, -1), name: "*" });
      }
      case "function_declaration":
      case "method_declaration":
      case "method_elem":
        return this.#function(node);
      case "type_spec":
      case "type_alias":
        return this.#type(node, field(node, "name") ?? node);
      case "const_spec":
        return this.#constants(node);
      case "var_spec":
        return this.#variables(node);
      case "field_declaration":
        return this.#fields(node);
      case "type_elem":
        return void (this.#recorder.current!.supertypes ??= []).push(writtenType(source, node));
    }
  }

  #declare(kind: SymbolKind, name: Syntax, node: Syntax, keyword = "", end = node.end): OutlineSymbol {
    const symbol = this.#recorder.declare(kind, this.#source.of(name), node, name.start);
    symbol.signature = oneLine(keyword + this.#source.text.slice(node.start, Math.min(end, node.start + 1_000)));
    return symbol;
  }

  #function(node: Syntax): OutlineSymbol {
    const source = this.#source;
    const kind = node.type === "function_declaration" ? "function" : "method";
    const symbol = this.#declare(kind, field(node, "name") ?? node, node, "", field(node, "body")?.start);
    const [receiver] = parametersOf(source, field(node, "receiver"));
    symbol.typeParameters = typeParametersOf(source, node);
    symbol.receiver = receiver?.type;
    // A struct's method is hidden by that of a struct which embeds it, and never dispatched to it.
    if (kind === "method") symbol.modifiers = [receiver ? "final" : "abstract"];
    this.#body.readFunction(symbol, node, receiver?.name);
    return symbol;
  }

  /** `node` has the type in its field "type". It may also be a variable of a struct type that has no name. */
  #type(node: Syntax, name: Syntax): OutlineSymbol {
    const type = field(node, "type");
    const members = membersOf(type);
    const isAlias = node.type === "type_alias";
    const kind = isAlias || type?.type === "interface_type" ? "interface" : "class";
    const end = members && type!.start + (kind === "class" ? "struct" : "interface").length;
    const symbol = this.#declare(kind, name, node, node.type.startsWith("type") ? "type " : "var ", end);
    symbol.typeParameters = typeParametersOf(this.#source, node);
    if (members) this.#recorder.within(symbol, () => this.readAll(members));
    else [symbol.supertypes, symbol.modifiers] = [[writtenType(this.#source, type)], [isAlias ? "alias" : "defined"]];
    return symbol;
  }

  #fields(node: Syntax): OutlineSymbol | undefined {
    const [source, recorder] = [this.#source, this.#recorder];
    const [type, tag, names] = [field(node, "type"), field(node, "tag"), namesIn(node)];
    const isEmbedded = names.length === 0;
    const bare = type?.type === "generic_type" ? field(type, "type") : type;
    const members = membersOf(type);
    return (isEmbedded && bare ? [field(bare, "name") ?? bare] : names).map((name, index) => {
      const symbol = this.#declare("field", name, node, "", members && type!.start + "struct".length);
      symbol.type = writtenType(source, type);
      if (isEmbedded) {
        symbol.modifiers = ["embedded"];
        (recorder.current!.supertypes ??= []).push(symbol.type);
      }
      recorder.within(symbol, () => {
        if (members && index === 0) this.readAll(members);
        if (!tag) return;
        const text = source.of(tag).slice(1, -1);
        const elements = parseTag(tag.type === "raw_string_literal" ? text : unescaped(text));
        recorder.useAt(recorder.use("annotation", TAG, tag.start)).named = elements;
        symbol.doc = tagDescription(symbol) ?? "";
      });
      return symbol;
    })[0];
  }

  #constants(node: Syntax): OutlineSymbol | undefined {
    const [source, recorder] = [this.#source, this.#recorder];
    if (field(node, "value")) this.#repeated = node;
    const values = withoutComments(field(this.#repeated, "value"));
    const iota = this.#iota++;
    return namesIn(node).flatMap((name, index) => {
      if (source.of(name) === "_") return [];
      const symbol = this.#declare("constant", name, node, "const ");
      const value = values[index];
      const converted = value?.type === "call_expression" ? field(value, "function") : undefined;
      const type = field(this.#repeated, "type") ?? (converted?.type === "identifier" ? converted : undefined);
      if (type) symbol.type = writtenType(source, type);
      const read = (): Value =>
        counted(source.of(value), iota) ?? (node === this.#repeated ? this.#body.read(value) : null);
      recorder.within(symbol, () => recorder.returns(read()));
      return symbol;
    })[0];
  }

  #variables(node: Syntax): OutlineSymbol | undefined {
    const recorder = this.#recorder;
    const [type, values] = [field(node, "type"), withoutComments(field(node, "value"))];
    return namesIn(node).flatMap((name, index) => {
      const value = values[index];
      if (this.#source.of(name) === "_") return this.#assertion(type, value);
      if (value?.type === "func_literal") {
        const symbol = this.#declare("function", name, node, "var ", field(value, "body")?.start);
        this.#body.readFunction(symbol, value);
        return symbol;
      }
      const symbol = this.#declare("variable", name, node, "var ");
      if (type) symbol.type = writtenType(this.#source, type);
      recorder.within(symbol, () => {
        if (index === 0) this.readAll(membersOf(type) ?? []);
        recorder.returns(this.#body.read(value));
      });
      return symbol;
    })[0];
  }

  /** `var _ Store = (*Disk)(nil)` declares nothing. */
  #assertion(type: Syntax | undefined, value: Syntax | undefined): [] {
    noteType(this.#recorder, type);
    this.#body.read(value);
    return [];
  }
}

/** The members of a struct or interface that is written out in place. */
function membersOf(type: Syntax | undefined): readonly Syntax[] | undefined {
  if (type?.type === "interface_type") return type.children;
  if (type?.type !== "struct_type") return undefined;
  return childOfType(type, "field_declaration_list")?.children ?? [];
}

/** The value of the usual forms with `iota`. */
function counted(expression: string, iota: number): Value | undefined {
  const [whole, shifts, offset] = /^(?:\w+\()?(1 ?<< ?)?iota(?: ?([+-] ?\d+))?\)?$/.exec(expression) ?? [];
  const value = (shifts ? 2 ** iota : iota) + Number(offset?.replace(" ", "") ?? 0);
  return whole ? { literal: String(value), type: "int" } : undefined;
}
