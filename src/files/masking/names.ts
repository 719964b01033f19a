/** Rates how surely a name stands for a secret. */

/**
 * - `certain`: whatever it is bound to is a secret (`dbPassword`, `api_key`).
 * - `likely`: so it is in a settings file, but code often binds it to a label (`token`, `resetPassword`).
 * - `possible`: only a value that looks like a password is one (`password.eu`, `auth`).
 * - `weak`: only a random value is one (`mapKey`, `tokenHeader`).
 */
export type Strength = "certain" | "likely" | "possible" | "weak" | "none";

const CHINESE_CERTAIN = [
  ..."密码 密碼 密钥 密鑰 密匙 秘钥 秘鑰 秘匙 私钥 私鑰 金鑰 口令 账密 帐密 提取码 万能验证码 邮箱授权码 邮件授权码"
    .split(" "),
  // Forms pad a label to the width of 用户名.
  ...[" ", "  ", "   ", "    ", "\u3000"].map((padding) => `密${padding}码`),
];
const CHINESE_LIKELY = ["令牌", "授权码", "凭据", "登录凭证"];

/** Every name that is rated above `none` holds one of these. */
export const STEMS = [
  ..."pass pw dbpw psw psk secret token key credential creds auth salt sk mima appcode erlang_cookie".split(" "),
  ...CHINESE_CERTAIN,
  ...CHINESE_LIKELY,
];

const HAS_STEM = new RegExp(
  STEMS.map((stem) => /^(pw|sk)$/.test(stem) ? `(?<![a-z])${stem}\\b` : stem).join("|") + "|pwd",
  "i",
);
const CHINESE_NAME = new RegExp(`(?:(${CHINESE_CERTAIN.join("|")})|${CHINESE_LIKELY.join("|")})\\d?$`);
const CHINESE_ACTION = /(修改|重置|忘记|找回|确认|输入|更改|校验|验证|显示|是否|需要).{0,3}$/;

function anyOf(words: string): string {
  return `(?:${words.replaceAll(" ", "|")})`;
}

const VARIANT = anyOf(
  "dev test prod production uat sit staging local old new default master slave primary read write value val str " +
    "string text plain bytes hex base base_?64 b_?64 hash md_?5 enc encrypted v?_?\\d+",
);
const KEY_PURPOSE = anyOf(
  "api access secret private priv app application sign signing signature encrypt encryption encryptor decrypt crypto " +
    "cipher aes des rsa sm_?[24] hmac md_?5 jwt master license auth client mch merchant partner pay account shared " +
    "security subscription validation decryption",
);
/** What a name says about a secret, when it is not the secret. */
const ATTRIBUTE = anyOf(
  "ids? names? type kind mode header prefix suffix param parameter field column attr attribute property label title " +
    "text placeholder hint tips? msg message error url uri endpoint path file dir location length len size min max " +
    "count limit times? timeout ttl expires? expiry expiration seconds minutes days at date age policy pattern regexp? " +
    "rules? format encoder algorithm alg version enabled? required class style icon ref alias topic queue cache " +
    "table code template strength chars charset provider method issuer audience host server port user username",
);
/** Before the secret's word, these make it an action, a flag or a piece of wording. */
const ACTION = anyOf(
  "reset change changed update edit modify forgot forget show hide is has use need needs require[ds]? check verify " +
    "validate invalid wrong incorrect bad missing empty no enter input get find generate grant type",
);
const WORDING = anyOf("label labels message messages msg error errors err title hint tip tips placeholder button btn");

const VARIANT_SUFFIX = new RegExp(`(?:_${VARIANT}){1,3}$`);
const PASSWORD =
  /(pass_?word|passwd|pass_?phrase|passcode|pwd|pswd?|secret|(_|db)pw|mima|erlang_cookie)$|(require|store|key|db|ssh|mail|smtp|ftp|mysql|redis|admin|root|user|auth)_?pass$|masterauth$/;
const SECRET_KEY = new RegExp(`(^|_)${KEY_PURPOSE}_?(v_?\\d_?)?keys?$|(api|secret|access|private)key$`);
const TOKEN =
  /(token|passwords|secrets)$|(^|_)(authorization|pass|pw|psk|credentials?)$|(redis|rediscli|neo_4_j)_auth$/;
const SOMETIMES_SECRET = /(^|_)(auth|salt|sk|creds|tokens|auth_code|auth_identity|(token|password|pwd)_key)$/;
const QUALIFIES = /(^|_)(password|passwd|pwd|secret|credentials?|token|(api|secret|access|private|app)_?key)_/;
const NOT_SECRET =
  /public|pub_?key|author(?!ization)|(proxy|cgi|uwsgi|grpc)_pass$|(^|_)(max|min)_|(start|end|raw|row|primary|foreign|cache|routing)_key$/;
const ENDS_IN_ATTRIBUTE = new RegExp(`_${ATTRIBUTE}$`);
const IS_ACTION = new RegExp(`(^|_)${ACTION}_(?!pass$)`);
const IS_WORDING = new RegExp(`(^|_)${WORDING}_`);
const PURPOSE_BEFORE = new RegExp(`\\b${KEY_PURPOSE} $`, "i");

const MOST_REMEMBERED = 20_000;
const rated = new Map<string, Strength>();

/** `dbPassword2` and `DB-PASSWORD-2` both give `db`, `password` and `2`. */
export function wordsOf(name: string): string[] {
  return name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g)?.map((word) => word.toLowerCase()) ?? [];
}

export function hasStem(text: string): boolean {
  return HAS_STEM.test(text);
}

/** The word that makes a following "Key" a secret's name, as in "API Key", with its space. */
export function keyPurposeAtEnd(text: string): string {
  return PURPOSE_BEFORE.exec(text)?.[0] ?? "";
}

export function nameStrength(name: string): Strength {
  let strength = rated.get(name);
  if (strength === undefined) {
    if (rated.size >= MOST_REMEMBERED) rated.clear();
    // A slice would keep its whole file alive.
    rated.set([...name].join(""), strength = rate(name));
  }
  return strength;
}

function rate(name: string): Strength {
  const chinese = CHINESE_NAME.exec(name);
  if (chinese) return chinese[1] && !CHINESE_ACTION.test(name.slice(0, chinese.index)) ? "certain" : "likely";
  const whole = wordsOf(name).join("_");
  const core = whole.replace(VARIANT_SUFFIX, "");
  if (!hasStem(core) || core === "nopasswd") return "none";
  const isCertain = PASSWORD.test(core) || SECRET_KEY.test(core);
  if (!isCertain && NOT_SECRET.test(core)) return "none";
  if (isCertain || TOKEN.test(core)) {
    if (IS_WORDING.test(core) && !/secret$|key$/.test(core)) return "possible";
    return isCertain && !IS_ACTION.test(core) ? "certain" : "likely";
  }
  if (SOMETIMES_SECRET.test(core) || (QUALIFIES.test(core) && !ENDS_IN_ATTRIBUTE.test(core))) return "possible";
  return /(^|_)(pass|key|auth|salt|appcode)|passw|secret|token|keys?$/.test(core) ? "weak" : "none";
}
