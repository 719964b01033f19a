/** A name, a sign and a value: `password: x`, `PASSWORD = "x"`, `"password" => "x"`, `--password x`. */

import { addContinuation } from "./blocks.ts";
import type { Findings, Mention } from "./findings.ts";
import { hasStem } from "./names.ts";
import {
  closesString,
  endOfLine,
  endOfWord,
  lineBefore,
  literalsFrom,
  matchAt,
  quotedAt,
  REACH,
  unquoted,
  type Value,
  valueAt,
  wordAt,
} from "./reading.ts";
import { type Binding, isSecret, isTypeName, looksLikePassword, looksRandom, MASK } from "./values.ts";

const CLOSER = String.raw`(?:\[\d*\])?(?:\\{0,3}["'\x60]\)?|&quot;|\*\*|</(?:b|strong)>)?(?:\]\)?)?`;
/** A declaration's type: `: str`, ` string`, ` As String`, ` { get; set; }`. */
const TYPE = String
  .raw`\??: ?[&A-Za-z][\w.<>[\]?|' ]{0,40}?(?= ?= )| (?:As )?(?:\[\]byte|[sS]tring)(?= ?=)| ?\{ ?get;[\w; ]{0,20}\}`;
const SIGN = String.raw`[!=]==?|:=|=>|[?+]=|\?\?=?|\|\|=?|\?:|\| ?default\b[ (]|(?:or|to)(?= ["'])|[=＝：]|:(?!:)`;
const ASSIGNMENT = new RegExp(
  `${CLOSER}(?:${TYPE})?[ \\t]{0,40}(${SIGN})(?:\\*\\*(?= )|</(?:b|strong)>)?[ \\t　]{0,80}`,
  "y",
);
/** A weak name's value is a secret only if it is long and has a digit, or a mix of cases. */
const LONG_VALUE =
  /(?:\s{0,120}(?:[\w.[\]]{1,40}\()?\\?["'`]|\$\{[\w.-]{1,80}:-?)?(?=[\w+/=.~-]{12})(?:[\w+/=.~-]{0,40}?\d|(?<=["'`]))/y;
const PLAIN_SIGN = /^(:=|=>|[?+]?=|[:：＝])$/;
const LINE_START = /^([ \t]*(?:- +|export +)?)["']?$/;
/** What may stand before a string that is still the value itself: a conversion, a bracket, a line end. */
const WRAPPER =
  /(?:(?:\[\]byte|(?:System\.Text\.)?Encoding\.\w{1,9}\.GetBytes|SecretStr|Buffer\.from|[\w.]{0,30}(?:md5|sha1|Encrypt\d{0,2}))?\()?\s{0,120}/iy;
const NAMES_BEFORE = /^\s*(?:var |const )?((?:[\w.]+, ?)*)$/;
const NAMES_AFTER = /(?:, ?[\w.]{1,60}){0,8} ?:?= ?(?=["'])/y;
const JOINED = /(?:\\n)?\s{0,80}[+.\\]?\s{0,120}(?=["'])/y;
const ARRAY = /[\w[\] ]{0,20}\{(?=\s{0,80}"[^"\n]{0,200}"\s{0,40}[,}])/y;
const FALLBACK = /:[-=]?(?!\?)((?:[^{}\n]|\{[^{}\n]{0,80}\}){1,300})\}/dy;
/** What follows a word that stands alone as a value, and is not the start of a sentence. */
const ENDS_VALUE =
  /$|[\n"'`<&，。；、）]|[;,](?:[\w .]{1,30}=)|;["']|\s{1,40}(?:[#\\\n|-]|$|[\w\p{Script=Han}]{1,20}[=：])/uy;
const DEFAULT = /[`"\]]? {1,40}(?:string {1,40}`[^`\n]{0,99}?[dD]efault[:=]|n?(?:var)?char[^,\n]{0,99}?default )/iy;
const SPACES = /["']?[ \t]{1,40}/y;
const NEXT_ITEM = /["']?(?:\n[ \t]{0,40}- +|, ?\s{0,40}(?=["']))/y;
const DIRECTIVE = /^(requirepass|masterauth|auth_pass|rootpw|bindpw|(?:[\w-]+\.)+password)$/i;

/** Each returns where the secret that it has found ends. */
export function inAssignment(found: Findings, mention: Mention): number | undefined {
  const { text, dialect } = found;
  const own = ownOfSeveral(text, mention);
  if (own) return found.offer(mention, own, "literal") ? mention.end : undefined;
  const match = matchAt(ASSIGNMENT, text, mention.end);
  if (!match) return;
  const at = mention.end + match[0].length;
  if (mention.strength === "weak" && !matchAt(LONG_VALUE, text, at)) return;
  const sign = match[1]!;
  const before = lineBefore(text, mention.start);
  if (before.endsWith("${")) return inFallback(found, mention);
  if (before.endsWith("$") && sign === ":") return;

  const isPlain = PLAIN_SIGN.test(sign);
  const indent = isPlain ? LINE_START.exec(before)?.[1]?.length : undefined;
  const ownsLine = dialect === "settings" && indent !== undefined;
  // A template's bound attribute holds an expression.
  if (match[0] === "=" && text[at] === '"' && /\s(:|(@|v-)[\w:]*)$/.test(before.slice(-20))) return;
  const isLoose = /^[!=]=/.test(sign) || /\? ?["']?$/.test(before.slice(-3));
  const binding: Binding = isLoose ? "nearby" : ownsLine || (dialect === "script" && isPlain) ? "setting" : "literal";

  const mayWrap = dialect === "code" || (!ownsLine && dialect !== "script" && (sign === "=" || match[0][0] === '"'));
  const gap = mayWrap ? matchAt(WRAPPER, text, at)![0] : "";
  const quoted = quotedAt(text, at + gap.length);
  if (quoted) {
    if (!ownsLine && closesString(text, at + gap.length, quoted)) return;
    if (dialect === "script" && /^\$\w+$/.test(quoted.text)) return;
    const isData = binding === "literal" && dialect !== "code" && isQuotedData(found, mention, quoted.text);
    if (found.offer(mention, quoted, isData ? "setting" : binding)) return addJoined(found, quoted);
    if (mention.strength !== "weak" && matchAt(JOINED, text, quoted.end)) inExpression(found, mention, at);
    return;
  }
  if (indent !== undefined && dialect !== "code") {
    const rest = restOfLine(text, at, before.at(-1));
    const opensBlock = /^([|>][+\d-]{0,2})?$/.test(rest.text);
    if (opensBlock && /certain|likely/.test(mention.strength) && (ownsLine || sign === ":")) {
      return addContinuation(found, mention, rest, indent);
    }
    if (ownsLine && !opensBlock && !/^(\[|\{($|\s|["\w]+:))/.test(rest.text)) {
      const mask = /\.(toml|tfvars)$/.test(found.path) ? `"${MASK}"` : MASK;
      return found.offer(mention, rest, binding, mask) ? addContinuation(found, mention, rest, indent) : undefined;
    }
  }
  const word = wordAt(text, at);
  if (isPlain && !isLoose && offerWord(found, mention, word, match[0], before)) return word.end;
  if (
    mention.strength === "weak" || /^[!=]=/.test(sign) ||
    (/["']/.test(text[word.end] ?? "") && !/[([{]/.test(word.text))
  ) {
    return;
  }
  // A wrapped or default value, or a list: `[]byte("x")`, `getenv("NAME", "x")`, `["x", "y"]`.
  if (ownsLine && text[at] === "[") {
    for (const { 0: item, index } of text.slice(at, endOfLine(text, at)).split("]")[0]!.matchAll(/[^[\s,"']+/g)) {
      found.offer(mention, unquoted(at + index, item), "setting");
    }
  } else inExpression(found, mention, at);
}

/** The name's value in `user, password, host = "a", "b", "c"`. */
function ownOfSeveral(text: string, { start, end }: Mention): Value | undefined {
  if (text[end] !== "," && !/, ?$/.test(text.slice(Math.max(0, start - 2), start))) return;
  const after = matchAt(NAMES_AFTER, text, end)?.[0];
  const before = after ? NAMES_BEFORE.exec(lineBefore(text, start))?.[1] : undefined;
  if (before === undefined) return;
  const place = before.split(",").length - 1;
  return literalsFrom(text, end + after!.length, "list").find(({ item, start }) =>
    item === place && !text.slice(end, start).includes("\n")
  );
}

function inExpression(found: Findings, mention: Mention, at: number): void {
  const array = matchAt(ARRAY, found.text, at)?.[0];
  for (const literal of literalsFrom(found.text, at + (array?.length ?? 0), array ? "list" : "expression")) {
    found.offer(mention, literal, "nearby");
  }
}

/** The default of a column, or in a Go field's tag. */
export function inDefault(found: Findings, mention: Mention): undefined {
  const lead = mention.strength === "certain" ? matchAt(DEFAULT, found.text, mention.end)?.[0] : undefined;
  const value = lead ? (lead.endsWith("=") ? wordAt : quotedAt)(found.text, mention.end + lead.length) : undefined;
  if (value) found.offer(mention, value, "literal");
}

/** `password: password` is a setting in a document, though it is only a name in a program. */
function isCommonPassword({ name, strength }: Mention, value: string): boolean {
  return strength === "certain" && /^(password|secret)$/.test(value) && /^[\w.-]+$/.test(name);
}

function isQuotedData({ dialect }: Findings, mention: Mention, value: string): boolean {
  if (dialect !== "markup") return isCommonPassword(mention, value);
  return !isTypeName(value) && !/^Pass(word)?$|\p{Script=Han}/u.test(value);
}

/** `${DB_PASSWORD:fallback}` */
function inFallback(found: Findings, mention: Mention): number | undefined {
  const match = matchAt(FALLBACK, found.text, mention.end);
  if (!match) return;
  const start = match.indices![1]![0];
  const value = quotedAt(found.text, start) ?? unquoted(start, match[1]!);
  if (found.offer(mention, value, mention.strength === "certain" ? "setting" : "nearby")) return value.end;
}

/** The further parts of `"first" + "second"`. */
function addJoined(found: Findings, first: Value): number {
  for (let { end } = first;;) {
    const joint = matchAt(JOINED, found.text, end)?.[0];
    const next = joint ? quotedAt(found.text, end + joint.length) : undefined;
    if (!next || !/^[\w+/=\\-]+$/.test(next.text) || /^\s*[:=]/.test(found.text.slice(next.end, next.end + 3))) {
      return end;
    }
    found.add(next.start, next.start + next.text.length);
    end = next.end;
  }
}

/** `opener` stands before the name. When it is a quote, as in `- "NAME=value"`, its partner ends the line. */
function restOfLine(text: string, start: number, opener = ""): Value {
  const line = text.slice(start, endOfLine(text, start));
  const comment = line.search(text[start - 1] === "=" ? /\s#/ : /(^|\s)#(?!\{)/);
  const rest = (comment < 0 ? line : line.slice(0, comment)).trimEnd();
  return unquoted(start, /["']/.test(opener) && rest.endsWith(opener) ? rest.slice(0, -1) : rest);
}

/** An unquoted value amid other text. `joint` is all between the name and it. */
function offerWord(found: Findings, mention: Mention, word: Value, joint: string, before: string): boolean {
  const { text, dialect } = found;
  if (/^[{[]$|^\[["']?$|^\$(\w+$|\()/.test(word.text) && !looksLikePassword(word.text.slice(1))) return false;
  // A PowerShell command, a here-document or a call.
  if (/^[A-Z]\w+-[A-Z][a-z]+[A-Z]\w+$|^<<|\($/.test(word.text)) return false;
  // Strings are hard to tell from code in a minified file, and a mask there must not take the code with it.
  if (dialect === "code" && !/^(Bearer |Basic )?\w[\w@#$%^&*+=/.!~-]*$/.test(word.text)) return false;
  // A permission or a cache key: `ai:api-key:create`.
  const isKeyPart = joint === ":" && (dialect === "code" || /[\w]:$|["']$/.test(before.slice(-2)));
  const isData = !isKeyPart && (dialect === "script" || (dialect === "settings" && !/^\s*#/.test(before)));
  const isInDsn = joint === "=" && /\b(host|user|dbname)=\S+ $/.test(before.slice(-80));
  const isExpression = isKeyPart || /^(this|self)\./.test(mention.name) || /[([]|->/.test(word.text) ||
    (hasStem(word.text) && !isInDsn && (dialect === "code" || (joint.includes(" =") && /[a-z]/.test(mention.name))));
  const standsAlone = !isExpression && (dialect !== "code" || before.length < REACH) &&
    matchAt(ENDS_VALUE, text, word.end) !== null;
  const isSetting = isData || (standsAlone && isCommonPassword(mention, word.text));
  const binding: Binding = isSetting
    ? "setting"
    : standsAlone || (dialect !== "code" && looksRandom(word.text))
    ? "literal"
    : "nearby";
  if (
    !isSecret(mention, word.text, binding) ||
    (!isData && /^\p{Script=Han}/u.test(text[word.end] ?? "") && word.text.length < 8)
  ) {
    return false;
  }
  const isNumber = /^\d+$/.test(word.text);
  if (found.isCodeAt(word.start)) {
    const isPassword = isNumber && mention.strength === "certain" && /[a-z]/.test(mention.name);
    return isPassword && found.offer(mention, word, "nearby", `"${MASK}"`);
  }
  if (!found.offer(mention, word, binding, isNumber && joint.startsWith('"') ? `"${MASK}"` : MASK)) return false;
  const end = endOfWord(text, word);
  if (end > word.end) found.add(word.start, word.end = end);
  return true;
}

/** A name and a value with only space between: an option, a directive, `ENV`, `#define`, SQL's `PASSWORD 'x'`. */
export function afterSpace(found: Findings, mention: Mention): number | undefined {
  const { text, dialect } = found;
  const { name } = mention;
  const isOption = name.startsWith("-");
  if (mention.strength === "weak" && !isOption && !/^[A-Z_]+$/.test(name)) return;
  const space = matchAt(SPACES, text, mention.end) ?? (isOption ? matchAt(NEXT_ITEM, text, mention.end) : null);
  if (!space || (!isOption && /["']/.test(space[0]))) return;
  const value = valueAt(text, mention.end + space[0].length);
  if (/^[-=<>|&:]/.test(value.text) || isTypeName(value.text) || /^\$\w+$/.test(value.text)) return;
  const before = lineBefore(text, mention.start);
  const isLast = /^[ \t]*(;|#|\n|$)/.test(text.slice(value.end, value.end + 20));
  const isDirective = /(\bENV|\bARG|#define|\bsetx|\bsetenv|\bmachine \S+ login \S+) +$/.test(before) ||
    (isLast && /\b(set|login \S+) +\$?$/.test(before)) ||
    (/^[\s#]*$/.test(before) && isLast &&
      (DIRECTIVE.test(name) || (dialect === "settings" && !before.includes("#")))) ||
    (name === "password" && /netrc/.test(found.path));
  const isFirm = isDirective || (isOption && !/stdin|^-+(no|ask|skip)-/.test(name) && !/^ {2}/.test(space[0]));
  if (value.quoted) {
    const quoteAt = mention.end + space[0].length;
    if (closesString(text, quoteAt, value) || (dialect === "code" && text[quoteAt] === "`")) return;
    const isOwn = isFirm || name === "PASSWORD" || /(with|encrypted|login) $/i.test(before.slice(-10)) ||
      (/^\s*$/.test(before) && isLast);
    return found.offer(mention, value, isOwn ? "literal" : "nearby") ? value.end : undefined;
  }
  // Without a firm binding this is a sentence.
  if (!isFirm || !isSecret(mention, value.text, "setting") || found.isCodeAt(value.start)) return;
  const isData = (dialect !== "text" && dialect !== "code") || DIRECTIVE.test(name) ||
    isCommonPassword(mention, value.text);
  if (found.offer(mention, value, isData ? "setting" : "literal")) return value.end;
}
