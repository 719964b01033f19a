/** Python: a file's imports, classes, functions, and the variables of its top level and its classes. */

import wasm from "tree-sitter-python/tree-sitter-python.wasm" with { type: "bytes" };
import { has, type Import, type Outline, type OutlineSymbol, type SymbolKind, type Value } from "../../outline.ts";
import { Recorder } from "../../parsing/recorder.ts";
import { moduleName, oneLine, type SourceText } from "../../parsing/source_text.ts";
import { childOfType, field, isComment, type Syntax, withoutComments } from "../../parsing/syntax.ts";
import { grammar, type Parse, withParser } from "../../parsing/tree_sitter.ts";
import type { Outliner } from "../language.ts";
import { parameterNodes, parameterOf } from "./expressions.ts";
import { partsOf, writtenType } from "./hints.ts";
import { CLASS_KEYWORDS } from "./marks.ts";
import { StatementReader } from "./statements.ts";
import { plainText } from "./strings.ts";

const loadParser = grammar(wasm, ["identifier", "dotted_name", "relative_import", "string_content", "comment"]);

const ENUM_BASE = /(Enum|Flag|Choices)$/;
const PROPERTY = /^(\w*property|setter|deleter|getter|declared_attr)$/;
const ALIASED = /(^|\.)(Annotated|Optional|Union|Callable|[Ll]ist|[Dd]ict|[Tt]ype)$/;
const DESCRIBES = /^(verbose_name|description|comment|db_comment|title|label|help_text|doc)$/;

export const loadOutliner: () => Promise<Outliner> = withParser(loadParser, outlinePython);

function outlinePython(parse: Parse, source: SourceText, path: string): Outline {
  const root = parse(source, { start: 0, end: source.text.length });
  const recorder = new Recorder(source);
  const reader = new DeclarationReader(recorder);
  const name = moduleName(path.replace(/\/__init__\.py$/, ".py"));
  const module = recorder.declare("module", name, root);
  recorder.within(module, () => reader.readBody(module, root.children));
  for (const [symbol, text] of reader.descriptions) symbol.doc = `${text}\n${symbol.doc}`.trim();
  const folders = path.replace(/\/__init__\.py$/, "").split("/").slice(2, -1);
  return { namespace: folders.join("."), imports: reader.imports, symbols: recorder.symbols };
}

class DeclarationReader {
  readonly imports: Import[] = [];
  /** Docstrings, and what a field's declaration says of it. They come before any comment. */
  readonly descriptions = new Map<OutlineSymbol, string>();
  readonly #source: SourceText;
  readonly #recorder: Recorder;
  readonly #statements: StatementReader;
  /** The names that each module and class has declared. */
  readonly #names = new Map<OutlineSymbol, Set<string>>();
  /** Those that each class's own body declares, anywhere. */
  readonly #classLevel = new Map<OutlineSymbol, Set<string>>();

  constructor(recorder: Recorder) {
    this.#source = recorder.source;
    this.#recorder = recorder;
    this.#statements = new StatementReader(recorder, (node) => this.#declaration(node));
  }

  readBody(owner: OutlineSymbol, nodes: readonly Syntax[]): void {
    const first = nodes.find((node) => !isComment(node));
    const docstring = first?.type === "expression_statement" ? childOfType(first, "string") : undefined;
    if (docstring) {
      const lines = plainText(this.#source, docstring).split("\n").map((line) => line.trim());
      this.descriptions.set(owner, lines.filter(Boolean).join("\n"));
    }
    this.#statements.readBody(docstring ? nodes.filter((node) => node !== first) : nodes);
  }

  #declaration(node: Syntax): OutlineSymbol | null | undefined {
    const definition = node.type === "decorated_definition" ? field(node, "definition") : node;
    switch (definition?.type) {
      case "import_statement":
      case "import_from_statement":
      case "future_import_statement":
        return this.#import(node);
      case "function_definition":
        return this.#function(node, definition);
      case "class_definition":
        return this.#class(node, definition);
      case "type_alias_statement":
        return this.#alias(node, field(node, "left") ?? node, field(node, "right"));
      case "expression_statement":
        return node.children[0]?.type === "assignment" ? this.#variable(node.children[0]) : undefined;
    }
  }

