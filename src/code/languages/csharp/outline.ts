/** C#: namespaces, types and their members. What the members' code uses is read in body.ts. */

import type { Outline, OutlineSymbol, SymbolKind } from "../../outline.ts";
import { Recorder } from "../../parsing/recorder.ts";
import { moduleName, oneLine, type SourceText } from "../../parsing/source_text.ts";
import { childOfType, childrenOfType, field, type Syntax, visitDocumented } from "../../parsing/syntax.ts";
import { type Parse, withParser } from "../../parsing/tree_sitter.ts";
import type { Outliner } from "../language.ts";
import { BodyReader } from "./body.ts";
import { allBranches, loadParser, operands, parametersOf, writtenType } from "./syntax.ts";
import { importOf, INDEXER } from "./names.ts";

const TYPE_KINDS: Record<string, SymbolKind> = {
  class_declaration: "class",
  struct_declaration: "class",
  record_declaration: "class",
  interface_declaration: "interface",
  delegate_declaration: "interface",
  enum_declaration: "enum",
};
const LINKING_MODIFIER = /^(abstract|static|public|partial|override|const)$/;

export const loadOutliner: () => Promise<Outliner> = withParser(loadParser, outlineCSharp);

function outlineCSharp(parse: Parse, source: SourceText, path: string): Outline {
  const { children } = parse(source, { start: 0, end: source.text.length });
  const recorder = new Recorder(source);
  const reader = new DeclarationReader(recorder);
  const statementsEnd = children.findLastIndex(({ type }) => type === "global_statement") + 1;
  if (statementsEnd > 0) {
    const module = recorder.declare("module", moduleName(path), { start: 0, end: source.text.length });
    recorder.within(module, () => reader.readMembers(children.slice(0, statementsEnd)));
  }
  reader.readMembers(children.slice(statementsEnd));
  return reader.finish();
}

export class DeclarationReader {
  readonly body: BodyReader;
  readonly outline: Outline;
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  #namespace = "";
  /** The receiver of the `extension` block that is being read. */
  #extended: Syntax | undefined;

