/** Quartz's jobs, with the timing of their triggers where the code has it. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Declared } from "../../resolving/program.ts";
import { isKnown } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { implementationsOf } from "./implementations.ts";
import { textWithSettings } from "./placeholders.ts";

const CALLBACKS = {
  Job: "execute",
  StatefulJob: "execute",
  InterruptableJob: "execute",
  QuartzJobBean: "executeInternal",
};

export const quartz: Framework = {
  name: "Quartz",
  languages: JVM_LANGUAGES,
  read(code) {
    const timings = timingsIn(code);
    for (const { type, method } of implementationsOf(code, CALLBACKS)) {
      const detail = ["Quartz job", timings.get(type)].filter(Boolean).join(", ");
      code.provide("schedule", { key: type.symbol.name, symbol: method, detail });
    }
  },
};

/** A trigger is tied to its job if their function, or else their class, has just one of each. */
function timingsIn(code: Codebase): Map<Declared | undefined, string> {
  const [jobs, schedules] = [code.calls("newJob"), code.calls("cronSchedule")];
  const timings = new Map<Declared | undefined, string>();
  for (const holderOf of [(symbol: Declared) => symbol.owner, (symbol: Declared) => symbol]) {
    const byHolder = Map.groupBy(schedules, ({ scope }) => holderOf(scope));
    for (const [holder, [job, another]] of Map.groupBy(jobs, ({ scope }) => holderOf(scope))) {
      const [schedule, other] = byHolder.get(holder) ?? [];
      const cron = another || other ? undefined : textWithSettings(code, schedule?.argument(0));
      if (isKnown(cron)) timings.set(job!.argument(0)?.target, `cron "${cron}"`);
    }
  }
  return timings;
}
