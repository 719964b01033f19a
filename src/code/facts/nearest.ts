/** Narrows providers by where they are, since services and repositories repeat each other's names. */

import type { Fact } from "./fact.ts";

/** The preferred items, or all if there are none. */
export function preferring<Item>(items: readonly Item[], isPreferred: (item: Item) => boolean): Item[] {
  const preferred = items.filter(isPreferred);
  return preferred.length > 0 ? preferred : [...items];
}

/** Those in the consumer's repository, or else all. */
export function inOwnRepository(consumer: Fact, providers: readonly Fact[]): readonly Fact[] {
  return preferring(providers, ({ symbol }) => symbol.file.repository === consumer.symbol.file.repository);
}

/** Those outside tests and in the consumer's scope, or else in its repository, or else all. */
export function nearestTo(consumer: Fact, providers: readonly Fact[]): readonly Fact[] {
  const inProduct = preferring(providers, ({ symbol }) => symbol.file.outline.kind !== "test");
  return preferring(inOwnRepository(consumer, inProduct), ({ scope }) => scope === consumer.scope);
}