  constructor(recorder: Recorder) {
    this.#source = recorder.source;
    this.#recorder = recorder;
    this.body = new BodyReader(recorder, (node, name) => this.#callable(node, "function", name));
    this.outline = { namespace: "", imports: [], symbols: recorder.symbols };
  }

  readMembers(nodes: readonly Syntax[]): void {
    visitDocumented(this.#source, allBranches(nodes), this.#recorder.current, (node) => this.#member(node));
  }

  finish(): Outline {
    for (const symbol of this.outline.symbols) symbol.doc = withoutTags(symbol.doc);
    return this.outline;
  }

  #member(node: Syntax): OutlineSymbol | undefined {
    const typeKind = TYPE_KINDS[node.type];
    if (typeKind) return this.#type(node, typeKind);
    switch (node.type) {
      case "using_directive": {
        const using = importOf(this.#source.of(node));
        if (using) this.outline.imports.push(using);
        return;
      }
      case "namespace_declaration":
      case "file_scoped_namespace_declaration":
        return void this.#enterNamespace(node);
      case "method_declaration":
        return this.#callable(node, "method");
      case "local_function_statement":
        return this.#callable(node, "function");
      case "constructor_declaration":
        return this.#callable(node, "constructor");
      case "indexer_declaration":
        return this.#callable(node, "method", INDEXER);
      case "operator_declaration":
      case "conversion_operator_declaration":
        return this.#callable(node, "method", "operator");
      case "destructor_declaration":
        return this.#callable(node, "method", "Finalize");
      case "property_declaration":
      case "event_declaration":
        return this.#data(node, "field", node, field(node, "type"));
      case "field_declaration":
      case "event_field_declaration":
        return this.#fields(node);
      case "enum_member_declaration":
        return this.#data(node, "constant", node);
      case "extension_declaration":
        this.#extended = childOfType(node, "receiver_parameter");
        this.readMembers(childOfType(node, "extension_body")?.children ?? []);
        return this.#extended = undefined;
    }
    if (this.#recorder.current) this.body.read(node);
  }

  #enterNamespace(node: Syntax): void {
    const [outer, body] = [this.#namespace, field(node, "body")];
    this.#namespace = [outer, this.#source.of(field(node, "name"))].filter(Boolean).join(".");
    if (this.outline.symbols.length === 0) this.outline.namespace = this.#namespace;
    if (!body) return;
    this.readMembers(body.children);
    this.#namespace = outer;
  }

  /** Adds the symbol that `node` declares, with a signature that runs from its attributes to `signatureEnd`. */
  #declare(node: Syntax, kind: SymbolKind, signatureEnd: number, named = node, given?: string): OutlineSymbol {
    const source = this.#source;
    const name = field(named, "name");
    const attributes = childrenOfType(node, "attribute_list");
    const start = node.children.find(({ type }) => type !== "attribute_list" && type !== "comment")?.start ??
      node.start;
    const symbol = this.#recorder.declare(kind, given ?? source.of(name), node, name?.start ?? start);
    symbol.signature = oneLine(source.text.slice(start, Math.min(signatureEnd, start + 2_000))).replace(/ ?;$/, "");
    const modifiers = childrenOfType(node, "modifier").map((each) => source.of(each));
    if (modifiers.length > 0) symbol.modifiers = modifiers.filter((word) => LINKING_MODIFIER.test(word));
    const variables = childrenOfType(childOfType(node, "type_parameter_list"), "type_parameter");
    if (variables.length > 0) symbol.typeParameters = variables.map((each) => this.#typeParameter(node, each));
    if (attributes.length > 0) this.#recorder.within(symbol, () => this.body.readAttributes(node));
    return symbol;
  }

  #typeParameter(declaration: Syntax, variable: Syntax): string {
    const source = this.#source;
    const name = source.of(field(variable, "name"));
    const clause = childrenOfType(declaration, "type_parameter_constraints_clause")
      .find(({ children }) => source.of(children[0]) === name);
    const bound = writtenType(source, clause?.children.map((each) => field(each, "type")).find(Boolean));
    return bound ? `${name} extends ${bound}` : name;
  }

  #type(node: Syntax, kind: SymbolKind): OutlineSymbol {
    const [source, recorder] = [this.#source, this.#recorder];
    const body = field(node, "body");
    const symbol = this.#declare(node, kind, body?.start ?? node.end);
    if (!recorder.current && this.#namespace !== this.outline.namespace) symbol.namespace = this.#namespace;
    const bases = kind === "enum" ? [] : operands(childOfType(node, "base_list"));
    const supertypes = bases.filter(({ type }) => type !== "argument_list")
      .flatMap((base) => writtenType(source, field(base, "type") ?? base) ?? []);
    if (supertypes.length > 0) symbol.supertypes = supertypes;
    recorder.within(symbol, () => {
      // A primary constructor's parameters are in scope in the whole class, as fields are.
      const primary = kind === "class" ? childOfType(node, "parameter_list")?.children : undefined;
      visitDocumented(source, primary ?? [], symbol, (each) => {
        if (each.type !== "parameter") return undefined;
        const member = this.#declare(each, "field", each.end);
        member.type = writtenType(source, field(each, "type"));
        if (node.type === "record_declaration") member.modifiers = ["public", "property"];
        return member;
      });
      for (const base of bases) {
        this.body.read(base.type === "argument_list" ? base : childOfType(base, "argument_list"));
      }
      this.readMembers(body?.children ?? []);
    });
    return symbol;
  }

  #callable(node: Syntax, kind: SymbolKind, name?: string): OutlineSymbol {
    const [source, recorder] = [this.#source, this.#recorder];
    const body = field(node, "body") ?? field(node, "accessors") ?? field(node, "value") ?? childOfType(node, "block");
    const symbol = this.#declare(node, kind, body?.start ?? node.end, node, name);
    const all = parametersOf(source, field(node, "parameters"));
    const own = all.filter(({ isReceiver }) => !isReceiver);
    const receiver = all.find(({ isReceiver }) => isReceiver)?.node ?? (kind === "method" ? this.#extended : undefined);
    if (own.length > 0) symbol.parameters = own.map(({ parameter }) => parameter);
    symbol.type = writtenType(source, field(node, "returns") ?? field(node, "type"));
    symbol.receiver = writtenType(source, field(receiver, "type"));
    const isVirtual = recorder.current?.kind === "interface" || /^([a-z]+ )*(virtual|override) /.test(symbol.signature);
    if (!body || !isVirtual) (symbol.modifiers ??= []).push(body ? "final" : "abstract");
    recorder.within(symbol, () => {
      own.forEach(({ node }, position) => this.body.readAttributes(node, position));
      if (receiver) recorder.local(source.of(field(receiver, "name")), recorder.self, symbol.receiver);
      const initializer = childOfType(node, "constructor_initializer");
      if (initializer) this.#chainedConstructor(symbol, initializer);
      this.body.readBody(body);
    });
    return symbol;
  }

  #chainedConstructor(constructor: OutlineSymbol, initializer: Syntax): void {
    const isBase = /^:\s*base/.test(this.#source.of(initializer));
    const type = isBase ? this.#recorder.symbols[constructor.parent]?.supertypes?.[0] : constructor.name;
    this.body.readCreation(type ?? "", initializer.start, initializer);
  }

  #fields(node: Syntax): OutlineSymbol | undefined {
    const words = childrenOfType(node, "modifier").map((each) => this.#source.of(each));
    const isConstant = words.includes("const") || (words.includes("static") && words.includes("readonly"));
    const declaration = childOfType(node, "variable_declaration");
    return childrenOfType(declaration, "variable_declarator")
      .map((each) => this.#data(node, isConstant ? "constant" : "field", each, field(declaration, "type")))[0];
  }

  #data(node: Syntax, kind: SymbolKind, named: Syntax, type?: Syntax): OutlineSymbol {
    const recorder = this.#recorder;
    const accessors = field(node, "accessors");
    const value = named === node ? field(node, "value") : operands(named)[1];
    const symbol = this.#declare(node, kind, accessors?.start ?? named.end, named);
    symbol.type = type ? writtenType(this.#source, type) : recorder.current?.name;
    if (node.type === "property_declaration") {
      const isStored = accessors?.children.some((each) =>
        !field(each, "body") || /^\W*(\w+ )?(set|init)/.test(this.#source.of(each))
      );
      (symbol.modifiers ??= []).push(isStored ? "property" : "computed");
    }
    recorder.within(symbol, () => {
      this.body.readBody(accessors);
      this.body.readBody(value);
    });
    return symbol;
  }
}

/** An XML doc comment's words. What a tag refers to stays. */
function withoutTags(doc: string): string {
  if (!doc.includes("</") && !doc.includes("/>")) return doc;
  return doc.replace(
    /<(\/?)(\w+)([^<>]*)>/g,
    (_, __, tag: string, attributes: string) =>
      /^(see|seealso|paramref|typeparamref)$/.test(tag) ? /"([^"]*)"/.exec(attributes)?.[1] ?? "" : "",
  )
    .split("\n").map((line) => line.trim()).filter(Boolean).join("\n");
}
