/** Secrets that show by their own shape or by their place in an address, under any name or none. */

import type { Finder, Findings, Mention } from "./findings.ts";
import { lastGroup, lineBefore, matchAt, REACH, unquoted } from "./reading.ts";
import { holdsNothing, isSecret, looksLikePassword, looksRandom } from "./values.ts";

const isGiven = (value: string): boolean => !holdsNothing(value) && !/^\$\w+$|^\{.*\}$|^%\w$/.test(value);

const ISSUED_PREFIXES =
  ("sk- sk_live_ sk_test_ rk_live_ whsec_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- " +
    "glptt- glsa_ glc_ xoxb- xoxp- xoxa- xoxe- xapp- AKIA ASIA LTAI AKID AKLT AIza GOCSPX- ya29. npm_ pypi- hf_ hvs. " +
    "hvb. SG. dop_v1_ doo_v1_ shpat_ shpss_ dckr_pat_ squ_ sqp_ AGE-SECRET-KEY-").split(" ");
const ISSUED_KEY = `\\b((?:${ISSUED_PREFIXES.map(RegExp.escape).join("|")})[\\w-]{12,300}(?:\\.[\\w-]{20,300})?)`;

/** A pattern is tried where one of its words begins, and the last group that matched is the secret. */
const SHAPES: [words: string[], pattern: RegExp, holds?: (value: string) => boolean][] = [
  [["://"], /:\/\/[^\s:/@"'`]{0,100}:(?!\d+[?#,])([^\s/"'`]{1,200})@/dy],
  [["://"], /:\/\/([\w-]{16,200})@/dy, looksRandom],
  [["jdbc:oracle"], /jdbc:oracle:\w{1,9}:\w{1,100}\/([^\s@]{1,200})@/dy],
  [
    ["@tcp", "@unix(", "@(", "@/"],
    /(?=@(?:tcp6?\(|unix\(|\([\w.-]{1,99}(?::\d+)?\)\/|\/\w{1,64}[?"]))(?<=\w:([^\s:"'`]{1,200}))/dy,
  ],
  [ISSUED_PREFIXES, new RegExp(ISSUED_KEY, "dy"), (value) => looksRandom(value) || /^AKIA[A-Z\d]{16}$/.test(value)],
  [["eyJ"], /(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,})/dy],
  [["Bearer "], /Bearer (?:["'] ?[+.] ?["'])?([\w.~+/=-]{8,})/dy, looksLikePassword],
  [
    ["Basic "],
    /Basic ([A-Za-z\d+/]{8,}={1,2}|(?<=["']Basic )[A-Za-z\d+/]{12,}(?=["']))/dy,
    (value) => /.[A-Z].*[A-Z\d=]/.test(value.slice(0, 40)),
  ],
  [
    ["$2", "$apr1$", "$1$", "$5$", "$6$", "$argon2", "pbkdf2_"],
    /((?:\$(?:2[abxy]?\$\d\d|apr1|[156]|argon2\w{1,2}\$v=\d+\$[\w=,]{1,40})|pbkdf2_sha\d+\$\d+)\$[\w./+$=]{20,200})/dy,
  ],
  [
    ["slack.com/services/", "/bot/v2/hook/", "/api/webhooks/", "/IncomingWebhook/"],
    /\S{1,18}?(?:services|hook|hooks\/\d+)\/([\w/-]{8,200})/dy,
    (value) => /\d/.test(value),
  ],
  [["/bot"], /\/bot\d{6,20}:([\w-]{20,200})/dy],
  [
    ["identified"],
    /identified\s{1,40}(?:with \S{1,40} )?(?:by|as)\s{1,40}(?:password |values )?(?:'(?!["' ])([^'\n]{1,200})'|"(?! )([^"\n]{1,200})"|(?<=\b(?:user|role|to)\s{1,40}\S{1,99}\s{1,40}identified by\s{1,40})(?<=\b(?:create|alter|grant)\s[^.;]{1,200})([\w#$@!.]*[\w#$@!]))/diy,
  ],
  [["password for "], /password for \S{1,99} ?= ?'([^'\n]{1,200})'/diy],
  [["connect("], /connect\(["']\w{1,99}\/([^\s"'/]{1,200})@/diy],
  // The answer to a prompt in an Expect script.
  [["password:"], /password:[^\n{]{0,6}\s{0,40}\{?\s{0,40}send (?:-- )?"([^"\\\n]{1,200})/diy],
  [["CURLOPT_USERPWD"], /CURLOPT_USERPWD(?:,| =>) ?["'][\w@.-]{1,99}:([^\s"']{1,200})/dy],
  [['Bearer", '], /Bearer", "([\w.~+/=-]{8,})"/dy, looksLikePassword],
  [["sessionid=", "sessid="], /\w{1,9}=([\w.-]{16,200})/dy, looksRandom],
  // A Redis user's rules.
  [[" on >"], /(?<=\b(?:user|setuser) \S{1,60}) on >(\S{1,200})/diy],
  [["<Password "], /<Password [^<>]{0,80}>([^<\s"]{1,200})</dy],
];
const PRIVATE_KEY = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z ]{0,9}-----((?:[^-]|-(?!----)){32,16000})/dy;
/** How PKCS #8 and PKCS #1 private keys begin in Base64, for those that are written without their markers. */
const BARE_KEY =
  /MII[A-Za-z\d+/]{3}(?:IBADANBg|IBAAK[BC])[A-Za-z\d+/=]{20,}(?:(?:\\n|["'+\s\\]){1,80}[A-Za-z\d+/=]{40,}){0,200}/y;
const KEY_LINE = /^[ \t]*([A-Za-z\d+/]{64})$/d;
const PARAMETER_VALUE = /=((?:\([^\s()"']{0,40}\)|[^\s&;"'`<>\\)\u0080-\uffff]){1,9999})/y;

export const SHAPE_FINDERS: Finder[] = [
  ...SHAPES.map(([words, pattern, holds = isGiven]): Finder => ({
    words,
    find(found, start): number | undefined {
      const span = lastGroup(matchAt(pattern, found.text, start));
      if (span && holds(found.text.slice(...span))) found.add(...span);
      return span?.[1];
    },
  })),
  { words: ["-----BEGIN "], find: inPrivateKey },
  { words: ["MII"], find: inBareKey },
];

/** Line by line, and leaving the quotes and escapes of a program's string. */
function addRuns(found: Findings, start: number, body: string, runs: RegExp): number {
  for (const { 0: run, index } of body.matchAll(runs)) found.add(start + index, start + index + run.length);
  return start + body.length;
}

function inPrivateKey(found: Findings, start: number): number | undefined {
  const match = matchAt(PRIVATE_KEY, found.text, start);
  // Code that only strips the markers has no key between them.
  if (!match || !/^[^(]{0,200}?[A-Za-z\d+/]{32}/.test(match[1]!)) return;
  // A passage may stop short of the end marker, or go on with ordinary words.
  const isClosed = found.text.startsWith("-----END", start + match[0].length);
  const runs = isClosed ? /(?<!\\)[A-Za-z\d+/=]{2,}/g : /(?<!\\)[A-Za-z\d+/=]{24,}/g;
  return addRuns(found, match.indices![1]![0], match[1]!, runs);
}

function inBareKey(found: Findings, start: number): number | undefined {
  const key = matchAt(BARE_KEY, found.text, start)?.[0];
  return key ? addRuns(found, start, key, /(?<!\\)[A-Za-z\d+/=]{20,}/g) : undefined;
}

/** One line from the middle of a key, as a search gives it. */
export function inKeyLine(found: Findings): void {
  const line = found.text.length < REACH ? KEY_LINE.exec(found.text) : null;
  if (line && /[A-Z]/.test(line[1]!) && /[a-z]/.test(line[1]!)) found.add(...line.indices![1]!);
}

/** A parameter of a URL or of a connection string. Returns where it ends, secret or not. */
export function inParameter(found: Findings, mention: Mention): number | undefined {
  const { text } = found;
  const mark = text[mention.start - 1];
  if (mark !== "?" && mark !== "&" && mark !== ";") return;
  const given = matchAt(PARAMETER_VALUE, text, mention.end)?.[1];
  if (!given || given.startsWith("=")) return;
  const value = unquoted(mention.end + 1, given);
  const isFilledIn = /^([$#]?\{|%[sdv]\b|\$\w+$|[:@]\w+$|[\w.]+\((.*\))?$|[[}])/.test(given) &&
    !/^\$\{[\w.-]+:/.test(given);
  if (isFilledIn) return;
  // A webhook's `key` is its password.
  const name = /^(key|sig|sign)$/i.test(mention.name) ? { name: "key", strength: "possible" as const } : mention;
  // In a program, and most of all in a minified one, `;a.token=b` is a statement.
  const isCode = found.dialect === "code";
  if (isCode && (mention.name.includes(".") || /[{}]|^!/.test(given.replace(/^\$\{.*\}$/, "")))) return;
  const binding = isCode && lineBefore(text, mention.start).length >= REACH ? "nearby" : "setting";
  if (isSecret(name, given, binding) && !found.isCodeAt(value.start) && found.offer(name, value, binding)) {
    return value.end;
  }
  // A long value is not read again for each name inside it.
  return given.length > 1_000 ? value.end : undefined;
}
