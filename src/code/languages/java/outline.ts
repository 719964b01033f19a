/** Java: types and their members. What the members' code uses is read in body.ts. */

import type { Import, Outline, OutlineSymbol, SymbolKind } from "../../outline.ts";
import { Recorder } from "../../parsing/recorder.ts";
import { oneLine, type SourceText } from "../../parsing/source_text.ts";
import {
  childOfType,
  childrenOfType,
  field,
  isComment,
  type Syntax,
  visitDocumented,
  withoutComments,
} from "../../parsing/syntax.ts";
import { BodyReader } from "./body.ts";
import { parametersOf } from "./parameters.ts";
import { parseJava } from "./parser.ts";
import { anonymousName } from "./values.ts";

const TYPE_KINDS: Record<string, SymbolKind> = {
  class_declaration: "class",
  record_declaration: "class",
  interface_declaration: "interface",
  annotation_type_declaration: "interface",
  enum_declaration: "enum",
};

const MODIFIER = /\b(abstract|static|private|final|transient)\b/g;
const ACCESSOR_BODY =
  /^\{\s*(return (this\.)?\w+;|(this\.)?\w+ = \w+( == null \? null : \w+\.trim\(\))?;(\s*return this;)?)\s*\}$/;

export function outlineJava(source: SourceText): Outline {
  const { children } = parseJava(source.text);
  const imports: Import[] = [];
  let namespace = "";
  const isHeader = ({ type }: Syntax): boolean => type === "package" || type === "import";
  const header = children.filter(isHeader);
  for (const node of header) {
    const path = source.of(childOfType(node, "path")).replace(/\s+/g, "");
    const dot = path.lastIndexOf(".");
    const name = path.slice(dot + 1);
    if (node.type === "package") namespace = path;
    else if (name) imports.push({ local: name, from: path.slice(0, Math.max(0, dot)), name });
  }
  const recorder = new Recorder(source);
  // A comment above the imports is a licence, and describes no class.
  const headerEnd = header.at(-1)?.end ?? 0;
  const members = children.filter((node) => isComment(node) ? node.start >= headerEnd : !isHeader(node));
  new DeclarationReader(recorder).readMembers(members);
  return { namespace, imports, symbols: recorder.symbols };
}

class DeclarationReader {
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  readonly #body: BodyReader;
  /** Those of the record that is being read, which its compact constructor takes. */
  #components: Syntax | undefined;

