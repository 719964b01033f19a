import type { Certainty } from "../code/structure/columns.ts";
import type { Structure } from "../code/structure/structure.ts";
import { integer, kbName, maxResults, maxTokens, text } from "./parameters.ts";
import { type SymbolView, viewSymbol } from "./symbol_view.ts";
import { defineTool } from "./tool.ts";

export interface Definitions {
  /** "guessed" where they only have the same name. */
  certainty: Certainty;
  symbols: SymbolView[];
  total: number;
  /** On a line of a settings file: the whole key that the name is part of. */
  setting?: string;
}

type Found = { ids: number[]; certainty: Certainty };

export const definition = defineTool({
  name: "definition",
  title: "Find a definition",
  description: "The symbols that a name on a line of source may stand for.",
  route: "/definition",
  parameters: {
    kb: kbName,
    path: text("The file, as the other tools print it."),
    line: integer("The line that has the name.", { default: 1, min: 1 }),
    name: text("One identifier."),
    max_results: maxResults(20),
    max_tokens: maxTokens(),
  },
  needs: ["code"],

  run({ code: { structure } }, { path, line, name, max_results }): Definitions {
    const file = structure.fileNumber(path);
    const setting = structure.facts.inChannel("config", "provides").find((fact) =>
      fact.line === line && structure.fileOf(fact.symbol) === file && fact.key.includes(name)
    )?.key;
    if (setting) return { certainty: "resolved", symbols: [], total: 0, setting };
    const { ids, certainty } = (file < 0 ? undefined : declaredOrLinked(structure, file, line, name)) ??
      namesakes(structure, file, name);
    return { certainty, symbols: ids.slice(0, max_results).map((id) => viewSymbol(structure, id)), total: ids.length };
  },

  render: ({ symbols }) => symbols.map(({ symbol, path, line }) => `${symbol} ${path}:${line}`).join("\n"),
});

function declaredOrLinked(structure: Structure, file: number, line: number, name: string): Found | undefined {
  const onLine = structure.symbolsOn(file, line, line);
  const around = new Set(onLine);
  for (const id of around) if (structure.parentOf(id) >= 0) around.add(structure.parentOf(id));
  const declared = [...around].filter((id) => structure.lineOf(id) === line && structure.nameOf(id) === name);
  // A call of a generated accessor is linked to its field.
  const property = /^(?:get|set|is)([A-Z].*)/.exec(name)?.[1]?.toLowerCase();
  const isNamed = (id: number): boolean =>
    structure.nameOf(id) === name ||
    (structure.kindOf(id) === "field" && structure.nameOf(id).toLowerCase() === property);
  const links = onLine.flatMap((id) => structure.outgoing(id))
    .filter(({ to, relation }) => relation !== "overrides" && isNamed(to));
  if (declared.length > 0) return { ids: declared, certainty: "resolved" };
  // A link has only the line where it first happens, so a later call may be of a library's method of that name.
  const here = links.filter((link) => link.line === line);
  const chosen = here.length > 0 ? here : links.filter((link) => link.line < line);
  if (chosen.length === 0) return undefined;
  const ids = [...new Set(chosen.map(({ to }) => to))];
  const isSure = chosen.every(({ to, certainty }) =>
    certainty === "resolved" && (here.length > 0 || structure.isType(to) || structure.kindOf(to) === "constant")
  );
  return { ids, certainty: isSure && ids.length === 1 ? "resolved" : "guessed" };
}

/** Those in the same file, or else those of the same project first. */
function namesakes(structure: Structure, file: number, name: string): Found {
  const all = structure.named(name).filter((id) =>
    structure.kindOf(id) !== "constructor" && (structure.nameOf(id) === name || structure.kindOf(id) === "table")
  );
  const inFile = all.filter((id) => structure.fileOf(id) === file);
  const isFar = (id: number): number =>
    Number(file < 0 || structure.project(structure.fileOf(id)) !== structure.project(file));
  return { ids: inFile.length > 0 ? inFile : all.sort((a, b) => isFar(a) - isFar(b)), certainty: "guessed" };
}
