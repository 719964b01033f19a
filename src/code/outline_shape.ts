/**
 * JSON leaves out empty fields, so a program's symbols come in hundreds of shapes, and V8 must look up every field
 * that linking and ranking read. With all fields present, in one order, it knows where each is.
 */

import type { FileOutline, OutlineSymbol, Use } from "./outline.ts";

/** Fails to compile if a field is forgotten. */
type Whole<Shape> = Record<keyof Shape, unknown>;

export function inOneShape(outline: FileOutline): FileOutline {
  return { ...outline, symbols: outline.symbols.map(shapedSymbol) };
}

function shapedSymbol(symbol: OutlineSymbol): OutlineSymbol {
  return {
    kind: symbol.kind,
    name: symbol.name,
    parent: symbol.parent,
    startLine: symbol.startLine,
    line: symbol.line,
    endLine: symbol.endLine,
    signature: symbol.signature,
    doc: symbol.doc,
    comments: symbol.comments,
    strings: symbol.strings,
    labels: symbol.labels,
    uses: symbol.uses?.map(shapedUse),
    locals: symbol.locals,
    parameters: symbol.parameters,
    type: symbol.type,
    value: symbol.value,
    typeParameters: symbol.typeParameters,
    supertypes: symbol.supertypes,
    language: symbol.language,
    namespace: symbol.namespace,
    receiver: symbol.receiver,
    modifiers: symbol.modifiers,
  } satisfies Whole<OutlineSymbol>;
}

function shapedUse(use: Use): Use {
  return {
    form: use.form,
    name: use.name,
    line: use.line,
    on: use.on,
    arguments: use.arguments,
    named: use.named,
    typeArguments: use.typeArguments,
    inside: use.inside,
    parameter: use.parameter,
    isListing: use.isListing,
  } satisfies Whole<Use>;
}
