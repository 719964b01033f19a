import type { ChannelName, Role } from "../../../src/code/facts/fact.ts";
import { linkDeclarations } from "../../../src/code/resolving/link_declarations.ts";
import { Program } from "../../../src/code/resolving/program.ts";
import { Resolver } from "../../../src/code/resolving/resolver.ts";
import { sideOf } from "../../../src/code/resolving/sides.ts";
import { UseNames } from "../../../src/code/resolving/use_names.ts";
import type { Relation } from "../../../src/code/structure/columns.ts";
import type { Structure } from "../../../src/code/structure/structure.ts";
import { kbWith } from "../../support/kb.ts";
import { outlineText } from "../../support/outline.ts";

/** A KB whose `source/repos/` holds `files`. */
export function kbOfRepos(files: Record<string, string | Uint8Array>) {
  const entries = Object.entries(files).map(([path, content]) => [`source/repos/${path}`, content]);
  return kbWith(Object.fromEntries(entries), ["code", "source"]);
}

export async function structureOf(files: Record<string, string | Uint8Array>) {
  using kb = await kbOfRepos(files);
  return kb.code.structure;
}

/** The resolver of a program that has one file. */
export async function resolverOf(path: string, source: string) {
  const outline = (await outlineText(path, source, "hand-written"))!;
  const resolver = new Resolver(new Program([outline]), new UseNames());
  resolver.side = sideOf(outline.language);
  linkDeclarations(resolver, await resolver.loadScopings());
  return resolver;
}

/** The text of the argument of each call of `show` in one file. */
export async function shownTexts(path: string, source: string) {
  const { uses, program } = await resolverOf(path, source);
  return uses.find([program.files[0]!.outline.language], "call", ["show"]).map((call) => call.argument(0)!.text);
}

/** Java files of one package, each named after the first type that it declares. */
export function javaFiles(...sources: string[]) {
  return Object.fromEntries(sources.map((source) => [
    `shop/src/main/java/shop/${/(?:class|interface|enum|record) (\w+)/.exec(source)![1]}.java`,
    `package shop;\n${source}\n`,
  ]));
}

/** The names that the symbols called `name` are linked to, a guess with a "?". */
export function linked(structure: Structure, name: string, ...relations: Relation[]) {
  return structure.find(name).flatMap((id) => structure.outgoing(id, relations))
    .map(({ to, certainty }) => structure.qualifiedNameOf(to) + (certainty === "guessed" ? "?" : "")).sort();
}

/** Each fact of a channel as "key access-or-method symbol", a guess with a "?". */
export function factsOf(structure: Structure, channel: ChannelName, role: Role) {
  const facts = structure.facts.inChannel(channel, role).map(({ key, access, method, symbol, certainty }) =>
    [key, access ?? method, structure.qualifiedNameOf(symbol) + (certainty === "guessed" ? "?" : "")].filter(Boolean)
      .join(" ")
  );
  return [...new Set(facts)].sort();
}
