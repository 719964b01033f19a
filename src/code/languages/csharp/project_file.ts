/** A .csproj file: the projects that it refers to, its global usings and its root namespace. */

import { Parser } from "htmlparser2";
import type { Outline } from "../../outline.ts";
import type { SourceText } from "../../parsing/source_text.ts";
import { importOf, PROJECT_REFERENCE } from "./names.ts";

export function outlineProject({ text }: SourceText): Outline {
  const outline: Outline = { namespace: "", imports: [], symbols: [] };
  let element = "";
  new Parser({
    onopentag(name, { Include: included, Alias: alias, Static: isStatic }) {
      element = name;
      if (!included) return;
      if (name === "ProjectReference") {
        outline.imports.push({ local: PROJECT_REFERENCE, from: included.replaceAll("\\", "/"), name: "*" });
      }
      const prefix = alias ? `${alias} = ` : isStatic?.toLowerCase() === "true" ? "static " : "";
      const using = name === "Using" && importOf(`global using ${prefix}${included}`);
      if (using) outline.imports.push(using);
    },
    ontext(content) {
      if (element === "RootNamespace") outline.namespace += content.trim();
    },
    onclosetag: () => element = "",
  }, { xmlMode: true }).end(text);
  return outline;
}
