import type { SourceFile } from "../resolving/program.ts";
import type { Certainty, Relation } from "../structure/columns.ts";
import type { Fact } from "./fact.ts";

export interface Match {
  provider: Fact;
  certainty: Certainty;
}

/** By a service's name in lower case: the files that give it that name. */
export type Services = ReadonlyMap<string, readonly SourceFile[]>;

/** Says when a consumer and a provider meet. */
export interface Channel {
  /** Keys that mean the same have the same normal form. */
  normalise(key: string): string;
  /** How a consumer is linked to its providers. Without one, the facts are only looked up by key. */
  relationOf?(consumer: Fact): Relation | undefined;
  /** Chooses among the providers that have a consumer's key. By default it meets them all. */
  choose?(consumer: Fact, providers: readonly Fact[]): readonly Fact[];
  /** Replaces matching by key. The result takes the consumers of one scope, and gives each its matches. */
  matcher?(providers: readonly Fact[], services: Services): (consumers: readonly Fact[]) => Match[][];
}
