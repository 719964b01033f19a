import type { Structure } from "../../../src/code/structure/structure.ts";

export { shownTexts } from "../structure/support.ts";

export function kotlinFile(name: string, source: string) {
  return { [`shop/src/main/kotlin/shop/${name}.kt`]: `package shop\n${source}\n` };
}

/** Each route as "METHOD path handler", in order. */
export function routesOf(structure: Structure) {
  return structure.routes.map(({ method, path, symbol }) => `${method || "ANY"} ${path} ${structure.nameOf(symbol)}`)
    .sort();
}

/** A Spring Boot application of this name, with Java files and further settings. */
export function service(name: string, sources: string[], settings = "") {
  return {
    [`cloud/${name}/src/main/resources/application.yml`]: `spring.application.name: ${name}\n${settings}`,
    ...Object.fromEntries(sources.map((source) => [
      `cloud/${name}/src/main/java/${/(?:class|interface) (\w+)/.exec(source)![1]}.java`,
      `package ${name};\n${source}\n`,
    ])),
  };
}
