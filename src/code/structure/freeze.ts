/** Turns the linked program into the arrays that are cached and served. */

import { CHANNELS } from "../facts/channels/table.ts";
import { CHANNEL_NAMES, type Contract, type Fact } from "../facts/fact.ts";
import type { Findings } from "../frameworks/codebase.ts";
import { literalArguments, type OutlineSymbol, SYMBOL_KINDS } from "../outline.ts";
import { oneLine } from "../parsing/source_text.ts";
import { asMember } from "../resolving/members.ts";
import type { Declared } from "../resolving/program.ts";
import type { Resolver } from "../resolving/resolver.ts";
import { declaredIn } from "../resolving/types.ts";
import {
  compareText,
  FACT_FLAGS,
  type FactColumns,
  groupPositions,
  type Link,
  RELATIONS,
  stringColumn,
  type StructureColumns,
} from "./columns.ts";
import type { MentionColumns } from "./mentions.ts";

const SUMMARY_CHARS = 80;
const DETAIL_CHARS = 200;
const DESCRIBING_ANNOTATION =
  /^(Operation|ApiOperation|Api|Tag|Schema|ApiModel|ApiModelProperty|Description|Display(Name)?)$/;
const DESCRIBING_ELEMENT = /^(|summary|description|value|title|name|tags)$/i;

export function freeze(
  resolver: Resolver,
  { facts, frameworks }: Findings,
  mentions: MentionColumns,
): StructureColumns {
  const { files, declared, links } = resolver.program;
  const symbols = declared.map(({ symbol }) => symbol);
  const names = [...new Set(symbols.map(({ name }) => name))]
    .map((name) => ({ name, folded: name.toLowerCase() }))
    .sort((a, b) => compareText(a.folded, b.folded))
    .map(({ name }) => name);
  const nameNumbers = new Map(names.map((name, index) => [name, index]));
  const symbolNames = new Uint32Array(symbols.map(({ name }) => nameNumbers.get(name)!));
  const firstSymbols = new Uint32Array(files.length + 1);
  const symbolFiles = new Uint32Array(symbols.length);
  files.forEach((file, index) => {
    firstSymbols[index + 1] = firstSymbols[index]! + file.declared.length;
    symbolFiles.fill(index, firstSymbols[index], firstSymbols[index + 1]);
  });
  const parents = new Int32Array(declared.map(({ owner }) => owner?.id ?? -1));
  const distinct: Link[] = [];
  for (const list of links) for (const link of list ? distinctLinks(list) : []) distinct.push(link);
  return {
    files: {
      paths: stringColumn(files.map(({ outline }) => outline.path)),
      namespaces: stringColumn(files.map(({ outline }) => outline.namespace)),
      kinds: files.map(({ outline }) => outline.kind),
      languages: files.map(({ outline }) => outline.language),
      projectLengths: new Uint16Array(files.map(({ project }) => project.length)),
      firstSymbols,
    },
    names: stringColumn(names),
    symbolsByName: groupPositions(symbolNames, names.length),
    symbols: {
      names: symbolNames,
      kinds: new Uint8Array(symbols.map(({ kind }) => SYMBOL_KINDS.indexOf(kind))),
      files: symbolFiles,
      parents,
      children: groupPositions(new Uint32Array(parents.map((parent) => parent + 1)), symbols.length + 1),
      startLines: new Uint32Array(symbols.map(({ startLine }) => startLine)),
      lines: new Uint32Array(symbols.map(({ line }) => line)),
      endLines: new Uint32Array(symbols.map(({ endLine }) => endLine)),
      signatures: stringColumn(symbols.map(({ signature }) => signature)),
      summaries: stringColumn(declared.map(summaryOf)),
    },
    links: linkColumns(distinct, symbols.length),
    facts: factColumns(resolver, facts),
    mentions,
    frameworks,
  };
}

/** One link for each target, relation and receiver, at its first line; but every line that writes. */
function distinctLinks(links: Link[]): Link[] {
  if (links.length < 2) return links;
  const kept = new Map<number, Link[]>();
  return links.sort((a, b) => a.line - b.line).filter((link) => {
    const toSame = kept.get(link.to);
    if (!toSame) return kept.set(link.to, [link]);
    const known = toSame.findLast(({ relation, receiver }) => relation === link.relation && receiver === link.receiver);
    if (!known || (link.relation === "writes" && link.line !== known.line)) return toSame.push(link);
    if (known.certainty === "guessed" && link.certainty === "resolved") Object.assign(known, link);
    return false;
  });
}

