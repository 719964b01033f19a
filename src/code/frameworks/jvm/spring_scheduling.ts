/** Spring's scheduled methods, and the tasks that code hands to a scheduler. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { Components } from "./components.ts";
import { referenceIn } from "./entities.ts";
import { methodNamed } from "./implementations.ts";
import { textWithSettings } from "./placeholders.ts";

const REPEATS = /^(schedule(AtFixedRate|WithFixedDelay)|add(Cron|Trigger|FixedRate|FixedDelay)Task)$/;

export const springScheduling: Framework = {
  name: "Spring scheduling",
  languages: JVM_LANGUAGES,
  read(code) {
    for (const annotation of code.annotations("Scheduled")) {
      const { scope: symbol } = annotation;
      // The annotation does nothing on a class that is no bean, or with the cron expression "-".
      if (
        !code.resolver.shared(Components).has(symbol.owner) ||
        textWithSettings(code, annotation.argument(-1, "cron")) === "-"
      ) continue;
      const timing = annotation.entries.map(([name, value]) => `${name} = ${shown(code, value)}`).join(", ");
      code.provide("schedule", {
        key: `${symbol.owner!.symbol.name}.${symbol.symbol.name}`,
        symbol,
        detail: `@Scheduled${timing && `(${timing})`}`,
      });
    }
    for (const call of code.calls(REPEATS).filter(({ target }) => !target)) {
      const [task, ...timing] = call.arguments;
      const type = task?.type.declared;
      const symbol = (task && referenceIn(task)?.target) ?? (type && methodNamed(code, type, "run")) ?? call.scope;
      const detail = `${call.name}(${timing.map((each) => shown(code, each)).join(", ")})`;
      code.provide("schedule", { key: `${symbol.owner?.symbol.name}.${symbol.symbol.name}`, symbol, detail });
    }
  },
};

function shown(code: Codebase, value: Expression): string {
  const text = textWithSettings(code, value)!;
  return text === "{}" ? value.name || "…" : value.type.name === "String" ? `"${text}"` : text;
}
