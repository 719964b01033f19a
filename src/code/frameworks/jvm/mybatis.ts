/** MyBatis and iBATIS: statements with their tables, and the methods and calls that run them. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import { textsAtCallers } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import { joinPieces, SqlStatements } from "../data/sql.ts";
import type { Framework } from "../framework.ts";
import { readEntities, readExamples } from "./mybatis_entities.ts";
import { annotatedSql, Mappers, tagOf } from "./mybatis_mappers.ts";
import { receiverType } from "./stores.ts";

const SESSION = /^(SqlSession|SqlMapClient|SqlMapExecutor|SqlMapSession)(Template)?$/;
const SESSION_GETTER = /^get(SqlSession|SqlMapClient)(Template)?$/;
const SESSION_CALL = /^(select(One|List|Map|Cursor)?|insert|update|delete|queryFor(Object|List|Map|PaginatedList))$/;
/** The methods of its SQL builder, in the order of their clauses, each with what comes before its first and later texts. */
const BUILDER: [names: RegExp, first: string, later: string][] = [
  [/^SELECT(_DISTINCT)?$/, "select", ","],
  [/^INSERT_INTO$/, "insert into", ","],
  [/^UPDATE$/, "update", ","],
  [/^DELETE_FROM$/, "delete from", ","],
  [/^FROM$/, "from", ","],
  [/^(\w+_)?JOIN$/, "join", "join"],
  [/^(SET|VALUES|INTO_COLUMNS)$/, "set", ","],
  [/^WHERE$/, "where", "and"],
  [/^(GROUP_BY|HAVING|ORDER_BY)$/, "order by", ","],
];

export const mybatis: Framework = {
  name: "MyBatis",
  languages: ["mybatis", ...JVM_LANGUAGES],
  read(code) {
    const mappers = code.resolver.shared(Mappers);
    const annotated = annotatedSql(code);
    const providers = code.annotations(/^(Select|Insert|Update|Delete)Provider$/);
    if (mappers.statements.length + annotated.length + providers.length === 0) return;
    linkMappers(code, mappers);
    readEntities(code);
    const statements = new SqlStatements(code);
    for (const statement of mappers.statements) statements.state(mappers.sqlOf(statement));
    for (const source of annotated) statements.state(source);
    for (const annotation of providers) readProvider(code, statements, annotation);
    readExamples(code, statements);
    readSessionCalls(code, mappers);
  },
};

function linkMappers(code: Codebase, mappers: Mappers): void {
  const { program } = code;
  for (const file of program.filesIn("mybatis")) {
    const [mapper, ...elements] = file.declared as [Declared, ...Declared[]];
    const type = mappers.interfaceOf(file);
    if (type) program.link(mapper, type, "extends", mapper.symbol.line);
    for (const element of elements) {
      for (const { form, name, line } of element.symbol.uses ?? []) {
        const target = form === "read"
          ? mappers.find(name, file)
          : form === "type"
          ? mappers.findClass(name, file)
          : undefined;
        if (target) program.link(element, target, form === "read" ? "uses" : "references", line);
      }
    }
  }
  for (const statement of mappers.statements) {
    for (const method of mappers.methodsOf(statement)) {
      program.link(statement, method, "overrides", statement.symbol.line);
    }
  }
}

function readProvider(code: Codebase, statements: SqlStatements, annotation: Expression): void {
  const { scope, line } = annotation;
  const type = annotation.argument(0, "type", "value")?.target;
  const names = [annotation.argument(-1, "method")?.text ?? scope.symbol.name, "provideSql"];
  const symbol = type &&
    names.flatMap((name) => code.resolver.members.find(ownType(type), name, isCallable))[0]?.declared;
  if (!symbol) return;
  code.program.link(scope, symbol, "calls", line);
  const calls = code.usesIn(symbol);
  const pieces = BUILDER.flatMap(([names, first, later]) =>
    calls.filter(({ name }) => names.test(name)).map(({ name, line, arguments: given }, index) => {
      const texts = given.map(({ text }) => text);
      const columns = name === "VALUES"
        ? texts[0]?.split(",")
        : name === "INTO_COLUMNS"
        ? texts.join().split(",")
        : undefined;
      const list = columns?.map((column) => `${column} = ?`) ?? texts;
      return { text: ` ${index === 0 ? first : later} ${list.join(` ${later} `)}`, line, lastLine: line };
    })
  );
  if (pieces.length > 0) statements.state({ ...joinPieces(pieces), symbol });
}

function readSessionCalls(code: Codebase, mappers: Mappers): void {
  for (const call of code.calls(SESSION_CALL)) {
    const id = call.argument(0);
    const isText = id && (typeof id.value === "string" || has(id.value, "parts") || id.type.name === "String");
    const isSession = isText &&
      (SESSION.test(receiverType(call).name) || SESSION_GETTER.test(call.receiver?.name ?? ""));
    if (!isText || (!isSession && call.target)) continue;
    for (const { site, texts: [text] } of textsAtCallers(call, (site) => [site.argument(0)?.text])) {
      // On a receiver of unknown type, only a whole id shows that it is a session.
      const found = text && (isSession || text.includes(".")) ? mappers.withId(text, site.scope.file) : [];
      const isAmbiguous = new Set(found.map(({ file }) => file.outline.namespace)).size > 1;
      for (const statement of found.filter((element) => tagOf(element) !== "resultMap")) {
        code.program.link(site.scope, statement, "calls", site.line, isAmbiguous ? "guessed" : "resolved");
      }
    }
  }
}
