/** The formats that have a key to a line. Their libraries give no line numbers. */

import type { Entry } from "../../outline.ts";
import { type SourceText, unescaped } from "../../parsing/source_text.ts";

const PROPERTY = /^\s*((?:[^\s=:#!\\]|\\.)(?:[^\s=:\\]|\\.)*)\s*[=:]?\s*(.*)/;
const SECTION = /^\s*\[+([^\]]+)\]+\s*(?:[#;]|$)/;
const ASSIGNMENT = /^\s*([\p{L}\p{N}_.\-"'[\]]+)\s*[=:]\s*(.*)/u;
const GETTEXT = /^(msgid|msgstr(?:\[0\])?|\w\S*)?\s*"(.*)"\s*$/;

export function propertiesEntries({ text }: SourceText): Entry[] {
  const entries: Entry[] = [];
  let continued: Entry | undefined;
  text.split("\n").forEach((line, index) => {
    const [, key, value = ""] = PROPERTY.exec(line) ?? [];
    const entry = continued ?? (key ? { key: key.replace(/\\(.)/g, "$1"), value: "", line: index + 1 } : undefined);
    if (!entry) return;
    if (!continued) entries.push(entry);
    entry.value += unescaped((continued ? line : value).trim().replace(/(?<!\\)\\$/, ""));
    continued = line.endsWith("\\") && !line.endsWith("\\\\") ? entry : undefined;
  });
  return entries;
}

/** INI and TOML. */
export function iniEntries({ text }: SourceText): Entry[] {
  const entries: Entry[] = [];
  let [section, isInLongString] = ["", false];
  text.split("\n").forEach((line, index) => {
    const wasInLongString = isInLongString;
    if (line.split(/"""|'''/).length % 2 === 0) isInLongString = !isInLongString;
    if (wasInLongString) return;
    const heading = SECTION.exec(line)?.[1];
    if (heading) section = `${heading.trim()}.`;
    const [, key, written = ""] = ASSIGNMENT.exec(line) ?? [];
    const value = /^(["'])(.*?)\1/.exec(written)?.[2] ?? written.split(/\s[#;]/, 1)[0]!.trim();
    if (key) entries.push({ key: (section + key).replace(/["']/g, ""), value, line: index + 1 });
  });
  return entries;
}

/** A .po file: each message's source text is its key. */
export function gettextEntries({ text }: SourceText): Entry[] {
  const entries: Entry[] = [];
  let part: "key" | "value" | undefined;
  text.split("\n").forEach((line, index) => {
    const [, keyword, content] = GETTEXT.exec(line) ?? [];
    if (keyword === "msgid") entries.push({ key: "", value: "", line: index + 1 });
    if (keyword) part = keyword === "msgid" ? "key" : /^msgstr(\[0\])?$/.test(keyword) ? "value" : undefined;
    const entry = entries.at(-1);
    if (entry && part && content) entry[part] += unescaped(content);
  });
  return entries.filter(({ key, value }) => key && value);
}
