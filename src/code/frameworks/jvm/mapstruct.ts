/** The fields that MapStruct's `@Mapping` names, which the generated code reads and writes. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Expression } from "../../resolving/expression.ts";
import { asMember } from "../../resolving/members.ts";
import { isData } from "../../resolving/program.ts";
import type { Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";

export const mapStruct: Framework = {
  name: "MapStruct",
  languages: JVM_LANGUAGES,
  read(code) {
    const { members } = code.resolver;
    for (const mapping of code.annotations("Mapping")) {
      const { scope } = mapping;
      const [source, target] = ["source", "target"].map((name) => mapping.argument(-1, name)?.constant?.split("."));
      if (!target || mapping.target || mapping.argument(-1, "ignore")?.text === "true") continue;
      const types = members.parametersOf(asMember(scope));
      const updated = types.findIndex((_, at) =>
        code.annotationsOf(scope, at).some(({ name }) => name === "MappingTarget")
      );
      linkPath(code, mapping, types[updated] ?? members.resultOf(asMember(scope)), target, "writes");
      if (!source) continue;
      // With several parameters, a source starts with the name of one.
      const named = scope.symbol.parameters?.findIndex(({ name }) => name === source[0]) ?? -1;
      const from = types[named] ?? types.find((_, at) => at !== updated);
      if (from) linkPath(code, mapping, from, source.slice(Number(named >= 0)), "reads");
    }
  },
};

function linkPath(
  { resolver, program }: Codebase,
  mapping: Expression,
  root: Type,
  path: string[],
  last: "reads" | "writes",
): void {
  let type = root;
  for (const [at, name] of path.entries()) {
    const [field] = resolver.members.find(type, name, isData);
    if (!field) return;
    program.link(mapping.scope, field.declared, at === path.length - 1 ? last : "reads", mapping.line);
    type = resolver.members.typeOf(field);
  }
}
