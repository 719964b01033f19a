/** Aspects. A method calls the advice whose pointcut picks it by an annotation or by its class. */

import { ClassPath } from "../../languages/java/class_path.ts";
import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { isAnnotated } from "../../languages/java/values.ts";
import { hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable, membersIn } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { methodNamed } from "./implementations.ts";
import { matchesGlob } from "./messaging.ts";

/** One designator, such as `@annotation(log)`, `execution(* a.B.c(..))` or the name of another pointcut. */
const DESIGNATOR = /(!\s{0,9})?(?<![@\w.])(@?[\w.]+)\s{0,9}\(([^()]*)(?:\(([^()]*)\)[^()]*)?\)/g;
const MAX_POINTCUTS = 20;

interface JoinPoint {
  method: Declared;
  line: number;
}

export const aspects: Framework = {
  name: "Aspects",
  isGeneric: true,
  languages: JVM_LANGUAGES,
  read(code) {
    for (const annotation of code.annotations(/^(Around|Before|After(Returning|Throwing)?)$/)) {
      const { scope: advice, name } = annotation;
      if (!advice.owner || !isAnnotated(advice.owner.symbol, /^Aspect$/)) continue;
      const pointcut = pointcutOf(annotation);
      code.provide("hook", { key: `@${name}`, symbol: advice, detail: `@${name}("${pointcut}")` });
      const texts = [pointcut];
      const points: JoinPoint[] = [];
      for (const text of texts) {
        for (const [, isNegated, designator, argument, parameters] of text.matchAll(DESIGNATOR)) {
          const named = isNegated || texts.length > MAX_POINTCUTS
            ? undefined
            : namedPointcut(code, advice, designator!);
          if (named) texts.push(named);
          else if (!isNegated) points.push(...joinPoints(code, advice, designator!, argument!.trim(), parameters));
        }
      }
      // A further condition may rule some of them out.
      const certainty = texts.some((text) => /&&\s{0,9}(?!\s|args\()|\sand\s/.test(text)) ? "guessed" : "resolved";
      for (const { method, line } of points) code.program.link(method, advice, "calls", line, certainty);
    }
  },
};

function pointcutOf(annotation: Expression): string {
  return annotation.argument(0, "pointcut", "value")?.text ?? "";
}

function namedPointcut(code: Codebase, advice: Declared, name: string): string | undefined {
  const dot = name.lastIndexOf(".");
  const holder = dot < 0 ? advice.owner : typeNamed(code, advice, name.slice(0, dot));
  const method = holder && methodNamed(code, holder, name.slice(dot + 1));
  const annotation = method && code.annotationOf(method, /^Pointcut$/);
  return annotation && pointcutOf(annotation);
}

function typeNamed(code: Codebase, advice: Declared, name: string): Declared | undefined {
  return code.resolver.shared(ClassPath).find(name, advice.file) ?? code.resolver.types.resolve(name, advice).declared;
}

/** Pointcuts on whole packages, or on a library's annotations, pick too much to be worth a link each. */
function joinPoints(
  code: Codebase,
  advice: Declared,
  designator: string,
  argument: string,
  parameters?: string,
): JoinPoint[] {
  if (/^@(annotation|within|target)$/.test(designator)) {
    const bound = [advice, ...membersIn(advice.owner!)].flatMap(({ symbol }) => symbol.parameters ?? []).find((
      { name },
    ) => name === argument);
    const type = typeNamed(code, advice, bound?.type ?? argument);
    return (type ? code.annotations(type.symbol.name) : []).filter(({ target }) => target === type).flatMap(
      ({ scope, line }) => {
        if (designator === "@annotation") return isCallable(scope) ? { method: scope, line } : [];
        return advisable(scope, "*");
      },
    );
  }
  const signature = designator === "execution" ? argument.split(/\s/).at(-1)! : "";
  const dot = signature.lastIndexOf(".");
  const type = dot > 0 ? typeNamed(code, advice, signature.slice(0, dot).replace(/\+$/, "")) : undefined;
  if (!type) return [];
  const arity = parameters?.includes("..") ? undefined : parameters?.split(",").filter((each) => each.trim()).length;
  const subtypes = code.subtypesOf(new RegExp(`^${RegExp.escape(type.symbol.name)}$`))
    .filter((subtype) => code.resolver.types.lineage(ownType(subtype)).some(({ declared }) => declared === type));
  return [type, ...subtypes].flatMap((each) => advisable(each, signature.slice(dot + 1)))
    .filter(({ method: { symbol } }) =>
      (arity === undefined || arity === (symbol.parameters?.length ?? 0)) &&
      code.resolver.members.find(ownType(type), symbol.name).length > 0
    );
}

function advisable(type: Declared, glob: string): JoinPoint[] {
  return membersIn(type)
    .filter(({ symbol }) =>
      symbol.kind === "method" && matchesGlob(glob, symbol.name) &&
      !["abstract", "private", "static"].some((each) => hasModifier(symbol, each))
    )
    .map((method) => ({ method, line: method.symbol.line }));
}
