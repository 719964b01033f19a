import { java } from "../java/language.ts";
import type { Language } from "../language.ts";

export const kotlin: Language = {
  name: "kotlin",
  files: /\.kt$/i,
  projectFiles: java.projectFiles,
  keepsGenerated: true,
  family: java.family,
  outliner: async () => (await import("./outline.ts")).outlineKotlin,
  scoping: async (resolver) => new (await import("./scoping.ts")).KotlinScoping(resolver),
};
