import type { Language } from "../language.ts";

export const java: Language = {
  name: "java",
  files: /\.java$/i,
  projectFiles: /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/,
  keepsGenerated: true,
  family: "jvm",
  outline: async (source) => (await import("./outline.ts")).outlineJava(source),
  scoping: async (resolver) => new (await import("./scoping.ts")).JavaScoping(resolver),
};
