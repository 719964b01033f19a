/** Python's route patterns in the notation of facts. */

/** `<int:pk>` in Django and Flask, and `{file:path}` in FastAPI. */
export function fromConverters(pattern: string): string {
  return pattern.replace(/<(?:(\w+)[^<>]*:)?(\w+)>/g, (_, kind, name) => kind === "path" ? `{*${name}}` : `{${name}}`)
    .replace(/\{(\w+):(\w+)\}/g, (_, name, kind) => kind === "path" ? `{*${name}}` : `{${name}}`);
}

/** Each group or wildcard of a regular expression becomes a variable, and what is optional is left out. */
export function fromRegex(pattern: string): string {
  let path = "";
  let [depth, start] = [0, 0];
  for (
    const { 0: token, index } of pattern.matchAll(/\(|\)\??|\{\}|(?:\[[^[\]]*\]|\\?.)(?:[*+]\??|\?|\{[\d,]+\})?/gs)
  ) {
    if (token === "(") start = depth++ === 0 ? index : start;
    else if (token[0] === ")") {
      path += --depth === 0 ? variableFor(pattern.slice(start + 1, index), token === ")?") : "";
    } else if (depth > 0 || /^([$^]|\\[AZ])$/.test(token)) continue;
    else if (/^\.[*+]/.test(token)) path += "{*rest}";
    else path += /^(\[|\\[dwS])/.test(token) ? "{id}" : token.replace(/^\\|\?$/g, "");
  }
  return path;
}

function variableFor(group: string, isOptional: boolean): string {
  if (isOptional && /^(\?:)?\/\(/.test(group)) return `/${variableFor(group.slice(group.indexOf("(") + 1, -1), true)}`;
  if (/^\?[!=<]/.test(group) || (isOptional && group.startsWith("?:"))) return "";
  const name = /\?P<(\w+)>/.exec(group)?.[1] ?? "id";
  if (/^\.[*+]$/.test(group)) return "{*rest}";
  return /^\?P<\w+>\.[*+]$/.test(group) && /path|url|file/.test(name)
    ? `{*${name}}`
    : `{${name}${isOptional ? "?" : ""}}`;
}
