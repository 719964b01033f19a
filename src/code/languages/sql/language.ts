import type { Language } from "../language.ts";

export const sql: Language = {
  name: "sql",
  files: /\.(sql|ddl)$/i,
  keepsGenerated: true,
  outline: async (source, path) => (await import("./outline.ts")).outlineSql(source, path),
};
