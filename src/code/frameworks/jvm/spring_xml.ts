/** What Spring's XML sets up: beans of the project's classes, the settings that they take, their tasks and listeners. */

import { ClassPath } from "../../languages/java/class_path.ts";
import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { decapitalised } from "../../languages/java/values.ts";
import type { Expression } from "../../resolving/expression.ts";
import { closestTo, type Declared, symbolAt } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { methodNamed } from "./implementations.ts";
import { placeholderKeys, withSettings } from "./placeholders.ts";

export const springXml: Framework = {
  name: "Spring XML",
  languages: ["spring"],
  read(code) {
    const elements = code.annotations(/./);
    const beans = new Beans(code, elements);
    for (const element of elements) {
      const { name, line, scope: { file } } = element;
      const symbol = symbolAt(file, line) ?? element.scope;
      const setting = (name: string): string => withSettings(code, attribute(element, name) ?? "", file);
      for (const key of element.entries.flatMap(([, { text }]) => placeholderKeys(text))) {
        code.consume("config", { key, symbol, line });
      }
      const type = beans.classOf(element);
      if (type) code.program.link(symbol, type, "creates", line);
      for (const callback of ["init-method", "destroy-method"]) {
        const method = type && methodNamed(code, type, setting(callback));
        if (method) code.provide("hook", { key: callback, symbol: method });
      }
      if (name.endsWith(":scheduled")) {
        const timing = ["cron", "fixed-rate", "fixed-delay"].filter(setting).map((each) =>
          `${each}="${setting(each)}"`
        );
        schedule(
          code,
          beans.method(element, attribute(element, "ref"), setting("method")),
          `<${name} ${timing.join(" ")}>`,
        );
      } else if (attribute(element, "class")?.endsWith(".MethodInvokingJobDetailFactoryBean")) {
        readQuartzJob(code, beans, element);
      } else if (name.endsWith(":listener")) {
        const method = beans.method(element, attribute(element, "ref"), setting("method") || "onMessage");
        const queues = setting("queues").split(",").map((id) =>
          attribute(beans.named(id.trim(), element), "name") ?? id
        );
        for (const key of [...queues, ...setting("queue-names").split(","), setting("destination")]) {
          if (method && key.trim()) {
            code.provide("message", { key: withSettings(code, key.trim(), file), symbol: method, detail: `<${name}>` });
          }
        }
      }
    }
  },
};

function attribute(element: Expression | undefined, name: string): string | undefined {
  return element?.argument(-1, name)?.text;
}

function schedule(code: Codebase, symbol: Declared | undefined, detail: string): void {
  if (symbol) code.provide("schedule", { key: `${symbol.owner!.symbol.name}.${symbol.symbol.name}`, symbol, detail });
}

function readQuartzJob(code: Codebase, beans: Beans, job: Expression): void {
  const trigger = beans.triggers.get(attribute(job, "id") ?? attribute(job, "name"))?.[0] ?? job.enclosing?.enclosing;
  const cron = trigger && beans.property(trigger, "cronExpression");
  const method = beans.method(job, beans.property(job, "targetObject"), beans.property(job, "targetMethod") ?? "");
  schedule(code, method, cron ? `Quartz job, cron "${withSettings(code, cron, job.scope.file)}"` : "Quartz job");
}

class Beans {
  /** By the job that they start. */
  readonly triggers: Map<string | undefined, Expression[]>;
  readonly #code: Codebase;
  readonly #byId: Map<string | undefined, Expression[]>;
  readonly #children: Map<unknown, Expression[]>;
  #scanned: Map<string, Declared[]> | undefined;

  constructor(code: Codebase, elements: Expression[]) {
    this.#code = code;
    const named = elements.filter(({ name }) => /(^|:)(bean|queue)$/.test(name));
    this.#byId = Map.groupBy(named, (element) => attribute(element, "id") ?? attribute(element, "name"));
    this.#children = Map.groupBy(elements, ({ enclosing }) => enclosing?.use);
    this.triggers = Map.groupBy(named, (element) => this.property(element, "jobDetail"));
    this.triggers.delete(undefined);
  }

  named(id: string, near: Expression): Expression | undefined {
    return closestTo(
      near.scope.file,
      this.#byId.get(id)?.map((element) => ({ element, file: element.scope.file })) ?? [],
    )[0]?.element;
  }

  classOf(bean: Expression | undefined): Declared | undefined {
    const name = attribute(bean, "class")?.trim().replaceAll("$", ".");
    return name ? this.#code.resolver.shared(ClassPath).find(name, bean!.scope.file) : undefined;
  }

  /** Its value, the bean that it refers to, or the class of the bean inside it. */
  property(bean: Expression, name: string): string | undefined {
    const property = this.#children.get(bean.use)?.find((child) => attribute(child, "name") === name);
    const holders = property ? [property, ...this.#children.get(property.use) ?? []] : [];
    const values = holders.flatMap((holder) =>
      ["value", "ref", "bean", "local", "class"].map((each) => attribute(holder, each))
    );
    return [...values, attribute(bean, `p:${name}`), attribute(bean, `p:${name}-ref`)].find(Boolean);
  }

  /** A method of a bean that is defined in XML, or found by scanning. */
  method(near: Expression, bean: string | undefined, name: string): Declared | undefined {
    const code = this.#code;
    if (!bean) return undefined;
    this.#scanned ??= Map.groupBy(
      code.program.typesIn(...JVM_LANGUAGES),
      (type) =>
        code.annotationOf(type, /^(Component|Service)$/)?.argument(0, "value")?.constant ??
          decapitalised(type.symbol.name),
    );
    const type = this.classOf(this.named(bean, near)) ?? code.resolver.shared(ClassPath).find(bean, near.scope.file) ??
      closestTo(near.scope.file, this.#scanned.get(bean) ?? [])[0];
    return type && methodNamed(code, type, name);
  }
}