  constructor(recorder: Recorder) {
    this.#source = recorder.source;
    this.#recorder = recorder;
    this.#body = new BodyReader(recorder, {
      local: (node) => void this.#member(node),
      anonymous: (type, body) => this.#anonymous(type, body),
    });
  }

  readMembers(nodes: readonly Syntax[]): void {
    visitDocumented(this.#source, nodes, this.#recorder.current, (node) => this.#member(node));
  }

  #member(node: Syntax): OutlineSymbol | undefined {
    const typeKind = TYPE_KINDS[node.type];
    if (typeKind) return this.#type(node, typeKind);
    switch (node.type) {
      case "method_declaration":
        return this.#method(node, "method");
      case "constructor_declaration":
      case "compact_constructor_declaration":
        return this.#method(node, "constructor");
      case "field_declaration":
      case "constant_declaration":
        return node.children.filter((child) => child.field === "declarator")
          .map((declarator) => this.#field(node, declarator))[0];
      case "enum_constant":
        return this.#enumValue(node);
    }
    if (this.#recorder.current) this.#body.read(node);
  }

  /** Adds the symbol that `node` declares, with a signature that runs from its modifiers to `signatureEnd`. */
  #declare(node: Syntax, kind: SymbolKind, signatureEnd: number, named = node): OutlineSymbol {
    const source = this.#source;
    const name = field(named, "name");
    const symbol = this.#recorder.declare(kind, source.of(name), node, name?.start);
    const modifiers = childOfType(node, "modifiers");
    const declaration = source.text.slice(modifiers?.children.at(-1)?.end ?? node.start, signatureEnd);
    symbol.signature = oneLine(declaration.replace(/@(?!interface)[\w.]+(\((?:"[^"]*"|[^()"])*\))?\s*/g, ""))
      .replace(/;$/, "");
    const typeParameters = withoutComments(childOfType(node, "type_parameters"));
    if (typeParameters.length > 0) symbol.typeParameters = typeParameters.map((each) => oneLine(source.of(each)));
    symbol.modifiers = keywordsIn(source, modifiers).match(MODIFIER) ?? undefined;
    if (modifiers?.children.length) this.#recorder.within(symbol, () => this.#body.readAnnotations(modifiers));
    return symbol;
  }

  #type(node: Syntax, kind: SymbolKind): OutlineSymbol {
    const body = field(node, "body");
    const symbol = this.#declare(node, kind, body?.start ?? node.end);
    const supertypes = childrenOfType(node, "supertypes").flatMap(withoutComments);
    if (supertypes.length > 0) symbol.supertypes = supertypes.map((type) => this.#source.of(type));
    if (node.type === "annotation_type_declaration") (symbol.modifiers ??= []).push("annotation");
    const components = field(node, "parameters");
    const outer = this.#components;
    this.#components = components;
    this.#recorder.within(symbol, () => {
      visitDocumented(this.#source, components?.children ?? [], symbol, (component) => this.#component(component));
      this.readMembers(body?.children ?? []);
    });
    this.#components = outer;
    // Set last, since in the record's code these names mean its fields.
    if (components) symbol.parameters = parametersOf(this.#source, components);
    return symbol;
  }

  #component(node: Syntax): OutlineSymbol {
    const symbol = this.#declare(node, "field", node.end);
    const [component] = parametersOf(this.#source, { ...node, children: [node] });
    symbol.type = component?.rest ? `${component.type}[]` : component?.type;
    return symbol;
  }

  #anonymous(type: Syntax, body: Syntax): void {
    const written = this.#source.of(type);
    const symbol = this.#recorder.declare("class", anonymousName(written), { start: type.start, end: body.end });
    symbol.signature = oneLine(`new ${written}()`);
    symbol.supertypes = [written];
    this.#recorder.within(symbol, () => this.readMembers(body.children));
  }

  #method(node: Syntax, kind: SymbolKind): OutlineSymbol {
    const source = this.#source;
    const [body, list] = [field(node, "body"), field(node, "parameters")];
    const symbol = this.#declare(node, kind, body?.start ?? node.end);
    const parameters = parametersOf(source, node.type === "compact_constructor_declaration" ? this.#components : list);
    if (parameters.length > 0) symbol.parameters = parameters;
    if (kind === "method") symbol.type = source.of(field(node, "type"));
    if (!body) (symbol.modifiers ??= []).push("abstract");
    const isMapped = symbol.uses?.some(({ name }) => name.endsWith("Mapping"));
    if (!isMapped && /^(get|set|is)[A-Z]/.test(symbol.name) && ACCESSOR_BODY.test(source.of(body))) {
      symbol.kind = "accessor";
    }
    this.#recorder.within(symbol, () => {
      withoutComments(list).filter(({ type }) => type !== "receiver_parameter").forEach((each, position) =>
        this.#body.readAnnotations(childOfType(each, "modifiers"), position)
      );
      this.#body.read(body);
      const fallback = field(node, "value");
      if (fallback) this.#recorder.returns(this.#body.read(fallback));
    });
    return symbol;
  }

  #field(node: Syntax, declarator: Syntax): OutlineSymbol {
    const source = this.#source;
    const modifiers = keywordsIn(source, childOfType(node, "modifiers"));
    const isConstant = node.type === "constant_declaration" ||
      (/\bstatic\b/.test(modifiers) && /\bfinal\b/.test(modifiers));
    const symbol = this.#declare(node, isConstant ? "constant" : "field", declarator.end, declarator);
    symbol.type = source.of(field(node, "type")) + source.of(field(declarator, "dimensions"));
    const value = field(declarator, "value");
    if (value) this.#recorder.within(symbol, () => this.#recorder.returns(this.#body.readAs(value, symbol.type)));
    return symbol;
  }

  #enumValue(node: Syntax): OutlineSymbol {
    const body = field(node, "body");
    const type = this.#recorder.current?.name ?? "";
    const symbol = this.#declare(node, "constant", body?.start ?? node.end);
    symbol.type = type;
    this.#recorder.within(symbol, () => {
      if (field(node, "arguments")) this.#recorder.returns(this.#body.readCreation(type, node.start, node));
      this.readMembers(body?.children ?? []);
    });
    return symbol;
  }
}

/** The text of a list of modifiers, without its annotations. */
function keywordsIn({ text }: SourceText, modifiers: Syntax | undefined): string {
  if (!modifiers) return "";
  let [keywords, from] = ["", modifiers.start];
  for (const { start, end } of modifiers.children) {
    keywords += text.slice(from, start);
    from = end;
  }
  return keywords + text.slice(from, modifiers.end);
}
