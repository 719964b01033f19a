import type { Language } from "../language.ts";

export const mybatis: Language = {
  name: "mybatis",
  files: /\.xml$/i,
  recognises: (text) => /<mapper\s[^<>]*?namespace\s*=\s*["']\s*[^"'\s]/.test(text),
  keepsGenerated: true,
  outline: async (source) => (await import("./outline.ts")).outlineMyBatis(source),
};
