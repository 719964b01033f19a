/** Turns the facts that were stated into sorted columns, without their repeats. */

import { CHANNEL_NAMES, type Contract, type Fact } from "../facts/fact.ts";
import { oneLine } from "../parsing/source_text.ts";
import { addTo, type Declared } from "../resolving/program.ts";
import { FACT_FLAGS, type FactColumns, groupPositions, stringColumn } from "./columns.ts";

const DETAIL_CHARS = 200;

export function factColumns(stated: readonly Fact[], symbolCount: number): FactColumns {
  const facts: Fact[] = [];
  const keyTexts: string[] = [];
  const [normalKeys, keys]: [number[], number[]] = [[], []];
  const byChannel = Map.groupBy(stated, ({ channel }) => channel);
  for (const channel of CHANNEL_NAMES) {
    const byKey = new Map<string, Fact[]>();
    for (const fact of byChannel.get(channel) ?? []) addTo(byKey, fact.normalKey, fact);
    for (const normalKey of [...byKey.keys()].sort()) {
      const normal = keyTexts.push(normalKey) - 1;
      for (const fact of distinctFacts(byKey.get(normalKey)!)) {
        if (fact.key !== normalKey && fact.key !== keyTexts.at(-1)) keyTexts.push(fact.key);
        facts.push(fact);
        normalKeys.push(normal);
        keys.push(fact.key === normalKey ? normal : keyTexts.length - 1);
      }
    }
  }
  const symbols = new Uint32Array(facts.map(({ symbol }) => symbol.id));
  const routes = facts.filter(({ channel, role }) => channel === "http" && role === "provides");
  const contracts = new Map(routes.map(({ symbol, contract }) => [symbol.id, contract]));
  const handlers = new Uint32Array(contracts.keys()).sort();
  return {
    channels: new Uint8Array(facts.map(({ channel }) => CHANNEL_NAMES.indexOf(channel))),
    keyTexts: stringColumn(keyTexts),
    normalKeys: new Uint32Array(normalKeys),
    keys: new Uint32Array(keys),
    flags: new Uint8Array(facts.map(flagsOf)),
    symbols,
    lines: new Uint32Array(facts.map(({ line }) => line)),
    baseLengths: new Uint16Array(facts.map(({ base = "" }) => base.length)),
    methods: stringColumn(facts.map(({ method = "" }) => method)),
    details: stringColumn(facts.map(({ detail }) => detail ? oneLine(detail, DETAIL_CHARS) : "")),
    bySymbol: groupPositions(symbols, symbolCount),
    handlers,
    contracts: stringColumn(Array.from(handlers, (handler) => contractText(contracts.get(handler)))),
  };
}

/** The facts of one key, in the order of the code. Of those that say the same, the last counts. */
function distinctFacts(facts: Fact[]): Fact[] {
  if (facts.length < 2) return facts;
  const byPlace = (a: Fact, b: Fact): number => a.symbol.id - b.symbol.id || a.line - b.line;
  const kept: Fact[] = [];
  for (const fact of facts.sort(byPlace)) {
    let at = kept.length - 1;
    while (at >= 0 && byPlace(kept[at]!, fact) === 0 && !saysTheSame(kept[at]!, fact)) at--;
    if (at >= 0 && byPlace(kept[at]!, fact) === 0) kept[at] = fact;
    else kept.push(fact);
  }
  return kept;
}

function saysTheSame(a: Fact, b: Fact): boolean {
  return a.role === b.role && a.method === b.method && a.access === b.access && a.key === b.key;
}

function flagsOf({ role, certainty, access }: Fact): number {
  return (role === "consumes" ? FACT_FLAGS.consumes : 0) | (certainty === "guessed" ? FACT_FLAGS.guessed : 0) |
    (access ? FACT_FLAGS[access] : 0);
}

function contractText({ guards = [], request = [], response = [] }: Fact["contract"] = {}): string {
  const ids = (types: Declared[]): number[] => [...new Set(types.map(({ id }) => id))];
  return JSON.stringify({ guards, request: ids(request), response: ids(response) } satisfies Contract<number>);
}
