/** The comment lines that say where a page or a sheet starts in a converted document. */

export interface Place {
  /** A PDF's page or a presentation's slide, counted from 1. */
  page?: number;
  sheet?: string;
}

/** Where a page or a sheet starts. */
export interface Mark extends Place {
  line: number;
}

const MARK = /^<!-- (?:page (\d+)|sheet (.*)) -->$/;

export function pageMark(page: number): string {
  return `<!-- page ${page} -->`;
}

export function sheetMark(sheet: string): string {
  return `<!-- sheet ${sheet.replace(/\s/g, " ").replaceAll("-->", "--&gt;")} -->`;
}

/** The place that a line opens, if it is a mark. */
export function readMark(line: string): Place | undefined {
  const [mark, page, sheet] = MARK.exec(line) ?? [];
  if (mark) return page ? { page: Number(page) } : { sheet: sheet!.replaceAll("--&gt;", "-->") };
}

export function findMarks(lines: readonly string[]): Mark[] {
  return lines.flatMap((text, index) => {
    const place = readMark(text);
    return place ? { line: index + 1, ...place } : [];
  });
}

/** The page or the sheet that a line is in. */
export function placeAt(marks: readonly Mark[], line: number): Place {
  const { line: _, ...place } = marks.findLast((mark) => mark.line <= line) ?? { line };
  return place;
}
