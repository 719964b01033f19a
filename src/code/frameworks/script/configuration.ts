/** Settings in scripts: environment variables, NestJS's ConfigService, the `config` package and Egg's configuration. */

import { resultOf } from "../../languages/script/options.ts";
import { writtenEntries } from "../../languages/script/values.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { keyBelow } from "../naming.ts";
import { nextUses, packageOf, pathInProject } from "./marks.ts";

const CONFIG_FILE =
  /^config\/(config\.)?(default|development|production|local|prod|test)\.[jt]s$|(^|\/)config\/configuration\.ts$/;
const MAX_NESTING = 8;

export const scriptConfiguration: Framework = {
  name: "Script settings",
  languages: ["script", "vue"],
  read(code) {
    const consume = (key: string | undefined, { scope: symbol, line }: Expression): void => {
      if (key) code.consume("config", { key, symbol, line });
    };
    for (const env of code.uses("read", "env")) {
      if (!/^(process|import\.meta|Deno|Bun)$/.test(env.receiver?.name ?? "")) continue;
      for (const read of nextUses(env)) {
        consume(read.use!.form === "call" ? read.argument(0)?.constant : read.name, read);
      }
    }
    for (const call of code.calls("get", "getOrThrow")) {
      const { receiver } = call;
      if (!receiver || !/conf/i.test(receiver.name)) continue;
      if (receiver.type.name === "ConfigService" || packageOf(call) === "config") {
        consume(call.argument(0)?.constant, call);
      }
    }
    for (const call of code.calls("registerAs")) {
      const [name, factory] = call.arguments;
      if (name?.constant && factory) provide(code, resultOf(factory), name.constant, call.line);
    }
    for (const file of code.files.filter((file) => CONFIG_FILE.test(pathInProject(file)))) {
      const root = file.declared[0]!;
      provide(code, code.valueOf(root.members?.get(file.outline.defaultExport ?? "")?.[0] ?? root), "", 1);
    }
  },
};

function provide(code: Codebase, value: Expression, key: string, line: number, depth = 0): void {
  const { direct } = value;
  if (has(direct.value, "entries") && depth < MAX_NESTING) {
    for (const entry of writtenEntries(direct)) {
      provide(code, entry.value, keyBelow(key, entry.key), entry.line, depth + 1);
    }
  } else if (key) code.provide("config", { key, symbol: value.scope, line, detail: value.constant });
}
