/** The prefixes that code gives to some of Spring's controllers, by `addPathPrefix` or `setPathPrefixes`. */

import { fullNameOf } from "../../languages/java/class_path.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isTest, type SourceFile } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import { inCallContexts } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import { hierarchyOf } from "./annotations.ts";
import { Applications } from "./applications.ts";
import { antMatcher } from "./guards.ts";
import { textWithSettings } from "./placeholders.ts";

interface PrefixRule {
  file: SourceFile;
  prefix: string;
  predicate: Expression;
}

/** Undefined where the source does not tell. */
type Answer = boolean | undefined;

/** By pattern. */
type Matchers = Map<string, (name: string) => boolean>;

const MAX_HELPERS = 3;
const MAX_STEPS = 200;

export class PathPrefixes {
  readonly #code: Codebase;
  readonly #rules: PrefixRule[];
  readonly #matchers: Matchers = new Map();

  constructor(code: Codebase) {
    this.#code = code;
    const rule = (prefix: Expression | undefined, predicate: Expression | undefined): PrefixRule | undefined => {
      const text = knownText(code, prefix);
      return text && predicate ? { file: predicate.scope.file, prefix: text, predicate } : undefined;
    };
    const inProduct = (name: string): Expression[] => code.calls(name).filter(({ scope }) => !isTest(scope));
    this.#rules = [
      ...inProduct("addPathPrefix").flatMap((call) =>
        inCallContexts(call, (each) => rule(each.argument(0), each.argument(1))).map(({ result }) => result)
      ),
      ...inProduct("setPathPrefixes").flatMap((call) =>
        entriesPut(call.argument(0)?.evaluated).flatMap(([prefix, predicate]) => rule(prefix, predicate) ?? [])
      ),
    ];
  }

  /** As in Spring, the first whose predicate accepts the controller. */
  of(controller: Declared): string {
    const applications = this.#code.resolver.shared(Applications);
    return this.#rules.find(({ file, predicate }) =>
      applications.mayShare(file, controller.file) &&
      new PredicateRun(this.#code, controller, this.#matchers).answer(predicate)
    )?.prefix ?? "";
  }
}

/** A bound property that no settings file sets has the value that its class starts with. */
function knownText(code: Codebase, expression: Expression | undefined): string | undefined {
  const text = textWithSettings(code, expression);
  return text?.includes("{") ? expression?.constant : text;
}

/** What a map is made with, and what is put in it there or by the functions that it is passed to. */
function entriesPut(map: Expression | undefined): [Expression | undefined, Expression | undefined][] {
  if (!map) return [];
  if (has(map.value, "entries")) return map.value.entries.map(([key, value]) => [map.sibling(key), map.sibling(value)]);
  const isMap = (value: Expression | undefined): boolean =>
    value?.direct.value === map.value && value.direct.scope === map.scope;
  const puts = (holder: Expression, depth: number): Expression[] =>
    (holder.scope.symbol.uses ?? []).flatMap((_, index) => {
      const call = holder.sibling(index);
      if (call.name === "put" && isMap(call.receiver)) return call;
      const helper = depth < MAX_HELPERS && call.arguments.some(isMap) ? call.target : undefined;
      return helper ? puts(map.resolver.expression(null, helper).calledFrom(call), depth + 1) : [];
    });
  return puts(map, 0).map((put) => [put.argument(0), put.argument(1)]);
}

function allOf(answers: Answer[]): Answer {
  return answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;
}

function not(answer: Answer): Answer {
  return answer === undefined ? undefined : !answer;
}

function anyOf(answers: Answer[]): Answer {
  return not(allOf(answers.map(not)));
}

/** Runs a `Predicate<Class<?>>` on one controller. */
class PredicateRun {
  readonly #code: Codebase;
  readonly #controller: Declared;
  readonly #matchers: Matchers;
  #steps = 0;

  constructor(code: Codebase, controller: Declared, matchers: Matchers) {
    this.#matchers = matchers;
    this.#code = code;
    this.#controller = controller;
  }

  answer(expression: Expression | undefined): Answer {
    if (!expression || ++this.#steps > MAX_STEPS) return undefined;
    const test = expression.evaluated;
    const { value, use, target } = test;
    if (has(value, "literal")) return value.literal === "true";
    if (has(value, "arity")) return this.answer(test.sibling(value.returning ?? null));
    if (use?.form === "reference" && target) return this.answer(this.#code.valueOf(target));
    if (!has(value, "entries")) return this.#call(test);
    const operands = value.entries.map(([, operand]) => this.answer(test.sibling(operand)));
    const operator = value.entries[0]?.[0];
    return operator === "!" ? not(operands[0]) : operator === "&&" ? allOf(operands) : anyOf(operands);
  }

  #call(test: Expression): Answer {
    const { name, receiver } = test;
    const given = test.arguments.flatMap(({ items }) => items);
    const inPackage = (base: string | undefined): Answer =>
      base === undefined ? undefined : fullNameOf(this.#controller).startsWith(base.replace(/\.?$/, "."));
    switch (name.replace(/^for(.)/, (_, letter: string) => letter.toLowerCase())) {
      case "and":
        return allOf([this.answer(receiver), this.answer(given[0])]);
      case "or":
        return anyOf([this.answer(receiver), this.answer(given[0])]);
      case "negate":
      case "not":
        return not(this.answer(given[0] ?? receiver));
      case "build":
        return anyOf(test.receivers.slice(1, -2).map((step) => this.#call(step)));
      case "anyHandlerType":
        return true;
      case "basePackage":
        return anyOf(given.map((each) => inPackage(knownText(this.#code, each))));
      case "basePackageClass":
        return anyOf(given.map(({ target }) => inPackage(target?.file.outline.namespace)));
      case "annotation":
      case "isAnnotationPresent":
      case "hasAnnotation":
        return given.some(({ namedType }) => this.#carries(namedType.name));
      case "assignableType":
      case "isAssignableFrom":
        return (name === "isAssignableFrom" && receiver ? [receiver] : given).some(({ namedType }) =>
          this.#code.resolver.types.lineage(ownType(this.#controller)).some((type) => type.name === namedType.name)
        );
      case "match": {
        const [pattern, subject] = given.map((each) => this.#text(each));
        if (pattern === undefined || subject === undefined) return undefined;
        return this.#matchers.getOrInsertComputed(pattern, () => antMatcher(pattern, "."))(subject);
      }
      default:
        return this.#textTest(name, this.#text(receiver), this.#text(given[0]));
    }
  }

  #textTest(method: string, subject: string | undefined, other: string | undefined): Answer {
    if (subject === undefined || other === undefined) return undefined;
    if (method === "startsWith" || method === "endsWith") return subject[method](other);
    return method === "contains" ? subject.includes(other) : method === "equals" ? subject === other : undefined;
  }

  #text(expression: Expression | undefined): string | undefined {
    const known = knownText(this.#code, expression);
    const path = expression?.path ?? "";
    if (known !== undefined) return known;
    if (/package(\.(get)?)?name$/i.test(path)) return this.#controller.file.outline.namespace;
    if (/simplename$/i.test(path)) return this.#controller.symbol.name;
    return /name$/i.test(path) ? fullNameOf(this.#controller) : undefined;
  }

  #carries(name: string): boolean {
    const code = this.#code;
    const own = hierarchyOf(code, this.#controller).flatMap((type) => code.annotationsOf(type));
    return [...own, ...own.flatMap(({ target }) => target ? code.annotationsOf(target) : [])].some((each) =>
      each.name === name
    );
  }
}
