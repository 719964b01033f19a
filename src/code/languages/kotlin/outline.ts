/** Kotlin: classes, functions and properties. What their code uses is read in body.ts. */

import type { Outline, OutlineSymbol, Parameter, SymbolKind } from "../../outline.ts";
import { Recorder } from "../../parsing/recorder.ts";
import { moduleName, oneLine, type SourceText } from "../../parsing/source_text.ts";
import { visitDocumented } from "../../parsing/syntax.ts";
import { anonymousName } from "../java/values.ts";
import { BodyReader } from "./body.ts";
import { parseKotlin } from "./parser.ts";
import { type Code, type Declaration, isDeclaration } from "./tree.ts";

const KEPT_MODIFIER = /^(abstract|private|override|companion|annotation|data)$/;
const ANNOTATION_TEXT = /@[\w.:]+(\((?:"[^"]*"|[^()"])*\))?\s*/g;
const CONSTANT_NAME = /^[A-Z][A-Z\d_]+$/;
const SIGNATURE_SOURCE_CHARS = 4_000;

export function outlineKotlin(source: SourceText, path: string): Outline {
  const { namespace, imports, annotations, members } = parseKotlin(source);
  const recorder = new Recorder(source);
  const reader = new DeclarationReader(recorder, imports.some(({ from }) => from.startsWith("io.ktor")));
  if (members.some(({ type }) => type === "fun" || type === "property")) {
    recorder.within(recorder.declare("module", moduleName(path), { start: 0, end: source.text.length }), () => {
      for (const annotation of annotations) reader.body.readAnnotation(annotation);
      reader.readMembers(members);
    });
  } else reader.readMembers(members);
  return { namespace, imports, symbols: recorder.symbols };
}

function declarationsIn(nodes: readonly Code[] | undefined): Declaration[] {
  return nodes?.filter(isDeclaration) ?? [];
}

function parametersOf(node: Declaration): Parameter[] | undefined {
  const parameters = declarationsIn(node.parameters).map(({ name, written, value, modifiers }): Parameter => ({
    name,
    type: written,
    value: value && null,
    rest: modifiers.includes("vararg") || undefined,
  }));
  return parameters.length > 0 ? parameters : undefined;
}

class DeclarationReader {
  readonly body: BodyReader;
  readonly #recorder: Recorder;
  /** The class whose members are being read. */
  #class: Declaration | undefined;

  constructor(recorder: Recorder, usesKtor: boolean) {
    this.#recorder = recorder;
    this.body = new BodyReader(recorder, (node) => this.#member(node), usesKtor);
  }

  readMembers(nodes: readonly Code[]): void {
    visitDocumented(
      this.#recorder.source,
      nodes.map((node) => ({ field: "", children: [], ...node })),
      this.#recorder.current,
      (visited) => {
        const node = visited as Code;
        if (isDeclaration(node)) return this.#member(node);
        if (this.#recorder.current) this.#initializer(() => this.body.read(node));
      },
    );
  }

  #member(node: Declaration): OutlineSymbol | undefined {
    switch (node.type) {
      case "fun":
      case "constructor":
        return this.#function(node);
      case "property":
        return this.#property(node);
      case "entry":
        return this.#entry(node);
      case "parameter":
        return undefined;
      default:
        return this.#type(node);
    }
  }

  /** Declares a symbol, and reads its annotations and then its code. */
  #declare(node: Declaration, kind: SymbolKind, name: string, read: (symbol: OutlineSymbol) => void): OutlineSymbol {
    const recorder = this.#recorder;
    const symbol = recorder.declare(kind, name, node, node.at);
    const header = recorder.source.of(node.header).slice(0, SIGNATURE_SOURCE_CHARS);
    symbol.signature = oneLine(header.replace(ANNOTATION_TEXT, "").replace(/\s\/\/.*/g, ""));
    symbol.typeParameters = node.typeParameters;
    symbol.receiver = node.receiver;
    const modifiers = node.modifiers.filter((modifier) => KEPT_MODIFIER.test(modifier));
    if (modifiers.length > 0) symbol.modifiers = modifiers;
    if (node.type === "fun" || node.type === "constructor") symbol.parameters = parametersOf(node);
    recorder.within(symbol, () => {
      for (const annotation of node.annotations) this.body.readAnnotation(annotation);
      if (node.receiver) recorder.bind("this", { cast: null, type: node.receiver });
      for (const comment of node.children) this.body.read(comment as Code);
      this.body.outsideLambdas(() => read(symbol));
    });
    return symbol;
  }

