/** Python code that a framework runs by itself: commands, middleware, and start-up and error handlers. */

import { DjangoSettings } from "../../languages/python/django_settings.ts";
import { attributeOf, inherits } from "../../languages/python/names.ts";
import { closestTo, isTest, isType } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Framework } from "../framework.ts";
import { callablesOf, libraryCallsOf, methodOf } from "./calls.ts";

const LIBRARIES = /^(fastapi|starlette|flask|sanic|click|typer|celery|sqlalchemy)/;
const HOOK =
  /^(command|on_event|middleware|(app_)?errorhandler|exception_handler|(before|after|teardown)_\w*(request|appcontext)|listens_for|connect)$/;
const MIDDLEWARE_METHODS = [
  "__call__",
  "dispatch",
  "process_request",
  "process_view",
  "process_response",
  "process_exception",
];

export const pythonHooks: Framework = {
  name: "Python hooks and commands",
  languages: ["python"],
  read(code) {
    const { resolver } = code;
    for (const type of code.symbols.filter((each) => isType(each) && each.symbol.supertypes && !isTest(each))) {
      const command = type.symbol.name === "Command" &&
        /\/management\/commands\/(\w+)\.py$/.exec(type.file.outline.path)?.[1];
      const detail = command ? attributeOf(resolver, ownType(type), "help")?.constant : undefined;
      if (command) {
        code.provide("hook", { key: `command ${command}`, symbol: methodOf(code, type, "handle") ?? type, detail });
      }
      const ready = type.members?.get("ready")?.[0];
      if (ready && inherits(resolver, type, /^django.*AppConfig$/)) {
        code.provide("hook", { key: "AppConfig.ready", symbol: ready });
      }
    }
    for (const call of libraryCallsOf(code, /^django/, /^call_command$/)) {
      const commands = code.providersOf("hook", `command ${call.argument(0)?.text}`).map(({ symbol }) => symbol);
      for (const symbol of closestTo(call.scope.file, commands)) {
        code.program.link(call.scope, symbol, "calls", call.line);
      }
    }
    for (const { name, receiver, scope: symbol, arguments: [given], use } of libraryCallsOf(code, LIBRARIES, HOOK)) {
      const key = name === "command"
        ? `command ${given?.constant ?? symbol.symbol.name}`
        : `@${name === "connect" ? receiver!.name : name}`;
      if (use!.form === "annotation") code.provide("hook", { key, symbol });
    }
    const middleware = [
      ...resolver.shared(DjangoSettings).byName.get("MIDDLEWARE")?.flatMap((setting) => code.valueOf(setting).items) ??
        [],
      ...libraryCallsOf(code, LIBRARIES, /^add_middleware$/).map((call) => call.argument(0)),
    ];
    for (const found of middleware.flatMap(callablesOf)) {
      for (
        const symbol of isType(found)
          ? MIDDLEWARE_METHODS.flatMap((name) => methodOf(code, found, name) ?? [])
          : [found]
      ) {
        code.provide("hook", { key: "middleware", symbol });
      }
    }
    for (const application of libraryCallsOf(code, LIBRARIES, /^FastAPI$/)) {
      for (const symbol of callablesOf(application.argument(-1, "lifespan"))) {
        code.provide("hook", { key: "lifespan", symbol });
      }
    }
  },
};
