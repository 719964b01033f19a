/** Joins the outlines of all files into one structure: declarations first, then frameworks, uses, and the facts. */

import { messageOf } from "../base/errors.ts";
import { joinFacts } from "./facts/join.ts";
import { Codebase, Findings } from "./frameworks/codebase.ts";
import { FRAMEWORKS } from "./frameworks/table.ts";
import type { FileOutline } from "./outline.ts";
import { linkDeclarations } from "./resolving/link_declarations.ts";
import { linkUses } from "./resolving/link_uses.ts";
import { Program } from "./resolving/program.ts";
import { Resolver } from "./resolving/resolver.ts";
import type { StructureColumns } from "./structure/columns.ts";
import { freeze } from "./structure/freeze.ts";
import { MentionsBuilder } from "./structure/mentions.ts";

export interface Linked {
  structure: StructureColumns;
  warnings: string[];
}

/** `outlines` are sorted by path. */
export async function linkOutlines(outlines: readonly FileOutline[]): Promise<Linked> {
  const program = new Program(outlines);
  const resolver = await Resolver.open(program);
  const findings = new Findings();
  const warnings: string[] = [];
  linkDeclarations(resolver);
  for (const framework of FRAMEWORKS) {
    const code = new Codebase(resolver, framework.languages, findings);
    const before = findings.facts.length;
    try {
      if (code.files.length > 0) framework.read(code);
    } catch (error) {
      warnings.push(`Some links of ${framework.name} are missing: ${messageOf(error)}`);
    }
    const projects = new Set(findings.facts.slice(before).map(({ scope }) => scope));
    if (projects.size > 0 && !framework.isGeneric) findings.frameworks.set(framework.name, projects);
  }
  const mentions = new MentionsBuilder(program.declared.map(({ symbol }) => symbol.name));
  linkUses(resolver, mentions);
  joinFacts(program, findings.facts, findings.services);
  return { structure: freeze(resolver, findings, mentions.finish()), warnings };
}
