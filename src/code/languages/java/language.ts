import type { Language } from "../language.ts";

/** The languages that share one class path, and so their frameworks. */
export const JVM_LANGUAGES: readonly string[] = ["java", "kotlin"];

export const java: Language = {
  name: "java",
  files: /\.java$/i,
  projectFiles: /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/,
  keepsGenerated: true,
  family: "jvm",
  outliner: async () => (await import("./outline.ts")).outlineJava,
  scoping: async (resolver) => new (await import("./scoping.ts")).JavaScoping(resolver),
};
