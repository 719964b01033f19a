/** Links every use to what it means, and notes which names in each symbol's code are accounted for. */

import { has, type Use } from "../outline.ts";
import { ANY_RECEIVER, EXACT_RECEIVER } from "../structure/columns.ts";
import { dependOnFile, dependOnName } from "./dependencies.ts";
import type { Meaning } from "./meanings.ts";
import type { Mentions } from "./mentions.ts";
import { takes } from "./overloads.ts";
import { type Declared, isData, isTest, isType, type SourceFile } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { familyOf } from "./sides.ts";
import { selfOf, type Type } from "./types.ts";
import { simpleName } from "./use_names.ts";

/** Three words or more: too particular for a library to have the same name. */
const DISTINCTIVE_NAME = /^(?!get|set|is)_?\p{L}\p{Ll}*([\p{Lu}_][\p{Ll}\d]+){2}/u;
const MAX_NAMESAKES = 8;

/** Gives a function that links the uses of one file on the resolver's side. */
export function useLinker(resolver: Resolver, mentions: Mentions): (file: SourceFile) => void {
  const guesser = new Guesser(resolver);
  const linkSymbol = (from: Declared): void => {
    const { uses = [], locals, parameters } = from.symbol;
    if (parameters) { for (const { name } of parameters) mentions.tie(from.id, name); }
    if (locals) { for (const { name } of locals) mentions.tie(from.id, name); }
    for (let index = 0; index < uses.length; index++) {
      const use = uses[index]!;
      const meaning = resolver.meaningOf(index, from);
      linkUse(resolver, from, index, meaning, mentions);
      const isTied = meaning.targets.length > 0 || meaning.isForeign || guesser.link(from, use);
      if (isTied) mentions.tie(from.id, simpleName(use));
      else mentions.leaveOpen(from.id, simpleName(use), use.line);
    }
    resolver.forget(from);
  };
  return ({ declared }) => {
    for (const from of declared) if (from.side === resolver.side && resolver.scopingOf(from)) linkSymbol(from);
  };
}

function linkUse(resolver: Resolver, from: Declared, index: number, meaning: Meaning, mentions: Mentions): void {
  const { program } = resolver;
  const use = from.symbol.uses![index]!;
  const { targets, relation, certainty } = meaning;
  for (const { declared } of targets) {
    // A module's name is only the way to one of its members.
    if (declared.kind === "module" && relation === "references") continue;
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
    mentions.tie(from.id, name);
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
  /** Outside tests, by name. */
  #methods: Map<string, Declared[]> | undefined;
  /** By repository, family and name: those that override nothing. */
  readonly #candidates = new Map<string, Declared[]>();

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  link(from: Declared, use: Use): boolean {
    const resolver = this.#resolver;
    if (use.form !== "call" || use.on === undefined || resolver.typeOf(use.on, from).declared) return false;
    const scoping = resolver.scopingOf(from)!;
    if (!(scoping.isDistinctive?.(use.name) ?? DISTINCTIVE_NAME.test(use.name))) return false;
    const methods = this.#methodsNamed(use.name, from);
    if (scoping.notesDependencies) {
      dependOnName(resolver, from.file, use.name);
      for (const { file } of methods) dependOnFile(resolver, from.file, file);
    }
    if (methods.length > MAX_NAMESAKES) return false;
    const candidates = scoping.fit ? methods.filter((method) => takes(method, use)) : methods;
    if (candidates.length === 1) resolver.program.link(from, candidates[0]!, "calls", use.line, "guessed");
    return candidates.length === 1;
  }

  /** One more than the limit is enough to show that there are too many. */
  #methodsNamed(name: string, { file: { repository }, language }: Declared): Declared[] {
    const { program, side } = this.#resolver;
    const family = familyOf(language);
    this.#methods ??= Map.groupBy(
      program.declared.filter((each) => each.kind === "method" && each.side === side && !isTest(each)),
      ({ symbol }) => symbol.name,
    );
    return this.#candidates.getOrInsertComputed(
      `${repository} ${family} ${name}`,
      () =>
        (this.#methods!.get(name) ?? []).filter((method) =>
          method.file.repository === repository && familyOf(method.language) === family &&
          program.targets(method, "overrides").length === 0
        ).slice(0, MAX_NAMESAKES + 1),
    );
  }
}
