import type { Language } from "../language.ts";
import { scriptScoping } from "../script/language.ts";

export const vue: Language = {
  name: "vue",
  files: /\.[nu]?vue$/i,
  family: "script",
  outline: async (source, path) => (await import("./outline.ts")).outlineVue(source, path),
  scoping: scriptScoping,
};
