/** All that the frameworks have stated so far. */

import { CHANNELS } from "../facts/channels/table.ts";
import { CHANNEL_NAMES, type ChannelName, type Claim, type Fact, type Role } from "../facts/fact.ts";
import { addTo, type Declared, type SourceFile } from "../resolving/program.ts";

/** A channel and a role, such as "table provides". */
export type FactKind = `${ChannelName} ${Role}`;

interface OfChannel extends Record<Role, Fact[]> {
  /** The providers by their normal keys, as far as they have been asked for. */
  byKey: Map<string, Fact[]>;
  indexed: number;
}

/** Every fact has all fields, in one order, so that V8 sees one shape. */
export function factOf(
  channel: ChannelName,
  role: Role,
  symbol: Declared,
  claim: Omit<Claim, "symbol">,
  normalKey = CHANNELS[channel].normalise(claim.key),
): Fact {
  return {
    channel,
    role,
    key: claim.key,
    normalKey,
    symbol,
    scope: symbol.file.project,
    line: claim.line ?? symbol.symbol.line,
    certainty: claim.certainty ?? "resolved",
    detail: claim.detail,
    access: claim.access,
    method: claim.method,
    name: claim.name,
    base: claim.base,
    service: claim.service,
    type: claim.type,
    broker: claim.broker,
    tags: claim.tags,
    contract: claim.contract,
  } satisfies Record<keyof Fact, unknown>;
}

export class Findings {
  readonly facts: Fact[] = [];
  /** By framework, the projects in which it found something. */
  readonly frameworks = new Map<string, Set<string>>();
  readonly services = new Map<string, SourceFile[]>();
  readonly #channels = Object.fromEntries(
    CHANNEL_NAMES.map((
      name,
    ): [string, OfChannel] => [name, { provides: [], consumes: [], byKey: new Map(), indexed: 0 }]),
  ) as Record<ChannelName, OfChannel>;
  readonly #asked = { provides: new Set<ChannelName>(), consumes: new Set<ChannelName>() };

  add(fact: Fact): void {
    this.facts.push(fact);
    this.#channels[fact.channel][fact.role].push(fact);
  }

  credit(framework: string, projects: Iterable<string>): void {
    for (const project of projects) this.frameworks.getOrInsertComputed(framework, () => new Set()).add(project);
  }

  inChannel(channel: ChannelName, role: Role): readonly Fact[] {
    this.#asked[role].add(channel);
    return this.#channels[channel][role];
  }

  providersOf(channel: ChannelName, key: string): readonly Fact[] {
    const providers = this.inChannel(channel, "provides");
    const index = this.#channels[channel];
    for (; index.indexed < providers.length; index.indexed++) {
      addTo(index.byKey, providers[index.indexed]!.normalKey, providers[index.indexed]!);
    }
    return index.byKey.get(CHANNELS[channel].normalise(key)) ?? [];
  }

  /** The kinds of facts that were asked for since the last call. */
  takeAsked(): FactKind[] {
    return (["provides", "consumes"] as const).flatMap((role) => {
      const kinds = Array.from(this.#asked[role], (channel): FactKind => `${channel} ${role}`);
      this.#asked[role].clear();
      return kinds;
    });
  }
}
