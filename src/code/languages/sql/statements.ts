/** Cuts an SQL script into statements. A routine's body has semicolons of its own. */

import { type Token, tokensOf } from "./tokens.ts";

export interface Statement {
  /** The comments before it. */
  comments: Token[];
  /** With the comments inside. Of a statement that defines nothing, only the first and the last are kept. */
  tokens: Token[];
  /** What a CREATE makes, such as "table" or "procedure", or "other". */
  creates: string;
}

const CREATED = /^(table|view|procedure|proc|function|trigger|package|event|index|sequence|database|schema|type)$/;
/** These follow the name of what is made. A TABLE after one is only referred to: `CREATE PUBLICATION p FOR TABLE t`. */
const AFTER_NAME = /^(for|on|with|as|from|to|using|execute|\()$/;
const ROUTINE = /^(procedure|proc|function|trigger|package|event)$/;

export function isDefinition({ tokens }: Statement): boolean {
  const { keyword } = tokens[0]!;
  return keyword === "create" || keyword === "alter" || keyword === "comment";
}

/** What a CREATE is known to make, after one more token. */
function created(known: string, previous: string | undefined, keyword: string): string {
  if (known) return known === "event" && previous === known && keyword === "trigger" ? keyword : known;
  if (CREATED.test(keyword)) return keyword;
  return AFTER_NAME.test(keyword) && previous !== "current_user" ? "other" : "";
}

export function* statementsOf(script: string): Generator<Statement> {
  let statement: Statement = { comments: [], tokens: [], creates: "" };
  let [blocks, hasClosed, isQuotedBody] = [0, false, false];
  for (const token of tokensOf(script, { skipsRows: true })) {
    const { keyword } = token;
    const previous = statement.tokens.at(-1)?.keyword;
    const isRoutine = ROUTINE.test(statement.creates) && !hasClosed;
    const startsLine = token.start === 0 || script[token.start - 1] === "\n";
    // Some scripts have no semicolons, or another delimiter.
    const isNext = startsLine &&
      (isRoutine ? blocks === 0 && !isQuotedBody && keyword === "create" : /^(create|go|delimiter)$/.test(keyword));
    const isEnd = !isRoutine && (keyword === ";" || (hasClosed && /^(\$\$|\/)$/.test(keyword)));
    if ((isNext || isEnd) && statement.tokens.length > 0) {
      const trailing = statement.tokens.splice(statement.tokens.findLastIndex(({ kind }) => kind !== "comment") + 1);
      yield statement;
      [statement, blocks, hasClosed, isQuotedBody] = [{ comments: trailing, tokens: [], creates: "" }, 0, false, false];
    }
    const { tokens } = statement;
    if (isEnd || (tokens.length === 0 && (token.kind === "symbol" || /^(go|delimiter)$/.test(keyword)))) continue;
    if (tokens.length === 0 && token.kind === "comment") statement.comments.push(token);
    else if (tokens.length < 2 || isDefinition(statement)) tokens.push(token);
    else if (token.kind !== "comment") tokens[1] = token;
    if (tokens[0]?.keyword === "create") statement.creates = created(statement.creates, previous, keyword);
    if (!isRoutine) continue;
    // `$$` quotes a body in PostgreSQL, and is the usual delimiter after one in MySQL.
    if (keyword === "$$") [hasClosed, isQuotedBody] = previous === "as" ? [false, true] : [true, false];
    else if (isQuotedBody) continue;
    else if (keyword === "begin" || (keyword === "case" && previous !== "end")) blocks++;
    else if (keyword === "end") blocks--;
    // A PostgreSQL trigger has no body, and ends with the function that it runs.
    else if (previous === "execute" && blocks === 0 && /^(function|procedure)$/.test(keyword)) hasClosed = true;
    else if (previous === "end" && /^(if|loop|while|repeat)$/.test(keyword)) blocks++;
    else if (previous === "end" && blocks <= 0 && statement.creates !== "package") hasClosed = true;
    if (hasClosed && keyword === ";") {
      yield statement;
      [statement, blocks, hasClosed] = [{ comments: [], tokens: [], creates: "" }, 0, false];
    }
  }
  if (statement.tokens.length > 0) yield statement;
}
