/**
 * Every form of secret is looked for in every file. A file's name only settles what an unquoted word is: data in
 * settings and scripts, a variable in code, and either in any other text. In markup, what is quoted is data.
 */

export type Dialect = "settings" | "script" | "markup" | "code" | "text";

const COPY_SUFFIX =
  /([._-](example|sample|template|tmpl|tpl|dist|default|bak|backup|old|orig|save|swp|tmp|copy|in|j2|vm|ftl|erb|dev|test|prod|local|\d{1,14})|~|#| copy| ?\(\d\)){1,3}$/i;
const DIALECTS: [RegExp, Dialect][] = [
  [/\.(xml|config|json[5c]?|tf)$/i, "markup"],
  [/\.(ya?ml|properties|ini|conf|cfg|cnf|toml|env|tfvars|http|\w*rc)$|\/(credentials|(kube)?config)$/i, "settings"],
  [
    /\.(sh|bash|zsh|bat|cmd|ps1|service|dockerfile|mk)$|\/(dockerfile[^/]*|containerfile|makefile|jenkinsfile)$/i,
    "script",
  ],
  [
    /\.(java|kts?|scala|groovy|gradle|[cm]?[jt]sx?|vue|svelte|pyi?|go|cs|vb|php|rb|rs|c|cc|cpp|h|hpp|m|swift|dart|lua|pl|sql|proto|css|scss|less|wxs|map)$/i,
    "code",
  ],
];
const TRANSLATIONS =
  /\/(i18n|l10n|locales?|langs?|languages?|translations?)\/([^/]+\/){0,2}[^/]+$|\/\w*messages(_\w+)?\.properties$|[/_.](en|zh|[a-z]{2}[_-](?:cn|tw|hk|us|gb|de|fr|es|br|jp|kr|ru))\.\w+$|\.(po|xlf|xliff)$/i;

/** The labels of a graph and the passages of a reply come a file at a time. */
let last: { path: string; dialect: Dialect } = { path: "", dialect: "text" };

export function dialectOf(path: string): Dialect {
  if (path === "") return "text";
  if (path === last.path) return last.dialect;
  const name = `/${path.slice(path.lastIndexOf("/") + 1).replace(COPY_SUFFIX, "")}`;
  last = { path, dialect: DIALECTS.find(([pattern]) => pattern.test(name))?.[1] ?? "text" };
  return last.dialect;
}

/** In such a file, `password` is bound to the word for it in some language. */
export function isTranslation(path: string): boolean {
  return TRANSLATIONS.test(`/${path}`) &&
    !/(application|bootstrap|config)[^/]*$|\.(md|markdown|txt|rst|adoc|docx?|xlsx?|pdf)$/i.test(path);
}
