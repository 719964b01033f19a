/** Spring Cloud Stream. The code names a binding, and a setting gives the binding its destination. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import type { Declared } from "../../resolving/program.ts";
import { isKnown } from "../call_contexts.ts";
import type { Framework } from "../framework.ts";
import { callsOn, destinationsOf } from "./messaging.ts";
import { withSettings } from "./placeholders.ts";

export const springCloudStream: Framework = {
  name: "Spring Cloud Stream",
  languages: JVM_LANGUAGES,
  read(code) {
    const configured = (binding: string, { file }: Declared): string[] | undefined => {
      const alias = code.setting(`spring.cloud.stream.function.bindings.${binding}`, file) ?? binding;
      const destination = code.setting(`spring.cloud.stream.bindings.${alias}.destination`, file);
      return destination ? withSettings(code, destination, file).split(",").map((name) => name.trim()) : undefined;
    };
    const listen = (symbol: Declared, keys: string[], detail: string): void =>
      keys.forEach((key) => code.provide("message", { key, symbol, detail }));
    const send = (symbol: Declared, keys: string[], line?: number): void =>
      keys.forEach((key) => code.consume("message", { key, symbol, line }));
    for (const { scope: bean } of code.annotations("Bean")) {
      const { name, type = "" } = bean.symbol;
      if (!/^(Consumer|Function|Supplier)</.test(type)) continue;
      listen(bean, configured(`${name}-in-0`, bean) ?? [], "Spring Cloud Stream function");
      send(bean, configured(`${name}-out-0`, bean) ?? []);
    }
    for (const listener of code.annotations("StreamListener")) {
      const given = listener.argument(0, "value", "target");
      const binding = given?.path === "Sink.INPUT" ? "input" : given?.constant;
      if (binding) listen(listener.scope, configured(binding, listener.scope) ?? [binding], "@StreamListener");
    }
    for (const call of callsOn(code, /^Stream(Bridge|Operations)$/, /^send$/)) {
      for (
        const { site: { scope, line }, texts: [binding] } of destinationsOf(code, call, (call) => [call.argument(0)])
      ) {
        if (isKnown(binding)) send(scope, configured(binding, scope) ?? [binding], line);
      }
    }
    for (const { receiver, scope, line } of code.calls("send")) {
      const output = receiver?.target && code.annotationOf(receiver.target, /^Output$/);
      const isSource = receiver?.name === "output" && /^(Source|Processor)$/.test(receiver.receiver?.type.name ?? "");
      const binding = output || isSource ? output?.argument(0, "value")?.constant ?? receiver!.name : undefined;
      if (binding) send(scope, configured(binding, scope) ?? [binding], line);
    }
  },
};