  #import(node: Syntax): null {
    const source = this.#source;
    const from = field(node, "module_name");
    const { current, symbols } = this.#recorder;
    const line = current === symbols[0] ? undefined : source.lineAt(node.start);
    for (const item of node.children.filter((child) => child.field === "name" || child.type === "wildcard_import")) {
      const [name, alias] = [source.of(field(item, "name") ?? item), source.of(field(item, "alias"))];
      if (from) this.imports.push({ local: alias || name, from: source.of(from), name, line });
      else this.imports.push({ local: alias || name.split(".")[0]!, from: name, name: "*", line });
    }
    return null;
  }

  #declare(kind: SymbolKind, name: Syntax, node: Syntax, head: Syntax = node): OutlineSymbol {
    const { current } = this.#recorder;
    const symbol = this.#recorder.declare(kind, this.#source.of(name), node, name.start);
    const end = head.children.find((child) => child.field === "body" || isComment(child))?.start ?? head.end;
    symbol.signature = oneLine(this.#source.text.slice(head.start, Math.min(end, head.start + 1_000))).replace(
      /:$/,
      "",
    );
    this.#names.getOrInsertComputed(current!, () => new Set()).add(symbol.name);
    return symbol;
  }

  #decorators(node: Syntax): Syntax[] {
    return node.children.flatMap((child) => child.type === "decorator" ? withoutComments(child).slice(0, 1) : []);
  }

  /** A comment before the first statement stands outside the block. */
  #readBlock(symbol: OutlineSymbol, definition: Syntax): void {
    this.readBody(symbol, [...definition.children.filter(isComment), ...field(definition, "body")?.children ?? []]);
  }

  #class(node: Syntax, definition: Syntax): OutlineSymbol {
    const [source, recorder, { expressions }] = [this.#source, this.#recorder, this.#statements];
    const given = withoutComments(field(definition, "superclasses"));
    const keywords = given.filter(({ type }) => type === "keyword_argument");
    const bases = given.filter((base) => !keywords.includes(base));
    const supertypes = bases.map((base) => writtenType(source, base)).filter((type) => !/^(object|Any)$/.test(type));
    const kind = supertypes.some((type) => ENUM_BASE.test(type)) ? "enum" : "class";
    const symbol = this.#declare(kind, field(definition, "name") ?? definition, node, definition);
    if (supertypes.length > 0) symbol.supertypes = supertypes;
    const generic = /\b(?:Generic|Protocol)<([\w,]+)>/.exec(supertypes.join(" "))?.[1]?.split(",");
    const listed = withoutComments(field(definition, "type_parameters"));
    symbol.typeParameters = listed.length > 0
      ? listed.map((each) => source.of(each).replace(/\s*:\s*/, " extends "))
      : generic;
    const names = field(definition, "body")?.children.map((member) =>
      source.of(field(field(member, "definition") ?? member, "name") ?? field(member.children[0], "left"))
    );
    this.#classLevel.set(symbol, new Set(names));
    recorder.within(symbol, () => {
      for (const decorator of this.#decorators(node)) expressions.call("annotation", decorator);
      if (keywords.length > 0) {
        expressions.readArguments(recorder.use("annotation", CLASS_KEYWORDS, keywords[0]!.start), keywords);
      }
      for (const base of bases) if (base.type === "call") expressions.read(base);
      this.#readBlock(symbol, definition);
    });
    return symbol;
  }

  #function(node: Syntax, definition: Syntax): OutlineSymbol {
    const [source, recorder, { expressions }] = [this.#source, this.#recorder, this.#statements];
    const name = field(definition, "name") ?? definition;
    const decorators = this.#decorators(node);
    const marks = decorators.map((each) => source.of(field(each, "attribute") ?? each));
    const isMember = this.#classLevel.has(recorder.current!);
    const nodes = parameterNodes(field(definition, "parameters"));
    const self = isMember && !marks.includes("staticmethod") && nodes[0]
      ? parameterOf(source, nodes.shift()!).name
      : undefined;
    if (self && !marks.includes("classmethod")) this.#declareAttributes(field(definition, "body"), `${self}.`);
    const isProperty = marks.some((mark) => PROPERTY.test(mark));
    const kind = !isMember
      ? "function"
      : isProperty
      ? "field"
      : source.of(name) === "__init__"
      ? "constructor"
      : "method";
    const symbol = this.#declare(kind, name, node, definition);
    if (nodes.length > 0) symbol.parameters = nodes.map((each) => parameterOf(source, each));
    if (marks.includes("abstractmethod")) symbol.modifiers = ["abstract"];
    const hinted = (hint: Syntax | undefined): string | undefined =>
      hint && writtenType(source, hint, (extra) => expressions.read(extra)).replace(/^(Any|object)$/, "") || undefined;
    // Decorators and defaults do not see the parameters.
    const { parameters } = symbol;
    symbol.parameters = undefined;
    recorder.within(symbol, () => {
      for (const decorator of decorators) expressions.call("annotation", decorator);
      symbol.type = hinted(field(definition, "return_type"));
      parameters?.forEach((parameter, position) => {
        const [hint, fallback] = [field(nodes[position], "type"), field(nodes[position], "value")];
        const first = symbol.uses?.length ?? 0;
        parameter.type = source.of(nodes[position]).startsWith("**") ? "dict" : hinted(hint);
        if (fallback) parameter.value = expressions.read(fallback);
        for (const use of symbol.uses?.slice(first) ?? []) use.parameter = position;
      });
    });
    symbol.parameters = parameters;
    recorder.within(symbol, () => {
      if (self) recorder.bind(self, recorder.self);
      this.#readBlock(symbol, definition);
    });
    return symbol;
  }

  /** An assignment to `self.name` declares a field. It is listed before its method, which then owns the line. */
  #declareAttributes(node: Syntax | undefined, self: string): void {
    const [source, owner] = [this.#source, this.#recorder.current!];
    for (const child of node?.children ?? []) {
      if (child.type !== "assignment") {
        if (/^block$|_statement$|_clause$/.test(child.type)) this.#declareAttributes(child, self);
        continue;
      }
      const [left, hint] = [field(child, "left"), field(child, "type")];
      for (const target of left?.type === "pattern_list" ? left.children : [left]) {
        const name = field(target, "attribute");
        const text = source.of(name);
        const isNew = !this.#classLevel.get(owner)!.has(text) && !this.#names.get(owner)?.has(text);
        if (!name || !isNew || source.of(target) !== self + text) continue;
        const symbol = this.#declare("field", name, child);
        symbol.modifiers = ["assigned"];
        if (hint) symbol.type = writtenType(source, hint);
      }
    }
  }

  /** The first assignment to a name, at the top level or in a class. */
  #variable(node: Syntax): OutlineSymbol | undefined {
    const [source, recorder, { expressions }] = [this.#source, this.#recorder, this.#statements];
    const owner = recorder.current!;
    const [left, hint, right] = [field(node, "left"), field(node, "type"), field(node, "right")];
    const isNew = (name: Syntax): boolean =>
      name.type === "identifier" && !this.#names.get(owner)?.has(source.of(name));
    if (!left || !(owner.kind === "module" || this.#classLevel.has(owner))) return undefined;
    const kindOf = (name: Syntax): SymbolKind =>
      owner.kind === "enum" || (/^[A-Z][A-Z\d_]+$/.test(source.of(name)) && (owner.kind === "module" || !hint))
        ? "constant"
        : owner.kind === "module"
        ? "variable"
        : "field";
    if (left.type === "pattern_list" || right?.type === "assignment") {
      // These get their values from the statement, which is then read like any other.
      const names = [...left.type === "pattern_list" ? left.children : [left], field(right, "left") ?? node];
      for (const name of names) if (isNew(name)) this.#declare(kindOf(name), name, node);
      return undefined;
    }
    if (!isNew(left)) return undefined;
    if (right && (ALIASED.test(source.of(partsOf(right)?.[0])) || source.of(hint).endsWith("TypeAlias"))) {
      return this.#alias(node, left, right);
    }
    const bound = field(right, "arguments")?.children.find((each) => source.of(field(each, "name")) === "bound");
    if (bound && source.of(field(right, "function")).endsWith("TypeVar")) {
      return this.#alias(node, left, field(bound, "value"));
    }
    const symbol = this.#declare(kindOf(left), left, node);
    recorder.within(symbol, () => {
      if (hint) symbol.type = writtenType(source, hint, (extra) => expressions.read(extra));
      if (owner.kind === "enum") symbol.type = owner.name;
      recorder.returns(expressions.read(right));
    });
    const description = owner.kind === "module" ? undefined : descriptionOf(symbol);
    if (description) this.descriptions.set(symbol, description);
    return symbol;
  }

  #alias(node: Syntax, name: Syntax, aliased: Syntax | undefined): OutlineSymbol {
    const symbol = this.#declare("interface", partsOf(name)?.[0] ?? name, node);
    this.#recorder.within(symbol, () => {
      symbol.supertypes = [writtenType(this.#source, aliased, (extra) => this.#statements.expressions.read(extra))];
    });
    return symbol;
  }
}

/** The wording in `CharField("订单号")`, `Field(description="…")` or `PAID = 1, "已支付"`. */
function descriptionOf({ kind, value, uses = [] }: OutlineSymbol): string | undefined {
  const wording = (given: Value | undefined): Value | undefined =>
    typeof given === "number" && /^(_|\w*gettext\w*)$/.test(uses[given]!.name) ? uses[given]!.arguments?.[0] : given;
  const call = typeof value === "number" ? uses[value] : undefined;
  const isLabelledFirst = /^(?!ManyToMany|OneToOne)\w+Field$/.test(call?.name ?? "");
  const label = kind === "constant" && has(value, "items") && value.items.length === 2 ? value.items[1] : undefined;
  return [
    label,
    isLabelledFirst ? call!.arguments?.[0] : undefined,
    call?.named?.find(([name]) => DESCRIBES.test(name))?.[1],
  ]
    .map(wording).find((text) => typeof text === "string");
}
