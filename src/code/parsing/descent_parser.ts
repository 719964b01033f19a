/**
 * What the recursive-descent parsers of Java and scripts share: nodes, lists, looking ahead, and going on after an
 * error. What is missing is assumed, and a token that nothing takes is passed over.
 */

import { LIMITS } from "../../base/limits.ts";
import { Scanner, type Vocabulary } from "./scanner.ts";
import type { Span } from "./source_text.ts";
import { MAX_DEPTH, NO_CHILDREN, type Syntax } from "./syntax.ts";

/** Reads one item of a list. It gives undefined for a separator, or for what the outline does not need. */
type Item = () => Syntax | undefined;

const ENDS_LIST = new Set([";", ")", "]", "}", "end"]);
const TAB_COLUMNS = 4;
/** A longer line is minified code, whose start is not worth looking for. */
const LONGEST_LINE = 1_000;

/** Gives a node its role in its parent. */
export function as(field: string, node: Syntax): Syntax {
  node.field = field;
  return node;
}

export abstract class DescentParser extends Scanner {
  readonly #span: Span;
  #errors = 0;
  /** While looking ahead: the number of errors before it began. */
  #errorsBeforeAttempt = Infinity;
  #depth = 0;
  /** Where the innermost statement or member starts. */
  #itemStart: number;
  /** The braces that the first reading found no partner for. */
  readonly #unpaired = { opening: 0, closing: 0 };
  /** In the second reading: how many of those are still to be placed by indentation. */
  #toPlace = { opening: 0, closing: 0 };

  constructor(vocabulary: Vocabulary, text: string, span: Span) {
    if (span.end - span.start > LIMITS.parsedChars) throw new Error(`it has over ${LIMITS.parsedChars} characters`);
    super(vocabulary, text, span);
    this.#span = span;
    this.#itemStart = span.start;
  }

  /** Statements in braces. */
  protected abstract block(): Syntax;

  /** Reads all of the code. If its braces do not pair, it is read again, and indentation shows where one is missing. */
  protected whole(type: string, item: Item): Syntax {
    const { start, end } = this.#span;
    let children = this.#itemsToEnd(item);
    if (this.#unpaired.opening + this.#unpaired.closing > 0 && /\n[ \t]/.test(this.text.slice(start, end))) {
      this.#toPlace = { ...this.#unpaired };
      this.seek(start);
      children = this.#itemsToEnd(item);
    }
    return withComments({ type, field: "", start, end, children }, this.comments);
  }

  /** A node from `start` to the last token that was taken. Without `children`, the comments in it are left out too. */
  protected node(type: string, start: number, children: readonly Syntax[] = NO_CHILDREN): Syntax {
    return { type, field: "", start, end: Math.max(start, this.previousEnd), children };
  }

  /** Takes the current token as a node. */
  protected leaf(type: string, field = ""): Syntax {
    const node = { type, field, start: this.start, end: this.end, children: NO_CHILDREN };
    this.next();
    return node;
  }

  /** Stands for something that should be here and is not. */
  protected missing(): Syntax {
    this.fail();
    return this.node("missing", this.previousEnd);
  }

  protected fail(): void {
    this.#errors++;
  }

  protected expect(token: string): void {
    if (!this.skip(token)) this.fail();
  }

