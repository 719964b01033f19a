import { literalArguments, type Use, type Value } from "../outline.ts";

/** Whether one of `literalArguments` matches. Nearly all arguments are plain, and need no list to be made. */
export function hasLiteralArgument(use: Use, pattern: RegExp): boolean {
  const mayMatch = (value: Value): boolean =>
    typeof value === "string" ? pattern.test(value) : typeof value === "object";
  const isCandidate = use.arguments?.some(mayMatch) || use.named?.some((pair) => mayMatch(pair[1]));
  return Boolean(isCandidate) && literalArguments(use).some(([, text]) => pattern.test(text));
}