function linkColumns(links: Link[], symbolCount: number): StructureColumns["links"] {
  const from = new Uint32Array(links.map((link) => link.from));
  const to = new Uint32Array(links.map((link) => link.to));
  return {
    from,
    to,
    relations: new Uint8Array(links.map(({ relation }) => RELATIONS.indexOf(relation))),
    guessed: new Uint8Array(links.map(({ certainty }) => Number(certainty === "guessed"))),
    lines: new Uint32Array(links.map(({ line }) => line)),
    receivers: new Int32Array(links.map(({ receiver }) => receiver)),
    outgoing: groupPositions(from, symbolCount),
    incoming: groupPositions(to, symbolCount),
  };
}

function factColumns(resolver: Resolver, stated: readonly Fact[]): FactColumns {
  const identity = ({ channel, role, key, method, access, symbol, line }: Fact): string =>
    `${channel} ${role} ${method} ${access} ${symbol.id} ${line} ${key}`;
  const normal = new Map(CHANNEL_NAMES.map((channel) => [channel, new Map<string, string>()]));
  const rows = [...new Map(stated.map((fact) => [identity(fact), fact])).values()]
    .map((fact) => ({
      fact,
      channel: CHANNEL_NAMES.indexOf(fact.channel),
      key: normal.get(fact.channel)!.getOrInsertComputed(fact.key, (key) => CHANNELS[fact.channel].normalise(key)),
    }))
    .sort((a, b) =>
      a.channel - b.channel || compareText(a.key, b.key) || a.fact.symbol.id - b.fact.symbol.id ||
      a.fact.line - b.fact.line
    );
  const facts = rows.map(({ fact }) => fact);
  const symbols = new Uint32Array(facts.map(({ symbol }) => symbol.id));
  const flagsOf = ({ role, certainty, access }: Fact): number =>
    (role === "consumes" ? FACT_FLAGS.consumes : 0) | (certainty === "guessed" ? FACT_FLAGS.guessed : 0) |
    (access ? FACT_FLAGS[access] : 0);
  const routes = facts.filter(({ channel, role }) => channel === "http" && role === "provides");
  return {
    channels: new Uint8Array(rows.map(({ channel }) => channel)),
    normalKeys: stringColumn(rows.map(({ key }) => key)),
    keys: stringColumn(facts.map(({ key }) => key)),
    flags: new Uint8Array(facts.map(flagsOf)),
    symbols,
    lines: new Uint32Array(facts.map(({ line }) => line)),
    baseLengths: new Uint16Array(facts.map(({ base = "" }) => base.length)),
    methods: stringColumn(facts.map(({ method = "" }) => method)),
    details: stringColumn(facts.map(({ detail }) => detail ? oneLine(detail, DETAIL_CHARS) : "")),
    bySymbol: groupPositions(symbols, resolver.program.declared.length),
    contracts: new Map(routes.map((route) => [route.symbol.id, contractOf(resolver, route)])),
  };
}

/** What the framework did not state comes from the handler's signature. */
function contractOf({ members }: Resolver, { symbol, contract = {} }: Fact): Contract<number> {
  const handler = asMember(symbol);
  const ids = (types: Declared[]): number[] => [...new Set(types.map(({ id }) => id))];
  return {
    guards: contract.guards ?? [],
    request: ids(contract.request ?? members.parametersOf(handler).flatMap(declaredIn)),
    response: ids(contract.response ?? declaredIn(members.resultOf(handler))),
  };
}

/** An error constant without a comment is described by its message. */
function summaryOf({ symbol, summary }: Declared): string {
  const { kind, doc, strings, value } = symbol;
  const text = describingAnnotation(symbol) ??
    /^(?:@description:?)?(?!created? |by |author\b)([^@\n].*)/im.exec(doc)?.[1] ?? summary ??
    (kind === "constant" && typeof value === "number" ? strings?.at(-1) : undefined);
  return text ? oneLine(text.replace(/<\/?p>|[=-]{3,}/g, ""), SUMMARY_CHARS) : "";
}

function describingAnnotation({ uses }: OutlineSymbol): string | undefined {
  const annotation = uses?.find(({ form, name, parameter }) =>
    form === "annotation" && parameter === undefined && DESCRIBING_ANNOTATION.test(name)
  );
  return annotation && literalArguments(annotation).find(([name, text]) => text && DESCRIBING_ELEMENT.test(name))?.[1];
}
