import type { Language } from "../language.ts";
import { scriptScoping } from "../script/language.ts";

export const vue: Language = {
  name: "vue",
  files: /\.[nu]?vue$/i,
  family: "script",
  outliner: async () => (await import("./outline.ts")).outlineVue,
  scoping: scriptScoping,
};
