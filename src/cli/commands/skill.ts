import { existsSync } from "node:fs";
import { join } from "node:path";
import skillText from "../../../.claude/skills/ewankb-server-query/SKILL.md" with { type: "text" };
import type { Invocation } from "../command.ts";
import { absolutePath, environment } from "../settings.ts";
import { writeTextFile } from "../user_files.ts";

const SKILL = "ewankb-server-query";

export function installSkill({ options }: Invocation): number {
  const claude = absolutePath(options.project ? ".claude" : environment("CLAUDE_CONFIG_DIR") ?? "~/.claude");
  const path = join(claude, "skills", SKILL, "SKILL.md");
  if (!options.force && existsSync(path) && Deno.readTextFileSync(path) !== skillText) {
    throw new Error(`${path} exists and differs. Add --force to replace it.`);
  }
  writeTextFile(path, skillText);
  console.log(`Installed ${path}\nIn Claude Code, try /${SKILL} list`);
  return 0;
}
