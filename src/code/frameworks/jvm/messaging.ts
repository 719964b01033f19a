/** What the message brokers' frameworks share: listeners by annotation, and the destinations of a send. */

import type { Claim } from "../../facts/fact.ts";
import { isAnnotated } from "../../languages/java/values.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable, isType, membersIn } from "../../resolving/program.ts";
import { isKnown, type Supplied, textsAtCallers } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import { Components } from "./components.ts";
import { textsWithSettings, textWithSettings } from "./placeholders.ts";
import { libraryBase, receiverType } from "./stores.ts";

const SPEL_BEAN = /^#\{\s*@?(\w+)\.(?:name|getName\(\))\s*\}$/;
const SPEL_LIST = /^#\{\s*'([^']*)'\.split\(','\)\s*\}$/;

/** The calls with these names on one of a library's types. */
export function callsOn(code: Codebase, types: RegExp, names: RegExp): Expression[] {
  return code.calls(names).filter((call) => libraryBase(code, receiverType(call), types));
}

/** The method that carries a listener's annotation, or if a class does, its methods that are marked as `handler`. */
export function handlersOf({ scope }: Expression, handler: RegExp): Declared[] {
  return isType(scope)
    ? membersIn(scope).filter((member) => isCallable(member) && isAnnotated(member.symbol, handler))
    : [scope];
}

/** The names in an annotation's element, or in a list. */
export function namesIn(code: Codebase, list: Expression | undefined): string[] {
  return (list?.items ?? []).flatMap((item) => textsWithSettings(code, item)).flatMap((text) => {
    const bean = SPEL_BEAN.exec(text)?.[1];
    const made = bean && code.resolver.shared(Components).named(bean, list!.scope.file);
    return (made ? nameOf(code, made) : SPEL_LIST.exec(text)?.[1]?.split(",").map((name) => name.trim())) ?? text;
  }).filter(isKnown);
}

/** The call that makes a queue, topic or exchange, such as `new Queue(name)` or `QueueBuilder.durable(name)`. */
function creationOf(code: Codebase, object: Expression): Expression | undefined {
  return code.resolver.shared(Components).valueOf(object).receivers.findLast(({ use }) => use?.arguments?.length);
}

/** A destination's name, whether it is given as text, as an object, or by an object's `getName()`. */
export function nameOf(code: Codebase, destination: Expression | undefined): string | undefined {
  if (!destination) return undefined;
  const object = /^(getName|name)$/.test(destination.name) && !destination.target ? destination.receiver : destination;
  const isObject = object &&
    (/(Queue|Topic|Exchange|Destination)$/.test(object.type.name) || /Builder$/.test(object.receivers.at(-1)!.name));
  const creation = isObject && !object.type.declared ? creationOf(code, object) : undefined;
  return textWithSettings(code, creation?.argument(0) ?? destination);
}

/** The names that `read` picks from a send, at the call itself and at the callers of the methods that wrap it. */
export function destinationsOf(
  code: Codebase,
  send: Expression,
  read: (call: Expression) => (Expression | undefined)[],
): Supplied[] {
  const found = textsAtCallers(send, (call) => read(call).map((destination) => nameOf(code, destination)));
  // The first name may be chosen by a condition.
  const [first] = read(send);
  const others = first ? textsWithSettings(code, first).slice(1) : [];
  return [...found, ...others.map((text) => ({ site: send, texts: [text, ...found[0]!.texts.slice(1)] }))];
}

export function consumeAt(
  code: Codebase,
  site: Expression,
  key: string | undefined,
  claim: Pick<Claim, "broker" | "tags" | "certainty"> = {},
): void {
  if (isKnown(key)) code.consume("message", { ...claim, key, symbol: site.scope, line: site.line });
}

/** `*` stands for any text. */
export function matchesGlob(glob: string, text: string): boolean {
  const [first, ...rest] = glob.split("*") as [string, ...string[]];
  const last = rest.pop();
  if (last === undefined) return glob === text;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of rest) at = at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length;
  return at >= 0 && text.length - last.length >= at && text.endsWith(last);
}
