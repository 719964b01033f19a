/** Judges whether a value is a secret, given its name and how firmly the two are bound. */

import { hasStem, nameStrength, type Strength, wordsOf } from "./names.ts";

export const MASK = "******";

/**
 * - `setting`: the value is surely the name's own and is data, as in a properties file.
 * - `literal`: it is the name's own, but may be a label or another name, as in a program.
 * - `nearby`: it only stands near the name, so it has to look like a password.
 */
export type Binding = "setting" | "literal" | "nearby";

export interface Name {
  name: string;
  strength: Strength;
}

/** For forms that hold a password and do not name it. */
export const A_PASSWORD: Name = { name: "password", strength: "certain" };

const PLACEHOLDER =
  /[$#]\{[^{}]*\}|\$?\{\{[^{}]*\}\}|\$\([^()]*\)|<%[^<>]*%>|%\(\w+\)s|^\$?\{[\w.[\]-]*\}$|^\[\w+\]$|^\$[A-Z_][A-Z_\d]*$|^\$\d$|^%\w+%$|^%[sdvq]$|^@[\w.-]+@$|^<[^<>]*>$/g;
const DEFAULT_VALUE = /^(\$\{[\w.-]+:[-=]?)(?!\?)(.+)\}$/;
const NO_VALUE =
  /^(true|false|null|none|nil|undefined|yes|no|on|off|n\/a|bearer|basic|[\^~]v?\d+[\d.]*|\d+\.\d+\.\d+)$/i;
/** What a route leads to: `v1.User/setPassword`, `UserController@reset`, `Auth\Reset@store`. */
const HANDLER =
  /^(?:[a-z]+\/)?v\d[./][A-Za-z_./#@]+\d?$|^[\w\\.]*Controller(?:(?:@|::)\w+)?$|^[A-Z][a-z]\w*(?:\\\\?[A-Z]\w+){1,9}@\w+$/;
const TYPE_NAME =
  /^(str|string|(long|medium|tiny)?text|n?(var)?char2?|character varying|u?int(eger|\d\d)?|(big|tiny)int|long|number|bool(ean)?|object|array|any|bytes|required|optional|nullable|hashed|encrypted|hidden|input|query|body|header|formData|include|omit|same-origin|[yn])( ?\([\d, ]+\))?$/i;
/** Names of algorithms, encodings and protocols, whose digits do not make a password. */
const TECHNICAL =
  /(?<![a-z])(?:hmac-?)?(?:sha-?(?:1|224|256|384|512)|md-?5|aes-?(?:128|192|256)|rsa-?(?:2|1024|2048|4096)|[hre]s(?:256|384|512)|sm[234]|3des|pkcs#?\d{1,2}|pbkdf2|argon2|x\.?509|ed25519|base-?(?:32|64)|utf-?(?:8|16)|iso-?8859-1|gb2312|oauth ?2(?:\.0)?|u?int(?:32|64)|ipv[46]|i18n|log4j2?|k8s|s3|2fa|v\d)(?!\d)/gi;
const LOCATION =
  /^(?:(?:classpath\*?|file):|[a-z]:\\|[.~]{0,2}\/)[\w./\\*:{}-]*$|^[\w./-]+\.(pem|key|p12|jks|json|txt)$/i;
const URL_START = /^(jdbc:|[a-z][a-z\d+]*:\/\/)/i;
/** Dates, times, addresses, versions, ranges, ciphers, sizes, colours, mail addresses and file names. */
const OTHER_DATA =
  /^((RSA|AES|DES\w*|SM4)\/.*|\d{4}[-/]\d\d?[-/]\d\d?\b.*|v?\d+([.:]\d+)+(-\w+)?|\d{1,3}([-~]\d{1,3})+|\d+\.\d+[a-z]{1,2}|\d+(px|r?em|ms|[kmg]b|bits?)|#[\da-f]{6}|[\w.+-]+@[a-z][\w-]*(\.[a-z]+)+|[\w./-]+\.(com|cn|net|org|io|html?|png|jpe?g|gif|svg|md|java|[jt]s|vue|xml|ya?ml|sql)(:\d+)?)$/i;
/** A permission, a cache key, a configuration key or a variable. */
const KEY_NAME = /^[a-z_][a-z_-]*([:|][a-z_,%{}*-]*)+$|^[a-z_$][a-z_-]*(\??\.(?:[a-z_][a-z_-]*|\$\w+))+$/i;
/** A symbol with a digit, a closing run of digits, or digits that nobody would choose for anything else. */
const ONLY_A_PASSWORD =
  /^(?=.*\d)[A-Za-z\d]+[!@#$%^&][\w!@#$%^&*]*$|^[A-Za-z\d]*[a-z]\d{3,}$|^123456\d*$|^([1-9])\1{5,}$/;
const VALIDATION_RULES = /^(required?|nullable|sometimes|string|bail)(\||$)/;
const FIELD_WORDS = wordsOf("x user login new old current confirm confirmation client app api access key db password");
const CHINESE_WORDING = /^[\p{Script=Han}\s，。！？：、（）]+$|^请/u;

/** Whether a value is empty, a switch, a version, wording in Chinese, a handler, or a reference to a value kept elsewhere. */
export function holdsNothing(value: string): boolean {
  const rest = value.replace(PLACEHOLDER, "").trim();
  return /^[\s*~.:/_?|=<\\•…—-]*$/.test(rest) || NO_VALUE.test(rest) || HANDLER.test(rest) ||
    CHINESE_WORDING.test(rest);
}

export function isTypeName(value: string): boolean {
  return TYPE_NAME.test(value);
}

/** Whether a value could not be a word or a name, as `s3cret-2024`, `Pa$$word` and `123456` could not. */
export function looksLikePassword(given: string): boolean {
  // Markdown escapes some marks.
  const value = given.replace(/\\(?=[_*#])/g, "");
  if (value.length < 6 || !/^[!-~]+$/.test(value) || /[(){}<>[\]\\]|%[sd]|^[$:@]\w+$|^--|=[^=]*[&,;]/.test(value)) {
    return false;
  }
  if (looksRandom(value)) return true;
  const plain = value.replace(TECHNICAL, "x");
  return /\d|[a-z][!@#$%^&*]+[a-z]|[a-z][!@#$]+$/i.test(plain) && !KEY_NAME.test(plain) && !OTHER_DATA.test(value) &&
    !LOCATION.test(value) && !URL_START.test(value);
}

/** Stricter, for a value with only a hint beside it: `page2` and `v1/user` would pass for passwords. */
export function looksLikeOnlyAPassword(value: string): boolean {
  return value.length < 100 && looksLikePassword(value) && ONLY_A_PASSWORD.test(value);
}

/** Whether a value looks machine-made: long, and changing between letters, digits and cases more than names do. */
export function looksRandom(value: string): boolean {
  if (value.length < 16 || !/^[\w+/=.~-]+$/.test(value) || /^\/[a-z]+\/|\.[a-z]{2,4}$/.test(value)) return false;
  const head = value.slice(0, 100).replace(TECHNICAL, "_");
  const count = (pattern: RegExp): number => head.match(pattern)?.length ?? 0;
  return count(/[a-z]\d|\d[a-z]/gi) >= 3 ||
    (count(/[a-z][A-Z]/g) * 6 >= head.length && count(/[aeiou]/gi) * 4 < head.length);
}

/** Text for people, such as "Enter your password", in any language. */
function isWording(value: string): boolean {
  return /\P{ASCII}/u.test(value) ||
    (value.includes(" ") && (hasStem(value) || /^[A-Z][a-z]|^\S+ \S+ .*\d/.test(value)));
}

/** Whether a value only names something: `CLIENT_SECRET = "client_secret"`, a route, a permission, a variable. */
function isName(value: string, name: string): boolean {
  const plain = value.replace(TECHNICAL, "");
  if (plain === "" || isTypeName(value) || KEY_NAME.test(plain) || LOCATION.test(value)) return true;
  if (/^[$:@#.][a-z_][a-z_>-]*$|^\^.*\$$|^\w+\(.*\)$/i.test(value) && !value.startsWith("ENC(")) return true;
  if (/^[A-Z]+([_+:][A-Z]+)+$/.test(plain) && hasStem(plain)) return true;
  if (VALIDATION_RULES.test(value)) return true;
  const known = [...wordsOf(name), ...FIELD_WORDS, ...nameStrength(name) === "certain" ? ["pwd", "passwd"] : []];
  const words = wordsOf(value);
  const isEcho = words.every((word) => known.includes(word)) || words.join("") === wordsOf(name).join("");
  return isEcho && hasStem(value) && /^[\w:.-]+$/.test(value);
}

/** Of `${NAME:fallback}`, only the fallback can be a secret. */
export function secretPart(value: string): { offset: number; text: string } {
  const [, opening = "", text = value] = DEFAULT_VALUE.exec(value) ?? [];
  return { offset: opening.length, text };
}

export function isSecret({ name, strength }: Name, given: string, binding: Binding): boolean {
  const value = secretPart(given).text.replace(/^(Bearer|Basic|Token) |^\{noop\}/i, "");
  if (strength === "none" || holdsNothing(value)) return false;
  if (looksRandom(value)) return strength !== "weak" || binding !== "nearby";
  if (strength === "weak") {
    // .NET's settings give the signing key of tokens as a phrase, under plain "Key".
    if (/key$/i.test(name) && binding !== "nearby" && /^\w*[a-z]Secret[A-Z]\w{8,}$|^\w{8,}SecretKey\w*$/.test(value)) {
      return !/^(get|set)/.test(value);
    }
    return /key$/i.test(name) && (binding === "setting" ? /^(?=.*\d)[\w+=-]{12,}$/ : /^(\d{8}){2,4}$/).test(value);
  }
  if (binding === "setting" && strength !== "possible") {
    const isElsewhere = LOCATION.test(value) && (strength === "likely" || /\/.*\/|[.:]/.test(value));
    return !isElsewhere && !(strength === "likely" && (URL_START.test(value) || value.split(" ").length > 3)) &&
      !(/^[A-Z][a-z]+ /.test(value) && hasStem(value));
  }
  if (isName(value, name)) return false;
  const filledIn = value.replace(PLACEHOLDER, "").replace(/\{[\w.]*\}/g, "");
  if (binding === "nearby" || strength !== "certain" || filledIn !== value) return looksLikePassword(filledIn);
  return value.length > 2 && !isWording(value) && !URL_START.test(value);
}
