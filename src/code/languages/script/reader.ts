/** Reads a script's declarations: functions, classes, variables, and the functions of API, store and Vue objects. */

import type { Outline, OutlineSymbol, SymbolKind, Use } from "../../outline.ts";
import { oneLine, type SourceText } from "../../parsing/source_text.ts";
import { childOfType, field, type Syntax, visitDocumented, withoutComments } from "../../parsing/syntax.ts";
import { ExpressionReader, unwrapped } from "./expressions.ts";
import { boundNames, importsOf, loadedModule } from "./imports.ts";
import { keyOf } from "./requests.ts";

const FUNCTION_VALUE = /^(arrow_function|function_expression|generator_function)$/;
const TEXT_VALUE = /^(string|template_string|binary_expression)$/;
const VARIABLE_SIGNATURE_CHARS = 100;

export class ScriptReader extends ExpressionReader {
  readonly symbols: OutlineSymbol[];
  readonly #root: OutlineSymbol;
  readonly #positions = new Map<OutlineSymbol, number>();
  #defaultExport: string | undefined;

  /** `root` stands for the whole file. */
  constructor(source: SourceText, root: OutlineSymbol) {
    super(source);
    this.symbols = [root];
    this.#root = root;
    this.#positions.set(root, 0);
  }

  readProgram(program: Syntax): void {
    visitDocumented(this.source, program.children, this.#root, (node) => this.#statement(node, this.#root, true));
  }

  /** Drops repeated uses, and the mere reading of names that the file neither declares nor imports. */
  finish(): Outline {
    const known = new Set([...this.symbols.map(({ name }) => name), ...this.imports.map(({ local }) => local)]);
    for (const symbol of this.symbols) {
      const seen = new Set<string>();
      const isKept = ({ form, name, on }: Use): boolean => {
        const root = on === undefined || on === "this" ? name : String(on).split(".", 1)[0]!;
        return (form === "call" || known.has(root)) && seen.size < seen.add(`${form} ${on} ${name}`).size;
      };
      symbol.uses &&= symbol.uses.filter(isKept);
    }
    return { namespace: "", imports: this.imports, symbols: this.symbols, defaultExport: this.#defaultExport };
  }

  protected read(node: Syntax | undefined, owner: OutlineSymbol, declares = false): void {
    if (!node) return;
    if (FUNCTION_VALUE.test(node.type)) return this.#functionBody(node, owner);
    switch (node.type) {
      case "statement_block": {
        const scope = this.locals.length;
        visitDocumented(this.source, node.children, owner, (child) => this.#statement(child, owner, false));
        this.locals.length = scope;
        return;
      }
      case "object":
      case "class_body":
        return visitDocumented(this.source, node.children, owner, (child) => this.#member(child, owner, declares));
      case "lexical_declaration":
      case "variable_declaration":
        this.#statement(node, owner, false);
        return;
      case "for_in_statement":
      case "catch_clause":
        this.#bindUnknown(field(node, "left") ?? field(node, "parameter"));
    }
    this.readExpression(node, owner, declares);
  }

  #statement(node: Syntax, owner: OutlineSymbol, isTop: boolean): OutlineSymbol | undefined {
    switch (node.type) {
      case "import_statement":
        this.imports.push(...importsOf(this.source, node));
        return;
      case "export_statement":
        return this.#export(node, owner);
      case "function_declaration":
      case "generator_function_declaration":
        return this.#function("function", node, node, owner);
      case "class_declaration":
      case "abstract_class_declaration": {
        const symbol = this.#declare("class", node, owner, field(node, "body"));
        const parent = field(childOfType(childOfType(node, "class_heritage"), "extends_clause"), "value");
        if (parent) symbol.supertypes = [this.source.of(parent)];
        this.read(field(node, "body"), symbol, true);
        return symbol;
      }
      case "interface_declaration":
      case "type_alias_declaration": {
        const body = field(node, "body") ?? field(node, "value");
        const symbol = this.#declare("interface", node, owner, body);
        this.read(body, symbol);
        return symbol;
      }
      case "enum_declaration": {
        const symbol = this.#declare("enum", node, owner, field(node, "body"));
        visitDocumented(
          this.source,
          field(node, "body")?.children ?? [],
          symbol,
          (member) => this.#value(member, symbol),
        );
        return symbol;
      }
      case "lexical_declaration":
      case "variable_declaration":
        return withoutComments(node).map((declarator) => this.#variable(declarator, owner, isTop))[0];
      default:
        this.read(node, owner, isTop && owner.kind === "module");
    }
  }

  #export(node: Syntax, owner: OutlineSymbol): OutlineSymbol | undefined {
    const declaration = field(node, "declaration");
    const value = unwrapped(field(node, "value"));
    if (declaration) {
      const symbol = this.#statement(declaration, owner, true);
      if (/\bdefault\b/.test(this.source.text.slice(node.start, declaration.start))) this.#defaultExport = symbol?.name;
      return symbol;
    }
    if (!value) this.imports.push(...importsOf(this.source, node));
    else if (value.type === "identifier") this.#defaultExport = this.source.of(value);
    else this.read(value, owner, true);
  }

  #variable(declarator: Syntax, owner: OutlineSymbol, isTop: boolean): OutlineSymbol | undefined {
    const source = this.source;
    const pattern = field(declarator, "name");
    const value = unwrapped(field(declarator, "value"));
    const names = boundNames(source, pattern);
    const from = loadedModule(source, value);
    if (from) {
      for (const { name, key } of names) this.imports.push({ local: name, from, name: key || "*" });
      return;
    }
    if (pattern?.type === "identifier") {
      if (value && FUNCTION_VALUE.test(value.type)) return this.#function("function", declarator, value, owner);
      // A component's plain state would crowd its outline; computed values and debounced handlers hold code.
      const holdsCode = field(value, "arguments")?.children.some(({ type }) => FUNCTION_VALUE.test(type));
      if (isTop && (owner.kind === "module" || holdsCode)) return this.#value(declarator, owner);
    }
    this.addRequests(owner, this.requests.inAssignment(source.of(pattern), value));
    this.read(value, owner);
    const alias = this.aliasOf(value);
    const text = value && TEXT_VALUE.test(value.type) ? this.requests.textOf(value) : "{}";
    for (const { name, key } of names) {
      this.locals.push({ name, alias: alias && key ? `${alias}.${key}` : alias, text });
    }
  }

  /** A named value that is not a function. */
  #value(node: Syntax, owner: OutlineSymbol): OutlineSymbol {
    const value = unwrapped(field(node, "value"));
    const isText = value !== undefined && TEXT_VALUE.test(value.type);
    const isConstant = isText || owner.kind === "enum" || value?.type === "number";
    const symbol = this.#declare(isConstant ? "constant" : "variable", node, owner);
    symbol.signature = oneLine(this.source.of(node).split("\n", 1)[0]!, VARIABLE_SIGNATURE_CHARS);
    if (isText) symbol.value = this.requests.textOf(value);
    symbol.type = this.aliasOf(value) || undefined;
    this.read(value, symbol, true);
    return symbol;
  }

  #member(node: Syntax, owner: OutlineSymbol, declares: boolean): OutlineSymbol | undefined {
    const value = node.type === "method_definition" ? node : unwrapped(field(node, "value"));
    if (!value) {
      this.read(node, owner);
      return;
    }
    const key = keyOf(this.source, node);
    if (value === node || FUNCTION_VALUE.test(value.type)) {
      // Vue's `data` holds the component's own state, and a prop's `default` or a route's `component` is no behaviour.
      const isNamed = declares && !/^(data|default|component)$/.test(key);
      if (isNamed) return this.#function(key === "constructor" ? "constructor" : "method", node, value, owner);
      this.#functionBody(value, owner);
      return;
    }
    const isShared = declares && this.#root.kind === "module" && key !== "url";
    if (isShared && TEXT_VALUE.test(value.type) && /^[^\s]*\/[^\s]*$/.test(this.requests.textOf(value))) {
      return this.#value(node, owner);
    }
    if (key === "mixins") owner.supertypes = withoutComments(value).map((mixin) => this.aliasOf(mixin));
    this.addRequests(owner, this.requests.inAssignment(key, value));
    // Registering a component is not yet rendering it.
    if (key !== "components" || value.type !== "object") this.read(value, owner, declares);
    else for (const entry of value.children) if (entry.type === "pair") this.read(field(entry, "value"), owner);
  }

