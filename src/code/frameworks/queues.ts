/** States the senders and listeners of a queue's client, whose calls name the topic in one of their parts. */

import type { TextRule } from "../resolving/evaluate.ts";
import type { Expression } from "../resolving/expression.ts";
import type { Declared } from "../resolving/program.ts";
import type { Codebase } from "./codebase.ts";
import { inCallContexts } from "./call_contexts.ts";

export type Part = (call: Expression) => (Expression | undefined)[];

export interface QueueCall {
  listens?: true;
  topics: Part;
  /** Without any, the function that holds the call listens. */
  handlers?(call: Expression): Declared[];
}

/** The texts that are wholly known. A part may be a list of topics. */
export function topicsIn(parts: ReturnType<Part>, rule?: TextRule): string[] {
  return parts.flatMap((part) => part?.items ?? []).filter(({ type }) => type.name !== "int")
    .flatMap((part) => part.texts(rule)).filter((key) => key && !key.includes("{}"));
}

export function stateMessages(
  code: Codebase,
  start: Expression,
  { listens, topics, handlers }: QueueCall,
  rule?: TextRule,
): void {
  const read = (call: Expression): string[] | undefined => {
    const keys = topicsIn(topics(call), rule);
    return keys.length > 0 ? keys : undefined;
  };
  for (const { result: keys, call, site: { scope, line } } of inCallContexts(start, read)) {
    const named = handlers?.(call).map((symbol) => ({ symbol })) ?? [];
    for (const key of keys) {
      if (!listens) code.consume("message", { key, symbol: scope, line });
      else {for (const place of named.length > 0 ? named : [{ symbol: scope, line }]) {
          code.provide("message", { key, ...place });
        }}
    }
  }
}

/** A queue's listeners also hear what is published under a key that the queue is bound to. */
export function bindQueue(code: Codebase, queues: string[], keys: string[]): void {
  const listeners = queues.flatMap((name) => code.providersOf("message", name));
  for (const key of keys) for (const { symbol, line } of listeners) code.provide("message", { key, symbol, line });
}
