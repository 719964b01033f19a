/** Finds a template by the name that a back end knows it by. */

import type { Fact } from "../../facts/fact.ts";
import { addTo, closestTo, type Declared, type SourceFile } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";

const EXTENSION = /(\.blade)?\.(html?|jspx?|ftlh?|vm|cshtml|php|twig|jinja2?|njk|ejs|hbs|gohtml|tmpl|tpl|wxml|axml)$/i;
const VIEW_FOLDER = /^(templates?|views?|jsp|pages|web-inf|shared|tpl)$/;

export class Views {
  /** By repository and each end of their paths, in lower case and without the extension. */
  readonly #byName = new Map<string, { file: SourceFile; isWhole: boolean }[]>();

  constructor({ program }: Resolver) {
    for (const file of program.filesIn("template")) {
      const parts = file.outline.path.replace(EXTENSION, "").toLowerCase().split("/");
      for (let first = parts.length - 1; first > 0; first--) {
        const isWhole = VIEW_FOLDER.test(parts[first - 1]!);
        addTo(this.#byName, `${file.repository} ${parts.slice(first).join("/")}`, { file, isWhole });
      }
    }
  }

  /** `name` is such as "order/list", "order.list" or "order/list.html". Of several, the nearest to `near` is meant. */
  find(name: string, near: SourceFile): Declared | undefined {
    const path = name.replace(EXTENSION, "").replace(/^(\w+::|[~./]+)/, "").toLowerCase();
    const all = this.#byName.get(`${near.repository} ${path}`) ??
      this.#byName.get(`${near.repository} ${path.replaceAll(".", "/")}`) ?? [];
    const whole = all.filter(({ isWhole }) => isWhole);
    const mayBePartial = near.outline.language === "template" || path.includes("/") || EXTENSION.test(name);
    const [only, other] = closestTo(near, whole.length > 0 || !mayBePartial ? whole : all);
    return other ? undefined : only?.file.declared[0];
  }
}

export function showsPage({ method }: Fact): boolean {
  return !method || method === "GET";
}
