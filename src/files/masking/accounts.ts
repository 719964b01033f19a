/** Passwords that no name announces: after a well-known user's name, or in a file that is named for its secret. */

import type { Finder, Findings } from "./findings.ts";
import { nameStrength } from "./names.ts";
import { matchAt, quotedAt, unquoted, wordAt } from "./reading.ts";
import { A_PASSWORD, looksLikeOnlyAPassword } from "./values.ts";

const USERS = ["root", "admin", "administrator", "sa", "guest", "postgres", "oracle", "sysdba", "elastic"];
const NEXT_ARGUMENT = /(?:,|:| =>) ?(?=["'])/y;
const LONGEST_SECRET_FILE = 4_000;

function offerAfterUser(found: Findings, value: { start: number; text: string } | undefined): undefined {
  if (value && looksLikeOnlyAPassword(value.text)) found.offer(A_PASSWORD, value, "nearby");
}

export const USER_FINDERS: Finder[] = [
  {
    words: USERS.flatMap((user) => [`${user}/`, `${user} `]),
    find(found, start, end): undefined {
      if (/[\w./\\@~-]/.test(found.text[start - 1] ?? "") || found.isCodeAt(start)) return;
      const value = wordAt(found.text, end + (found.text.startsWith("/ ", end) ? 2 : 0));
      // With only a space between them, the two may as well be a command's arguments.
      if (found.text[value.start - 1] === "/" || value.start > end || /\W/.test(value.text)) {
        offerAfterUser(found, value);
      }
    },
  },
  {
    words: USERS.flatMap((user) => [`"${user}"`, `'${user}'`]),
    find(found, _start, end): undefined {
      const comma = found.dialect === "code" && !found.path.endsWith(".sql") && matchAt(NEXT_ARGUMENT, found.text, end);
      if (comma) offerAfterUser(found, quotedAt(found.text, end + comma[0].length));
    },
  },
];

/** `db_password.txt`, `.vault_pass` and `rsyncd.secrets` hold a secret alone, or users with theirs. */
export function inSecretFile(found: Findings): void {
  const { text, path } = found;
  if (found.dialect !== "text" || text.length > LONGEST_SECRET_FILE) return;
  const name = path.slice(path.lastIndexOf("/") + 1).replace(/\.txt$/i, "");
  if (!/certain|likely/.test(nameStrength(name))) return;
  // An excerpt or a label has no line end, and may be any word.
  const binding = /^\S+\n+$/.test(text) ? "setting" : "nearby";
  for (const { 0: word, index } of text.matchAll(binding === "setting" ? /\S+/g : /[!-9;-~]+/g)) {
    found.offer(A_PASSWORD, unquoted(index, word), binding);
  }
}
