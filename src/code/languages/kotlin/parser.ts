/**
 * Parses a Kotlin file's declarations. The tree-sitter grammar is not used, because it takes an annotated class for
 * an infix expression without any error, and gives up on a class body that stands on one line.
 */

import type { Import } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { words } from "../java/values.ts";
import { ExpressionParser } from "./expression_parser.ts";
import { nameOf, Tokens } from "./tokens.ts";
import type { Code, Comment, Declaration, TypeUse } from "./tree.ts";
import { parseType, parseTypeArguments, parseTypeParameters } from "./type_parser.ts";

export interface KotlinFile {
  namespace: string;
  imports: Import[];
  annotations: TypeUse[];
  members: Code[];
}

type Prefix = Pick<Declaration, "modifiers" | "annotations" | "start" | "header">;

const MODIFIERS = words(`public private protected internal open abstract final sealed data enum annotation inner value
  inline companion override lateinit const suspend tailrec operator infix external expect actual vararg noinline
  crossinline`);
const AFTER_MODIFIER = words("class interface object typealias fun val var constructor get set @");

export function parseKotlin(source: SourceText): KotlinFile {
  return new Parser(source, new Tokens(source.text)).file();
}

class Parser extends ExpressionParser {
  file(): KotlinFile {
    const { tokens } = this;
    const file: KotlinFile = { namespace: "", imports: [], annotations: [], members: [] };
    while (tokens.at("@") && tokens.peek(1).text === "file") file.annotations.push(...this.#annotations());
    if (tokens.skip("package")) file.namespace = this.#path().join(".");
    while (tokens.skip("import")) {
      const path = this.#path();
      const name = path.pop() ?? "";
      file.imports.push({ local: tokens.skip("as") ? nameOf(tokens.take()) : name, from: path.join("."), name });
      tokens.skip(";");
    }
    tokens.takeComments(tokens.end);
    // A stray closing brace ends one run of members.
    while (!tokens.isDone) for (const member of this.#members()) file.members.push(member);
    return file;
  }

  protected override declaration(isMember: boolean): Code | undefined {
    const { tokens } = this;
    const prefix = this.#prefix(false);
    if (tokens.at("fun") && tokens.peek(1).text === "interface") tokens.take();
    const word = tokens.next.text;
    if (word === "class" || word === "interface" || word === "object") return this.#class(word, prefix);
    if (word === "fun") return this.#function(prefix);
    if (word === "val" || word === "var") return this.#property(prefix, isMember);
    if (isMember && word === "constructor") return this.#secondaryConstructor(prefix);
    if (isMember && word === "typealias") return this.#alias(prefix);
    if (isMember && tokens.peek(1).text === "{" && tokens.skip("init")) return this.block();
    return prefix.annotations.length > 0 ? this.expression() : undefined;
  }

  #members(): Code[] {
    return this.itemsInBraces(() => this.declaration(true) ?? this.expression());
  }

  #path(): string[] {
    const { tokens } = this;
    const names: string[] = [];
    do names.push(nameOf(tokens.take())); while (tokens.skip("."));
    tokens.skip(";");
    return names;
  }

  #prefix(isParameter: boolean): Prefix {
    const { tokens } = this;
    const { start } = tokens.next;
    const prefix: Prefix = { modifiers: [], annotations: [], start, header: { start, end: start } };
    for (;;) {
      const { text, kind } = tokens.peek(1);
      const goesOn = isParameter ? kind === "name" || text === "@" : MODIFIERS.has(text) || AFTER_MODIFIER.has(text);
      if (goesOn && MODIFIERS.has(tokens.next.text)) prefix.modifiers.push(tokens.take().text);
      else if (!tokens.at("@")) return prefix;
      else {
        for (const annotation of this.#annotations()) prefix.annotations.push(annotation);
        prefix.header.start = tokens.next.start;
      }
    }
  }

