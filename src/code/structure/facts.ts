/** Looks facts up by key, by channel and by symbol. */

import { firstAtLeast, lowerBound } from "../../text/sorted.ts";
import { CHANNELS } from "../facts/channels/table.ts";
import { type Access, CHANNEL_NAMES, type ChannelName, type Contract, type Role } from "../facts/fact.ts";
import { type Certainty, FACT_FLAGS, type FactColumns, isStringBefore, stringAt } from "./columns.ts";

/** A fact as it is served. `src/code/facts/fact.ts` says what each channel's keys and details are. */
export interface StoredFact {
  channel: ChannelName;
  role: Role;
  key: string;
  symbol: number;
  line: number;
  certainty: Certainty;
  access: Access | undefined;
  /** Empty if it has none. */
  method: string;
  baseLength: number;
  detail: string;
}

export class Facts {
  readonly #columns: FactColumns;

  constructor(columns: FactColumns) {
    this.#columns = columns;
  }

  /** In the order of their keys. */
  inChannel(channel: ChannelName, role?: Role): StoredFact[] {
    return this.#between(channel, "", "\uffff", role);
  }

  withKey(channel: ChannelName, key: string, role?: Role): StoredFact[] {
    const normal = CHANNELS[channel].normalise(key);
    return this.#between(channel, normal, `${normal}\0`, role);
  }

  /** Those whose key goes on from `key` after a dot: a table's columns, or a section's settings. */
  below(channel: ChannelName, key: string, role?: Role): StoredFact[] {
    const normal = CHANNELS[channel].normalise(key);
    return this.#between(channel, `${normal}.`, `${normal}/`, role);
  }

  of(symbol: number, role?: Role, channel?: ChannelName): StoredFact[] {
    const facts: StoredFact[] = [];
    const { starts, items } = this.#columns.bySymbol;
    for (let at = starts[symbol]!; at < starts[symbol + 1]!; at++) {
      const row = items[at]!;
      if (channel && CHANNEL_NAMES[this.#columns.channels[row]!] !== channel) continue;
      if (this.#hasRole(row, role)) facts.push(this.#at(row));
    }
    return facts;
  }

  contractOf(handler: number): Contract<number> | undefined {
    const { handlers, contracts } = this.#columns;
    const at = firstAtLeast(handlers, handler);
    return handlers[at] === handler ? JSON.parse(stringAt(contracts, at)) : undefined;
  }

  #between(channel: ChannelName, first: string, end: string, role: Role | undefined): StoredFact[] {
    const { channels, keyTexts, normalKeys } = this.#columns;
    const wanted = CHANNEL_NAMES.indexOf(channel);
    const isBefore = (row: number, key: string): boolean => isStringBefore(keyTexts, normalKeys[row]!, key);
    const start = lowerBound(
      channels.length,
      (row) => channels[row]! < wanted || (channels[row] === wanted && isBefore(row, first)),
    );
    const facts: StoredFact[] = [];
    for (let row = start; channels[row] === wanted; row++) {
      const isNextKey = row === start || normalKeys[row] !== normalKeys[row - 1];
      if (isNextKey && !isBefore(row, end)) break;
      if (this.#hasRole(row, role)) facts.push(this.#at(row));
    }
    return facts;
  }

  #hasRole(row: number, role: Role | undefined): boolean {
    return !role || Boolean(this.#columns.flags[row]! & FACT_FLAGS.consumes) === (role === "consumes");
  }

  #at(row: number): StoredFact {
    const { channels, keyTexts, keys, symbols, lines, methods, details } = this.#columns;
    const flags = this.#columns.flags[row]!;
    return {
      channel: CHANNEL_NAMES[channels[row]!]!,
      role: flags & FACT_FLAGS.consumes ? "consumes" : "provides",
      key: stringAt(keyTexts, keys[row]!),
      symbol: symbols[row]!,
      line: lines[row]!,
      certainty: flags & FACT_FLAGS.guessed ? "guessed" : "resolved",
      access: flags & FACT_FLAGS.writes ? "writes" : flags & FACT_FLAGS.reads ? "reads" : undefined,
      method: stringAt(methods, row),
      baseLength: this.#columns.baseLengths[row]!,
      detail: stringAt(details, row),
    };
  }
}
