/** Egg loads its controllers and services by their files' names, as `ctx.service.order.close`. */

import { Modules } from "../../languages/script/modules.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { snakeCase } from "../naming.ts";
import { pathInProject } from "./marks.ts";

export const egg: Framework = {
  name: "Egg",
  languages: ["script"],
  read(code) {
    const files = code.files.filter((file) => pathInProject(file).startsWith("app/"));
    const projects = new Set(files.filter((file) => /^app\/router\b/.test(pathInProject(file))).map((f) => f.project));
    if (projects.size === 0) return;
    for (const holder of code.uses("read", "service")) {
      for (const call of projects.has(holder.scope.file.project) ? holder.continuations : []) {
        const method = call.use!.form === "call" ? eggMember(code, call) : undefined;
        if (method) call.retarget([method], "calls");
      }
    }
    for (const file of files) {
      if (!projects.has(file.project) || !pathInProject(file).startsWith("app/schedule/")) continue;
      const named = (names: RegExp): Declared | undefined =>
        file.declared.find(({ symbol }) => names.test(symbol.name));
      const [symbol, field] = [named(/^(task|subscribe)$/), named(/^schedule$/)];
      const schedule = field ? code.valueOf(field) : code.valueOf(file.declared[0]!).entry("schedule");
      const detail = schedule?.entry("cron", "interval")?.text;
      if (symbol) code.provide("schedule", { key: file.declared[0]!.symbol.name, symbol, detail });
    }
  },
};

/** The method that `controller.admin.order.list` names, or with `action` that method of `controller.admin.order`. */
export function eggMember(code: Codebase, value: Expression, action?: string): Declared | undefined {
  const written = typeof value.value === "string" ? `controller.${value.value}` : value.path;
  const names = /(?:^|\.)((?:controller|service)\..+)/.exec(written)?.[1]?.split(".") ?? [];
  const name = action ?? names.pop();
  const { resolver } = code;
  const { file } = value.scope;
  const modules = resolver.shared(Modules);
  const path = names.join("/");
  for (const spelling of name ? [path, snakeCase(path), snakeCase(path, "-")] : []) {
    const found = modules.fileOf(`/app/${spelling}`, file);
    const [exported] = found ? modules.exported(found, "default") : [];
    if (exported) return resolver.members.find(ownType(exported), name!)[0]?.declared;
  }
}
