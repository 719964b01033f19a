/** The jobs that a project runs from one of a scheduler's: through an interface of its own, or by a bean's name. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { hasModifier } from "../../outline.ts";
import { type Declared, isCallable, membersIn } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { Components } from "./components.ts";
import { isConcrete } from "./implementations.ts";

const OWN_BASE = /(Job|Task)(Handler|Executor)?$/;

export const ownJobs: Framework = {
  name: "Own jobs",
  isGeneric: true,
  languages: JVM_LANGUAGES,
  read(code) {
    const runners = new Set(code.facts("schedule", "provides").flatMap(({ symbol }) => symbol.owner ?? []));
    if (runners.size === 0) return;
    readOwnJobs(code, runners);
    // A base class may leave the work to its subclasses.
    const subclasses = code.subtypesOf(OWN_BASE).filter((type) =>
      code.program.targets(type, "extends").some((base) => runners.has(base))
    );
    if ([...runners, ...subclasses].some((type) => runsBeansByName(code, type))) readNamedTasks(code);
  },
};

/** A scheduler's job may only look up a bean of the project's own interface, and run that. */
function readOwnJobs(code: Codebase, runners: ReadonlySet<Declared | undefined>): void {
  for (const type of code.subtypesOf(OWN_BASE).filter((type) => isConcrete(type) && !runners.has(type))) {
    if (!code.resolver.shared(Components).has(type)) continue;
    for (const symbol of membersIn(type).filter(isCallable)) {
      const declaration = code.program.targets(symbol, "overrides").find((method) =>
        OWN_BASE.test(method.owner!.symbol.name) &&
        /^(execute|run|handle|process|doExecute|call)$/.test(method.symbol.name) &&
        code.resolver.uses.callsOf(method).some(({ scope }) => runners.has(scope.owner))
      );
      if (declaration) {
        code.provide("schedule", { key: type.symbol.name, symbol, detail: `${declaration.owner!.symbol.name} job` });
      }
    }
  }
}

/** Whether a job, or a method that it calls, runs a bean's method by reflection. */
function runsBeansByName(code: Codebase, job: Declared): boolean {
  const called = membersIn(job).flatMap((method) => code.usesIn(method).flatMap(({ target }) => target?.owner ?? []));
  return [job, ...new Set(called)].flatMap(membersIn).some(({ symbol }) =>
    symbol.uses?.some(({ name }) => /^get(Declared)?Method$/.test(name))
  );
}

/** The rows of a table then say which, as "bean.method". They are likely the uncalled methods of a named task bean. */
function readNamedTasks(code: Codebase): void {
  for (const annotation of code.annotations("Component", "Service")) {
    const bean = /(Task|Job)s?$/.test(annotation.scope.symbol.name)
      ? annotation.argument(0, "value")?.constant
      : undefined;
    for (const symbol of bean ? membersIn(annotation.scope) : []) {
      const isOpen = symbol.symbol.kind === "method" && !hasModifier(symbol.symbol, "private") &&
        code.annotationsOf(symbol).length === 0;
      if (!isOpen || code.resolver.uses.callsOf(symbol).length > 0) continue;
      code.provide("schedule", {
        key: `${bean}.${symbol.symbol.name}`,
        symbol,
        detail: "job that is run by its name",
        certainty: "guessed",
      });
    }
  }
}
