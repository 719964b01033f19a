import type { Language } from "../language.ts";

/** Source text that no parser reads. */
export const text: Language = {
  name: "text",
  files: new RegExp(
    String.raw`\.(kts|scala|groovy|php|rb|m|swift|dart|lua|pl|r|sh|ps1|bat|ex|erl|svelte|` +
      String.raw`jsp|html?|ftl|vm|wxml|proto|thrift|graphql|drl|bpmn|pks|pkb|prc|xml)$`,
    "i",
  ),
  outliner: async () => (await import("../../parsing/windows.ts")).outlineWindows,
};
