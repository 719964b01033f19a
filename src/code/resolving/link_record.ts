/** What a link leaves for the next one. It is plain data, in which symbols and files go by their numbers. */

import type { Contract, Fact } from "../facts/fact.ts";
import { type FactKind, factOf } from "../frameworks/findings.ts";
import type { Dependencies } from "./dependencies.ts";
import type { Declared } from "./program.ts";
import type { Side } from "./sides.ts";

export interface LinkRecord {
  paths: string[];
  languages: string[];
  /** One longer than the list of files. */
  firstSymbols: Uint32Array;
  /** By symbol, or -1. */
  owners: Int32Array;
  summaries: Map<number, string>;
  /** In the order of the table of passes. */
  passes: PassRecord[];
  /** Neither side read the other's code or facts. */
  areSidesApart: boolean;
}

export interface PassRecord {
  side: Side;
  /** The rows that declarations and frameworks added to the links. */
  links: Int32Array;
  /** The rows that uses added to the links and the mentions, both in the order of their symbols. */
  useLinks: Int32Array;
  mentions: Int32Array;
  dependencies: Dependencies;
  /** None for a shared pass, which is never replayed. */
  facts: RecordedFact[];
  asked: FactKind[];
  /** Each framework that found something, with the projects. */
  credits: [framework: string, projects: Set<string>][];
  services: [name: string, file: number][];
  warnings: string[];
}

export interface RecordedFact {
  symbol: number;
  type: number | undefined;
  contract: Contract<number> | undefined;
  /** The rest of it, which stays the same from link to link. */
  plain: Omit<Fact, "symbol" | "type" | "contract">;
}

export function recordFact(fact: Fact): RecordedFact {
  const { guards = [], request = [], response = [] } = fact.contract ?? {};
  const ids = (types: Declared[]): number[] => types.map(({ id }) => id);
  const plain = { ...fact, symbol: undefined, type: undefined, contract: undefined };
  const contract = fact.contract && { guards, request: ids(request), response: ids(response) };
  return { symbol: fact.symbol.id, type: fact.type?.id, contract, plain };
}

export function restoreFact({ symbol, type, contract, plain }: RecordedFact, find: (id: number) => Declared): Fact {
  const fact = factOf(plain.channel, plain.role, find(symbol), plain, plain.normalKey);
  if (type !== undefined) fact.type = find(type);
  if (contract) {
    fact.contract = {
      guards: contract.guards,
      request: contract.request.map(find),
      response: contract.response.map(find),
    };
  }
  return fact;
}
