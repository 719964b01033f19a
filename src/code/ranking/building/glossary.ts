/** A team's own synonyms: glossary.txt at the root of a KB, one group to a line. */

import { messageOf } from "../../../base/errors.ts";
import { withAdvice } from "../../../files/gaps.ts";
import type { KbFiles } from "../../../files/kb_files.ts";
import { GLOSSARY_PATH } from "../../../files/layout.ts";

interface Glossary {
  groups: string[][];
  warnings: string[];
}

const COMMENT = /(^|\s)#.*/;
const LIST_NUMBER = /^\s*\d+[.、)](?!\d)/;
const SEPARATOR = /[,、;=|:/\t]/;
const SPACE_BESIDE_HAN = /(?<=\p{Script=Han})\s+|\s+(?=\p{Script=Han})/u;

/** Spaces part the terms too, except between English words on a line that has another separator. */
export function parseGlossary(text: string): Glossary {
  const glossary: Glossary = { groups: [], warnings: [] };
  text.normalize("NFKC").split("\n").forEach((written, index) => {
    const line = written.replace(COMMENT, "").replace(LIST_NUMBER, "").trim();
    const parts = SEPARATOR.test(line)
      ? line.split(SEPARATOR).flatMap((part) => part.split(SPACE_BESIDE_HAN))
      : line.split(/\s+/);
    const terms = parts.map((part) => part.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "")).filter(Boolean);
    if (terms.length > 1) glossary.groups.push(terms);
    if (terms.length === 1) {
      glossary.warnings.push(
        `${GLOSSARY_PATH} line ${index + 1} has only one term. Put its synonyms on the same line, parted by commas.`,
      );
    }
  });
  return glossary;
}

export function readGlossary(files: KbFiles): Glossary {
  try {
    const { text, gap } = files.read(GLOSSARY_PATH);
    return gap ? { groups: [], warnings: [withAdvice(gap)] } : parseGlossary(text);
  } catch (error) {
    return { groups: [], warnings: [`Skipped ${GLOSSARY_PATH}: ${messageOf(error)}`] };
  }
}