  /** `@Name(…)`, `@field:Name` or `@get:[One Two]`. */
  #annotations(): TypeUse[] {
    const { tokens } = this;
    const at = tokens.take().start;
    if (tokens.peek(1).text === ":") tokens.position += 2;
    const single = (): TypeUse => {
      const written = this.#path().join(".");
      if (tokens.at("<")) parseTypeArguments(tokens);
      return { written, at, arguments: tokens.at("(") && tokens.isAdjacent ? this.callArguments() : [] };
    };
    if (!tokens.skip("[")) return [single()];
    const all: TypeUse[] = [];
    while (tokens.next.kind === "name") all.push(single());
    tokens.skip("]");
    return all;
  }

  #begin(type: Declaration["type"], prefix: Prefix): Declaration {
    return { type, field: "", children: [], name: "", at: this.tokens.next.start, end: prefix.start, ...prefix };
  }

  #name(node: Declaration): void {
    if (this.tokens.next.kind !== "name") return;
    node.at = this.tokens.next.start;
    node.name = nameOf(this.tokens.take());
  }

  #finish(node: Declaration): Declaration {
    node.end = Math.max(this.tokens.end, node.at);
    node.children = this.tokens.takeComments(node.end);
    return node;
  }

  #class(type: "class" | "interface" | "object", prefix: Prefix): Declaration {
    const { tokens } = this;
    const node = this.#begin(type, prefix);
    tokens.take();
    if (!tokens.next.startsLine) this.#name(node);
    node.typeParameters = parseTypeParameters(tokens);
    const before = tokens.position;
    if (type === "class") this.#prefix(false);
    if (type !== "class" || !tokens.skip("constructor")) tokens.position = before;
    if (tokens.at("(")) node.parameters = this.#parameters();
    const delegates: Code[] = [];
    for (let more = tokens.skip(":"); more; more = tokens.skip(",")) {
      const supertype: TypeUse = { at: tokens.next.start, written: parseType(tokens) };
      if (tokens.at("(") && !tokens.next.startsLine) supertype.arguments = this.callArguments();
      if (tokens.skip("by")) delegates.push(this.delegate());
      (node.supertypes ??= []).push(supertype);
    }
    this.#skipConstraints();
    node.header.end = tokens.end;
    const hasBody = tokens.skip("{");
    const entries = hasBody && prefix.modifiers.includes("enum") ? this.#entries() : [];
    node.members = [...delegates, ...entries, ...hasBody ? this.#members() : []];
    return this.#finish(node);
  }

  #entries(): Code[] {
    const { tokens } = this;
    const entries: Code[] = [];
    do {
      for (const comment of tokens.takeComments(tokens.next.start)) entries.push(comment);
      const node = this.#begin("entry", this.#prefix(false));
      this.#name(node);
      if (!node.name) break;
      if (tokens.at("(")) node.arguments = this.callArguments();
      node.header.end = tokens.end;
      if (tokens.skip("{")) node.members = this.#members();
      entries.push(this.#finish(node));
    } while (tokens.skip(","));
    return entries;
  }

  #parameters(): (Declaration | Comment)[] {
    const { tokens } = this;
    const parameters = this.itemsInBrackets(")", () => {
      const comments = tokens.takeComments(tokens.next.start);
      const prefix = this.#prefix(true);
      const node = this.#begin(tokens.skip("val", "var") ? "property" : "parameter", prefix);
      this.#name(node);
      if (tokens.skip(":")) node.written = parseType(tokens);
      if (tokens.skip("=")) node.value = this.expression();
      node.header.end = tokens.end;
      return [...comments, this.#finish(node)];
    });
    return [...parameters.flat(), ...tokens.takeComments(tokens.end)];
  }

  #skipConstraints(): void {
    const { tokens } = this;
    for (let more = tokens.skip("where"); more; more = tokens.skip(",")) {
      parseType(tokens);
      if (tokens.skip(":")) parseType(tokens);
    }
  }

  /** `List<Order>.total` reads as one type, whose last part is the name. */
  #receiverAndName(node: Declaration): void {
    const { tokens } = this;
    const written = parseType(tokens);
    const last = tokens.peek(-1);
    if (!written || last.kind !== "name") return;
    Object.assign(node, { name: nameOf(last), at: last.start });
    node.receiver = written.slice(0, -node.name.length - 1) || undefined;
  }

  #function(prefix: Prefix): Declaration {
    const { tokens } = this;
    const node = this.#begin("fun", prefix);
    tokens.take();
    node.typeParameters = parseTypeParameters(tokens);
    if (!tokens.at("(") || tokens.peek(1).text === "(") this.#receiverAndName(node);
    return this.#signatureAndBody(node);
  }

  #signatureAndBody(node: Declaration): Declaration {
    const { tokens } = this;
    if (tokens.at("(")) node.parameters = this.#parameters();
    if (tokens.skip(":")) node.written = parseType(tokens);
    this.#skipConstraints();
    node.header.end = tokens.end;
    // `constructor(…) : this(…)`
    if (node.type === "constructor" && tokens.at("(")) node.arguments = this.callArguments();
    if (tokens.at("{")) node.body = this.block();
    else if (tokens.skip("=")) node.value = this.expression();
    return this.#finish(node);
  }

  #secondaryConstructor(prefix: Prefix): Declaration {
    const node = this.#begin("constructor", prefix);
    this.tokens.take();
    return this.#signatureAndBody(node);
  }

  #property(prefix: Prefix, isMember: boolean): Declaration {
    const { tokens } = this;
    const node = this.#begin("property", prefix);
    node.modifiers.push(tokens.take().text);
    node.typeParameters = parseTypeParameters(tokens);
    if (tokens.at("(") && !isMember) node.parts = this.pattern().parts;
    else this.#receiverAndName(node);
    if (tokens.skip(":")) node.written = parseType(tokens);
    if (tokens.at("=", "by")) {
      if (tokens.take().text === "by") node.modifiers.push("by");
      node.value = this.expression();
    }
    node.header.end = tokens.end;
    for (let accessor = isMember && this.#accessor(); accessor; accessor = this.#accessor()) {
      (node.accessors ??= []).push(accessor);
    }
    return this.#finish(node);
  }

  #accessor(): Declaration | undefined {
    const { tokens } = this;
    const before = tokens.position;
    tokens.skip(";");
    const node = this.#begin("fun", this.#prefix(false));
    if (tokens.at("get", "set")) {
      this.#name(node);
      return this.#signatureAndBody(node);
    }
    tokens.position = before;
  }

  #alias(prefix: Prefix): Declaration {
    const { tokens } = this;
    const node = this.#begin("typealias", prefix);
    tokens.take();
    this.#name(node);
    node.typeParameters = parseTypeParameters(tokens);
    if (tokens.skip("=")) node.supertypes = [{ at: tokens.next.start, written: parseType(tokens) }];
    node.header.end = tokens.end;
    return this.#finish(node);
  }
}
