/** Programs that take a password by a short option or by position. Long options are named, and found as such. */

import type { Finder, Findings } from "./findings.ts";
import { matchAt, REACH, valueAt } from "./reading.ts";
import { A_PASSWORD } from "./values.ts";

/** Between two arguments, in a shell, a JSON array or a YAML list. */
const GAP = String.raw`(?:["']?,\s*(?=["'])|\n\s*- +|[ =]+(?! )(?:\\\n\s*)?)`;
const option = (flag: string): string => String.raw`[\s"']${flag}${GAP}`;
const USER = String.raw`["']?[\w@.\\$-]+`;

/** Each program, and what stands just before its password. */
const COMMANDS: [programs: string, lead: string][] = [
  ["mysql|mysqldump|mysqladmin|mysqlimport|mysqlcheck|mysqlbinlog|mysqlsh|mysqlpump", String.raw`[\s"']-p(?!\d+:\d)`],
  ["mysqld|obclient|mycli|mariadb|mariadb-dump|mariadb-admin|7z|7za|rar|unrar", String.raw`[\s"']-p(?!\d+:\d)`],
  ["redis-cli|redis-benchmark|valkey-cli", `${option("-a")}|\\s(?:auth|AUTH) `],
  ["mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport", `${option("-p")}(?!["']?\\d+:\\d)`],
  ["sshpass|useradd|cqlsh|beeline|docker login|podman login|registry login|oc login|az login", option("-p")],
  ["sshpass", String.raw`^ -p(?=\S)`],
  ["sqlcmd|bcp|osql|isql|mosquitto_pub|mosquitto_sub|zip|unzip|ipmitool", option("-P")],
  ["gsql|ksql", option("-W")],
  ["db2", String.raw` user \S+ using `],
  ["ldapsearch|ldapadd|ldapmodify|ldapdelete|ldappasswd", option("-w")],
  ["curl|wget|etcdctl", `(?:${option("(?:-[a-zA-Z]{0,3}[uU]|--(?:proxy-)?user)")}| -u)${USER}:`],
  ["lftp", `${option("-u")}${USER},`],
  ["smbclient|rpcclient", `${option("-U")}${USER}%`],
  [
    "sqlplus|disql|sqlldr|expdp|impdp|exp|imp|rman|conn|connect",
    String.raw`^ (?:-\w+ |target |userid=)*["']?\w+/(?=[^\s/]+@|[^\s/.]+(?: as | \w+=|\n|$))`,
  ],
  ["rabbitmqctl", String.raw` (?:add_user|change_password|authenticate_user) \S+ `],
  ["htpasswd", String.raw`^ -[a-zA-Z]*b[a-zA-Z]* (?:[\w./-]*[./][\w./-]* )?\w+ `],
  ["openssl|ossutil", option("-k")],
  ["sentinel auth-pass", String.raw`^ \S+ `],
  ["sp_addlogin", String.raw`^ \S+, ?`],
  ["vault login", "^ (?!-)"],
  ["net use", String.raw`^ (?:\w: )?\\\\\S+ (?!/)`],
  ["stats auth", `^ ${USER}:`],
  ["mysqladmin", " password "],
  ["mc alias set|mc config host add", String.raw`^ \S+ \S+ \S+ `],
  ["net user", String.raw`^ \w+ (?!/)`],
  [
    "echo",
    String
      .raw`^ (?:-n )?["']?[\w-]+:(?=[^|\n]+\| *(?:sudo )?chpasswd)|^ (?:-n )?(?=[^|\n]+\|[^|\n]*(?:--(?:password-)?stdin|sudo -S))`,
  ],
  ["ConvertTo-SecureString", "^ (?:-String )?(?=[\"'])"],
];
/** A program's name, and its arguments: to the end of the line, and on over a backslash or the items of a list. */
const ARGUMENTS = new RegExp(
  String.raw`(?:\.exe)?(?=[ \n]|["'],)((?:\\\n|,\n|\n(?= {0,40}- )|(?!&&|; )[^\n]){0,${REACH}})`,
  "dy",
);

export const COMMAND_FINDERS: Finder[] = COMMANDS.map(([programs, source]) => {
  const lead = new RegExp(source);
  // With the space that must follow, `imp` and `exp` are not found in every import and export.
  const space = source.startsWith("^ ") ? " " : "";
  return {
    words: programs.split("|").map((program) => program + space),
    find: (found, start, end) => inCommand(found, start, end - space.length, lead),
  };
});

function inCommand(found: Findings, start: number, end: number, lead: RegExp): undefined {
  const { text } = found;
  if (!" \n\"'.".includes(text[end] ?? "x") || /\w/.test(text[start - 1] ?? "")) return;
  const command = matchAt(ARGUMENTS, text, end);
  const match = command && lead.exec(command[1]!);
  if (!match || command[1]!.slice(0, match.index).includes(" | ")) return;
  const at = command.indices![1]![0] + match.index + match[0].length;
  // `"-p"` is an argument by itself, and asks for the password.
  if (/^["'][,\]\s)]/.test(text.slice(at, at + 2))) return;
  const value = valueAt(text, at);
  // Oracle's tools write user/password@service.
  const secret = match[0].endsWith("/") ? value.text.replace(/@[^@]*$/, "") : value.text;
  if (/^(-|\$\w+$|\s)/.test(secret) || found.isCodeAt(value.start)) return;
  found.offer(A_PASSWORD, { start: value.start, text: secret }, "setting");
}
