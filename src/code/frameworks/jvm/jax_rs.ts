/** JAX-RS resources with their sub-resources, and the MicroProfile clients that use the same annotations. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { HTTP_METHOD } from "../../languages/java/values.ts";
import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Member } from "../../resolving/members.ts";
import { closestTo, type Declared, isType } from "../../resolving/program.ts";
import { elementOf } from "../../resolving/types.ts";
import { type Codebase, routePath } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { hierarchyOf, imports } from "./annotations.ts";
import { Applications } from "./applications.ts";
import { methodsOf, pathsOf, RouteWriter } from "./routes.ts";

const APPLICATION_PATH = ["spring.jersey.application-path", "quarkus.rest.path", "quarkus.resteasy.path", "cxf.path"];
const MAX_METHODS = 2_000;

interface ResourceMethod {
  handler: Member;
  path: string;
  method: string;
}

export const jaxRs: Framework = {
  name: "JAX-RS",
  languages: JVM_LANGUAGES,
  read(code) {
    const roots = new Map(
      code.annotations("Path").filter((path) => isType(path.scope) && !path.target && !imports(path, /^retrofit/))
        .map((path) => [path.scope, path]),
    );
    if (roots.size === 0) return;
    const routes = new RouteWriter(code);
    for (const holder of code.types) {
      const root = hierarchyOf(code, holder).find((type) => roots.has(type));
      if (!root) continue;
      const methods = resourceMethods(code, holder, pathIn(code, roots.get(root)));
      const client = code.annotationOf(holder, /^RegisterRestClient$/);
      if (client) {
        const base = client.argument(-1, "baseUri")?.constant ?? "";
        for (const { handler, path, method } of methods) {
          code.consume("http", { key: base + routePath(path), method, symbol: handler.declared });
        }
      } else if (holder.symbol.kind === "class" && !hasModifier(holder.symbol, "abstract")) {
        const prefix = applicationPath(code, holder);
        for (const each of methods) routes.provide({ ...each, holder, path: `${prefix}/${each.path}` });
      }
    }
  },
};

function pathIn(code: Codebase, annotation: Expression | undefined): string {
  return pathsOf(code, annotation?.argument(0, "value")?.items ?? [])[0]!;
}

function applicationPath(code: Codebase, { file }: Declared): string {
  const applications = code.resolver.shared(Applications);
  const declared = code.annotations("ApplicationPath").map((annotation) => ({
    annotation,
    file: annotation.scope.file,
  }))
    .filter((each) => applications.mayShare(each.file, file));
  const path = applications.setting(code, file, ...APPLICATION_PATH) ||
    pathIn(code, closestTo(file, declared)[0]?.annotation);
  return path.replace(/\/\*$/, "");
}

/** A method with a path and no HTTP method gives the resource that answers below that path. */
function resourceMethods(code: Codebase, root: Declared, rootPath: string): ResourceMethod[] {
  const found: ResourceMethod[] = [];
  const resources = [{ types: [root], prefix: rootPath }];
  for (const { types, prefix } of resources) {
    for (const { method: handler, declarations } of methodsOf(code, types.at(-1)!)) {
      const annotation = (name: RegExp): Expression | undefined =>
        declarations.map((each) => code.annotationOf(each, name)).find(Boolean);
      const [verb, own] = [annotation(HTTP_METHOD), annotation(/^Path$/)];
      const path = `${prefix}/${pathIn(code, own)}`;
      if (verb) found.push({ handler, path, method: verb.name });
      if (verb || !own || found.length + resources.length > MAX_METHODS) continue;
      const result = code.resolver.members.resultOf(handler);
      const located = (result.name === "Class" ? elementOf(result) : result).declared ??
        code.valueOf(handler.declared).namedType.declared;
      if (located && !types.includes(located)) resources.push({ types: [...types, located], prefix: path });
    }
  }
  return found;
}
