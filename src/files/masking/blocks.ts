/** Values that are written by indentation, as in YAML. */

import type { Finder, Findings } from "./findings.ts";
import { endOfLine, matchAt, quotedAt, unquoted, type Value } from "./reading.ts";
import { A_PASSWORD, holdsNothing, type Name } from "./values.ts";

const OWN_SETTING = /^[#!]|^(- )?["']?[\w.-]+["']?\s*(:(\s|$)|=[^=])/;
const SECRET_DATA = /^([ \t]{0,40})(?:data|stringData):[ \t]*$/gm;
const ENTRY = /[ \t]+["']?[\w.-]+["']?:[ \t]+/y;

/** Adds the lines that go on with a value: a block, a list, or those after a backslash. Returns where they end. */
export function addContinuation(found: Findings, name: Name, value: Value, indent: number): number {
  const { text } = found;
  const isBlockScalar = /^[|>]/.test(value.text);
  // Outside a settings file, what is indented under "Password:" may be a description.
  const isSure = found.dialect === "settings" || isBlockScalar;
  let escaped = value.text.endsWith("\\");
  let end = endOfLine(text, value.start);
  while (end < text.length) {
    const line = text.slice(end + 1, endOfLine(text, end + 1));
    const content = line.trim();
    const depth = line.length - line.trimStart().length;
    const isItem = value.text === "" && depth === indent && content.startsWith("- ");
    if (content !== "" && !escaped) {
      if ((depth <= indent && !isItem) || (OWN_SETTING.test(content) && !isBlockScalar)) break;
    }
    const item = content.replace(/^- /, "");
    const start = end + 1 + depth + content.length - item.length;
    if (!isSure) found.offer(name, unquoted(start, item), "nearby");
    else if (!holdsNothing(item)) found.add(start, start + item.length);
    escaped &&= content.endsWith("\\");
    end += line.length + 1;
  }
  return end;
}

/** A YAML value from its first character: quoted, plain, or a block. */
export function offerScalar(found: Findings, name: Name, at: number, indent: number): number {
  const { text } = found;
  const plain = unquoted(at, text.slice(at, endOfLine(text, at)).replace(/(^|\s)#.*/, "").trimEnd());
  if (/^[|>][+\d-]{0,2}$/.test(plain.text)) return addContinuation(found, name, plain, indent);
  found.offer(name, quotedAt(text, at) ?? plain, "setting");
  return endOfLine(text, at);
}

/** Every value of a Kubernetes Secret, whatever its key. */
export const KUBERNETES_FINDER: Finder = { words: ["kind: Secret"], find: inKubernetesSecrets };

function inKubernetesSecrets(found: Findings): number {
  const { text } = found;
  let offset = 0;
  for (const document of text.split(/^(?=---|```)/m)) {
    let done = 0;
    for (const data of /^[ \t-]{0,40}kind: Secret\b/m.test(document) ? document.matchAll(SECRET_DATA) : []) {
      if (offset + data.index < done) continue;
      for (done = offset + data.index + data[0].length; done < offset + document.length;) {
        const line = text.slice(done + 1, endOfLine(text, done + 1));
        const depth = line.length - line.trimStart().length;
        if (line.trim() !== "" && depth <= data[1]!.length) break;
        const key = matchAt(ENTRY, text, done + 1)?.[0];
        done = key ? offerScalar(found, A_PASSWORD, done + 1 + key.length, depth) : done + 1 + line.length;
      }
    }
    offset += document.length;
  }
  return text.length;
}
