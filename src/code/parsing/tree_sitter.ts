/**
 * Parses with tree-sitter and copies the named nodes into plain objects in one pass.
 * Every look at a WebAssembly node is a costly call, so the languages never hold one.
 */

import { Language, Parser, type Tree } from "web-tree-sitter";
import wasmBinary from "web-tree-sitter/web-tree-sitter.wasm" with { type: "bytes" };
import { LIMITS } from "../../base/limits.ts";
import { addressOf, cursorOf } from "./cursor.ts";
import type { SourceText, Span } from "./source_text.ts";
import { MAX_DEPTH, NO_CHILDREN, type Syntax } from "./syntax.ts";

export type Parse = (source: SourceText, span: Span) => Syntax;

/** The parser reports progress about every hundred steps; broken input can take it far longer than good input. */
const MAX_REPORTS_PER_CHAR = 0.5;

const runtime = { wasmBinary };
let runtimeReady: Promise<void> | undefined;

/** A grammar that is compiled on first use. The insides of `opaque` node types are not copied. */
export function grammar(wasm: Uint8Array, opaque: readonly string[]): () => Promise<Parse> {
  let loaded: Promise<Parse> | undefined;
  return () => loaded ??= load(wasm, new Set(opaque));
}

/** Makes a loader of `read`, with a grammar's parser as its first argument. */
export function withParser<Given extends unknown[], Result>(
  load: () => Promise<Parse>,
  read: (parse: Parse, ...given: Given) => Result,
): () => Promise<(...given: Given) => Result> {
  return async () => read.bind(undefined, await load());
}

export async function parserFor(wasm: Uint8Array): Promise<Parser> {
  await (runtimeReady ??= Parser.init(runtime));
  return new Parser().setLanguage(await Language.load(wasm));
}

/** The caller deletes the tree. */
export function parseTree(parser: Parser, text: string): Tree {
  if (text.length > LIMITS.parsedChars) throw new Error(`it has over ${LIMITS.parsedChars} characters`);
  let reportsLeft = 1_000 + text.length * MAX_REPORTS_PER_CHAR;
  const tree = parser.parse(text, null, { progressCallback: () => --reportsLeft < 0 });
  if (tree) return tree;
  parser.reset();
  throw new Error("it takes too long to parse");
}

async function load(wasm: Uint8Array, opaque: Set<string>): Promise<Parse> {
  const parser = await parserFor(wasm);
  const language = parser.language!;
  const named = Array.from(language.types, (type, id) => language.nodeTypeIsNamed(id) ? type : "");
  const isLeaf = named.map((type) => opaque.has(type));
  const fields = Array.from(language.fields, (field) => field ?? "");
  const cursor = cursorOf(runtime);

  function copyChildren(tree: number, text: string, offset: number, depth: number): readonly Syntax[] {
    if (depth > MAX_DEPTH || !cursor.gotoFirstChild(tree)) return NO_CHILDREN;
    const children: Syntax[] = [];
    do {
      const id = cursor.typeId(tree);
      const type = named[id] ?? "ERROR";
      if (!type) continue;
      const node = {
        type,
        field: fields[cursor.fieldId(tree)]!,
        start: cursor.start(tree) + offset,
        end: cursor.end(tree) + offset,
        children: isLeaf[id] ? NO_CHILDREN : copyChildren(tree, text, offset, depth + 1),
      };
      children.push(node);
      // A statement without a semicolon swallows the comments after it.
      const at = children.length;
      for (
        let last = node.children.at(-1);
        last?.type === "comment" && last.end === node.end;
        last = node.children.at(-1)
      ) {
        children.splice(at, 0, last);
        node.children = node.children.slice(0, -1);
        node.end = node.start + text.slice(node.start, last.start).trimEnd().length;
      }
    } while (cursor.gotoNextSibling(tree));
    cursor.gotoParent(tree);
    return children;
  }

  return (source, span) => {
    const tree = parseTree(parser, source.of(span));
    const address = addressOf(tree);
    cursor.root(address);
    cursor.open(address);
    try {
      return { type: "program", field: "", ...span, children: copyChildren(address, source.text, span.start, 0) };
    } finally {
      cursor.close(address);
      tree.delete();
    }
  };
}
