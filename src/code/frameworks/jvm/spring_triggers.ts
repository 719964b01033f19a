/** The methods that nothing in the code calls, because a scheduler or the container does. */

import type { Framework } from "../framework.ts";

const HOOK = /^(ExceptionHandler|PostConstruct|Around|Before|After(Returning|Throwing)?)$/;

export const springTriggers: Framework = {
  name: "Spring scheduling",
  languages: ["java"],
  read(code) {
    for (const job of code.annotations("Scheduled", "XxlJob")) {
      const timing = job.entries.map(([name, { text }]) => `${name} = "${text}"`).join(", ");
      const detail = `@${job.name}${timing && `(${timing})`}`;
      code.provide("schedule", { key: job.argument(0)?.constant ?? job.scope.symbol.name, symbol: job.scope, detail });
    }
    for (const symbol of code.symbols) {
      const isJob = /^(execute|executeInternal|run|process)$/.test(symbol.symbol.name) &&
        /(Job|JobHandler|Task|Runner)$/.test(symbol.owner?.symbol.name ?? "");
      if (isJob) {
        code.provide("schedule", {
          key: symbol.owner!.symbol.name,
          symbol,
          detail: "background job",
          certainty: "guessed",
        });
      }
    }
    for (const { name, scope } of code.annotations(HOOK)) code.provide("hook", { key: `@${name}`, symbol: scope });
  },
};
