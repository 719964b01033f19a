/** XXL-JOB, and the other schedulers that run a bean's method at the times set in their own console. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { isCallable } from "../../resolving/program.ts";
import type { Framework } from "../framework.ts";
import { Components } from "./components.ts";
import { implementationsOf, methodNamed } from "./implementations.ts";

export const xxlJob: Framework = scheduler("XXL-JOB", ["XxlJob"], { IJobHandler: "execute" });
export const elasticJob: Framework = scheduler("ElasticJob", [], {
  SimpleJob: "execute",
  DataflowJob: "fetchData processData",
});
export const powerJob: Framework = scheduler("PowerJob", ["PowerJobHandler"], { BasicProcessor: "process" });
export const snailJob: Framework = scheduler("SnailJob", ["JobExecutor"], { AbstractJobExecutor: "doJobExecute" });

function scheduler(name: string, annotations: string[], callbacks: Record<string, string>): Framework {
  return {
    name,
    languages: JVM_LANGUAGES,
    read(code) {
      for (const annotation of code.annotations(...annotations)) {
        const { scope } = annotation;
        const key = annotation.argument(0, "value", "name")?.constant ?? scope.symbol.name;
        const symbol = isCallable(scope)
          ? scope
          : methodNamed(code, scope, annotation.argument(-1, "method")?.text ?? "jobExecute");
        if (symbol && code.resolver.shared(Components).has(symbol.owner)) {
          code.provide("schedule", { key, symbol, detail: `@${annotation.name}("${key}")` });
        }
      }
      for (const { type, method } of implementationsOf(code, callbacks)) {
        const key = code.annotationOf(type, /^JobHandl?er$/)?.argument(0, "value")?.constant ?? type.symbol.name;
        code.provide("schedule", { key, symbol: method, detail: `${name} job` });
      }
    },
  };
}
