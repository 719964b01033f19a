import type { Language } from "../language.ts";

/** Spring's bean definitions in XML. */
export const spring: Language = {
  name: "spring",
  files: /\.xml$/i,
  recognises: (text) => text.includes("springframework.org/schema/beans") || text.includes("//DTD BEAN"),
  outliner: async () => (await import("./outline.ts")).outlineBeans,
};
