/** Subjects that are keys: tables, columns, settings, topics, remote methods and translations. */

import type { ChannelName } from "../facts/fact.ts";
import type { Relation } from "../structure/columns.ts";
import type { StoredFact } from "../structure/facts.ts";
import type { Structure } from "../structure/structure.ts";
import { type KeyUse, NO_SYMBOL, type Subject, type Target } from "./subject.ts";

export const KEY_CHANNELS: readonly ChannelName[] = ["table", "config", "message", "rpc", "schedule", "text", "page"];
const RELATIONS: Partial<Record<ChannelName, Relation>> = { message: "notifies", rpc: "invokes", text: "uses" };
const MOST_TARGETS = 40;

export function keySubject(structure: Structure, channel: ChannelName, key: string): Subject | undefined {
  const { facts } = structure;
  const all = [...facts.withKey(channel, key), ...channel === "config" ? facts.below(channel, key) : []];
  if (all.length === 0) return undefined;
  const distinct = distinctProviders(structure, all.filter(({ role }) => role === "provides"));
  const providers = distinct.slice(0, MOST_TARGETS);
  const consumers = all.filter(({ role }) => role === "consumes");
  if (channel === "config") consumers.push(...sectionReaders(structure, key));
  const targets = providers.length > 0
    ? providers.map((fact) => targetOf(structure, fact))
    : [{ id: NO_SYMBOL, key: keyAt(structure, consumers[0]!) }];
  const keyUses = consumers.map((consumer): KeyUse => ({
    id: consumer.symbol,
    from: nearestProvider(structure, consumer, providers)?.symbol ?? NO_SYMBOL,
    line: consumer.line,
    relation: RELATIONS[channel] ?? consumer.access ?? "reads",
    certainty: consumer.certainty,
  }));
  // An entity's field is its column, and a constant or a bound field its setting. An entity is far more than its table.
  const isFollowed = (id: number): boolean =>
    channel === "table"
      ? structure.kindOf(id) === "field"
      : /^(constant|variable|field|method|function|component)$/.test(structure.kindOf(id));
  const symbols = [
    ...new Set(all.filter(({ role, symbol }) => role === "provides" && isFollowed(symbol)).map(({ symbol }) => symbol)),
  ];
  const keys = [channel === "config" ? key : providers[0]?.key ?? key];
  const subject = { targets, targetsLeftOut: distinct.length - providers.length, symbols, keyUses, keys };
  if (channel !== "table") return subject;
  return { ...subject, isData: true, wholeRows: wholeRowWriters(structure, key), heir: entityOf(structure, key) };
}

/** A base class's field is a column of many tables. Its uses count where they may be on this table's entity. */
function entityOf(structure: Structure, key: string): number | undefined {
  const providers = key.includes(".") ? structure.facts.withKey("table", key.split(".")[0]!, "provides") : [];
  const entities = providers.map(({ symbol }) => symbol).filter((id) => structure.isType(id));
  const roots = entities.filter((id) => !structure.outgoing(id, ["extends"]).some(({ to }) => entities.includes(to)));
  return roots.length === 1 ? roots[0] : undefined;
}

/** Code that takes a whole section may read any key in it. */
function sectionReaders({ facts }: Structure, key: string): StoredFact[] {
  const parts = key.split(/[.:]/);
  return parts.slice(1)
    .flatMap((_, index) => facts.withKey("config", parts.slice(0, index + 1).join("."), "consumes"))
    .map((fact) => ({ ...fact, certainty: "guessed" }));
}

/** A schema often comes once for each SQL dialect, and again for tests. One definition in a repository is enough. */
function distinctProviders(structure: Structure, providers: StoredFact[]): StoredFact[] {
  const outsideTests = providers.filter(({ symbol }) => !structure.isInTest(symbol));
  const isDefinition = ({ symbol }: StoredFact): boolean => /^(table|column)$/.test(structure.kindOf(symbol));
  const weight = ({ symbol }: StoredFact): number =>
    structure.incomingCount(symbol) + Number(structure.summaryOf(symbol) !== "");
  const shown = outsideTests.length > 0 ? outsideTests : providers;
  const byRepository = Map.groupBy(shown.filter(isDefinition), ({ symbol }) => repositoryOf(structure, symbol));
  const definitions = [...byRepository.values()].map((copies) =>
    copies.reduce((a, b) => weight(b) > weight(a) ? b : a)
  );
  return [...definitions, ...shown.filter((fact) => !isDefinition(fact))];
}

function repositoryOf(structure: Structure, id: number): string {
  return structure.pathOf(id).split("/", 2).join("/");
}

function nearestProvider(structure: Structure, consumer: StoredFact, providers: StoredFact[]): StoredFact | undefined {
  const projectOf = (id: number): string => structure.project(structure.fileOf(id));
  const linked = consumer.channel === "message" ? structure.outgoing(consumer.symbol, ["notifies"]) : [];
  return providers.find(({ symbol }) => linked.some(({ to }) => to === symbol)) ??
    (consumer.channel === "config"
      ? providers.find(({ symbol }) => projectOf(symbol) === projectOf(consumer.symbol))
      : undefined) ??
    providers.find(({ symbol }) => repositoryOf(structure, symbol) === repositoryOf(structure, consumer.symbol)) ??
    providers[0];
}

function targetOf(structure: Structure, fact: StoredFact): Target {
  const isSymbol = fact.channel !== "config" && fact.channel !== "text";
  return isSymbol ? { id: fact.symbol } : { id: fact.symbol, key: keyAt(structure, fact) };
}

function keyAt(structure: Structure, { channel, role, key, symbol, line, detail }: StoredFact): Target["key"] {
  return { name: key, kind: channel, path: structure.pathOf(symbol), line, detail: role === "provides" ? detail : "" };
}

function wholeRowWriters(structure: Structure, key: string): Subject["wholeRows"] {
  if (!key.includes(".")) return undefined;
  const table = key.slice(0, key.indexOf("."));
  const writersIn = (facts: StoredFact[]): Set<number> =>
    new Set(
      facts.filter(({ access, symbol }) => access === "writes" && !structure.isInTest(symbol)).map(({ symbol }) =>
        symbol
      ),
    );
  const { facts } = structure;
  return {
    table,
    writers: writersIn(facts.withKey("table", table)).difference(writersIn(facts.below("table", table))).size,
  };
}
