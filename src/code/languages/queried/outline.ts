/** Turns a query's captures into an outline. */

import { type Parser, Query } from "web-tree-sitter";
import type { Outline, OutlineSymbol, SymbolKind } from "../../outline.ts";
import { Recorder } from "../../parsing/recorder.ts";
import { commentText, moduleName, oneLine, type SourceText, type Span } from "../../parsing/source_text.ts";
import { parserFor, parseTree } from "../../parsing/tree_sitter.ts";
import type { Outliner } from "../language.ts";
import type { Queries } from "./language.ts";

interface Match extends Span {
  /** The name of its main capture. */
  role: string;
  parts: Record<string, Span | undefined>;
}

interface Compiled {
  parser: Parser;
  query: Query;
}

const PARTS = /^(name|owner|receiver|qualifier)$/;
const DECLARATIONS = /^(class|interface|enum|function|prototype|field|constant)$/;
/** Matches that start deeper are left out, so that reading them cannot overflow the stack. */
const MAX_DEPTH = 200;

const compiled = new Map<Uint8Array, Promise<Compiled>>();

export async function loadOutliner({ wasm, query: written }: Queries): Promise<Outliner> {
  const loaded = await compiled.getOrInsertComputed(wasm, async () => {
    const parser = await parserFor(wasm);
    return { parser, query: new Query(parser.language!, written) };
  });
  return (source, path) => outlineMatches(matchesIn(loaded, source.text), source, path);
}

function outlineMatches(matches: Match[], source: SourceText, path: string): Outline {
  const recorder = new Recorder(source);
  const module = recorder.declare("module", moduleName(path), { start: 0, end: source.text.length });
  const reader = new MatchReader(recorder, matches);
  recorder.within(module, () => reader.readUntil(source.text.length));
  return { namespace: "", imports: [], symbols: recorder.symbols };
}

/** In the order of the file, the outer before the inner. */
function matchesIn({ parser, query }: Compiled, text: string): Match[] {
  const tree = parseTree(parser, text);
  try {
    return query.matches(tree.rootNode, { maxStartDepth: MAX_DEPTH }).map(({ captures }) => {
      const spans = captures.map((
        { name, node },
      ): [string, Span] => [name, { start: node.startIndex, end: node.endIndex }]);
      const [role, span] = spans.find(([name]) => !PARTS.test(name))!;
      return { role, ...span, parts: Object.fromEntries(spans) };
    }).sort((a, b) => a.start - b.start || b.end - a.end);
  } finally {
    tree.delete();
  }
}

class MatchReader {
  readonly #recorder: Recorder;
  readonly #source: SourceText;
  readonly #matches: Match[];
  #next = 0;

  constructor(recorder: Recorder, matches: Match[]) {
    this.#recorder = recorder;
    this.#source = recorder.source;
    this.#matches = matches;
  }

  /** `owner` is the type whose block of methods is being read. */
  readUntil(end: number, owner?: string): void {
    const [source, recorder] = [this.#source, this.#recorder];
    let above: Match[] = [];
    let previous: { symbol: OutlineSymbol; end: number } | undefined;
    for (let match = this.#matches[this.#next]; match && match.start < end; match = this.#matches[this.#next]) {
      this.#next++;
      const { role, parts } = match;
      if (role === "comment" && previous && source.lineAt(previous.end - 1) === source.lineAt(match.start)) {
        previous.symbol.doc = `${previous.symbol.doc}\n${this.#words([match])}`.trim();
      } else if (role === "comment" || role === "attribute") above.push(match);
      else if (role === "string") recorder.text(source.of(match).replace(/^\w*#*"|"#*$/g, ""));
      else if (role === "block") this.readUntil(match.end, this.#typeName(parts.owner));
      else if (role === "call") this.#call(match);
      else if (DECLARATIONS.test(role)) {
        previous = { symbol: this.#declare(match, above, owner), end: match.end };
        above = [];
      }
    }
    recorder.comment(this.#words(above));
  }

  #declare(match: Match, above: Match[], blockOwner: string | undefined): OutlineSymbol {
    const [source, recorder, { role, parts }] = [this.#source, this.#recorder, match];
    const owner = this.#typeName(parts.owner) ?? blockOwner;
    const isFunction = role === "function" || role === "prototype";
    const isMethod = owner !== undefined || /^(class|interface)$/.test(recorder.current!.kind);
    const kind = isFunction ? (isMethod ? "method" : "function") : role as SymbolKind;
    const symbol = recorder.declare(kind, source.of(parts.name), match, parts.name?.start);
    symbol.signature = oneLine(
      source.text.slice(match.start, Math.min(match.end, match.start + 1_000)).split(/[{;]/, 1)[0]!,
    );
    symbol.receiver = owner;
    if (role === "prototype") symbol.modifiers = ["abstract"];
    let first = above.length;
    while (first > 0 && source.lineAt(above[first - 1]!.end - 1) >= symbol.startLine - 1) {
      symbol.startLine = source.lineAt(above[--first]!.start);
    }
    symbol.doc = this.#words(above.slice(first));
    recorder.comment(this.#words(above.slice(0, first)));
    recorder.within(symbol, () => this.readUntil(match.end));
    return symbol;
  }

  #call({ start, end, parts: { receiver, qualifier } }: Match): void {
    const recorder = this.#recorder;
    const subject = receiver ?? qualifier;
    const isSelf = subject && subject.end - subject.start === 4 && /^(self|Self|this)$/.test(this.#source.of(subject));
    const on = isSelf ? recorder.self : qualifier ? recorder.type(this.#typeName(qualifier)!, start) : receiver && null;
    recorder.use("call", this.#source.of({ start, end }), start, on);
  }

  /** Without its path and its arguments. */
  #typeName(span: Span | undefined): string | undefined {
    return span && this.#source.of(span).split("<", 1)[0]!.split("::").at(-1)!.replace(/^\W+/, "");
  }

  #words(matches: Match[]): string {
    return matches.filter(({ role }) => role === "comment").map((each) =>
      commentText(this.#source.of(each)).replace(/^[!<] ?/, "")
    ).join("\n");
  }
}
