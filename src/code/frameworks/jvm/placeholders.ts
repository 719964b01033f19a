/** Texts that come from Spring's settings: `${key:default}`, and the fields and parameters that are filled with one. */

import { has } from "../../outline.ts";
import { accessedField } from "../../resolving/evaluate.ts";
import type { Expression } from "../../resolving/expression.ts";
import type { Declared, SourceFile } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import { snakeCase } from "../naming.ts";
import { BoundSettings } from "./bound_settings.ts";

const KEY = /\$\{\s*([\p{L}\p{N}_.\-[\]]+)/gu;
/** One that has no other inside it. */
const PLACEHOLDER = /\$\{([^{}:]{1,200})(?::([^{}]{0,500}))?\}/g;
const MAX_ROUNDS = 5;
const MAX_CHARS = 2_000;

export function placeholderKeys(text: string): string[] {
  return [...text.matchAll(KEY)].map((match) => match[1]!);
}

/** A key that is set nowhere and has no default stays, in one spelling, so that two users of it still match. */
export function withSettings(code: Codebase, text: string, near: SourceFile): string {
  for (let round = 0; round < MAX_ROUNDS && text.includes("${") && text.length < MAX_CHARS; round++) {
    text = text.replace(
      PLACEHOLDER,
      (_, key: string, fallback?: string) =>
        code.setting(key.trim(), near) ?? fallback ?? `\${${snakeCase(key.trim(), "-")}}`,
    );
  }
  return text;
}

export function textsWithSettings(code: Codebase, expression: Expression): string[] {
  const injected = injectedText(code, expression.direct);
  const texts = injected === undefined ? expression.texts((part) => injectedText(code, part)) : [injected];
  return texts.map((text) => withSettings(code, text, expression.direct.scope.file));
}

export function textWithSettings(code: Codebase, expression: Expression | undefined): string | undefined {
  return expression && textsWithSettings(code, expression)[0];
}

/** What the container puts in a field or parameter, also by way of a constructor or setter. */
function injectedText(code: Codebase, part: Expression): string | undefined {
  const { value, scope } = part;
  if (has(value, "parameter")) return valueOn(code, scope, value.parameter) ?? valueOn(code, scope);
  const { target } = part;
  const field = target?.symbol.kind === "accessor" ? accessedField(target) : target;
  if (field?.symbol.kind !== "field") return undefined;
  const [key] = code.resolver.shared(BoundSettings).keysAt(part, field);
  const initial = key && part.constant;
  const own = valueOn(code, field) ?? (key && `\${${key}${initial === undefined ? "" : `:${initial}`}}`);
  if (own || (part.receiver && !has(part.receiver.value, "self"))) return own;
  const [origin, other] = part.origins;
  if (!origin || other || origin.use === part.use) return undefined;
  return code.resolver.bounded(undefined, () => injectedText(code, origin) ?? origin.constant);
}

function valueOn(code: Codebase, symbol: Declared, parameter?: number): string | undefined {
  return code.annotationsOf(symbol, parameter).find(({ name }) => name === "Value")?.argument(0, "value")?.constant;
}
