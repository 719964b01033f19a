/** A secret in running text: "数据库的密码是 x", "The password for root is x", "账号/密码：admin / x". */

import type { Finder, Findings, Mention } from "./findings.ts";
import { closesString, lineBefore, matchAt, unquoted, type Value, valueAt } from "./reading.ts";
import { A_PASSWORD, isSecret, looksLikeOnlyAPassword } from "./values.ts";

const MARKUP = String.raw`(?:[ \t　*]|&nbsp;|</?(?:b|strong|code|span|em)>){0,12}`;
const REMARK = String.raw`(?: ?[（(][^（()）\n]{1,30}[)）])?`;
const CHINESE_VERB = String
  .raw`(?:[\p{Script=Han}，]{0,12}?(?:[是为為成]了?|由|从|使用|默认|默認|初始|统一|如下)(?!\p{Script=Han}))`;
const ENGLISH_VERB = String.raw`(?:(?:(?:for|of|on|to) (?:[\w@.'\x60-]{1,30} ){1,4}?)?` +
  String
    .raw`(?:is|was|are|remains|defaults to|(?:(?:is|was|has been|will be) )?(?:set|reset|changed) to|to)(?: now| still)?\b|` +
  String.raw`(?:for|of) (?:[\w@.-]{1,30} ){0,3}[\w@.-]{1,30}(?= {0,4}:))`;
/** Group 1 is the verb and group 2 the sign; the value may stand on a line of its own below. */
const JOINT = new RegExp(
  `(?:\x60(?=[是为 ])|[】」])?${MARKUP}${REMARK}${MARKUP}(${CHINESE_VERB}|${ENGLISH_VERB})?${MARKUP}([:：=＝]|->|→|——| - )?${MARKUP}` +
    String
      .raw`((?<=[:：][ *]{0,4}|(?:^|\n)[# *-]{0,8}(?:[\w\p{Script=Han}]{0,8}密码|[pP]assword)[ *]{0,4})\n{1,2}(?:\x60{3}\w{0,10}\n)?[ \t]{0,8}(?:- )?)?`,
  "uy",
);
const STATES = /^[已被均都就统一默认初始设置修改更重]*[是为為成]?$/;
const USER_WORD =
  /(账[号户]|帐[号户]|帳號|用户名?|user ?(name)?|account|login)( ?[/、和及与&] ?| and )?(默认|初始|登录)?$/i;
