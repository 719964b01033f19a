/** .NET's messages: by class for MediatR, MassTransit and event buses, and by name for CAP, Dapr, Furion and brokers. */

import { has, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { asMember } from "../../resolving/members.ts";
import { type Declared, isTest } from "../../resolving/program.ts";
import type { Type } from "../../resolving/types.ts";
import { inCallContexts } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { lineageOf, written } from "./dotnet.ts";

const HANDLES = /^(Handle(Event)?|Consume|Receive|Execute)(Async)?$/;
const HANDLER_TYPE = /Handler$|Consumer$|^IHandle|^IRecipient$|BackgroundJob$/;
/** Their messages never leave the process, so a class of the same name elsewhere is another message. */
const IN_PROCESS = /^I?(Notification|Request|StreamRequest|LocalEvent)Handler$|^IRecipient$/;
const SENDS = /^(Publish|Send|Dispatch|Raise|Trigger|Enqueue|Schedule|CreateStream|GetResponse|(Add|Save)\w*Event)/;
const BUS =
  /Mediator|Bus$|Publish|^ISender$|SendEndpoint|Dapr|Producer|^IModel$|^IChannel$|MessageCenter|^ISubscriber$/;
const NAMED_SENDS = /^(Publish(Delay|Event)?|Produce|BasicPublish)(Async)?$/;

export const dotnetMessaging: Framework = {
  name: ".NET messaging",
  languages: ["csharp"],
  read(code) {
    for (const symbol of code.symbols) {
      if (HANDLES.test(symbol.symbol.name) && !isTest(symbol)) provideHandler(code, symbol);
    }
    for (const attribute of code.annotations("CapSubscribe", "EventSubscribe", "Topic")) {
      const key = nameOf(attribute.argument(attribute.name === "Topic" ? 1 : 0, "name"));
      if (key) code.provide("message", { key, symbol: attribute.scope, detail: `[${written(attribute)}]` });
    }
    for (const call of code.calls(/^(BasicConsume|Subscribe)(Async)?$/)) {
      if (!/^(IModel|IChannel|IConsumer|ISubscriber|MessageCenter)$/.test(call.receiver?.type.name ?? "")) continue;
      for (const key of call.argument(0, "queue")?.items.map(nameOf) ?? []) {
        if (key) code.provide("message", { key, symbol: call.scope, line: call.line });
      }
    }
    for (const call of code.calls(SENDS)) sendByClass(code, call);
    for (const call of code.calls(NAMED_SENDS)) if (isOnBus(call) && !call.target) sendByName(code, call);
  },
};

function provideHandler(code: Codebase, symbol: Declared): void {
  if (symbol.owner?.symbol.kind !== "class" || hasModifier(symbol.symbol, "abstract")) return;
  const handlers = lineageOf(code, symbol.owner).filter(({ name, arguments: given }) =>
    given.length > 0 && HANDLER_TYPE.test(name)
  );
  const [parameter] = code.resolver.members.parametersOf(asMember(symbol));
  const message = parameter?.name === "ConsumeContext" ? parameter.arguments[0] : parameter;
  if (handlers.length === 0 || !message?.name || message.variable || /Context$/.test(message.name)) return;
  const type = handlers.some(({ name }) => IN_PROCESS.test(name)) ? message.declared : undefined;
  code.provide("message", { key: message.name, type, symbol, detail: `${handlers[0]!.name}<${message.name}>` });
}

function isOnBus({ receiver }: Expression): boolean {
  return receiver !== undefined && BUS.test(receiver.type.name);
}

function sendByClass(code: Codebase, call: Expression): void {
  const { scope: symbol, line } = call;
  const state = ({ name: key, declared: type }: Type): void => code.consume("message", { key, type, symbol, line });
  const given = call.arguments.flatMap((each) => has(each.direct.value, "anyOf") ? each.origins : each).filter((
    { type },
  ) => type.declared || type.name.endsWith("Event"));
  const sent = [...given.map(({ type }) => type), ...call.typeArguments].filter(({ variable }) => !variable);
  // An envelope such as `Identified<CancelOrder>` also delivers what it holds.
  const heard = sent.flatMap((type) => [type, ...type.alternatives ?? [], ...type.arguments])
    .flatMap((type) => code.resolver.types.lineage(type))
    .filter(({ name }) => code.providersOf("message", name).length > 0);
  new Map(heard.map((type) => [type.name, type])).forEach(state);
  const isNew = given[0] && !has(given[0].direct.value, "parameter") && given[0].use?.form === "new";
  if (heard.length === 0 && isNew && isOnBus(call) && !nameOf(call.argument(0))) state(given[0]!.type);
}

function sendByName(code: Codebase, sender: Expression): void {
  const position = /Delay|Event|Basic/.test(sender.name) ? 1 : 0;
  const contexts = inCallContexts(sender, (call) => {
    const name = call.argument(position, "routingKey", "name", "topic");
    return nameOf(name?.name === "ChannelEventSource" ? name.argument(0) : name);
  });
  for (const { result: key, site: { scope: symbol, line } } of contexts) code.consume("message", { key, symbol, line });
}

/** A constant text, or an enum's value. */
function nameOf(name: Expression | undefined): string | undefined {
  return name?.target?.owner?.symbol.kind === "enum" ? name.path : name?.constant;
}
