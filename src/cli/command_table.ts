/** The commands that are not tools, for parsing and for the help. Each loads its code only when it runs. */

import type { Command } from "./command.ts";

export const COMMANDS: readonly Command[] = [
  {
    name: "",
    help: "Serve in the foreground",
    run: async (call) => (await import("./commands/foreground.ts")).foreground(call),
  },
  {
    name: "start",
    help: "Serve in the background",
    run: async (call) => (await import("./commands/start.ts")).start(call),
  },
  {
    name: "stop",
    help: "Stop the running server",
    run: async (call) => (await import("./commands/stop.ts")).stop(call),
  },
  {
    name: "restart",
    help: "Stop and start, keeping the earlier flags unless new ones override them",
    run: async (call) => (await import("./commands/restart.ts")).restart(call),
  },
  {
    name: "refresh",
    help: "Reload the registry and every index, and wait for the result",
    run: async (call) => (await import("./commands/refresh.ts")).refresh(call),
  },
  {
    name: "status",
    flags: ["json"],
    help: "Show each KB's state, age, size and warnings",
    run: async (call) => (await import("./commands/status.ts")).status(call),
  },
  {
    name: "init",
    help: "Make HOME, with an example KB",
    run: async (call) => (await import("./commands/init.ts")).init(call),
  },
  {
    name: "add",
    operands: ["DIR..."],
    flags: ["key", "name", "description", "encoding"],
    help: "Register a KB, or checkouts and folders of documents as one",
    run: async (call) => (await import("./commands/add.ts")).add(call),
  },
  {
    name: "doctor",
    operands: ["[URL]"],
    flags: ["token"],
    help: "Check this installation, or each step of connecting to the MCP server at URL",
    run: async (call) =>
      call.operands.length > 0
        ? (await import("./commands/doctor_url.ts")).doctorUrl(call)
        : (await import("./commands/doctor.ts")).doctor(call),
  },
  {
    name: "token add",
    operands: ["NAME"],
    flags: ["kb", "server", "admin"],
    help: "Make a person's token, and show it once",
    run: async (call) => (await import("./commands/token.ts")).addToken(call),
  },
  {
    name: "token list",
    flags: ["json"],
    help: "List the tokens and what each may see",
    run: async (call) => (await import("./commands/token.ts")).listTokens(call),
  },
  {
    name: "token revoke",
    operands: ["NAME"],
    help: "Withdraw a token",
    run: async (call) => (await import("./commands/token.ts")).revokeToken(call),
  },
  {
    name: "skill install",
    flags: ["project", "force"],
    help: "Install the Claude Code skill",
    run: async (call) => (await import("./commands/skill.ts")).installSkill(call),
  },
];
