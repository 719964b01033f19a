/** Secrets that a program passes as arguments. */

import type { Finder, Findings, Mention } from "./findings.ts";
import { wordsOf } from "./names.ts";
import { lineBefore, literalsFrom, matchAt, quotedAt } from "./reading.ts";
import { A_PASSWORD } from "./values.ts";

const NEXT_ARGUMENT = /\\?["'] ?,\s{0,80}(?:default ?= ?)?/y;
/** Calls whose two arguments are a key and its value or default. */
const PAIR_CALL = /(put|set|add|env|define|property|header|default|get|config|param|attribute)\w{0,12}\(\s*\\?["']$/i;
const COMPARED_LITERAL = /(["'])([^"'\s]{4,100})\1(?:\.equals\w{0,10}\(| ?[!=]==? ?)\$?$/d;

/** Functions that take a password without naming it, by the argument that holds it. */
const PASSWORD_ARGUMENT: [position: number, endings: string][] = [
  [
    0,
    "bcrypt Hash::make password_hash hashpw HMAC256 HMAC384 HMAC512 hmacShaKeyFor SymmetricSecurityKey .auth " +
    "KeySpec passwordEncoder.encode passwordEncoder().encode",
  ],
  [
    1,
    "Credential Credentials Credentials.basic Credentials.create PasswordAuthentication UsernamePasswordToken " +
    "PasswordAuthenticationToken BasicAuth BasicAuthentication DigestAuth UserPassword auth= .login .authenticate " +
    "Auth.create NewStaticV4 jwt.sign jwt.verify jwt.encode jwt.decode signWith",
  ],
  [
    2,
    "getConnection DriverManagerDataSource PDO mysqli mysqli_connect mysql_connect pymysql.connect MySQLdb.connect " +
    "PlainAuth getProfile OSSClient OSSClientBuilder().build Sequelize ftp_login NewDialer",
  ],
];

export const CALL_FINDERS: Finder[] = PASSWORD_ARGUMENT.map(([position, endings]) => ({
  words: endings.split(" ").map((ending) => `${ending}(`),
  find: (found, _start, end) => inArgument(found, end, position),
}));

/** `setPassword("x")`, `put("password", "x")` and `"x".equals(password)`. */
export function inCall(found: Findings, mention: Mention): undefined {
  const { text } = found;
  const { name, start, end } = mention;
  if (mention.strength === "weak") return;
  if (text[end] === "(") {
    const words = wordsOf(name.slice(name.lastIndexOf(".") + 1));
    const isSetter = /^(set|with)$/.test(words[0]!) || name === "PASSWORD" || (name.includes(".") && words.length <= 3);
    // What `getToken("user1")` is given says which secret is wanted.
    if (/^(get|find|load|read|remove|delete|has|is)$/.test(words[0]!)) return;
    for (const literal of literalsFrom(text, end + 1, "list")) {
      const isWhole = literal.start === end + 2 && text[literal.end] === ")";
      if (literal.depth === 0 || isSetter) found.offer(mention, literal, isSetter && isWhole ? "literal" : "nearby");
    }
    return;
  }
  const comma = matchAt(NEXT_ARGUMENT, text, end);
  const before = lineBefore(text, start);
  const value = comma && /["'\p{Script=Han}:]$/u.test(before) ? quotedAt(text, end + comma[0].length) : undefined;
  if (value && !/^\s?(:|=>)/.test(text.slice(value.end, value.end + 3))) {
    const isPair = text[value.end] === ")" && PAIR_CALL.test(before.slice(-40));
    found.offer(mention, value, isPair ? "literal" : "nearby");
  }
  const compared = /[(= $]$/.test(before) ? COMPARED_LITERAL.exec(before) : null;
  if (compared) {
    found.offer(mention, { start: start - before.length + compared.indices![2]![0], text: compared[2]! }, "nearby");
  }
}

function inArgument(found: Findings, from: number, position: number): undefined {
  for (const literal of literalsFrom(found.text, from, "list")) {
    if (literal.depth > 0 && position > 0) continue;
    const isWhole = /[(,\s]/.test(found.text[literal.start - 2]!);
    if (literal.item === position) found.offer(A_PASSWORD, literal, isWhole && position > 0 ? "literal" : "nearby");
    else if (literal.item === position + 1 && position > 0 && !/^[a-z][\w.-]*(:\d+)?$/.test(literal.text)) {
      // A port or a second user name may come first.
      found.offer(A_PASSWORD, literal, "nearby");
    }
  }
}
