/** Links every use to what it means, and notes which names in each symbol's code are accounted for. */

import { LANGUAGES } from "../languages/table.ts";
import { has, type Use } from "../outline.ts";
import { ANY_RECEIVER, EXACT_RECEIVER } from "../structure/columns.ts";
import type { MentionsBuilder } from "../structure/mentions.ts";
import type { Meaning } from "./meanings.ts";
import { takes } from "./overloads.ts";
import { addTo, type Declared, isData, isTest, isType } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { selfOf, type Type } from "./types.ts";
import { simpleName } from "./use_index.ts";

/** Three words or more: too particular for a library to have the same name. */
const DISTINCTIVE_NAME = /^(?!get|set|is)_?\p{L}\p{Ll}*([\p{Lu}_][\p{Ll}\d]+){2}/u;

export function linkUses(resolver: Resolver, mentions: MentionsBuilder): void {
  const guesser = new Guesser(resolver);
  for (const from of resolver.program.declared) {
    const { uses = [], locals = [], parameters = [] } = from.symbol;
    mentions.begin(from.id);
    if (!resolver.scopingOf(from)) continue;
    for (const { name } of parameters) mentions.tie(name);
    for (const { name } of locals) mentions.tie(name);
    uses.forEach((use, index) => {
      const meaning = resolver.meaningOf(index, from);
      linkUse(resolver, from, index, meaning, mentions);
      const isTied = meaning.targets.length > 0 || meaning.isForeign || guesser.link(from, use);
      if (isTied) mentions.tie(simpleName(use));
      else mentions.leaveOpen(simpleName(use), use.line);
    });
    resolver.forget(from);
  }
}

function linkUse(resolver: Resolver, from: Declared, index: number, meaning: Meaning, mentions: MentionsBuilder): void {
  const { program } = resolver;
  const use = from.symbol.uses![index]!;
  const { targets, relation, certainty } = meaning;
  for (const { declared } of targets) {
    // A module's name is only the way to one of its members.
    if (declared.symbol.kind === "module" && relation === "references") continue;
    if (use.isListing && relation === "calls") continue;
    program.link(from, declared, relation, use.line, certainty, receiverOf(resolver, from, use, declared));
  }
  if (relation !== "creates" || !use.named) return;
  // `Order(status=1)` and `Order{Status: 1}` set fields.
  const created = meaning.result();
  for (const [name, , line = use.line] of use.named) {
    const [field] = resolver.members.find(created, name, isData);
    if (!field) continue;
    program.link(from, field.declared, "writes", line, certainty, narrowed(created, field.declared));
    mentions.tie(name);
  }
}

/** The class that an inherited member is used on. It tells which overrides the use can reach. */
function receiverOf(resolver: Resolver, from: Declared, { on }: Use, member: Declared): number {
  if (!member.owner || !isType(member.owner) || isType(member)) return ANY_RECEIVER;
  if (has(on, "self") && on.self === "super") return EXACT_RECEIVER;
  if (on !== undefined) return narrowed(resolver.typeOf(on, from), member);
  const self = selfOf(from);
  const inherits = self && resolver.types.knownAncestors(self).some(({ declared }) => declared === member.owner);
  return inherits ? self.id : ANY_RECEIVER;
}

function narrowed({ declared, alternatives }: Type, member: Declared): number {
  return declared && declared !== member.owner && isType(declared) && !alternatives ? declared.id : ANY_RECEIVER;
}

/** With the receiver's type unknown, a distinctive name that only one method has is taken to mean that one. */
class Guesser {
  readonly #resolver: Resolver;
  readonly #families = new Map(LANGUAGES.map(({ name, family }) => [name, family ?? name]));
  /** Methods that override nothing, by name. */
  readonly #methods = new Map<string, Declared[]>();

  constructor(resolver: Resolver) {
    const { program } = resolver;
    this.#resolver = resolver;
    for (const method of program.declared) {
      const isCandidate = method.symbol.kind === "method" && !isTest(method) &&
        program.targets(method, "overrides").length === 0;
      if (isCandidate) addTo(this.#methods, this.#key(method, method.symbol.name), method);
    }
  }

  link(from: Declared, use: Use): boolean {
    const resolver = this.#resolver;
    if (use.form !== "call" || use.on === undefined || resolver.typeOf(use.on, from).declared) return false;
    const scoping = resolver.scopingOf(from)!;
    const methods = this.#methods.get(this.#key(from, use.name));
    if (!methods || methods.length > 8 || !(scoping.isDistinctive?.(use.name) ?? DISTINCTIVE_NAME.test(use.name))) {
      return false;
    }
    const candidates = scoping.fit ? methods.filter((method) => takes(method, use)) : methods;
    if (candidates.length === 1) resolver.program.link(from, candidates[0]!, "calls", use.line, "guessed");
    return candidates.length === 1;
  }

  #key({ file, language }: Declared, name: string): string {
    return `${file.repository} ${this.#families.get(language)} ${name}`;
  }
}
