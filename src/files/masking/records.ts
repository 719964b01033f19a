/** Markup, and records that give the name in one field and the value in another. */

import { offerScalar } from "./blocks.ts";
import type { Findings, Mention } from "./findings.ts";
import { nameStrength } from "./names.ts";
import { lastGroup, lineBefore, matchAt, quotedAt, REACH, unquoted, type Value, valueAt } from "./reading.ts";
import { type Binding, isTypeName } from "./values.ts";

const NAME_FIELD = /(?:name|key|id|variable|param|code)\\?["']?(?: {0,9}(?:=>|[:=]) {0,9}| (?="))\\?["']?$/i;
const NAME_ELEMENT = /<[\w:-]{0,20}(?:name|key)>\s*$/i;
const VALUE_FIELD = /(?<![\w.@-]|\s:)(?:\w{0,12}[vV]alue|\w{1,12}_value|val|default)\\?["']?\s{0,9}(?:=>|[:=])\s{0,9}/g;
const VALUE_ELEMENT = /<(?:(?:[\w:-]{0,20}value|string)(?: [^<>]{0,100})?|\w{1,20} name="[\w.]{0,20}value")>/i;
const CONTENT = /\s{0,200}(?:<!\[CDATA\[([^]{0,9999}?)\]\]>|([^<\s][^<]{0,9999})(?=<\/))/dy;
const YAML_VALUE = /^([ \t]*(?:- +)?)(?:value|default):[ \t]+/;

export function inRecord(found: Findings, mention: Mention): undefined {
  const { text } = found;
  const { start, end } = mention;
  if (!/["'\\<>\s,}:]/.test(text[end] ?? "\n")) return;
  const before = text.slice(Math.max(0, start - 40), start);
  if (/<([\w-]+:)?$/.test(before)) inElement(found, mention, start);
  else if (NAME_ELEMENT.test(before)) inSiblingElement(found, mention);
  else if (NAME_FIELD.test(before)) {
    const line = lineBefore(text, start);
    const tag = text.slice(Math.max(0, start - REACH), start).search(/<[\w:-]+\s[^<>]*$/);
    const yaml = /^([ \t]*(?:- +)?)\w+: +["']?$/.exec(line);
    if (tag >= 0) inElement(found, mention, Math.max(0, start - REACH) + tag + 1);
    else if (yaml && found.dialect !== "code") inYamlItem(found, mention, start - line.length, yaml[1]!);
    else if (/\bwhere\b/i.test(line)) offerFields(found, mention, start - line.length, /\bwhere\b/i);
    else inBraces(found, mention);
  } else if (/^["']?: *\n/.test(text.slice(end, end + 8)) && found.dialect !== "code") {
    inChildren(found, mention);
  } else if (/^["']?\s?[:=]\s?\{/.test(text.slice(end, end + 6))) offerFields(found, mention, end, /\}/);
}

/** The keys under `password:`. One called `value` holds it, and any other may, as a user's name does. */
function inChildren(found: Findings, mention: Mention): void {
  const { text } = found;
  const indent = lineBefore(text, mention.start).length;
  const parent = mention.name.replace(/s$/, "");
  let at = text.indexOf("\n", mention.end) + 1;
  for (const line of text.slice(at, at + REACH).split("\n").slice(0, -1)) {
    const [field, depth = "", key] = /^([ \t]*)([\w.-]+):[ \t]+/.exec(line) ?? [];
    if (!field || depth.length <= indent) return;
    const name = `${parent}.${key}`;
    const value = valueAt(text, at + field.length);
    if (key === "value") offerScalar(found, mention, at + field.length, depth.length);
    else if (/\D/.test(value.text)) found.offer({ name, strength: nameStrength(name) }, value, "nearby");
    at += line.length + 1;
  }
}

function contentAt(text: string, at: number): Value | undefined {
  const span = lastGroup(matchAt(CONTENT, text, at));
  return span && unquoted(span[0], text.slice(...span).trimEnd());
}

function offerContent(found: Findings, mention: Mention, at: number): void {
  const content = contentAt(found.text, at);
  if (!content || (found.dialect === "code" && /[{"'`]/.test(content.text))) return;
  const isKey = /^[\w+/=\s]{100,}$/.test(content.text) && !/ \w+ \w+ /.test(content.text);
  found.offer(mention, content, isKey ? "setting" : bindingOf(found, mention, content));
}

/** A statement or a label may be named after a password too. */
function bindingOf({ dialect }: Findings, { strength }: Mention, { text }: Value): Binding {
  const isData = dialect === "markup" || (dialect !== "code" && strength === "certain");
  return isData && !/\s|^Password$/.test(text) && !isTypeName(text) ? "setting" : "literal";
}

/** The `value` attribute, the text or the `<value>` child of the element whose name begins at `from`. */
function inElement(found: Findings, mention: Mention, from: number): void {
  const { text } = found;
  const close = offerFields(found, mention, from, /[<>]/);
  if (text[close] !== ">" || text[close - 1] === "/") return;
  const tag = /^[\w:.-]+/.exec(text.slice(from, close))?.[0] ?? "";
  if (/^(a|b|i|p|h\d|div|span|label|button|li|t[dh]|option|select|insert|update|delete|sql|el-.*)$/.test(tag)) return;
  const inner = text.slice(close + 1, close + REACH);
  const child = VALUE_ELEMENT.exec(inner);
  if (child && inner.slice(0, child.index).trim() === "") {
    return offerContent(found, mention, close + 1 + child.index + child[0].length);
  }
  const content = contentAt(text, close + 1);
  // `<password>` is also how a usage line writes a placeholder.
  const closing = content && text.slice(content.end, content.end + REACH);
  if (closing && /^(\]\]>)?\s*<\/([\w-]+:)?([\w.-]+)/.exec(closing)?.[3] === tag.replace(/.*:/, "")) {
    offerContent(found, mention, close + 1);
  }
}

/** `<name>password</name>`, with `<value>` after it or just before it. */
function inSiblingElement(found: Findings, mention: Mention): void {
  const { text } = found;
  const after = text.slice(mention.end, mention.end + 2 * REACH);
  const value = VALUE_ELEMENT.exec(after);
  if (value && !/<[\w:-]{0,20}(name|key)>|<\/[\w:-]+>\s*<\//i.test(after.slice(0, value.index))) {
    return offerContent(found, mention, mention.end + value.index + value[0].length);
  }
  const from = Math.max(0, mention.start - REACH);
  const earlier = /(?<=value>)[^<>]+<\/[\w:-]+>\s*<[\w:-]+>\s*$/i.exec(text.slice(from, mention.start));
  if (earlier) offerContent(found, mention, from + earlier.index);
}

/** Offers the `value` fields from a position up to `stop`, and returns where that is. */
function offerFields(found: Findings, mention: Mention, from: number, stop: RegExp): number {
  const stretch = found.text.slice(from, from + 2 * REACH);
  const length = stretch.replace(/"[^"\n]*"(?=[\s/>,}])/g, (quoted) => "_".repeat(quoted.length)).search(stop);
  for (const { 0: field, index } of (length < 0 ? stretch : stretch.slice(0, length)).matchAll(VALUE_FIELD)) {
    const value = (found.dialect === "code" ? quotedAt : valueAt)(found.text, from + index + field.length);
    // In a program, such a record is as often one of a form's options.
    if (value) found.offer(mention, value, found.dialect === "code" ? "nearby" : bindingOf(found, mention, value));
  }
  return from + length;
}

/** `{"name": "password", "value": "x"}` in either order, and Terraform's `variable "password" { default = "x" }`. */
function inBraces(found: Findings, mention: Mention): void {
  const { text } = found;
  const from = Math.max(0, mention.start - REACH);
  const opening = text.slice(from, mention.start).search(/[{(][^{}()]*$/);
  const isBlock = /^" *\{/.test(text.slice(mention.end, mention.end + 4));
  if (isBlock || opening < 0) offerFields(found, mention, mention.end, isBlock ? /\}/ : /\n/);
  else offerFields(found, mention, from + opening, /[})]/);
}

/** `prefix` is the indentation and dash of the name's line. The item's other lines may be above or below it. */
function inYamlItem(found: Findings, mention: Mention, lineStart: number, prefix: string): void {
  const { text } = found;
  const from = Math.max(0, lineStart - REACH);
  const above = prefix.includes("-") ? [] : text.slice(from, lineStart).split("\n").slice(0, -1).reverse();
  const depthOf = (line: string): number => /^[ \t]*(?:- +)?/.exec(line)![0].length;
  const offer = (line: string, at: number): void => {
    const [field, indent] = YAML_VALUE.exec(line) ?? [];
    if (field && indent!.length === prefix.length) offerScalar(found, mention, at + field.length, prefix.length);
  };
  let at = lineStart;
  for (const line of above) {
    if (depthOf(line) < prefix.length) break;
    offer(line, at -= line.length + 1);
    if (/^\s*- /.test(line) && depthOf(line) === prefix.length) break;
  }
  const [own = "", ...below] = text.slice(lineStart, lineStart + 2 * REACH).split("\n");
  at = lineStart + own.length + 1;
  for (const line of below) {
    if (!/^\s*(#|$)/.test(line) && line.search(/\S/) < prefix.length) break;
    offer(line, at);
    at += line.length + 1;
  }
}
