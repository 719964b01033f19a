/** Reads Kotlin's types into the outline's notation. */

import type { WrittenType } from "../../outline.ts";
import { nameOf, type Tokens } from "./tokens.ts";

/** Names the type of a lambda that has a receiver. Its arguments are the parameters, the receiver and the result. */
export const RECEIVER_FUNCTION = "ReceiverFunction";

const MAX_NESTING = 20;
const MAX_LOOKAHEAD = 80;
const IN_TYPE = /^([.,?*():@&<>]|->|\?\.)$/;

export function parseType(tokens: Tokens, depth = 0): WrittenType {
  if (depth > MAX_NESTING) return "";
  skipPrefixes(tokens);
  if (tokens.skip("*")) return "Any";
  let written = "";
  do {
    if (tokens.at("(")) {
      const inner = parseList(tokens, ")", depth);
      if (tokens.skip("->")) {
        const result = parseType(tokens, depth + 1);
        return written ? `${RECEIVER_FUNCTION}<${[...inner, written, result]}>` : `Function<${[...inner, result]}>`;
      }
      written = inner[0] ?? "";
    } else if (tokens.next.kind === "name") {
      written += `${written && "."}${nameOf(tokens.take())}`;
      if (tokens.at("<")) written += `<${parseTypeArguments(tokens, depth)}>`;
    }
    tokens.skip("?");
  } while (!tokens.next.startsLine && tokens.skip(".", "?."));
  if (tokens.skip("&")) parseType(tokens, depth + 1);
  return written;
}

export function parseTypeArguments(tokens: Tokens, depth = 0): WrittenType[] {
  return parseList(tokens, ">", depth);
}

/** Such as "T" or "T extends Order". */
export function parseTypeParameters(tokens: Tokens): string[] | undefined {
  if (!tokens.skip("<")) return undefined;
  const parameters: string[] = [];
  do {
    const name = parseType(tokens);
    if (name) parameters.push(tokens.skip(":") ? `${name} extends ${parseType(tokens)}` : name);
  } while (tokens.skip(","));
  tokens.skip(">");
  return parameters;
}

/** Tells `read<Order>(…)` from `read < limit`. */
export function atTypeArguments(tokens: Tokens): boolean {
  let depth = 0;
  for (let ahead = 0; ahead < MAX_LOOKAHEAD; ahead++) {
    const { kind, text } = tokens.peek(ahead);
    if (kind !== "name" && !IN_TYPE.test(text)) return false;
    depth += text === "<" ? 1 : text === ">" ? -1 : 0;
    if (depth === 0) return /^([({.]|::)$/.test(tokens.peek(ahead + 1).text);
  }
  return false;
}

/** Tells `{ a, b -> …` from a lambda that starts with its code. */
export function atLambdaParameters(tokens: Tokens): boolean {
  for (let ahead = 0; ahead < MAX_LOOKAHEAD; ahead++) {
    const { kind, text } = tokens.peek(ahead);
    if (text === "->") return true;
    if (kind === "name" ? /^(va[lr]|fun|as|is)$/.test(text) : !IN_TYPE.test(text)) return false;
  }
  return false;
}

function parseList(tokens: Tokens, closing: string, depth: number): WrittenType[] {
  const types: WrittenType[] = [];
  tokens.take();
  while (!tokens.at(closing)) {
    // A function type may name its parameters.
    if (tokens.peek(1).text === ":") tokens.position += 2;
    types.push(parseType(tokens, depth + 1));
    if (!tokens.skip(",")) break;
  }
  tokens.skip(closing);
  return types;
}

function skipPrefixes(tokens: Tokens): void {
  for (;;) {
    const isModifier = tokens.at("suspend", "in", "out", "reified") &&
      (tokens.peek(1).kind === "name" || /^[(@]$/.test(tokens.peek(1).text));
    if (isModifier) tokens.take();
    else if (!tokens.skip("@")) return;
    else {
      do tokens.take(); while (tokens.skip("."));
      if (!tokens.isAdjacent || !tokens.at("(")) continue;
      while (!tokens.isDone && tokens.take().text !== ")");
    }
  }
}
