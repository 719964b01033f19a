/** One link in progress. Each pass is either run, or replayed from the earlier link. */

import { messageOf } from "../../base/errors.ts";
import type { Fact } from "../facts/fact.ts";
import { Codebase } from "../frameworks/codebase.ts";
import { type FactKind, Findings } from "../frameworks/findings.ts";
import type { Framework } from "../frameworks/framework.ts";
import type { Pass } from "../frameworks/table.ts";
import type { FileOutline } from "../outline.ts";
import { noDependencies, noteInfluences } from "./dependencies.ts";
import type { EarlierLink } from "./earlier_link.ts";
import { linkDeclarations } from "./link_declarations.ts";
import { type LinkRecord, type PassRecord, recordFact, restoreFact } from "./link_record.ts";
import { useLinker } from "./link_uses.ts";
import { LINK } from "./links.ts";
import { asMember } from "./members.ts";
import { MENTION, Mentions } from "./mentions.ts";
import { addTo, type Declared, Program, type SourceFile } from "./program.ts";
import { Resolver } from "./resolver.ts";
import { declaredIn } from "./types.ts";
import type { UseNames } from "./use_names.ts";

export class Linking {
  readonly resolver: Resolver;
  readonly findings = new Findings();
  readonly mentions: Mentions;
  resolvedFiles = 0;
  readonly #program: Program;
  readonly #passes: PassRecord[] = [];
  #hasReplayedSide = false;

