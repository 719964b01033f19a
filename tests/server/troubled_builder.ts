// Stands in for the program in a builder thread, with a converter that fails in the way that a file's text names.
import { interruptible } from "../../src/base/deadline.ts";
import { runBuilder } from "../../src/worker/builder_main.ts";
import { FILE_STEPS } from "../../src/worker/file_steps.ts";

runBuilder({
  ...FILE_STEPS,
  async convert(files, path) {
    const text = new TextDecoder().decode(files.readBytes(path));
    if (text === "throws") throw new Error("bad table");
    if (text === "loops") interruptible(() => /^(a+)+$/.test(`${"a".repeat(80)}b`));
    if (text === "waits") await new Promise(() => {});
    if (text === "crashes") await new Promise(() => setTimeout(() => JSON.parse("{")));
    return { text };
  },
});
