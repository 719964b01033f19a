/** PHP's events and queued jobs: Laravel's, ThinkPHP's, Hyperf's, Symfony's and webman's. */

import type { Claim } from "../../facts/fact.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { asMember } from "../../resolving/members.ts";
import type { Declared } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { actionsOf, callableOf, classOf, isConcrete, lineageOf, methodOf, propertyOf } from "./php.ts";

const LISTENS = ["handle", "run", "__invoke"];
const SENDS =
  /^(event|broadcast|trigger|until|emit|fire|listen|queue|push(On)?|later(On)?|send|job|chain|batch|dispatch\w*)$/;

export const phpMessaging: Framework = {
  name: "PHP events and queues",
  languages: ["php"],
  read(code) {
    const listeners = new Listeners(code);
    for (const symbol of code.symbols) {
      if (isConcrete(symbol)) listeners.readClass(symbol);
      else if (symbol.symbol.kind === "module" && /^(event|tags)$/.test(symbol.symbol.name)) listeners.readFile(symbol);
    }
    for (const call of code.calls("listen", "on", "add")) {
      const [event, listener] = call.arguments;
      if (call.receiver?.name !== (call.name === "add" ? "Hook" : "Event") || !event) continue;
      // A closure alone names its event by its parameter's type, which is recorded just before its body.
      const typed = has(event.value, "arity") && event.sibling(event.value.body[0] - 1);
      const symbol = callableOf(listener, ...LISTENS) ?? call.scope;
      for (const each of typed ? [typed] : event.items) {
        listeners.add(each, symbol, symbol === call.scope ? call.line : undefined);
      }
    }
    for (const call of code.calls(SENDS)) readSender(code, listeners, call);
  },
};

/** A class stands for its name, and anything else for its text. */
function messageOf(value: Expression): { key: string; type?: Declared } | undefined {
  const type = classOf(value);
  const key = type?.symbol.name ?? (value.namedType.library ? value.namedType.name : value.constant);
  return key ? { key, type } : undefined;
}

class Listeners {
  readonly #code: Codebase;
  readonly #stated = new Set<string>();
  /** By job: the method that runs unless a sender names another. */
  readonly jobs = new Map<Declared, Declared | undefined>();

  constructor(code: Codebase) {
    this.#code = code;
  }

  add(event: Expression, symbol: Declared | undefined, line?: number): void {
    const message = messageOf(event);
    if (message && symbol) this.#provide({ ...message, symbol, line });
  }

  addJob(job: Declared, symbol: Declared): void {
    this.#provide({ key: job.symbol.name, type: job, symbol, tags: [symbol.symbol.name], detail: "queued job" });
  }

  /** ThinkPHP's event.php and tags.php, and webman's event.php. */
  readFile(module: Declared): void {
    const table = this.#code.valueOf(module);
    this.#readTable(table.entry("listen") ?? table);
    for (const subscriber of table.entry("subscribe")?.items.flatMap((each) => classOf(each) ?? []) ?? []) {
      for (const symbol of actionsOf(subscriber)) {
        if (/^on\p{Lu}/u.test(symbol.symbol.name)) this.#provide({ key: symbol.symbol.name.slice(2), symbol });
      }
    }
  }