  #type(node: Declaration): OutlineSymbol {
    const { type, modifiers, supertypes = [] } = node;
    const kind = modifiers.includes("enum") ? "enum" : type === "class" || type === "object" ? "class" : "interface";
    const name = node.name ||
      (modifiers.includes("companion") ? "Companion" : anonymousName(supertypes[0]?.written ?? "Any"));
    const outer = this.#class;
    this.#class = node;
    const symbol = this.#declare(node, kind, name, (symbol) => {
      this.#recorder.bind("this", this.#recorder.self);
      if (type === "typealias" || type === "object") (symbol.modifiers ??= []).push(type === "object" ? type : "alias");
      // The superclass comes first, since `super` means it.
      const ordered = supertypes.toSorted((a, b) => Number(!a.arguments) - Number(!b.arguments));
      if (ordered.length > 0) symbol.supertypes = ordered.map(({ written }) => written);
      this.#parameterAnnotations(node);
      this.#initializer(() => {
        for (const { written, at, arguments: given } of supertypes) {
          if (given) this.body.readCreation(written, at, given);
        }
      });
      this.readMembers(node.parameters ?? []);
      this.readMembers(node.members ?? []);
    });
    this.#class = outer;
    // Set last, since in the class's methods these names mean its properties.
    symbol.parameters = parametersOf(node);
    return symbol;
  }

  /** Code that runs in the primary constructor, and so sees those of its parameters that are no properties. */
  #initializer(read: () => void): void {
    this.#recorder.block(() => {
      for (const { type, name, written = "" } of declarationsIn(this.#class?.parameters?.slice(0, 100))) {
        if (type === "parameter") this.#recorder.bind(name, { cast: null, type: written });
      }
      read();
    });
  }

  #parameterAnnotations(node: Declaration): void {
    declarationsIn(node.parameters).forEach(({ type, annotations }, position) => {
      if (type === "parameter") {
        for (const annotation of annotations) this.body.readAnnotation(annotation, position);
      }
    });
  }

  #function(node: Declaration): OutlineSymbol {
    const owner = this.#recorder.current;
    const isMember = /^(class|interface|enum|constant)$/.test(owner?.kind ?? "");
    const kind = node.type === "constructor" ? node.type : isMember ? "method" : "function";
    return this.#declare(node, kind, kind === "constructor" ? owner?.name ?? "" : node.name, (symbol) => {
      this.#parameterAnnotations(node);
      declarationsIn(node.parameters).forEach(({ value }, position) => {
        if (value) symbol.parameters![position]!.value = this.body.read(value);
      });
      if (kind !== "constructor") {
        symbol.type = node.written;
        if (!node.body && !node.value && !symbol.modifiers?.includes("abstract")) {
          (symbol.modifiers ??= []).push("abstract");
        }
      } else if (node.arguments) {
        const type = node.written === "this" ? owner?.name : owner?.supertypes?.[0];
        this.body.readCreation(type ?? "Any", node.at, node.arguments);
      }
      this.#code(node);
    });
  }

  #code({ body, value }: Declaration): void {
    this.body.read(body);
    if (value) this.#recorder.returns(this.body.read(value));
  }

  #property(node: Declaration): OutlineSymbol {
    const recorder = this.#recorder;
    const isTop = recorder.current?.kind === "module";
    const isFixed = node.modifiers.includes("val") && CONSTANT_NAME.test(node.name) &&
      (isTop || this.#class?.type === "object");
    const kind = isFixed || node.modifiers.includes("const") ? "constant" : isTop ? "variable" : "field";
    // A constructor's property has neither word among its modifiers.
    const isParameter = !node.modifiers.includes("val") && !node.modifiers.includes("var");
    return this.#declare(node, kind, node.name, (symbol) => {
      symbol.type = isParameter && node.modifiers.includes("vararg") ? `${node.written}[]` : node.written;
      if (node.value) this.#initializer(() => recorder.returns(this.body.readInitialValue(node)));
      for (const accessor of node.accessors ?? []) {
        recorder.block(() => {
          for (const annotation of accessor.annotations) this.body.readAnnotation(annotation);
          recorder.bind("field", { cast: null, type: node.written ?? "" });
          for (const { name } of declarationsIn(accessor.parameters)) recorder.local(name, null, node.written);
          if (accessor.name === "get") this.#code(accessor);
          else this.body.read(accessor.body ?? accessor.value);
        });
      }
    });
  }

  #entry(node: Declaration): OutlineSymbol {
    const type = this.#recorder.current?.name ?? "";
    return this.#declare(node, "constant", node.name, (symbol) => {
      symbol.type = type;
      if (node.arguments) this.#recorder.returns(this.body.readCreation(type, node.at, node.arguments));
      this.readMembers(node.members ?? []);
    });
  }
}
