/**
 * A PDF has only pieces of text and where they are drawn. This joins them into lines, and lines into paragraphs or
 * cells. They stay in the order of drawing, which is nearly always the order of reading, also across columns.
 */

/** In points, with `top` and `bottom` growing down the page. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Line extends Box {
  text: string;
  /** The font size of its longest piece. */
  size: number;
}

export interface Paragraph extends Box {
  lines: Line[];
}

/** PDF.js's text item. */
interface Piece {
  str: string;
  dir: string;
  transform: number[];
  width: number;
  height: number;
}

/** In font sizes: a gap that is a space, one that separates cells, and the most between a paragraph's lines. */
const [SPACE_GAP, CELL_GAP, LINE_GAP] = [0.15, 0.9, 0.75];
export const SIZE_STEP = 1.12;
export const CJK_END = /[\u2e80-\u9fff\uff00-\uffef]$/;
export const CJK_START = /^[\u2e80-\u9fff\uff00-\uffef]/;
/** A bullet, or the number of an item or a section. Symbol fonts draw bullets as private characters. */
const MARKER =
  /^(?:[•·●○■□▪◆◦➢✓*–\p{Co}-]|[(（]?(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[一二三四五六七八九十]{1,3})[.)）、]|\.\d|第.{1,4}[章节条])$/u;

/** Measured along the text's own direction, so that a turned page reads like any other. */
function lineOf({ str, dir, transform, width, height }: Piece): Line {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
  const [scale, size] = [Math.hypot(a, b) || 1, Math.hypot(c, d)];
  const [left, bottom] = dir === "ttb" ? [-y, -x] : [(a * x + b * y) / scale, (b * x - a * y) / scale];
  // Some fonts give the look-alike radicals, such as ⽤, for common characters.
  const text = str.replace(/[\u2f00-\u2fdf]/g, (radical) => radical.normalize("NFKC"));
  return { text, size, left, right: left + (dir === "ttb" ? height : width), top: bottom - size, bottom };
}

export function linesOfPage(pieces: Piece[]): Line[] {
  const lines: Line[] = [];
  let previous: Line | undefined;
  let longest = 0;
  let afterSpace = false;
  for (const piece of pieces.map(lineOf)) {
    const line = lines.at(-1);
    if (piece.text.trim() === "") afterSpace ||= piece.text !== "";
    else if (!previous || !isOverprint(previous, piece)) {
      if (line && continues(line, piece)) {
        line.text += separator(line, previous!, piece, afterSpace) + piece.text;
        line.right = Math.max(line.right, piece.right);
        if (piece.text.length > longest) {
          Object.assign(line, { size: piece.size, top: piece.top, bottom: piece.bottom });
        }
        longest = Math.max(longest, piece.text.length);
      } else {
        lines.push({ ...piece });
        longest = piece.text.length;
      }
      [previous, afterSpace] = [piece, false];
    }
  }
  return lines;
}

function separator(line: Line, previous: Line, piece: Line, afterSpace: boolean): string {
  if (isMarker(line) && piece.left - line.right > piece.size * SPACE_GAP) return " ";
  // Chinese is often letter-spaced, and has no spaces between its words.
  if (CJK_END.test(previous.text) && CJK_START.test(piece.text)) return "";
  if (afterSpace || piece.left - line.right > piece.size * SPACE_GAP) return " ";
  const isRaised = piece.size * SIZE_STEP < previous.size && previous.bottom - piece.bottom > previous.size / 4;
  return isRaised && /^\w/.test(piece.text) ? "^" : "";
}

export function isMarker({ text }: Line): boolean {
  return text.length < 12 && MARKER.test(text);
}

/** Bold type is often faked by drawing the same text again, a hair's breadth away. */
function isOverprint(first: Line, second: Line): boolean {
  const distance = Math.abs(first.left - second.left) + Math.abs(first.bottom - second.bottom);
  return first.text === second.text && distance < first.size * SPACE_GAP;
}

function continues(line: Line, piece: Line): boolean {
  const size = Math.max(line.size, piece.size);
  const gap = (piece.left - line.right) / size;
  const isLevel = Math.abs(piece.bottom - line.bottom) < size * 0.6;
  return isLevel && gap > -1 && (gap < CELL_GAP || (gap < 4 && isMarker(line)));
}

export function overlapAcross(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right;
}

/** Whether `b` stands to the right of `a`, at about its height. */
export function isBeside(a: Box, b: Box): boolean {
  return b.left >= a.right && a.top < b.bottom && b.top < a.bottom;
}

export function paragraphsOf(lines: Line[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (const [index, line] of lines.entries()) {
    const last = paragraphs.at(-1);
    if (last && follows(last.lines.at(-1)!, line) && !startsRow(line, lines[index + 1], last, paragraphs.at(-2))) {
      last.lines.push(line);
      last.left = Math.min(last.left, line.left);
      last.right = Math.max(last.right, line.right);
      last.bottom = line.bottom;
    } else paragraphs.push({ lines: [line], left: line.left, right: line.right, top: line.top, bottom: line.bottom });
  }
  return paragraphs;
}

/** A line with another beside it starts a table's row, unless it is only the end of a cell that wraps. */
function startsRow(line: Line, next: Line | undefined, above: Paragraph, earlier: Paragraph | undefined): boolean {
  const isInRow = earlier !== undefined && isBeside(earlier, above) && line.left >= earlier.right;
  return !isInRow && next !== undefined && isBeside(line, next) && next.top > above.bottom - line.size / 2;
}

function follows(above: Line, line: Line): boolean {
  const gap = (line.top - above.bottom) / line.size;
  const sizes = Math.max(above.size, line.size) / Math.min(above.size, line.size);
  // Chinese is set with wide spacing, and a line that ends in the middle of a sentence shows that it goes on.
  const isUnfinished = /[\u4e00-\u9fff，、]$/.test(above.text) && above.right - above.left > above.size * 20;
  const isUnder = overlapAcross(above, line) || (isUnfinished && line.left < above.left);
  return gap > -0.5 && gap < LINE_GAP * (isUnfinished ? 2.5 : 1) && sizes < SIZE_STEP && isUnder;
}
