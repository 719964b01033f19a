// Stands in for the program in a builder thread, with steps that fail in the way that a file's text names.
import process from "node:process";
import { interruptible } from "../../src/base/deadline.ts";
import { runBuilder } from "../../src/worker/builder_main.ts";

runBuilder({
  outline(files, path) {
    const text = new TextDecoder().decode(files.readBytes(path));
    return Promise.resolve(() => {
      if (text === "loops") /^(a+)+$/.test(`${"a".repeat(80)}b`);
      if (text === "crashes") process.exit(1);
      return {};
    });
  },
  async convert(files, path) {
    const text = new TextDecoder().decode(files.readBytes(path));
    if (text === "throws") throw new Error("bad table");
    if (text === "loops") interruptible(() => /^(a+)+$/.test(`${"a".repeat(80)}b`));
    if (text === "fills") { for (const lists = []; lists.length < 50_000;) lists.push(Array(1_024).fill(0)); }
    if (text === "waits") await new Promise(() => {});
    if (text === "crashes") await new Promise(() => setTimeout(() => JSON.parse("{")));
    return () => ({ text });
  },
});
