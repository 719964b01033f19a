/** Tells translation files by their paths. */

const TRANSLATIONS =
  /(^|\/)(i18n|l10n|locales?|langs?|languages|translations)\/|\.(po|resx)$|(messages|bundles?\/)[^/]*\.properties$|_(zh|en|fr|de|es|ja|ko|ru|pt|it)(_[a-z]{2})?\.properties$/i;
/** A language code that is a file's or a folder's name, or ends a file's. */
const LOCALE = /(?:^|[/_.])([a-z]{2})(?:[-_](?:[A-Za-z]{2}|Han[st]|informal))?(?=\/|\.\w+$)/g;
/** Codes of languages that more often mean something else in a path, and of countries that stand for a language. */
const NO_LOCALE = /^(ts|my|vo)$/;
const COUNTRY = /^(cn|tw|us|jp|ua|cz|dk|gr|vn)$/;
let languageNames: Intl.DisplayNames | undefined;

function isLocale(code: string): boolean {
  languageNames ??= new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  return COUNTRY.test(code) || (!NO_LOCALE.test(code) && languageNames.of(code) !== undefined);
}

export function isTranslation(path: string): boolean {
  return TRANSLATIONS.test(path);
}

/** Questions are in Chinese or English, and a system may ship fifty other languages. */
export function isOtherLanguage(path: string): boolean {
  const start = TRANSLATIONS.exec(path)?.index;
  if (start === undefined) return false;
  const tail = path.slice(/\.(po|resx)$/i.test(path) ? Math.min(start, path.lastIndexOf("/") + 1) : start);
  const codes = [...tail.matchAll(LOCALE)].map((match) => match[1]!).filter(isLocale);
  return codes.length > 0 && !codes.some((code) => /^(zh|cn|en|tw|us)$/.test(code));
}
