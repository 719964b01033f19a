/** Quartz, XXL-JOB and their like, and the interfaces that a project puts between them and its own jobs. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { hasModifier } from "../../outline.ts";
import { type Declared, isCallable, membersIn } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { Components } from "./components.ts";
import { implementationsOf, isConcrete, methodNamed } from "./implementations.ts";
import { textWithSettings } from "./placeholders.ts";

/** By a job's base: its scheduler, and the method that is run. */
const BASES: Record<string, [scheduler: string, method: string]> = {
  Job: ["Quartz", "execute"],
  StatefulJob: ["Quartz", "execute"],
  InterruptableJob: ["Quartz", "execute"],
  QuartzJobBean: ["Quartz", "executeInternal"],
  IJobHandler: ["XXL-JOB", "execute"],
  SimpleJob: ["ElasticJob", "execute"],
  DataflowJob: ["ElasticJob", "fetchData processData"],
  BasicProcessor: ["PowerJob", "process"],
  JavaProcessor: ["SchedulerX", "process"],
};
const OWN_BASE = /(Job|Task)(Handler|Executor)?$/;

export const jobSchedulers: Framework = {
  name: "Job schedulers",
  languages: JVM_LANGUAGES,
  read(code) {
    for (const annotation of code.annotations("XxlJob", "JobExecutor", "PowerJobHandler")) {
      const { scope, name } = annotation;
      const key = annotation.argument(0, "value", "name")?.constant ?? scope.symbol.name;
      const symbol = isCallable(scope) ? scope : methodNamed(code, scope, "jobExecute");
      if (symbol && code.resolver.shared(Components).has(symbol.owner)) {
        code.provide("schedule", { key, symbol, detail: `@${name}("${key}")` });
      }
    }
    const jobs = implementationsOf(
      code,
      Object.fromEntries(Object.entries(BASES).map(([base, [, methods]]) => [base, methods])),
    );
    const timings = jobs.length > 0 ? quartzTimings(code) : undefined;
    for (const { type, base, method } of jobs) {
      const key = code.annotationOf(type, /^JobHand[l]?er$/)?.argument(0, "value")?.constant ?? type.symbol.name;
      code.provide("schedule", {
        key,
        symbol: method,
        detail: [`${BASES[base.name]![0]} job`, timings!.get(type)].filter(Boolean).join(", "),
      });
    }
    if (jobs.length === 0) return;
    readOwnJobs(code, new Set(jobs.flatMap(({ type, method }) => [type, method.owner])));
    if (jobs.some(({ type }) => runsBeansByName(code, type))) readNamedTasks(code);
  },
};

/** A trigger is tied to its job if their function, or else their class, has just one of each. */
function quartzTimings(code: Codebase): Map<Declared | undefined, string> {
  const [jobs, schedules] = [code.calls("newJob"), code.calls("cronSchedule")];
  const timings = new Map<Declared | undefined, string>();
  for (const holderOf of [(symbol: Declared) => symbol.owner, (symbol: Declared) => symbol]) {
    const byHolder = Map.groupBy(schedules, ({ scope }) => holderOf(scope));
    for (const [holder, [job, another]] of Map.groupBy(jobs, ({ scope }) => holderOf(scope))) {
      const [schedule, other] = byHolder.get(holder) ?? [];
      const cron = another || other ? undefined : textWithSettings(code, schedule?.argument(0));
      if (cron && cron !== "{}") timings.set(job!.argument(0)?.target, `cron "${cron}"`);
    }
  }
  return timings;
}

/** A scheduler's job may only look up a bean of the project's own interface, and run that. */
function readOwnJobs(code: Codebase, runners: ReadonlySet<Declared | undefined>): void {
  for (const type of code.subtypesOf(OWN_BASE).filter((type) => isConcrete(type) && !runners.has(type))) {
    if (!code.resolver.shared(Components).has(type)) continue;
    for (const symbol of membersIn(type).filter(isCallable)) {
      const declaration = code.program.targets(symbol, "overrides").find((method) =>
        OWN_BASE.test(method.owner!.symbol.name) &&
        /^(execute|run|handle|process|doExecute|call)$/.test(method.symbol.name) &&
        code.resolver.uses.callsOf(method, JVM_LANGUAGES).some(({ scope }) => runners.has(scope.owner))
      );
      if (declaration) {
        code.provide("schedule", { key: type.symbol.name, symbol, detail: `${declaration.owner!.symbol.name} job` });
      }
    }
  }
}

/** Whether a job, or a method that it calls, runs a bean's method by reflection. */
function runsBeansByName(code: Codebase, job: Declared): boolean {
  const methods = code.resolver.types.lineage(ownType(job)).flatMap(({ declared }) =>
    declared ? membersIn(declared) : []
  );
  const called = methods.flatMap((method) =>
    (method.symbol.uses ?? []).flatMap((_, use) => code.resolver.expression(use, method).target?.owner ?? [])
  );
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
      if (!isOpen || code.resolver.uses.callsOf(symbol, JVM_LANGUAGES).length > 0) continue;
      code.provide("schedule", {
        key: `${bean}.${symbol.symbol.name}`,
        symbol,
        detail: "job that is run by its name",
        certainty: "guessed",
      });
    }
  }
}
