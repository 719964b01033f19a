/** The flags: one table for parsing, the config file, the environment and the help. */

import { quote } from "../base/errors.ts";

export interface Flag<Value> {
  help: string;
  /** How the help shows the value. A flag without one is a switch. */
  placeholder?: string;
  env?: string;
  repeatable?: boolean;
  default: Value;
  /** Throws an Error that says what is allowed. */
  parse(raw: unknown): Value;
}

type Description = Pick<Flag<unknown>, "help" | "placeholder" | "env">;

function refuse(allowed: string, raw: unknown): never {
  throw new Error(`must be ${allowed}, not ${quote(raw)}`);
}

function text(description: Description, fallback: string): Flag<string> {
  return { ...description, default: fallback, parse: (raw) => typeof raw === "string" ? raw : refuse("text", raw) };
}

function wholeNumber(description: Description, fallback: number, max: number): Flag<number> {
  const parse = (raw: unknown): number =>
    /^\s*\d+\s*$/.test(String(raw)) && Number(raw) <= max ? Number(raw) : refuse(`a whole number up to ${max}`, raw);
  return { ...description, default: fallback, parse };
}

function oneOf<const Word extends string>(help: string, words: Word[], fallback: NoInfer<Word>): Flag<Word> {
  const parse = (raw: unknown): Word =>
    words.find((word) => word.toLowerCase() === String(raw).trim().toLowerCase()) ?? refuse(words.join(", "), raw);
  return { help, placeholder: words.join("|"), default: fallback, parse };
}

/** Repeatable. Values that cannot hold a comma may also be joined by commas. */
function list(description: Description, { commas }: { commas: boolean }): Flag<string[]> {
  const parse = (raw: unknown): string[] =>
    [raw].flat()
      .flatMap((item) => typeof item !== "string" ? refuse("a list of text", raw) : commas ? item.split(",") : item)
      .map((item) => item.trim())
      .filter(Boolean);
  return { ...description, repeatable: true, default: [], parse };
}

function toggle(help: string, env?: string): Flag<boolean> {
  const parse = (raw: unknown): boolean => {
    const word = typeof raw === "object" ? "" : String(raw).trim();
    return /^(true|1|yes|on)$/i.test(word) || (/^(false|0|no|off)$/i.test(word) ? false : refuse("true or false", raw));
  };
  return { help, env, default: false, parse };
}

export const SERVER_FLAGS = {
  "port": wholeNumber({ help: "Port to listen on", placeholder: "N" }, 22902, 65535),
  "host": text({ help: "Address to listen on", placeholder: "ADDRESS" }, "0.0.0.0"),
  "open": toggle("With no token, answer everyone instead of only this machine", "EWANKB_OPEN"),
  "transport": oneOf("MCP transports; stdio opens no port", ["both", "http", "sse", "stdio"], "both"),
  "config": text({ help: "JSON config file", placeholder: "FILE", env: "EWANKB_SERVER_CONFIG" }, ""),
  "home": text(
    { help: "Folder of the registry, the tokens and the KBs", placeholder: "DIR", env: "EWANKB_HOME" },
    "~/.ewankb",
  ),
  "registry": text({
    help: "KB registry (default: HOME/kb_registry.json)",
    placeholder: "FILE",
    env: "EWANKB_SERVER_KBS",
  }, ""),
  "dir": list({ help: "Serve a checkout, a folder of documents or a KB without registering it", placeholder: "DIR" }, {
    commas: false,
  }),
  "state-dir": text({
    help: "Folder of the PID file and the caches (default: HOME)",
    placeholder: "DIR",
    env: "EWANKB_STATE_DIR",
  }, ""),
  "log-level": oneOf("Least level that is logged", ["DEBUG", "INFO", "WARNING", "ERROR"], "INFO"),
  "log-file": text({ help: "Rotating log file; --log-file= turns it off", placeholder: "FILE" }, ".ewan-kb-server.log"),
  "log-format": oneOf("Format of log lines", ["text", "json"], "text"),
  "reload-interval": wholeNumber(
    { help: "Seconds between checks of the registry and all files; 0 also stops watching", placeholder: "N" },
    60,
    2_000_000,
  ),
  "builders": wholeNumber({ help: "Most indexes built at once; 0 for one a core, up to 4", placeholder: "N" }, 0, 64),
  "allow-dir": list({ help: "A further folder in which KBs may be registered later", placeholder: "DIR" }, {
    commas: false,
  }),
  "allow-upstream": list({
    help: "A further host on which remote KBs may be registered later",
    placeholder: "HOST[:PORT]",
  }, { commas: true }),
  "allowed-hosts": list({ help: "Domain names under which this server is reached", placeholder: "NAMES" }, {
    commas: true,
  }),
  "allowed-origins": list({ help: "Other sites whose pages may call this server", placeholder: "ORIGINS" }, {
    commas: true,
  }),
  "structured-output": toggle("Add structuredContent to MCP results"),
};

/** Flags that belong to single commands. They have no key in the config file. */
export const COMMAND_FLAGS = {
  "kb": list({ help: "Only these KBs (default: all)", placeholder: "KEYS" }, { commas: true }),
  "server": list({ help: 'Other MCP servers, or "*" for all (default: none)', placeholder: "NAMES" }, { commas: true }),
  "admin": toggle("May refresh the server and see unanswered questions"),
  "key": text({ help: "What callers give as kb (default: the folder's name)", placeholder: "KEY" }, ""),
  "name": text({ help: "Name shown to people", placeholder: "TEXT" }, ""),
  "description": text({ help: "What it covers, which helps a model to choose", placeholder: "TEXT" }, ""),
  "encoding": text({ help: "Encoding of its files, such as gbk (default: utf-8)", placeholder: "LABEL" }, ""),
  "url": text({ help: "Server to ask (default: $EWANKB_URL, else the one running here)", placeholder: "URL" }, ""),
  "token": text({ help: "Token for the server at URL (default: $EWANKB_TOKEN)", placeholder: "TOKEN" }, ""),
  "json": toggle("Print JSON"),
  "project": toggle("Into .claude/skills of the current folder, instead of the user's"),
  "force": toggle("Replace a copy that differs"),
};

export const GENERAL_FLAGS = {
  "help": toggle("Show the help, or that of one command"),
  "version": toggle("Show the version"),
};

export type CommandFlagName = keyof typeof COMMAND_FLAGS;
export type CommandFlagValues = { [Name in CommandFlagName]: (typeof COMMAND_FLAGS)[Name]["default"] };
export type FlagName = keyof typeof SERVER_FLAGS;
/** Server flags as they were typed, before the environment, the config file and the defaults fill the rest. */
export type GivenFlags = Partial<Record<FlagName, string | string[] | boolean>>;
export type FlagValues = { [Name in FlagName]: (typeof SERVER_FLAGS)[Name]["default"] };
