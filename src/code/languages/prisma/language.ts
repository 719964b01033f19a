import type { Language } from "../language.ts";

export const prisma: Language = {
  name: "prisma",
  files: /\.prisma$/i,
  outline: async (source) => (await import("./outline.ts")).outlinePrisma(source),
};
