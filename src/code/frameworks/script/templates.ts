/** Links handlers in any language to the templates that they render, and templates to those that they include. */

import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { showsPage, Views } from "./views.ts";

const RENDERS =
  /^((Partial)?[Vv]iew|render(_template|_to_response|_to_string)?|TemplateResponse|ModelAndView|setViewName|fetch|display|HTML|WriteTpl|make)$/;
const INCLUDES = /^(include(If|When|First)?|extends?|each|component|import|(Render)?Partial(Async)?|template)$/;
/** With no name, these render the view that is named after the controller and the action. */
const BY_CONVENTION = /^((Partial)?[Vv]iew|fetch|display)$/;
/** In these languages a handler may return its view's name. */
const RETURNS_NAME = /^(java|kotlin)$/;

export const includedTemplates: Framework = {
  name: "Templates",
  languages: ["template"],
  read(code) {
    const views = code.resolver.shared(Views);
    for (const call of code.calls(INCLUDES)) {
      const view = call.arguments.slice(0, 2).map(({ text }) => views.find(text, call.scope.file)).find(Boolean);
      if (view) call.retarget([view], "renders");
    }
  },
};

/** For the handlers on the side that is being linked. */
export const renderedViews: Framework = {
  name: "Templates",
  languages: ["template"],
  read(code) {
    const views = code.resolver.shared(Views);
    for (const route of code.factsOnThisSide("http", "provides")) {
      for (const [name, line] of viewNames(code, route.symbol)) {
        const view = views.find(name, route.symbol.file);
        if (!view) continue;
        code.program.link(route.symbol, view, "renders", line);
        if (!showsPage(route)) continue;
        const title = view.symbol.labels?.[0];
        code.provide("page", { key: route.key, symbol: view, detail: title, certainty: route.certainty });
      }
    }
  },
};

function viewNames(code: Codebase, handler: Declared): [name: string, line: number][] {
  const { symbol, owner, file } = handler;
  const named = (value: Expression, line: number): [string, number][] => value.texts().map((text) => [text, line]);
  const names = (symbol.uses ?? []).flatMap((use, index): [string, number][] => {
    if (use.form !== "call" && use.form !== "new") return [];
    const call = code.resolver.expression(index, handler);
    if (!RENDERS.test(call.name)) return [];
    const given = [...call.arguments.slice(0, 2), call.argument(-1, "name", "template_name") ?? []].flat();
    if (!BY_CONVENTION.test(call.name)) return given.flatMap((value) => named(value, use.line));
    const folder = owner?.symbol.name.replace(/Controller$/, "");
    const name = given[0]?.constant || symbol.name;
    return [[name, use.line], [`${folder}/${name}`, use.line]].slice(given[0]?.constant ? 0 : 1) as [string, number][];
  });
  const isBody = [handler, owner ?? handler].some((declared) =>
    code.annotationOf(declared, /^(RestController|ResponseBody)$/)
  );
  if (RETURNS_NAME.test(file.outline.language) && !isBody) names.push(...named(code.valueOf(handler), symbol.line));
  // Django's class-based views name theirs in a field.
  const [field] = (symbol.kind === "class" ? handler : owner)?.members?.get("template_name") ?? [];
  return field ? [...names, ...named(code.valueOf(field), symbol.line)] : names;
}
