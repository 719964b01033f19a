/** Go code that nothing calls: cron jobs, commands, and each program's `main`. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import { isTest } from "../../resolving/program.ts";
import type { Framework } from "../framework.ts";
import { inCallContexts } from "../call_contexts.ts";
import { argumentsOf, handlersOf, isFrom, usesOf } from "./calls.ts";
import { settingValues } from "./settings.ts";

export const goTriggers: Framework = {
  name: "Go jobs and commands",
  languages: ["go"],
  read(code) {
    const settings = settingValues(code);
    const jobs = [
      ...usesOf(code, /robfig\/cron/, /^(AddFunc|AddJob|Schedule)$/),
      ...usesOf(code, /gogf\/gf.*\/(gcron|gtimer)$/, /^(Add(Singleton|Once)?|SetInterval)$/),
      ...usesOf(code, /gocron/, /^(Do|NewJob)$/),
      ...usesOf(code, /xxl-job/, /^RegTask$/),
    ];
    for (const job of jobs) {
      const read = (call: Expression): [Expression, Expression] | undefined => {
        const [timing, task] = call.name === "Do" ? [call.receiver!, ...call.arguments] : argumentsOf(call);
        return timing && task && !has(task.direct.value, "parameter") ? [timing, task] : undefined;
      };
      for (const { result: [timing, task] } of inCallContexts(job, read)) {
        const detail = timing.use?.form === "call" && isFrom(timing, /cron/)
          ? callsIn(timing)
          : timing.texts(settings)[0];
        for (const symbol of handlersOf(task, "Run")) {
          const key = symbol.symbol.name === "Run" ? symbol.owner!.symbol.name : symbol.symbol.name;
          code.provide("schedule", { key, symbol, detail: detail === "{}" ? undefined : detail });
        }
      }
    }
    for (const { arguments: [timing, task], scope, line } of usesOf(code, /hibiken\/asynq/, /^Register$/)) {
      for (const made of task ? code.resolver.shared(Flow).sourcesOf(task) : []) {
        const key = made.argument(0)?.constant;
        if (key) code.provide("schedule", { key, symbol: scope, line, detail: timing!.texts(settings)[0] });
      }
    }
    for (const command of usesOf(code, /spf13\/cobra|urfave\/cli|gogf\/gf.*\/gcmd$/, /^Command$/, "new")) {
      const [name, run] = [
        command.entry("Use", "Name")?.text.split(" ")[0],
        command.entry("Run", "RunE", "Action", "Func"),
      ];
      const detail = command.entry("Short", "Brief")?.constant;
      for (const symbol of name && run ? handlersOf(run) : []) {
        code.provide("hook", { key: `command ${name}`, symbol, detail });
      }
    }
    for (const symbol of code.symbols) {
      const { kind, name } = symbol.symbol;
      if (kind === "function" && name === "main" && !isTest(symbol)) code.provide("hook", { key: "main", symbol });
    }
  },
};

/** Such as `Every(5).Minutes()`. */
function callsIn(last: Expression): string {
  return last.receivers.filter((each) => each.use?.form === "call" && !each.name.startsWith("New")).reverse()
    .map(({ name, arguments: given }) => `${name}(${given.map(({ text }) => text).join(", ")})`).join(".");
}
