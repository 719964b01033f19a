/** An endpoint's contract: its guards, and the fields of its request and response, inherited and nested ones too. */

import type { Route } from "../../code/structure/columns.ts";
import type { Structure } from "../../code/structure/structure.ts";
import type { SourceIndex } from "../../source/source_index.ts";
import { TextBudget } from "../../text/budget.ts";
import { printable } from "../../text/printable.ts";

interface Field {
  name: string;
  /** As declared, without modifiers. */
  declaration: string;
  summary: string;
  /** Its annotations, except those that only describe it. */
  constraints: string[];
  /** The ancestor that declares it. */
  inherited_from?: string;
}

interface Shape {
  name: string;
  path: string;
  line: number;
  fields: Field[];
}

export interface EndpointContract {
  method: string;
  /** The whole path of its URL. */
  name: string;
  symbol: string;
  signature: string;
  path: string;
  line: number;
  guards: string[];
  request: Shape[];
  response: Shape[];
  /** The types past the limit on each side, whose fields are not given. */
  omitted_types?: string[];
  kb?: string;
}

const MOST_SHAPES = 10;
const ANNOTATION = /@[\w.:]+(?:\((?:"[^"]*"|[^()"]|\([^()]*\))*\))?|^\s*#?\[.*\]\s*$/gm;
const DESCRIBING =
  /^#?[@[](Schema|ApiModelProperty|Description|Display|Excel\w*|Table\w+|Column|SugarColumn|Serial|Override|Getter|Setter)\b/;
const REQUIRED = /\brequired(Mode)?\s*=\s*(true|[\w.]*\bREQUIRED)/;
const MODIFIERS = /^((public|private|protected|internal|final|readonly|required|virtual|val|var)\s+)+|\s*\{ get;.*?\}/g;

export function contractOf(
  structure: Structure,
  source: SourceIndex,
  { method, path: name, symbol }: Route,
): EndpointContract {
  const { guards = [], request = [], response = [] } = structure.facts.contractOf(symbol) ?? {};
  const { qualifiedName, signature, path, line } = structure.symbol(symbol);
  const omitted = new Set<string>();
  const shapes = (types: number[]): Shape[] => shapesOf(structure, source, types, omitted);
  return {
    method,
    name,
    symbol: qualifiedName,
    signature,
    path,
    line,
    guards,
    request: shapes(request),
    response: shapes(response),
    ...omitted.size > 0 && { omitted_types: [...omitted] },
  };
}

function shapesOf(structure: Structure, source: SourceIndex, roots: number[], omitted: Set<string>): Shape[] {
  const types = new Set(roots);
  const shapes: Shape[] = [];
  for (const type of types) {
    if (shapes.length === MOST_SHAPES) {
      omitted.add(structure.nameOf(type));
      continue;
    }
    const lineage = new Set([type]);
    const fields = new Map<string, Field>();
    const wanted = structure.kindOf(type) === "enum" ? "constant" : "field";
    for (const owner of lineage) {
      for (const { to } of structure.outgoing(owner, ["extends"])) lineage.add(to);
      for (const id of structure.childrenOf(owner)) {
        if (structure.kindOf(id) !== wanted || /\bstatic\b/.test(structure.signatureOf(id))) continue;
        fields.getOrInsert(structure.nameOf(id), {
          ...fieldOf(structure, source, id),
          inherited_from: owner === type ? undefined : structure.nameOf(owner),
        });
        for (const { to } of structure.outgoing(id, ["references"])) if (structure.isType(to)) types.add(to);
      }
    }
    const { qualifiedName: name, path, line } = structure.symbol(type);
    if (fields.size > 0) shapes.push({ name, path, line, fields: [...fields.values()] });
  }
  return shapes;
}

function fieldOf(structure: Structure, source: SourceIndex, id: number): Field {
  const { name, signature, summary, path, startLine, line, parent } = structure.symbol(id);
  const lines = source.lines(path, Math.max(startLine, line - 12), line).filter((text) =>
    !/^\s*(\/?\*|\/\/)/.test(text)
  );
  // What stands on the same line before another declaration is not this field's.
  const head = lines.join("\n").slice(0, 2_000);
  const own = head.slice(0, Math.max(0, head.lastIndexOf(name))).split(
    structure.lineOf(parent) === line ? /[;{](?=\s)/ : /;\s*$/m,
  ).at(-1)!;
  const constraints = (own.match(ANNOTATION) ?? []).map((text) => text.trim().replace(/\s+/g, " "))
    .flatMap((text) => !DESCRIBING.test(text) ? text : REQUIRED.test(text) ? "required" : []);
  return { name, declaration: signature.replace(MODIFIERS, "") || name, summary, constraints };
}

export function renderContracts(contracts: readonly EndpointContract[], maxTokens: number): string {
  return contracts.map((contract) => {
    const { method, name, symbol, signature, guards, request, response, omitted_types: omitted, kb } = contract;
    const rows = [
      `## ${`${method} ${name}`.trim()}${kb ? ` kb=${kb}` : ""}`,
      `${symbol}: ${signature}`,
      guards.length > 0
        ? `Guards: ${guards.join(", ")}`
        : "No guard is declared on it; a filter or a gateway may have one.",
      ...shapeRows("Request", request),
      ...shapeRows("Response", response),
      ...omitted ? [`Fields not shown: those of ${omitted.join(", ")}.`] : [],
    ].map(printable);
    const budget = new TextBudget(maxTokens / contracts.length, 20);
    const left = rows.length - budget.addWhileFits(rows);
    return left === rows.length ? "" : budget.finish(left > 0 ? `  ${left} more lines: raise max_tokens.` : "");
  }).filter(Boolean).join("\n\n");
}

function shapeRows(side: string, shapes: Shape[]): string[] {
  return shapes.flatMap(({ name, fields }) => [
    `${side} ${name}:`,
    ...fields.map(({ declaration, summary, constraints, inherited_from: ancestor }) =>
      ["  " + declaration, ...constraints, summary && `— ${summary}`, ancestor && `(from ${ancestor})`].filter(Boolean)
        .join(" ")
    ),
  ]);
}
