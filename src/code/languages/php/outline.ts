/** PHP: namespaces, classes, functions and their docblocks. What their code uses is read in body.ts. */

import wasm from "tree-sitter-php/tree-sitter-php.wasm" with { type: "bytes" };
import type { Outline, OutlineSymbol, Parameter, SymbolKind } from "../../outline.ts";
import { Recorder } from "../../parsing/recorder.ts";
import { moduleName, oneLine, type SourceText } from "../../parsing/source_text.ts";
import {
  childOfType,
  childrenOfType,
  field,
  type Syntax,
  visitDocumented,
  withoutComments,
} from "../../parsing/syntax.ts";
import { grammar, type Parse, withParser } from "../../parsing/tree_sitter.ts";
import type { Outliner } from "../language.ts";
import { isOtherLanguage } from "../settings/translations.ts";
import { BodyReader } from "./body.ts";
import { annotationArguments, documentedMethod, type Tag, tagsOf, typedName } from "./docblock.ts";
import { Names } from "./names.ts";
import { declareValidatedFields, returnedArray, returnedEntries } from "./returned_array.ts";

export const loadParser: () => Promise<Parse> = grammar(wasm, [
  "name",
  "qualified_name",
  "namespace_name",
  "variable_name",
  "string",
  "comment",
  "named_type",
  "optional_type",
  "union_type",
  "primitive_type",
  "text",
  "declare_statement",
]);

const TYPE_KINDS: Record<string, SymbolKind> = {
  class_declaration: "class",
  trait_declaration: "class",
  anonymous_class: "class",
  interface_declaration: "interface",
  enum_declaration: "enum",
};
const NOT_CODE =
  /^(php_tag|comment|declare_statement|namespace_\w+|\w+_declaration|text(_interpolation)?|empty_statement)$/;
/** Version 5 is copied into its applications, and its own code would hide what is known of its models and helpers. */
const THINKPHP_ITSELF = /\/thinkphp\/(library\/|lang\/|(helper|convention|base)\.php$)/i;
/** A project's own short form of asking the container. */
const MAKES = /^(app|di|make|resolve|container)$/;
/** Laravel's scopes and ThinkPHP's searchers are handed a query of their own model. */
const TAKES_QUERY = /^(scope\p{Lu}|search\w+Attr$)/u;

export const loadOutliner: () => Promise<Outliner> = withParser(loadParser, outlinePhp);

