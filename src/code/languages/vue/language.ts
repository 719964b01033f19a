import type { Language } from "../language.ts";

export const vue: Language = {
  name: "vue",
  files: /\.n?vue$/i,
  family: "script",
  outline: async (source, path) => (await import("./outline.ts")).outlineVue(source, path),
};