const USER_AND_SLASH =
  /[`"]?[\w@.-]{1,60}[`"]? {0,2}[/／] {0,2}|[\w@.-]{1,60}(?: and | ?和 ?| {1,2}|[，,、:] ?)(?=[!-~]{6})/y;
const ACCOUNT = /[是为：: ]{0,3}`?\w[\w@.-]{1,40}`? ?\/ ?/y;
const ENDS_CLAUSE = /$|[\n，。；、）)]|[.,;](?:\s|$)| {1,4}(?:\n|$|[（(])/y;
const IN_BRACKETS = / ?（([!-~]{6,60})）/dy;
const REST_OF_SENTENCE = /[^\n。|]{0,80}/y;
const KEY_IS = / ?[是为][:：]? ?/y;
const MEASURE = /^ ?(位|个|次|天|秒|分钟|小时|字|毫秒|(characters|chars|bits|bytes|seconds|times|iterations)\b)/;

export function inSentence(found: Findings, mention: Mention): number | undefined {
  const { text } = found;
  const isChinese = text.charCodeAt(mention.start) > 0x7f;
  if (mention.strength === "weak") return inStatedKey(found, mention);
  const bracketed = isChinese ? matchAt(IN_BRACKETS, text, mention.end) : null;
  if (bracketed) found.offer(mention, unquoted(bracketed.indices![1]![0], bracketed[1]!), "nearby");
  if ((!isChinese && !" *（：:是为<`\n".includes(text[mention.end] ?? "."))) return;
  const [joint, verb, sign, below] = matchAt(JOINT, text, mention.end)!;
  let at = mention.end + joint.length;
  if (joint === "" && !isChinese) return;
  const before = lineBefore(text, mention.start);
  const hasUser = /[账帐]密$/.test(mention.name) ||
    USER_WORD.test(before.slice(-24) + (isChinese ? mention.name.slice(0, -2) : ""));
  const user = hasUser ? matchAt(USER_AND_SLASH, text, at)?.[0] : undefined;
  const isAssignment = !user && /^ *[:=] *$/.test(joint) && (!isChinese || found.dialect === "settings");
  // In English prose, "token" is followed by all kinds of words.
  const mayBeBare = isChinese || mention.strength === "certain" ||
    (found.dialect === "script" && mention.strength === "likely");
  if (isAssignment || !(verb || sign || user || mayBeBare)) return;
  at += user?.length ?? 0;
  const value = withoutEmphasis(valueAt(text, at));
  if (value.text === "" || MEASURE.test(text.slice(value.end, value.end + 12))) return;
  const isLast = matchAt(ENDS_CLAUSE, text, value.end) !== null;
  if (/\s/.test(value.text) || (below && !isLast) || (!value.quoted && /^[\w.-]+[:=]/.test(value.text))) return;
  // An English sentence goes on with ordinary words: "the password is wrong".
  const isStated = user
    ? /[/／]/.test(user)
    : !below && (verb ? STATES.test(verb) || (/^[a-z]/.test(verb) && value.quoted) : isChinese && Boolean(sign));
  const followsUser = value.quoted && /\buser ?(name)? `[^`]+`,? and $/i.test(before.slice(-80));
  const binding = followsUser || (isStated && (isLast || value.quoted)) ? "literal" : "nearby";
  if (!isSecret(mention, value.text, binding) || (value.quoted && closesString(text, at, value))) return;
  if (found.dialect === "code" && (found.isCodeAt(mention.start) ? !isChinese : found.isCodeAt(value.start))) return;
  if (found.offer(mention, value, binding)) return value.end;
}

/** A sentence about a password may give it in any wording, or give several: "密码：测试环境 x，生产环境 y". */
export function inRestOfSentence(found: Findings, mention: Mention): void {
  if (found.dialect !== "text") return;
  const rest = matchAt(REST_OF_SENTENCE, found.text, mention.end)![0];
  for (
    const { 0: word, index } of rest.matchAll(
      /(?<=\P{ASCII}[ `*~]{0,3}|~~ )\w[\w!@#$%^&]*(?=[ `*~\]]{0,3}(?:\P{ASCII}|$))/gu,
    )
  ) {
    // A word in lower case with a number is as often the name of a page, a host or an error.
    if (looksLikeOnlyAPassword(word) && !/^[a-z_]+(?!123)\d+$/.test(word)) {
      found.offer(mention, unquoted(mention.end + index, word), "nearby");
    }
  }
}

/** "地图的 key 是 x" */
function inStatedKey(found: Findings, mention: Mention): undefined {
  const verb = matchAt(KEY_IS, found.text, mention.end)?.[0];
  if (verb) found.offer(mention, valueAt(found.text, mention.end + verb.length), "literal");
}

function withoutEmphasis(value: Value): Value {
  return value.quoted || !value.text.endsWith("**") ? value : unquoted(value.start, value.text.slice(0, -2));
}

/** An account that is given without the word for password: "演示账号：admin/x". */
export const ACCOUNT_FINDER: Finder = {
  words: [
    "账号",
    "账户",
    "帐号",
    "帐户",
    "管理员",
    "登录",
    "credentials",
    "login with",
    "log in with",
    "login as",
    "account:",
  ],
  find(found, _start, end): undefined {
    const user = matchAt(ACCOUNT, found.text, end)?.[0];
    if (user && !found.isCodeAt(end)) found.offer(A_PASSWORD, valueAt(found.text, end + user.length), "nearby");
  },
};