  #function(kind: SymbolKind, named: Syntax, code: Syntax, owner: OutlineSymbol): OutlineSymbol {
    const symbol = this.#declare(kind, named, owner, field(code, "body"));
    this.#functionBody(code, symbol, true);
    return symbol;
  }

  #functionBody(code: Syntax, owner: OutlineSymbol, isOwnCode = false): void {
    const scope = this.locals.length;
    const body = field(code, "body");
    this.#bindUnknown(field(code, "parameters") ?? field(code, "parameter"));
    if (isOwnCode && body && TEXT_VALUE.test(body.type)) owner.value = this.requests.textOf(body);
    this.read(body, owner);
    this.locals.length = scope;
  }

  #bindUnknown(pattern: Syntax | undefined): void {
    for (const { name } of boundNames(this.source, pattern)) this.locals.push({ name, alias: "", text: "{}" });
  }

  #declare(kind: SymbolKind, node: Syntax, owner: OutlineSymbol, body?: Syntax): OutlineSymbol {
    const source = this.source;
    const name = oneLine(keyOf(source, node));
    const symbol = source.symbol(kind, name, this.#positions.get(owner)!, node, field(node, "name")?.start);
    if (body) symbol.signature = oneLine(source.text.slice(node.start, body.start)).replace(/ ?=>?$/, "");
    this.#positions.set(symbol, this.symbols.push(symbol) - 1);
    return symbol;
  }
}
