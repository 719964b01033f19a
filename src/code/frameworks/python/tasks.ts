/** Background tasks and jobs in Python: Celery, Dramatiq, Huey and RQ; Celery's beat and APScheduler. */

import { Modules } from "../../languages/python/modules.ts";
import { libraryName } from "../../languages/python/names.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { labelOf } from "../labels.ts";
import { inCallContexts } from "../call_contexts.ts";
import { callablesOf, callsOf, libraryCallsOf } from "./calls.ts";

const QUEUES = /^(celery|dramatiq|huey|rq|django_rq|django_q|arq)\b/;
const SCHEDULERS = /apscheduler|^schedule\b|^fastapi_utils/;
const SENDS =
  /^(delay(_on_commit)?|apply(_async\w*)?|si?|signature|subtask|map|starmap|chunks|send(_with_options)?|schedule)$/;
const TIMING = /^(trigger|cron|year|month|weeks?|days?|day_of_week|hours?|minutes?|seconds?|run_date|run_every)$/;

export const pythonTasks: Framework = {
  name: "Python tasks",
  languages: ["python"],
  read(code) {
    if (code.importsAny(QUEUES)) readTasks(code);
    for (
      const start of libraryCallsOf(code, SCHEDULERS, /^(add_job|scheduled_job|task|register_job|repeat_every|do)$/)
    ) {
      const isDecorator = start.use!.form === "annotation";
      const read = (call: Expression): Declared[] | undefined => {
        const jobs = isDecorator ? [call.scope] : callablesOf(call.argument(0, "func"));
        return jobs.length > 0 ? jobs : undefined;
      };
      for (const { result, call } of inCallContexts(start, read)) {
        const named = call.entries.filter(([key]) => TIMING.test(key)).map(([key, value]) =>
          `${key}=${labelOf(value)}`
        );
        const trigger = call.name === "do"
          ? call.receiver
          : call.argument(isDecorator && call.name !== "register_job" ? 0 : 1);
        const detail = [trigger && labelOf(trigger), ...named].filter(Boolean).join(", ");
        for (const symbol of result) {
          code.provide("schedule", {
            key: call.argument(-1, "id")?.constant ?? symbol.symbol.name,
            symbol,
            detail,
          });
        }
      }
    }
    for (const setting of code.symbols.filter(({ symbol }) => symbol.name === "CRONJOBS")) {
      for (const { items: [timing, job] } of code.valueOf(setting).items) {
        for (const symbol of callablesOf(job)) {
          code.provide("schedule", { key: symbol.symbol.name, symbol, detail: timing!.text });
        }
      }
    }
  },
};

function readTasks(code: Codebase): void {
  const modules = code.resolver.shared(Modules);
  const keys = new Map<Declared, string>();
  const register = (symbol: Declared, name?: string): string =>
    keys.getOrInsertComputed(symbol, () => {
      const key = name ?? `${modules.nameOf(symbol.file)}.${symbol.symbol.name}`;
      code.provide("message", { key, symbol, detail: "background task" });
      return key;
    });
  const named = (name: string, near: Declared): Declared | undefined =>
    code.providersOf("message", name)[0]?.symbol ?? modules.symbolNamed(name, near.file);
  const schedule = (symbol: Declared | undefined, timing: Expression | undefined, name?: string): void =>
    symbol &&
    code.provide("schedule", { key: name ?? symbol.symbol.name, symbol, detail: timing && labelOf(timing.evaluated) });

  for (const decorator of code.annotations(/^((shared_|db_)?(periodic_)?task|actor|job)$/)) {
    // The application is often made by a factory that cannot be followed.
    const library = libraryName(decorator);
    if (
      !isCallable(decorator.scope) ||
      !(library ? QUEUES.test(library) : /celery|app/i.test(decorator.receiver?.name ?? ""))
    ) continue;
    register(decorator.scope, decorator.argument(-1, "name", "actor_name")?.constant);
    if (decorator.name.includes("periodic")) schedule(decorator.scope, decorator.argument(0, "run_every"));
  }
  for (const call of code.calls(SENDS)) {
    const task = call.receiver?.type.name === "->" ? call.receiver.type.declared : undefined;
    if (!task || !keys.has(task)) continue;
    call.retarget([], "references");
    code.consume("message", { key: keys.get(task)!, symbol: call.scope, line: call.line });
  }
  for (
    const call of callsOf(code, /^(send_task|signature|enqueue(_job)?|async_task)$/).filter(({ target }) => !target)
  ) {
    if (call.name !== "send_task" && !QUEUES.test(libraryName(call))) continue;
    const given = call.argument(0, "name");
    const name = given?.constant;
    const task = name ? named(name, call.scope) : callablesOf(given)[0];
    const key = task ? register(task) : name;
    if (key) code.consume("message", { key, symbol: call.scope, line: call.line });
  }
  for (const call of callsOf(code, /^add_periodic_task$/)) {
    schedule(
      call.argument(1, "sig")?.receiver?.target,
      call.argument(0, "schedule"),
      call.argument(-1, "name")?.constant,
    );
  }
  const isBeat = /beat_schedule$/i;
  const tables = [
    ...code.symbols.filter(({ symbol }) => isBeat.test(symbol.name)).map((symbol) => code.valueOf(symbol)),
    ...code.uses("write", isBeat).flatMap((write) => write.arguments),
    ...code.calls("update", "Celery").flatMap(({ entries }) =>
      entries.filter(([key]) => isBeat.test(key)).map(([, table]) => table)
    ),
  ];
  for (const [name, entry] of tables.flatMap(({ entries }) => entries)) {
    schedule(named(entry.entry("task")?.text ?? "", entry.scope), entry.entry("schedule"), name);
  }
}
