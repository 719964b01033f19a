/** Blazor's and Razor's pages, and the handlers of a page's model. */

import { isTest } from "../../resolving/program.ts";
import type { Framework } from "../framework.ts";
import { guardsOf, publicMethods, templatePath } from "./dotnet.ts";

const PAGE_FILE = /(?:\/Areas\/([^/]+))?\/Pages\/(.+)\.cshtml(?:\.cs)?$/;
const HANDLER = /^On(Get|Post|Put|Delete|Patch)(\w*?)(Async)?$/;

export const razorPages: Framework = {
  name: "Razor Pages and Blazor",
  languages: ["csharp"],
  read(code) {
    const templates = new Map<string, string>();
    const inViews = code.program.filesIn("template").flatMap(({ declared }) => declared)
      .flatMap((symbol) => symbol.symbol.language ? code.annotationOf(symbol, /^@page$/) ?? [] : []);
    for (const directive of [...code.annotations("@page"), ...inViews]) {
      const symbol = directive.scope.parent ?? directive.scope;
      const [template, { path }] = [directive.argument(0)!.text, symbol.file.outline];
      templates.set(`${path}.cs`, template);
      const [key] = PAGE_FILE.test(path) ? pathsOf(path, template) : [templatePath(template)];
      code.provide("page", { key: key!, symbol, line: directive.line, detail: symbol.symbol.doc });
    }
    for (const model of code.subtypesOf(/^(Abp)?PageModel$/)) {
      const { path } = model.file.outline;
      if (!PAGE_FILE.test(path) || isTest(model)) continue;
      for (const symbol of publicMethods(code, model)) {
        const [, verb, handler] = HANDLER.exec(symbol.symbol.name) ?? [];
        if (!verb) continue;
        const contract = { guards: guardsOf(code, model) };
        for (const page of pathsOf(path, templates.get(path) ?? "")) {
          const key = page.replace("{handler?}", handler!);
          code.provide("http", {
            key,
            method: verb.toUpperCase(),
            symbol,
            contract,
            detail: handler && `?handler=${handler}`,
          });
        }
      }
    }
  },
};

/** An index page also answers at its folder. */
function pathsOf(file: string, template: string): string[] {
  const [, area = "", page = ""] = PAGE_FILE.exec(file)!;
  return [...new Set([page.replace(/(^|\/)Index$/, ""), page].map((each) => templatePath(area, each, template)))];
}
