/** The .NET code that a host or a scheduler runs: hosted services, Quartz, Hangfire, Furion, Coravel; and the pipeline. */

import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { attributesOf, concreteClasses, lineageOf, publicMethods, written } from "./dotnet.ts";

/** A library's base type, the methods that it runs, and whether they are jobs or hooks. */
const ENTRY_POINTS: readonly [base: RegExp, methods: string[], channel: "schedule" | "hook"][] = [
  [/^BackgroundService$/, ["ExecuteAsync"], "schedule"],
  [/^IJob$|^QuartzBackgroundWorkerBase$/, ["Execute", "ExecuteAsync"], "schedule"],
  [/^(Async)?PeriodicBackgroundWorkerBase$|^HangfireBackgroundWorkerBase$/, ["DoWork", "DoWorkAsync"], "schedule"],
  [/^IInvocable$/, ["Invoke"], "schedule"],
  [/^IHosted(Lifecycle)?Service$/, ["StartAsync"], "hook"],
  [/^(IPipelineBehavior|IExceptionHandler)$/, ["Handle", "TryHandleAsync"], "hook"],
  [/^(Authorization|Authentication)Handler$/, ["HandleRequirementAsync", "HandleAuthenticateAsync"], "hook"],
  [
    /^I\w+Filter$|FilterAttribute$|^AuthorizeAttribute$/,
    [
      "Authorization",
      "ActionExecuting",
      "ActionExecuted",
      "ActionExecution",
      "ResultExecuting",
      "ResultExecuted",
      "Exception",
    ]
      .flatMap((stage) => [`On${stage}`, `On${stage}Async`]),
    "hook",
  ],
];
const TIMING =
  /^(WithCronSchedule|CronSchedule|WithInterval\w*|Cron|Every\w+|Daily\w*|Hourly\w*|Weekly\w*|Monthly\w*|Minutely\w*|Secondly\w*|Period\w*)$/;

export const dotnetJobs: Framework = {
  name: ".NET jobs",
  languages: ["csharp"],
  read(code) {
    const timings = registeredTimings(code);
    for (const type of concreteClasses(code)) {
      const bases = lineageOf(code, type).filter(({ declared }) => !declared);
      for (const [pattern, methods, channel] of ENTRY_POINTS) {
        const base = bases.find(({ name }) => pattern.test(name));
        if (!base) continue;
        const detail = attributesOf(code, type, TIMING).map(written).join(", ") || timings.get(type) || base.name;
        for (const name of methods) {
          const [method] = code.resolver.members.find(ownType(type), name, isCallable);
          if (method) code.provide(channel, { key: type.symbol.name, symbol: method.declared, detail });
        }
      }
      for (const symbol of bases.some(({ name }) => /^(Abp)?Hub$/.test(name)) ? publicMethods(code, type) : []) {
        code.provide("hook", { key: type.symbol.name, symbol, detail: "SignalR hub" });
      }
      for (const symbol of ["Invoke", "InvokeAsync"].flatMap((name) => type.members?.get(name) ?? [])) {
        const isMiddleware = symbol.symbol.parameters?.[0]?.type === "HttpContext";
        if (isMiddleware) code.provide("hook", { key: type.symbol.name, symbol, detail: "middleware" });
      }
    }
    for (const symbol of code.symbols) {
      const { kind, name } = symbol.symbol;
      if (kind === "module" || (name === "Main" && hasModifier(symbol.symbol, "static"))) {
        code.provide("hook", { key: "Main", symbol, detail: "program start" });
      }
    }
    for (const call of code.calls("AddOrUpdate")) {
      if (/RecurringJob/.test(call.receiver?.type.name ?? "")) provideRecurring(code, call);
    }
  },
};

function provideRecurring(code: Codebase, call: Expression): void {
  const at = call.arguments.findIndex(({ body }) => body.length > 0);
  const symbol = call.argument(at)?.body.find(({ use, target }) => use!.form === "call" && target)?.target;
  const timing = call.argument(at + 1, "cronExpression");
  if (!symbol) return;
  const detail = timing?.constant ?? (timing?.use ? `Cron.${written(timing)}` : "RecurringJob");
  code.provide("schedule", { key: call.argument(0)?.constant ?? symbol.symbol.name, symbol, detail });
}

/** A job's class and its trigger are set up side by side, so each timing goes to the last job named before it. */
function registeredTimings(code: Codebase): Map<Declared, string> {
  const timings = new Map<Declared, string>();
  const registrations = Map.groupBy(code.calls("AddJob", "ScheduleJob", "Schedule", "Create"), ({ scope }) => scope);
  for (const timing of code.calls(TIMING)) {
    const job = registrations.get(timing.scope)
      ?.findLast((call) => (call.value as number) < (timing.value as number) && call.typeArguments.length > 0)
      ?.typeArguments[0];
    if (job?.declared) timings.getOrInsert(job.declared, written(timing));
  }
  return timings;
}
