/** The comment lines that say where a page or a sheet starts in a converted document. */

export interface Place {
  /** A PDF's page or a presentation's slide, counted from 1. */
  page?: number;
  sheet?: string;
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
