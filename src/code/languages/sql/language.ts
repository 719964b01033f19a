import type { Language } from "../language.ts";

export const sql: Language = {
  name: "sql",
  files: /\.(sql|ddl)$/i,
  keepsGenerated: true,
  outliner: async () => (await import("./outline.ts")).outlineSql,
};
