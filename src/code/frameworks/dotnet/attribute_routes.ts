/** What the attributes of a controller and its action say of the action's routes. */

import { withoutAsync } from "../../languages/csharp/library.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import { attributesOf } from "./dotnet.ts";

export interface ActionRoute {
  /** Absent where the attributes give only a method. */
  template?: string;
  method?: string;
}

const VERB = /^Http(Get|Post|Put|Delete|Patch|Head|Options)$/;
const ROUTING = /^(Http(Get|Post|Put|Delete|Patch|Head|Options)|AcceptVerbs|Route)$/;

/** A verb with a template is a route by itself. The verbs without one apply to each `[Route]`. */
export function actionRoutes(code: Codebase, action: Declared): ActionRoute[] {
  const attributes = attributesOf(code, action, ROUTING);
  const verbs = attributes.filter(({ name }) => name !== "Route").flatMap(verbRoutes);
  const templates = attributes.filter(({ name }) => name === "Route").map((route) => templateOf(route) ?? "");
  const [whole, bare] = [
    verbs.filter(({ template }) => template !== undefined),
    verbs.filter(({ template }) => template === undefined),
  ];
  if (templates.length === 0) return verbs.length > 0 ? verbs : [{}];
  return [
    ...whole,
    ...templates.flatMap((template) => (bare.length > 0 ? bare : [{}]).map((verb) => ({ ...verb, template }))),
  ];
}

export function controllerTemplates(code: Codebase, controller: Declared): string[] {
  return attributesOf(code, controller, /^Route(Prefix)?$/).map((route) => templateOf(route) ?? "");
}

export function areaOf(code: Codebase, controller: Declared): string | undefined {
  return attributesOf(code, controller, /^(Route)?Area$/)[0]?.argument(0)?.constant ??
    /\/Areas\/([^/]+)\/Controllers\//.exec(controller.file.outline.path)?.[1];
}

export function actionName(code: Codebase, action: Declared): string {
  return attributesOf(code, action, /^ActionName$/)[0]?.argument(0)?.constant ?? withoutAsync(action.symbol.name);
}

export function isAction(code: Codebase, method: Declared): boolean {
  return attributesOf(code, method, /^(NonAction|ChildActionOnly)$/).length === 0;
}

/** Fills in `[controller]`, `[action]` and `[area]`. */
export function withTokens(template: string, tokens: Record<string, string | undefined>): string {
  return template.replace(/\[(controller|action|area)\]/gi, (_, token: string) => tokens[token.toLowerCase()] ?? "");
}

function verbRoutes(attribute: Expression): ActionRoute[] {
  const verb = VERB.exec(attribute.name)?.[1];
  if (verb) return [{ method: verb.toUpperCase(), template: templateOf(attribute) }];
  const template = attribute.argument(-1, "Route")?.text;
  return attribute.arguments.map((each) => ({ method: (each.constant ?? each.name).toUpperCase(), template }));
}

function templateOf(attribute: Expression): string | undefined {
  return attribute.argument(0, "template", "Template")?.text;
}
