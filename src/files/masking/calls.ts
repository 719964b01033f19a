/** Secrets that a program passes as arguments. */

import type { Finder, Findings, Mention } from "./findings.ts";
import { wordsOf } from "./names.ts";
import { lineBefore, literalsFrom, matchAt, quotedAt } from "./reading.ts";
import { A_PASSWORD, looksRandom } from "./values.ts";

const NEXT_ARGUMENT = /(?:\\?["']|(?<=[A-Z]{3})) ?,\s{0,80}(?:(?:default\w{0,6}|fallback) ?= ?)?/y;
/** The value of an option that a command line parser declares. */
const OPTION_DEFAULT =
  /["'](?:, ?(?:"[^"\n]{0,80}"|'[^'\n]{0,80}'|\w{1,20}=(?:\w{1,20}|"[^"\n]{0,80}"|'[^'\n]{0,80}'))){0,6}?, ?default ?= ?/y;
/** A browser test fills in a form's field. */
const TYPED_IN = /["'\]]{1,3}\)\)?\.(?:send_?[kK]eys|SendKeys|fill|type|setValue)\(/y;
const RETURN = /\(\)[\w :]{0,20}(?:\{\s{0,40}return |=>? ?|\s{1,40}return )/y;
/** Calls whose two arguments are a key and its value or default. */
const PAIR_CALL =
  /(put|set|add|env\.?|define|property|header|default|get|config|param|attribute)\w{0,12}\(\s*\\?["']$/i;
const ROUTE_CALL = /route[rs]?(::|->|\.)\w{1,12}\(\s*["']$/i;
const COMPARED_LITERAL = /(["'])([^"'\s]{4,100})\1(?:\.equals\w{0,10}\(| ?[!=]==? ?)\$?$/d;

/** Functions that take a password without naming it, by the argument that holds it. */
const PASSWORD_ARGUMENT: [position: number, endings: string][] = [
  [
    0,
    "bcrypt Hash::make password_hash hashpw HMAC256 HMAC384 HMAC512 hmacShaKeyFor SymmetricSecurityKey .auth " +
    "SecureUtil.aes KeySpec passwordEncoder.encode passwordEncoder().encode >auth NewCipher NewCookieStore " +
    "cookie.NewStore Fernet AES.new DES.new hmac.new HMACSHA256 DeriveBytes TimedSerializer quote_plus",
  ],
  [
    1,
    "Credential Credentials Credentials.basic Credentials.create PasswordAuthentication UsernamePasswordToken " +
    "PasswordAuthenticationToken BasicAuth BasicAuthentication DigestAuth UserPassword auth= .login .authenticate " +
    "Auth.create NewStaticV4 jwt.sign jwt.verify jwt.encode jwt.decode JWT::encode JWT::decode signWith hmac.New " +
    "NewMac nats.UserInfo username_pw_set yagmail.SMTP oci_connect cx_Oracle.connect X509Certificate2",
  ],
  [
    2,
    "getConnection DriverManagerDataSource PDO mysqli mysqli_connect mysql_connect pymysql.connect MySQLdb.connect " +
    "PlainAuth getProfile OSSClient OSSClientBuilder().build Sequelize ftp_login NewDialer oss.New FTP FTP_TLS " +
    "pymssql.connect ldap_bind openssl_encrypt openssl_decrypt hash_hmac",
  ],
  [3, "AMQPStreamConnection ssh.connect"],
];

/** These take one in some later argument, or none at all. */
const MAY_TAKE_PASSWORD = "connect Connection Client Minio .Bind .load CreateAsync create_user create_superuser " +
  "Encrypt Decrypt NewStore DirectoryEntry AipOcr";

/** Java's `getBytes` takes a charset instead. */
const WRAPS_KEY = /(\[\]byte|\.GetBytes)\($/;

const callsOf = (endings: string): string[] => endings.split(" ").map((ending) => `${ending}(`);

export const CALL_FINDERS: Finder[] = [
  ...PASSWORD_ARGUMENT.map(([position, endings]): Finder => ({
    words: callsOf(endings),
    find: (found, _start, end) => inArgument(found, end, position),
  })),
  { words: callsOf(MAY_TAKE_PASSWORD), find: (found, _start, end) => inUnknownCall(found, end) },
];

/** `setPassword("x")`, `put("password", "x")` and `"x".equals(password)`. */
export function inCall(found: Findings, mention: Mention): undefined {
  const { text } = found;
  const { name, start, end } = mention;
  if (mention.strength === "weak" && !(/^[A-Z_]+_KEY$/.test(name) && text[end] !== "(")) return;
  if (text[end] === "(") {
    const words = wordsOf(name.slice(name.lastIndexOf(".") + 1));
    const isSetter = /^(set|with)$/.test(words[0]!) || name === "PASSWORD" || (name.includes(".") && words.length <= 3);
    const body = matchAt(RETURN, text, end)?.[0];
    const returned = body && quotedAt(text, end + body.length);
    if (returned) found.offer(mention, returned, "nearby");
    // What `getToken("user1")` is given says which secret is wanted.
    if (/^(get|find|load|read|remove|delete|has|is)$/.test(words[0]!)) return;
    for (const literal of literalsFrom(text, end + 1, "list")) {
      const isWhole = literal.start === end + 2 && text[literal.end] === ")";
      if (literal.depth === 0 || isSetter) found.offer(mention, literal, isSetter && isWhole ? "literal" : "nearby");
    }
    return;
  }
  const lead = mention.strength === "certain" && (matchAt(OPTION_DEFAULT, text, end) ?? matchAt(TYPED_IN, text, end));
  const given = lead && quotedAt(text, end + lead[0].length);
  if (given) found.offer(mention, given, "literal");
  const comma = matchAt(NEXT_ARGUMENT, text, end);
  const before = lineBefore(text, start);
  const isKey = (mention.strength !== "possible" || /[._]|^AUTH$/.test(name)) && !ROUTE_CALL.test(before.slice(-40));
  const value = comma && isKey && /["'\p{Script=Han}:(#]$/u.test(before)
    ? quotedAt(text, end + comma[0].length)
    : undefined;
  // The next of a list of constants is no value.
  if (value && !/^[A-Z\d]+_[A-Z_]+$/.test(value.text) && !/^\s?(:|=>)/.test(text.slice(value.end, value.end + 3))) {
    const isPair = text[value.end] === ")" && PAIR_CALL.test(before.slice(-40));
    const isSalt = isPair && /_SALT$/.test(name);
    found.offer(isSalt ? A_PASSWORD : mention, value, isPair ? "literal" : "nearby");
  }
  if (found.path.endsWith(".sql") && mention.strength === "certain" && /[._]/.test(name) && text[end] === "'") {
    // A row of a table of settings, in which any other column may be the value.
    const row = before.search(/\([^()]*'$/);
    for (const literal of row < 0 ? [] : literalsFrom(text, start - before.length + row + 1, "list")) {
      found.offer(mention, literal, "nearby");
    }
  }
  const compared = /[(= $]$/.test(before) ? COMPARED_LITERAL.exec(before) : null;
  if (compared) {
    found.offer(mention, { start: start - before.length + compared.indices![2]![0], text: compared[2]! }, "nearby");
  }
}

function inArgument(found: Findings, from: number, position: number): undefined {
  for (const literal of literalsFrom(found.text, from, "list")) {
    const before = found.text.slice(from, literal.start - 1);
    if (literal.item !== position || (literal.depth > 0 && position > 0 && !WRAPS_KEY.test(before))) continue;
    const isJoined = /^ ?(\+|\. ?\$)/.test(found.text.slice(literal.end, literal.end + 4)) ||
      literal.text.includes("{$");
    const isWhole = !isJoined &&
      (position > 0 ? /[(,\s]$/.test(before) : before === "" && found.text[literal.end] === ")");
    found.offer(A_PASSWORD, literal, WRAPS_KEY.test(before) ? "setting" : isWhole ? "literal" : "nearby");
  }
  // A port or a second user name may come first.
  if (position > 0) inLaterArguments(found, from, position + 1);
}

/** The client of a service may take nothing but its key. */
function inUnknownCall(found: Findings, from: number): undefined {
  const first = quotedAt(found.text, from);
  if (first && found.text[first.end] === ")" && looksRandom(first.text)) found.offer(A_PASSWORD, first, "nearby");
  inLaterArguments(found, from, 1);
}

/** A word in lower case may as well be a host, a user or a database. */
function inLaterArguments(found: Findings, from: number, first: number): undefined {
  for (const literal of literalsFrom(found.text, from, "list")) {
    const isNamed = found.text[literal.start - 2] === "=";
    const isPlace = /^[a-z][a-z\d_.-]*(:\d+)?$|^[\w.-]+(:\d+)?\/\w+$|=./.test(literal.text) &&
      !looksRandom(literal.text);
    if (literal.item < first || literal.depth > 0 || isNamed || isPlace) continue;
    found.offer(A_PASSWORD, literal, "nearby");
  }
}
