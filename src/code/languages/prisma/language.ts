import type { Language } from "../language.ts";

export const prisma: Language = {
  name: "prisma",
  files: /\.prisma$/i,
  outliner: async () => (await import("./outline.ts")).outlinePrisma,
};
