import type { Language } from "../language.ts";

/** MyBatis mappers and iBATIS SQL maps. */
export const mybatis: Language = {
  name: "mybatis",
  files: /\.xml$/i,
  recognises: (text) => /<mapper\s[^<>]*?namespace\s*=\s*["']\s*[^"'\s]|<sqlMap(\s+namespace\s*=|\s*>)/.test(text),
  keepsGenerated: true,
  outliner: async () => (await import("./outline.ts")).outlineMyBatis,
};