  constructor(outlines: readonly FileOutline[], useNames: UseNames) {
    this.#program = new Program(outlines);
    this.resolver = new Resolver(this.#program, useNames);
    this.mentions = new Mentions(this.#program.declared.length);
  }

  get warnings(): string[] {
    return this.#passes.flatMap(({ warnings }) => warnings);
  }

  /** False if it turned out that what was taken from the earlier link may not hold. */
  get equalsWholeLink(): boolean {
    return !this.resolver.isStrained && (!this.#hasReplayedSide || this.#areSidesApart());
  }

  async run(pass: Pass, earlier: EarlierLink | undefined): Promise<void> {
    const { resolver, findings } = this;
    const [links, mentions] = [this.#program.links.rows, this.mentions.rows];
    const start = { links: links.end, mentions: mentions.end, facts: findings.facts.length };
    const before = earlier?.record.passes[this.#passes.length];
    const isReplayed = earlier?.holdsFor(pass.side);
    resolver.side = pass.side;
    resolver.dependencies = noDependencies();
    const found = isReplayed ? this.#replayFrameworks(earlier!, before!) : await this.#runFrameworks(pass);
    const firstUseLink = links.end;
    if (pass.resolves) {
      if (isReplayed) this.#replayUses(earlier!, before!);
      else this.#linkUses(earlier, before);
    }
    this.#passes.push({
      ...found,
      side: pass.side,
      links: links.cells.subarray(start.links, firstUseLink),
      useLinks: links.cells.subarray(firstUseLink, links.end),
      mentions: mentions.cells.subarray(start.mentions, mentions.end),
      dependencies: resolver.dependencies,
      facts: pass.side === "shared" ? [] : findings.facts.slice(start.facts).map(recordFact),
    });
  }

  record(): LinkRecord {
    const { files, declared } = this.#program;
    const firstSymbols = new Uint32Array(files.length + 1);
    for (const file of files) firstSymbols[file.number + 1] = firstSymbols[file.number]! + file.declared.length;
    const [owners, summaries] = [new Int32Array(declared.length), new Map<number, string>()];
    for (const { id, owner, summary } of declared) {
      owners[id] = owner?.id ?? -1;
      if (summary !== undefined) summaries.set(id, summary);
    }
    return {
      paths: files.map(({ outline }) => outline.path),
      languages: files.map(({ outline }) => outline.language),
      firstSymbols,
      owners,
      summaries,
      passes: this.#passes,
      areSidesApart: this.#areSidesApart(),
    };
  }

  async #runFrameworks({ resolves, groups }: Pass): Promise<Found> {
    const { resolver, findings } = this;
    const found: Found = { asked: [], credits: [], services: [], warnings: [] };
    const [firstFact, known] = [findings.facts.length, new Map(findings.services.entries().map(counted))];
    if (resolves) linkDeclarations(resolver, await resolver.loadScopings());
    for (const { load } of groups.filter(({ languages }) => this.#program.hasFilesIn(...languages))) {
      for (const framework of await load()) this.#runFramework(framework, found);
    }
    for (const fact of findings.facts.slice(firstFact)) completeContract(resolver, fact);
    for (const [name, files] of findings.services) {
      for (const { number } of files.slice(known.get(name))) found.services.push([name, number]);
    }
    return { ...found, asked: findings.takeAsked() };
  }

  #runFramework(framework: Framework, { credits, warnings }: Found): void {
    const { findings } = this;
    if (!this.#program.hasFilesIn(...framework.languages)) return;
    const firstFact = findings.facts.length;
    try {
      framework.read(new Codebase(this.resolver, framework.languages, findings));
    } catch (error) {
      warnings.push(`Some links of ${framework.name} are missing: ${messageOf(error)}`);
    }
    if (framework.isGeneric || findings.facts.length === firstFact) return;
    const projects = new Set(findings.facts.slice(firstFact).map(({ scope }) => scope));
    findings.credit(framework.name, projects);
    credits.push([framework.name, projects]);
  }

  #replayFrameworks({ ids, files }: EarlierLink, before: PassRecord): Found {
    const { findings } = this;
    const find = (id: number): Declared => this.#program.declared[ids[id]!]!;
    this.#hasReplayedSide = true;
    this.#program.links.copy(before.links, ids);
    for (const fact of before.facts) findings.add(restoreFact(fact, find));
    for (const [framework, projects] of before.credits) findings.credit(framework, projects);
    for (const [name, number] of before.services) addTo(findings.services, name, files[number]!);
    const { asked, credits, warnings } = before;
    return { asked, credits, warnings, services: before.services.map(([name, then]) => [name, files[then]!.number]) };
  }

  /** With all else that the side's rules did to its symbols, and noted of its files. */
  #replayUses(earlier: EarlierLink, before: PassRecord): void {
    const { ids, record } = earlier;
    const { declared, links } = this.#program;
    const { dependencies, side } = this.resolver;
    links.copy(before.useLinks, ids);
    this.mentions.copy(before.mentions, ids);
    ids.forEach((id, then) => {
      if (id < 0 || declared[id]!.side !== side) return;
      const owner = record.owners[then]!;
      declared[id]!.owner = owner < 0 ? undefined : declared[ids[owner]!];
      declared[id]!.summary = record.summaries.get(then);
    });
    dependencies.languages = before.dependencies.languages;
    earlier.passOn(before.dependencies, dependencies, () => true);
  }

  #linkUses(earlier: EarlierLink | undefined, before: PassRecord | undefined): void {
    const { resolver, mentions } = this;
    noteInfluences(resolver);
    const kept = earlier?.unaffectedFiles(before!.dependencies, resolver.dependencies) ?? new Set();
    earlier?.passOn(before!.dependencies, resolver.dependencies, (file) => kept.has(file));
    const linkFile = useLinker(resolver, mentions);
    for (const file of this.#program.files) {
      if (kept.has(file)) {
        this.#program.links.copy(earlier!.rowsOf(file, before!.useLinks, LINK.width), earlier!.ids);
        mentions.copy(earlier!.rowsOf(file, before!.mentions, MENTION.width), earlier!.ids);
      } else if (file.declared.some(({ side }) => side === resolver.side)) {
        linkFile(file);
        this.resolvedFiles++;
      }
    }
  }

  /** Whether no pass looked into the other side's code, or asked for a kind of fact that the other side had stated. */
  #areSidesApart(): boolean {
    const stated = { server: new Set<FactKind>(), script: new Set<FactKind>() };
    for (const { side, asked, facts } of this.#passes) {
      if (side === "shared") continue;
      if (asked.some((kind) => stated[side === "server" ? "script" : "server"].has(kind))) return false;
      let last: Pick<Fact, "channel" | "role"> | undefined;
      for (const { plain } of facts) {
        if (plain.channel !== last?.channel || plain.role !== last.role) {
          stated[side].add(`${plain.channel} ${plain.role}`);
        }
        last = plain;
      }
    }
    return !this.resolver.hasCrossedSides;
  }
}

type Found = Pick<PassRecord, "asked" | "credits" | "services" | "warnings">;

function counted([name, files]: [string, SourceFile[]]): [string, number] {
  return [name, files.length];
}

/** What the framework did not state of a route comes from the handler's signature. */
function completeContract({ members }: Resolver, fact: Fact): void {
  if (fact.channel !== "http" || fact.role !== "provides") return;
  const { guards = [], request, response } = fact.contract ?? {};
  const handler = asMember(fact.symbol);
  fact.contract = {
    guards,
    request: request ?? members.parametersOf(handler).flatMap(declaredIn),
    response: response ?? declaredIn(members.resultOf(handler)),
  };
}
