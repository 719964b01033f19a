import assert from "node:assert/strict";
import { VERSION } from "../../src/base/product.ts";
import { parseCommandLine } from "../../src/cli/arguments.ts";
import { COMMANDS } from "../../src/cli/command_table.ts";
import { COMMAND_FLAGS, SERVER_FLAGS } from "../../src/cli/flags.ts";
import { flagWords } from "../../src/cli/saved_flags.ts";
import { TOOL_COMMANDS } from "../../src/cli/tool_commands.ts";
import { cli } from "../support/cli.ts";

function parsed(line: string) {
  const result = parseCommandLine(line.split(" ").filter(Boolean), [...COMMANDS, ...TOOL_COMMANDS]);
  assert(result.wants === "run");
  return result;
}

Deno.test("flags may come before, inside or after a command", () => {
  for (const line of ["--port 1 token add a --kb x,y", "token --port=1 add --kb x --kb y a"]) {
    const { command, operands, given, options } = parsed(line);
    assert.deepEqual([command.name, operands, given, options.kb], ["token add", ["a"], { port: "1" }, ["x", "y"]]);
  }
  assert.equal(parsed("--log-file start").command.name, "");
  assert.deepEqual(parsed("add -- --odd").operands, ["--odd"]);
});

Deno.test("every abbreviation that the Python server took still means the same flag", () => {
  const older = "help transport port host config registry log-level log-file log-format reload-interval".split(" ");
  const values: Record<string, string> = { transport: "sse", "log-level": "INFO", "log-format": "json" };
  for (const name of older.slice(1)) {
    for (let length = 1; length <= name.length; length++) {
      const typed = name.slice(0, length);
      if (older.filter((other) => other.startsWith(typed)).length > 1) continue;
      assert.deepEqual(Object.keys(parsed(`--${typed} ${values[name] ?? 1}`).given), [name]);
    }
  }
});

Deno.test("a command line that is not understood says what was probably meant", () => {
  const refused = {
    "--prot 1": /Did you mean --port\?/,
    "-port 1": /Did you mean --port\?/,
    "--log_level INFO": /Did you mean --log-level\?/,
    "--log x": /could be --log-level, --log-file, --log-format/,
    "stat": /Unknown command "stat"\. Did you mean start\?/,
    "token": /token add, token list, token revoke/,
    "token revok a": /Did you mean token revoke\?/,
    "token add": /NAME is missing/,
    "token add a --kb=": /--kb is empty/,
    "stop now": /Unexpected "now"/,
    "start --admin": /--admin belongs to: token add/,
    "--port": /--port/,
    "--port 99999": /--port must be a whole number up to 65535/,
  };
  for (const [line, message] of Object.entries(refused)) assert.throws(() => parsed(line), message, line);
});

Deno.test("flags survive being turned into words again", () => {
  const { given } = parsed("--log-file= --allow-dir a --allow-dir=-b --structured-output --port 1");
  assert.deepEqual(parsed(flagWords(given).join(" ")).given, given);
});

Deno.test("--help names every command and flag, and a mistake exits 2", async () => {
  const help = await cli(["--help"]);
  assert.equal(help.code, 0);
  for (const name of Object.keys({ ...SERVER_FLAGS, ...COMMAND_FLAGS })) assert(help.out.includes(`--${name}`), name);
  for (const { name } of COMMANDS) assert(help.out.includes(`  ${name}`), name);
  assert.equal((await cli(["--version"])).out, `ewankb-server ${VERSION}\n`);
  assert.equal((await cli(["--prot", "1"])).code, 2);
});
