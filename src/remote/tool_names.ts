import { sha256 } from "../files/sha256.ts";

/** MCP allows dots and 128 characters, but the model APIs behind its clients take only `[\w-]{1,64}`. */
const LONGEST_NAME = 64;
const HASH_CHARS = 6;

/** The names under which a server's tools are offered. A hash of the real name keeps a changed one unique and stable. */
export function offeredNames(server: string, tools: readonly string[]): string[] {
  const names = tools.map((tool) => `${server}__${tool.replaceAll(".", "_")}`);
  return names.map((name, index) => {
    const tool = tools[index]!;
    const clashes = tool.includes(".") && names.indexOf(name) !== names.lastIndexOf(name);
    if (name.length <= LONGEST_NAME && !clashes) return name;
    const hash = sha256(`${server}__${tool}`).slice(0, HASH_CHARS);
    return `${name.slice(0, LONGEST_NAME - HASH_CHARS - 1)}_${hash}`;
  });
}
