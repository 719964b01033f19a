import type { Language } from "../language.ts";

/** The languages that share one class path, and so their frameworks. */
export const JVM_LANGUAGES: readonly string[] = ["java", "kotlin"];

export const java: Language = {
  name: "java",
  files: /\.java$/i,
  projectFiles: /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/,
  keepsGenerated: true,
  family: "jvm",
  outline: async (source) => (await import("./outline.ts")).outlineJava(source),
  scoping: async (resolver) => new (await import("./scoping.ts")).JavaScoping(resolver),
};
