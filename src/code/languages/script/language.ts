import type { Resolver } from "../../resolving/resolver.ts";
import type { Scoping } from "../../resolving/scoping.ts";
import type { Language } from "../language.ts";

const BUILD_OUTPUT = /(^|\/)(dist|target|\.next|\.nuxt|\.umi)\/|[.-]min\.m?js$/;
const GENERATED_CLIENT = /openapi|swagger|hey-api|orval|nswag|kubb|goctl|unplugin-/i;
const BANNER_CHARS = 1_000;

/** One set of rules serves scripts, Vue files and templates. */
export async function scriptScoping(resolver: Resolver): Promise<Scoping> {
  return resolver.shared((await import("./scoping.ts")).ScriptScoping);
}

/** TypeScript and JavaScript. */
export const script: Language = {
  name: "script",
  files: /\.([cm]?[jt]s|[jt]sx)$/i,
  projectFiles: /(^|\/)package\.json$/,
  // API clients and lists of automatic imports, but no bundles.
  keepsGenerated: (path, text) =>
    !BUILD_OUTPUT.test(path) && (/\.[cm]?tsx?$/.test(path) || GENERATED_CLIENT.test(text.slice(0, BANNER_CHARS))),
  outliner: async () => (await import("./outline.ts")).outlineScript,
  scoping: scriptScoping,
};