function outlinePhp(parse: Parse, source: SourceText, path: string): Outline {
  if (THINKPHP_ITSELF.test(path) || (/\/langs?\//.test(path) && isOtherLanguage(path))) {
    return { namespace: "", imports: [], symbols: [] };
  }
  const root = parse(source, { start: 0, end: source.text.length });
  const nodes = root.children.flatMap((node) =>
    node.type === "ERROR"
      ? node.children
      : node.type === "namespace_definition"
      ? [node, ...field(node, "body")?.children ?? []]
      : node
  );
  const recorder = new Recorder(source);
  const reader = new DeclarationReader(recorder, moduleName(path));
  if (nodes.every(({ type }) => NOT_CODE.test(type) && type !== "const_declaration")) reader.readMembers(nodes);
  else recorder.within(recorder.declare("module", moduleName(path), root), () => reader.readMembers(nodes));
  const entries = returnedEntries(source, nodes);
  return { ...reader.outline, entries: entries.length > 0 ? entries : undefined };
}

export class DeclarationReader {
  readonly outline: Outline;
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  readonly #body: BodyReader;
  readonly #fileName: string;
  /** The tags of the docblock before the node that is being read, with their positions in the file. */
  #tags: Tag[] = [];

  constructor(recorder: Recorder, fileName: string) {
    this.#source = recorder.source;
    this.#recorder = recorder;
    this.#fileName = fileName;
    this.#body = new BodyReader(recorder, (node, name) => {
      this.#tags = [];
      return TYPE_KINDS[node.type] ? this.#type(node, TYPE_KINDS[node.type]!) : this.#callable(node, "function", name);
    }, (nodes) => this.readMembers(nodes));
    this.outline = { namespace: "", imports: [], symbols: recorder.symbols };
  }

  readMembers(nodes: readonly Syntax[]): void {
    const docblocks = new Map<Syntax, Syntax>();
    let last: Syntax | undefined;
    for (const node of nodes) {
      if (node.type !== "comment" && last) docblocks.set(node, last);
      last = node.type !== "comment" ? undefined : this.#source.text.startsWith("/**", node.start) ? node : last;
    }
    visitDocumented(this.#source, nodes, this.#recorder.current, (node) => {
      const docblock = docblocks.get(node);
      this.#tags = tagsOf(this.#source.of(docblock)).map((tag) => ({ ...tag, at: tag.at + docblock!.start }));
      return this.#member(node);
    });
  }

  #member(node: Syntax): OutlineSymbol | undefined {
    const typeKind = TYPE_KINDS[node.type];
    if (typeKind) return this.#type(node, typeKind);
    switch (node.type) {
      case "namespace_definition":
        this.#body.names = new Names(this.#source.of(field(node, "name")));
        this.outline.namespace ||= this.#body.names.namespace;
        return;
      case "namespace_use_declaration":
        return void this.#imports(node);
      case "use_declaration":
        return;
      case "function_definition":
        return this.#callable(node, "function");
      case "method_declaration":
        return this.#callable(node, this.#source.of(field(node, "name")) === "__construct" ? "constructor" : "method");
      case "property_declaration":
        return childrenOfType(node, "property_element").map((each) => this.#data(node, "field", each))[0];
      case "const_declaration":
        return childrenOfType(node, "const_element").map((each) => this.#data(node, "constant", each))[0];
      case "enum_case":
        return this.#data(node, "constant", node);
    }
    this.#body.variables.document(this.#tags);
    if (this.#recorder.current) this.#body.read(node);
  }

  #imports(node: Syntax): void {
    const source = this.#source;
    const group = field(node, "body");
    const prefix = group ? `${source.of(childOfType(node, "namespace_name"))}\\` : "";
    for (const clause of childrenOfType(group ?? node, "namespace_use_clause")) {
      const isClass = ![node, clause].some((each) =>
        /^(use\s+)?(function|const)\s/.test(source.text.slice(each.start, each.start + 20))
      );
      this.outline.imports.push(
        this.#body.names.addImport(prefix + source.of(clause.children[0]), source.of(field(clause, "alias")), isClass),
      );
    }
  }

  /** Adds the symbol that `node` declares, with a signature that runs from its attributes to `signatureEnd`. */
  #declare(
    node: Syntax,
    kind: SymbolKind,
    signatureEnd: number,
    name: Syntax | undefined,
    given?: string,
  ): OutlineSymbol {
    const [source, recorder, { names }] = [this.#source, this.#recorder, this.#body];
    const symbol = recorder.declare(kind, given ?? source.of(name).replace("$", ""), node, name?.start);
    const start = field(node, "attributes")?.end ?? node.start;
    symbol.signature = oneLine(source.text.slice(start, Math.min(signatureEnd, start + 2_000))).replace(/;$/, "");
    symbol.modifiers = /^[a-z ]*/.exec(symbol.signature)![0].match(/\b(abstract|static|private|protected|trait)\b/g) ??
      undefined;
    if (/class|interface|enum|function/.test(kind) && names.namespace !== this.outline.namespace) {
      symbol.namespace = names.namespace;
    }
    for (const { text } of this.#tags.filter(({ name }) => /^template(-covariant)?$/.test(name))) {
      const [, variable = "", bound] = /^(\w+)(?: (?:of|as) (\S+))?/.exec(text) ?? [];
      names.typeVariables.add(variable);
      (symbol.typeParameters ??= []).push([variable, names.ofType(bound)].filter(Boolean).join(" extends "));
    }
    recorder.within(symbol, () => {
      this.#body.readAttributes(node);
      for (const tag of this.#tags.filter(({ name }) => /(^|\\)\p{Lu}\w*$/u.test(name))) {
        const use = recorder.use("annotation", tag.name.split("\\").at(-1)!, tag.at);
        const given = annotationArguments(tag, (name) => ({ classOf: recorder.type(names.ofClass(name), tag.at) }));
        for (const [name, value] of given) recorder.argument(use, () => value, name);
      }
    });
    return symbol;
  }

  #type(node: Syntax, kind: SymbolKind): OutlineSymbol {
    const [source, recorder, tags] = [this.#source, this.#recorder, this.#tags];
    const [name, body] = [field(node, "name"), field(node, "body")];
    const symbol = this.#declare(node, kind, body?.start ?? node.end, name, name ? undefined : this.#fileName);
    const clauses = [childOfType(node, "base_clause"), childOfType(node, "class_interface_clause")];
    // A trait's methods come before the parent's, and the parent is told from the rest by not being a trait.
    const supertypes = [...childrenOfType(body, "use_declaration"), ...clauses].flatMap(withoutComments)
      .filter(({ type }) => type.endsWith("name")).map((each) => this.#body.names.ofClass(source.of(each)));
    const generic = tags.filter(({ name }) => /^(extends|implements)$/.test(name)).map((tag) =>
      this.#body.names.ofType(typedName(tag).type)
    );
    if (supertypes.length > 0) {
      symbol.supertypes = supertypes.map((type) => generic.find((each) => each?.startsWith(`${type}<`)) ?? type);
    }
    recorder.within(symbol, () => {
      if (clauses[0]) recorder.local("parent", null, this.#body.names.ofClass(source.of(clauses[0].children[0])));
      for (const tag of tags) this.#documentedMember(tag);
      this.readMembers(body?.children ?? []);
    });
    return symbol;
  }

  /** `@property` declares a field. `@method`, `@mixin` and `@see` only say where an undeclared call leads. */
  #documentedMember(tag: Tag): void {
    const [recorder, { names }] = [this.#recorder, this.#body];
    const { name, type, words } = typedName(tag);
    if (tag.name.startsWith("property") && name) {
      const property = recorder.declare("field", name, { start: tag.at, end: tag.at + 1 });
      Object.assign(property, { type: names.ofType(type), doc: words, modifiers: ["documented"] });
      property.signature = oneLine(`@${tag.name} ${type ?? ""} $${name}`);
    } else if (tag.name === "method") {
      const method = documentedMethod(tag);
      if (names.ofType(method.type)) recorder.local(`@method ${method.name}`, null, names.ofType(method.type));
    } else if (/^(mixin|see)$/.test(tag.name) && /^[\w\\]+$/.test(type ?? "")) {
      recorder.local(`@${tag.name}`, null, names.ofClass(type!));
    }
  }

  #callable(node: Syntax, kind: SymbolKind, given?: string): OutlineSymbol {
    const [source, recorder, tags, { names }] = [this.#source, this.#recorder, this.#tags, this.#body];
    const [body, list] = [field(node, "body"), withoutComments(field(node, "parameters"))];
    const symbol = this.#declare(node, kind, body?.start ?? node.end, field(node, "name"), given);
    const documented = new Map(
      tags.filter(({ name }) => name === "param").map(typedName).map(({ name, type }) => [name, type]),
    );
    const parameters = list.map((each) => this.#parameter(each, documented));
    if (parameters[0] && kind === "method" && TAKES_QUERY.test(symbol.name)) parameters[0].type ??= "Builder<this>";
    if (parameters.length > 0) symbol.parameters = parameters;
    const returned = tags.find(({ name }) => name === "return");
    symbol.type = this.#typeOf(field(node, "return_type"), returned && typedName(returned).type);
    if (kind === "function" && MAKES.test(symbol.name) && parameters[0] && !symbol.typeParameters) {
      Object.assign(symbol, { typeParameters: ["T"], type: "T" });
      parameters[0].type = "Class<T>";
    }
    if (!body) (symbol.modifiers ??= []).push("abstract");
    recorder.within(symbol, () => {
      list.forEach((each, position) => this.#body.readAttributes(each, position));
      this.#body.variables.inFunction(() => {
        const value = this.#body.read(body);
        if (node.type === "arrow_function") recorder.returns(value);
      });
    });
    if (kind === "method" && symbol.name === "rules") {
      declareValidatedFields(recorder, returnedArray(body?.children ?? []));
    }
    for (const [position, each] of list.entries()) {
      if (each.type !== "property_promotion_parameter") continue;
      this.#tags = [];
      const property = this.#declare(each, "field", each.end, field(each, "name"));
      property.type = parameters[position]!.type ?? names.ofType(source.of(field(each, "type")));
    }
    return symbol;
  }

  #parameter(node: Syntax, documented: Map<string | undefined, string | undefined>): Parameter {
    const source = this.#source;
    const name = source.of(field(node, "name")).replace(/^&?\$/, "");
    const fallback = field(node, "default_value");
    return {
      name,
      type: this.#typeOf(field(node, "type"), documented.get(name)),
      value: fallback && (fallback.type === "string" ? source.of(fallback).slice(1, -1) : null),
      rest: node.type === "variadic_parameter" || undefined,
    };
  }

  /** The language enforces the declared type, so the documented one counts only where it adds elements or the other is absent. */
  #typeOf(declared: Syntax | undefined, documented: string | undefined): string | undefined {
    const { names } = this.#body;
    const [own, other] = [names.ofType(this.#source.of(declared)), names.ofType(documented)];
    return other && (/[<[]/.test(other) || names.typeVariables.has(other.split("|")[0]!)) ? other : own ?? other;
  }

  #data(node: Syntax, kind: SymbolKind, element: Syntax): OutlineSymbol {
    const [recorder, tags] = [this.#recorder, this.#tags];
    const [name, initial] = element === node ? [field(node, "name"), field(node, "value")] : withoutComments(element);
    const symbol = this.#declare(node, kind, element.end, name);
    const tag = tags.find(({ name }) => name === "var");
    const type = element === node ? "this" : this.#typeOf(field(node, "type"), tag && typedName(tag).type);
    if (field(node, "type") || element === node) symbol.type = type;
    recorder.within(symbol, () => {
      const value = this.#body.read(initial);
      // A subclass often assigns something narrower than the docblock says, so that type is only the fallback.
      if (type && !symbol.type) recorder.type(type, node.start);
      recorder.returns(type && !symbol.type ? { cast: value, type } : value);
    });
    if (kind === "field" && symbol.name === "rule") declareValidatedFields(recorder, initial);
    return symbol;
  }
}