  readClass(type: Declared): void {
    const code = this.#code;
    const { resolver } = code;
    const own = (name: string): Declared | undefined => methodOf(resolver, type, name);
    const inherits = (name: RegExp): boolean => lineageOf(resolver, type).slice(1).some((base) => name.test(base.name));
    if (inherits(/ServiceProvider$/)) this.#readTable(propertyOf(resolver, type, "listen"));
    if (own("listen") && own("process")) {
      for (const event of code.valueOf(own("listen")!).items) this.add(event, own("process"));
    }
    for (
      const table of [own("getSubscribedEvents"), own("subscribe")].flatMap((method) =>
        method ? code.valueOf(method) : []
      )
    ) {
      for (const [event, method] of pairsOf(table)) this.add(event, own(method.items[0]?.text ?? ""));
    }
    const queue = inherits(/^Consumer$/) ? propertyOf(resolver, type, "queue") : undefined;
    if (queue) return this.add(queue, own("consume"));
    const isDiscovered = /\/Listeners\//.test(type.file.outline.path) ||
      code.annotationOf(type, /^As(MessageHandler|EventListener)$/);
    for (const symbol of isDiscovered ? ["handle", "__invoke"].flatMap((name) => own(name) ?? []) : []) {
      const [event] = resolver.members.parametersOf(asMember(symbol));
      for (const { name: key, declared } of event?.name ? [event, ...event.alternatives ?? []] : []) {
        this.#provide({ key, type: declared, symbol });
      }
    }
    const isJob = own("fire")?.symbol.parameters?.[0]?.type?.endsWith("Job") || inherits(/^(ShouldQueue|Job)$/) ||
      (inherits(/^Dispatchable$/) && own("handle"));
    if (!isJob || isDiscovered) return;
    // A project's base class often has `fire` pass the work on to a method of the job's own.
    const [entry] = [
      ...["handle", "fire", "__invoke"].map(own),
      ...actionsOf(type).filter(({ symbol }) => /^(do|run|exec|process)/.test(symbol.name)),
    ]
      .filter((method) => method !== undefined).toSorted((a, b) => Number(b.owner === type) - Number(a.owner === type));
    this.jobs.set(type, entry);
    if (entry && (entry.owner === type || entry.symbol.name !== "fire")) this.addJob(type, entry);
  }

  #readTable(table: Expression | undefined): void {
    for (const [event, listeners] of table ? pairsOf(table) : []) {
      for (const listener of listeners.items) this.add(event, callableOf(listener, ...LISTENS));
    }
  }

  #provide(claim: Claim): void {
    const id = `${claim.key} ${claim.symbol.id}`;
    if (this.#stated.size < this.#stated.add(id).size) this.#code.provide("message", claim);
  }
}

/** An array's keys as values, since they may be classes. */
function pairsOf(table: Expression): [Expression, Expression][] {
  const array = table.evaluated;
  return has(array.value, "entries")
    ? array.value.entries.map(([key, value]) => [array.sibling(key), array.sibling(value)])
    : [];
}

function readSender(code: Codebase, listeners: Listeners, call: Expression): void {
  const { name, receiver, scope: symbol, line, resolver } = call;
  const sendJob = (job: Declared, named: string | undefined): void => {
    const method = methodOf(resolver, job, named ?? "") ?? listeners.jobs.get(job);
    if (method) listeners.addJob(job, method);
    code.consume("message", { key: job.symbol.name, type: job, symbol, line, tags: method && [method.symbol.name] });
  };
  const subject = receiver?.use?.form === "type" || has(receiver?.value, "self") ? receiver!.type.declared : undefined;
  if (subject && name.startsWith("dispatch")) {
    if (listeners.jobs.has(subject)) {
      return sendJob(
        subject,
        call.arguments.map(({ constant }) => constant).find((text) => methodOf(resolver, subject, text ?? "")),
      );
    }
    const isEvent = lineageOf(resolver, subject).some((base) => base.name === "Dispatchable");
    if (isEvent) return code.consume("message", { key: subject.symbol.name, type: subject, symbol, line });
  }
  const isBus = receiver
    ? /^(Event|event|Hook|Queue|Bus|Redis|Client)$/.test(receiver.name)
    : /^(event|broadcast|dispatch\w*|queue)$/.test(name);
  if (name === "listen" && receiver?.name !== "Hook") return;
  if (!isBus && !/^(dispatch|push|job)/.test(name)) return;
  for (const given of call.argument(/^later|On$/.test(name) ? 1 : 0)?.items ?? []) {
    const [written, task] = given.constant?.split("@") ?? [];
    const message = messageOf(task ? given.sibling(written!) : given);
    if (message?.type && listeners.jobs.has(message.type)) sendJob(message.type, task);
    else if (
      message &&
      ((isBus && name !== "send") || (code.providersOf("message", message.key).length > 0 && (isBus || message.type)))
    ) {
      code.consume("message", { ...message, symbol, line });
    }
  }
}