  /** Goes back, and gives undefined, if `read` meets an error or gives nothing. */
  protected attempt<Result>(read: () => Result | false | undefined): Result | undefined {
    const { previousEnd } = this;
    const outer = this.#errorsBeforeAttempt;
    const errors = this.#errorsBeforeAttempt = this.#errors;
    const result = read();
    this.#errorsBeforeAttempt = outer;
    if (result && this.#errors === errors) return result;
    this.#errors = errors;
    this.seek(previousEnd);
  }

  /** Code that is nested too deeply for the stack is passed over. */
  protected nested<Result>(read: () => Result): Result | Syntax {
    if (this.#depth >= MAX_DEPTH) {
      while (!ENDS_LIST.has(this.token) && !this.at(",")) {
        // A script may have no semicolon before its next statement.
        if (this.start > this.#itemStart && this.startsLine && !this.#isIndentedUnderItem) break;
        this.skipBracketed();
      }
      return this.missing();
    }
    this.#depth++;
    const result = read();
    this.#depth--;
    return result;
  }

  /** Takes the current token and, if it is an opening bracket, all up to its closing one. */
  protected skipBracketed(): void {
    let depth = 0;
    do {
      if (this.at("(") || this.at("[") || this.at("{")) depth++;
      else if (this.at(")") || this.at("]") || this.at("}")) depth--;
      this.next();
    } while (depth > 0 && !this.at("end"));
  }

  /** `if`, with the conditions and bodies of all its `else if`s side by side, so that a long chain has no depth. */
  protected ifStatement(condition: () => Syntax, body: () => Syntax): Syntax {
    const { start } = this;
    const children: Syntax[] = [];
    do {
      const hasCondition = this.skip("if");
      if (hasCondition) children.push(condition());
      children.push(body());
      if (!hasCondition) break;
    } while (this.skip("else"));
    return this.node("if_statement", start, children);
  }

  /** Reads items between commas, from the opening bracket, which is the current token, to `closing`. */
  protected inBrackets(type: string, closing: string, item: () => Syntax): Syntax {
    const { start } = this;
    const children: Syntax[] = [];
    this.next();
    while (!this.at(closing) && !ENDS_LIST.has(this.token) && !this.#isAttemptLost) {
      if (this.skip(",")) continue;
      const before = this.start;
      const node = item();
      if (this.start > before) children.push(node);
      if (this.at(",") || this.at(closing)) continue;
      this.fail();
      if (this.at("{") || (this.startsLine && !this.#isIndentedUnderItem)) break;
      if (this.start === before) this.next();
    }
    this.expect(closing);
    return this.node(type, start, children);
  }

  /** At an opening brace, or where indentation shows that one is missing. */
  protected get atBraces(): boolean {
    return this.at("{") || (this.#toPlace.closing > 0 && this.startsLine && this.#isIndentedUnderItem);
  }

  /** Reads statements, members or entries. `item` takes their separators too. */
  protected inBraces(type: string, item: Item): Syntax {
    if (!this.atBraces) return this.missing();
    const owner = this.#itemStart;
    const start = this.at("{") ? this.start : this.previousEnd;
    if (!this.skip("{")) this.#toPlace.closing--;
    const children: Syntax[] = [];
    while (!this.#isAttemptLost) {
      if (this.at("end") || (this.#toPlace.opening > 0 && this.#isOutdentedFrom(owner))) {
        this.#unpaired.opening++;
        this.#toPlace.opening--;
        this.fail();
        break;
      }
      if (!this.at("}")) this.#addItem(children, item);
      else {
        const isStray = this.#toPlace.closing > 0 && this.#isStrayBrace(start);
        this.next();
        if (!isStray) break;
        this.#toPlace.closing--;
      }
    }
    this.#itemStart = owner;
    return this.node(type, start, children);
  }

  #itemsToEnd(item: Item): Syntax[] {
    const children: Syntax[] = [];
    while (!this.at("end")) {
      if (this.skip("}")) this.#unpaired.closing++;
      else this.#addItem(children, item);
    }
    return children;
  }

  #addItem(children: Syntax[], item: Item): void {
    const before = this.#itemStart = this.start;
    const node = this.nested(item);
    if (this.start === before) {
      this.fail();
      // Passing over a brace alone would make its partner close the list.
      if (this.at("{")) children.push(this.node("stray_code", before, [this.block()]));
      else this.next();
    } else if (node) children.push(node);
  }

  get #isAttemptLost(): boolean {
    return this.#errors > this.#errorsBeforeAttempt;
  }

  get #isIndentedUnderItem(): boolean {
    return this.#indent(this.start) > this.#indent(this.#itemStart);
  }

  /** Whether the current token stands too far left to be inside the braces of the item at `owner`. */
  #isOutdentedFrom(owner: number): boolean {
    if (!this.startsLine) return false;
    const mayAlign = this.at("}") || this.at("case") || this.at("default");
    return this.#indent(this.start) < this.#indent(owner) + (mayAlign ? 0 : 1);
  }

  /** Whether the current brace stands too far right, or amid too much, to close the one at `opening`. */
  #isStrayBrace(opening: number): boolean {
    if (this.#indent(this.start) <= this.#indent(opening)) return false;
    return this.startsLine || this.peek(() => !this.startsLine && (this.at("name") || this.at("(")));
  }

  /** The indentation of the line that holds a position, in columns. */
  #indent(position: number): number {
    const { text } = this;
    const from = Math.max(0, position - LONGEST_LINE);
    let columns = 0;
    for (
      let at = from + text.slice(from, position).lastIndexOf("\n") + 1;
      text[at] === " " || text[at] === "\t";
      at++
    ) {
      columns += text[at] === " " ? 1 : TAB_COLUMNS;
    }
    return columns;
  }
}

/** Puts each comment among the children of the smallest node around it, and cuts the tree at `MAX_DEPTH`. */
function withComments(root: Syntax, comments: readonly Syntax[]): Syntax {
  let next = 0;
  const isNextBefore = (position: number): boolean => next < comments.length && comments[next]!.start < position;
  const visit = (node: Syntax, depth: number): void => {
    const { children } = node;
    // A subtree has no more levels than characters, so a short one without comments needs no visit.
    if (!isNextBefore(node.end) && node.end - node.start < MAX_DEPTH && depth <= MAX_DEPTH) return;
    if (children === NO_CHILDREN || depth > MAX_DEPTH) {
      node.children = NO_CHILDREN;
      while (isNextBefore(node.end)) next++;
      return;
    }
    let merged: Syntax[] | undefined;
    for (let at = 0; at <= children.length; at++) {
      const child = at < children.length ? children[at] : undefined;
      while (isNextBefore(child ? child.start : node.end)) (merged ??= children.slice(0, at)).push(comments[next++]!);
      if (!child) break;
      visit(child, depth + 1);
      merged?.push(child);
    }
    if (merged) node.children = merged;
  };
  visit(root, 0);
  return root;
}
