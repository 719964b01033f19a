/** What Eloquent's, ThinkPHP's and the query builders' calls read and write, also through a repository's base class. */

import type { Access } from "../../facts/fact.ts";
import { isThinkModel, modelOf, rowsOf } from "../../languages/php/models.ts";
import { has, type Use, type Value } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable } from "../../resolving/program.ts";
import { inCallContexts } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { snakeCase } from "../naming.ts";
import { classOf, isThinkPhp, methodOf } from "./php.ts";
import { Tables } from "./tables.ts";

const WRITES =
  /^(create(Many|Quietly)?|forceCreate|(firstOr|updateOr)Create|insert\w*|update(OrInsert|Quietly|OrFail)?|upsert|save(All|Many|Quietly|OrFail)?|(force)?[dD]elete|destroy|truncate|restore|touch|(in|de)crement\w*|set(Inc|Dec|Field))$/;
const READS =
  /^(get|all|find\w*|first\w*|sole|select(OrFail)?|value|column|pluck|count|sum|avg|max|min|exists|doesntExist|\w*[pP]aginate|chunk\w*|cursor|lazy|each)$/;
const WRITES_PIVOT = /^(attach|detach|sync\w*|toggle|updateExistingPivot)$/;
const SETS_COLUMN = /^((in|de)crement|inc|dec|exp|set(Inc|Dec|Field))$/;
const SETS_COLUMNS = /^((force)?[fF]ill|data)$/;
const NAMES_COLUMN =
  /^((or)?[wW]here(?!.*(Has|Exists|Raw|Doesnt))\w*|having|order(By(Desc)?)?|group(By)?|latest|oldest|value|column|pluck|sum|avg|max|min|field|(add)?[sS]elect)$/;
const NAMES_RELATION = /^(with|load)(Count|Missing|Exists|Join)?$|^(or)?([wW]here)?([hH]as|[dD]oesntHave)$|^hasWhere$/;
const MAX_DEPTH = 2;

export const phpOrms: Framework = {
  name: "Eloquent and ThinkORM",
  languages: ["php"],
  read(code) {
    const statements = new Statements(code);
    const views = code.program.filesIn("template").flatMap(({ declared }) => declared);
    for (const scope of [...code.symbols, ...views.filter(({ symbol }) => symbol.language === "php")]) {
      statements.readSymbol(scope);
    }
  },
};

class Statements {
  readonly #code: Codebase;
  readonly #tables: Tables;
  readonly #stated = new Set<string>();
  /** By variable, last first: each `$row['key'] = …` that no statement has taken yet. */
  #keysSet = new Map<string, Use[]>();

  constructor(code: Codebase) {
    this.#code = code;
    this.#tables = new Tables(code);
  }

  readSymbol(scope: Declared): void {
    const uses = this.#code.usesIn(scope);
    const saves = uses.some(({ name }) => name === "save");
    const writes = scope.symbol.uses?.filter(({ form, on }) => form === "write" && variableOf(on)) ?? [];
    this.#keysSet = Map.groupBy(writes.reverse(), ({ on }) => variableOf(on));
    this.#stated.clear();
    for (const site of uses) {
      const { form, on } = site.use!;
      if (form === "call" && on !== undefined) this.#call(site);
      else if ((form === "read" || form === "write") && on !== undefined) this.#attribute(site, saves);
    }
    this.#code.resolver.forget(scope);
  }

  #call(call: Expression): void {
    const { name, target } = call;
    if (target) {
      const table = this.#tables.ofInheritedCall(call);
      const access = table && this.#accessOf(target, MAX_DEPTH);
      const isBuilding = call.continuations.some((next) => WRITES.test(next.name)) && !READS.test(name);
      if (access && !isBuilding) this.#state([table], call, access);
      if (access) this.#inheritedColumns(table, call, access);
      return;
    }
    if (WRITES_PIVOT.test(name)) return this.#state(this.#pivotOf(call.receiver!), call, "writes");
    if (/^(has(One|Many)|belongsTo)$/.test(name)) return this.#relationKeys(call);
    if (NAMES_RELATION.test(name)) this.#relations(call);
    const tables = this.#tables.of(/^(table|name)$/.test(name) ? call : call.receiver!);
    if (tables.length === 0 || call.receiver!.type.name === "Collection") return;
    const goesOn = call.resolver.uses.takersOf(call.scope).asReceiver.has(call.value as number);
    // Laravel's `select()` only names columns, and ThinkPHP's runs the query.
    const runs = READS.test(name) && (name !== "select" || isThinkPhp(call.resolver, call.scope.file));
    const isQuery = call.type.name === "Builder" || /^(table|name|where\w*)$/.test(name);
    if (WRITES.test(name)) this.#state(tables, call, "writes");
    // A query that is handed on unfinished is taken to be read.
    else if (
      runs ||
      (isQuery && !goesOn && this.#isHandedOn(call))
    ) {
      this.#state(tables, call, "reads");
    }
    if (/^(left|right|cross)?[jJ]oin$/.test(name)) this.#state(this.#joined(call), call, "reads");
    const namesColumns = [NAMES_COLUMN, SETS_COLUMN, SETS_COLUMNS, WRITES].some((names) => names.test(name));
    if (!namesColumns) return;
    this.#columns(tables, call, call);
    // A repository's method often leaves the columns to its callers.
    const passed = inCallContexts(call, (each) => has(each.argument(0)?.direct.value, "parameter") ? undefined : each);
    for (const { result, site } of passed) if (site !== call) this.#columns(tables, result, site);
  }

  /** `with('lines.product')` runs those relations' methods, and reads their tables. */
  #relations(call: Expression): void {
    const { resolver, program } = this.#code;
    for (const path of namesIn(call.argument(0))) {
      let model = modelOf(resolver, call.receiver!.type);
      for (const name of path.split(":")[0]!.split(".")) {
        const relation = methodOf(resolver, model?.declared, name, name.replaceAll("_", ""));
        if (!relation) break;
        model = resolver.members.declaredType(relation).arguments[0];
        program.link(call.scope, relation, "calls", call.line);
        this.#state(model ? this.#tables.ofType(model) : [], call, "reads");
      }
    }
  }

  /** A relation joins on a foreign key, which `belongsTo` has in its own table and the others in the related one. */
  #relationKeys(relation: Expression): void {
    const sides = [this.#tables.ofType(relation.type), this.#tables.of(relation.receiver!)];
    if (relation.name === "belongsTo") sides.reverse();
    sides.forEach((tables, side) =>
      this.#stateColumns(tables, namesIn(relation.argument(side + 1)), relation, "reads")
    );
  }

  #isHandedOn(query: Expression): boolean {
    const returned = this.#code.valueOf(query.scope).direct;
    return query.takers.length > 0 || returned.receivers.some(({ direct }) => direct.value === query.value);
  }

  #joined(call: Expression): string[] {
    const [written] = this.#tables.named(call, false);
    return written && this.#tables.isKnown(written) ? [written] : this.#tables.named(call, true);
  }

  /** The columns that `call` names, as those of `site`. */
  #columns(tables: string[], call: Expression, site: Expression): void {
    const { name } = call;
    const [first, second] = call.arguments;
    if (SETS_COLUMN.test(name)) this.#stateColumns(tables, namesIn(first), site, "writes");
    else if (NAMES_COLUMN.test(name)) {
      const given = /elect$/.test(name) ? call.arguments : [first];
      this.#stateColumns(tables, given.flatMap(namesIn), site, "reads");
    } else if (WRITES.test(name) || SETS_COLUMNS.test(name)) {
      const isConditional = /Or(Create|Insert)$/.test(name);
      for (const row of [...first?.items ?? [], ...isConditional && second ? [second] : []]) {
        this.#row(tables, row, site);
      }
    }
  }

  /** A base class's parameters are told apart by their names. */
  #inheritedColumns(table: string, call: Expression, access: Access): void {
    call.target!.symbol.parameters?.forEach(({ name }, position) => {
      const given = call.argument(position, name);
      if (!given) return;
      if (access === "writes" && /^(data|attributes|values|params|input)$/.test(name)) {
        for (const row of given.items) this.#row([table], row, call);
      } else if (/^(inc|dec)Field$/.test(name)) this.#stateColumns([table], namesIn(given), call, "writes");
      else if (/where|map|condition|field|column|^id$/i.test(name)) {
        this.#stateColumns(
          [table],
          namesIn(given).filter((column) => this.#tables.isKnown(`${table}.${column}`)),
          call,
          "reads",
        );
      }
    });
  }

  /** The columns of an array of values, each at the line that sets it. */
  #row(tables: string[], row: Expression, call: Expression): void {
    const { value, scope } = row.evaluated;
    const lines = new Map(
      has(value, "entries") && scope === call.scope ? value.entries.map(([key, , line]) => [key, line]) : [],
    );
    for (const [column] of row.entries) this.#stateColumns(tables, [column], call, "writes", lines.get(column));
    const pending = (row.scope === call.scope && this.#keysSet.get(variableOf(row.value))) || [];
    while (pending.length > 0 && pending.at(-1)!.line <= call.line) {
      const { name, line } = pending.pop()!;
      this.#stateColumns(tables, [name], call, "writes", line);
    }
  }

  #attribute(site: Expression, saves: boolean): void {
    const { name, target, use, resolver } = site;
    const receiver = site.receiver!;
    if (target && isCallable(target)) {
      const rows = rowsOf(resolver.members.declaredType(target));
      return this.#state(rows ? this.#tables.ofType(rows.arguments[0] ?? rows) : [], site, "reads");
    }
    if (target && !target.symbol.modifiers?.includes("documented")) return;
    const model = modelOf(resolver, receiver.type);
    const tables = model || /^(get|find|first)/.test(receiver.name) ? this.#tables.of(receiver) : [];
    const isThink = model ? isThinkModel(resolver, model) : isThinkPhp(resolver, site.scope.file);
    // ThinkPHP's code also sets keys on a row only to send them out.
    if (use!.form === "write" && isThink && !saves) return;
    const known = tables.filter((table) =>
      this.#tables.isKnown(`${table}.${name}`) || (use!.form === "write" && saves && tables.length === 1)
    );
    // The row is saved by whatever it is handed to.
    if (use!.form === "write" && !saves) this.#state(known, site, "writes");
    this.#stateColumns(known, [name], site, use!.form === "write" ? "writes" : "reads");
  }

  /** What a base class's method does, by the calls in it. */
  #accessOf(method: Declared, depth: number): Access | undefined {
    const accesses = this.#code.usesIn(method).filter(({ use }) => use!.form === "call" && use!.on !== undefined).map(
      (call) => {
        if (call.target) {
          return depth > 0 && has(call.receiver!.value, "self") ? this.#accessOf(call.target, depth - 1) : undefined;
        }
        const root = call.receivers.at(-1)!;
        if (root.use?.form === "type" && !modelOf(call.resolver, root.type)) return undefined;
        return WRITES.test(call.name)
          ? "writes"
          : READS.test(call.name) || call.name.startsWith("where")
          ? "reads"
          : undefined;
      },
    );
    return accesses.includes("writes") ? "writes" : accesses.find(Boolean);
  }

  /** The table between two models, which is named after both unless the relation names it. */
  #pivotOf(relation: Expression): string[] {
    const method = relation.receivers.find(({ target }) => target && isCallable(target))?.target;
    const definition = method && this.#code.valueOf(method).receivers.find(({ name }) => name === "belongsToMany");
    if (!definition) return [];
    const pivot = definition.argument(1, "table");
    const names = [method.owner, classOf(definition.argument(0))].map((model) => snakeCase(model?.symbol.name ?? ""));
    const modelled = pivot && this.#tables.ofType(pivot.namedType);
    return modelled?.length
      ? modelled
      : [this.#tables.prefixed(pivot?.constant ?? names.sort().join("_"), method.file)];
  }

  #stateColumns(tables: string[], columns: string[], site: Expression, access: Access, line?: number): void {
    for (const written of columns) {
      const [, alias, column] = /^(?:(\w+)\.)?([a-z_]\w*)$/i.exec(written) ?? [];
      const owners = alias && this.#tables.isKnown(alias) ? [alias] : tables;
      const keys = owners.map((table) => `${table}.${column}`).filter((key) => !alias || this.#tables.isKnown(key));
      if (column) this.#state(keys, site, access, line);
    }
  }

  #state(keys: string[], site: Expression, access: Access, line = site.line): void {
    const certainty = keys.length > 1 ? "guessed" : "resolved";
    for (const key of keys) {
      if (this.#stated.size === this.#stated.add(`${site.scope.id} ${key} ${line} ${access}`).size) continue;
      this.#code.consume("table", { key, symbol: site.scope, line, access, certainty });
    }
  }
}

/** The columns in `'a, b desc'`, `['a', 'b']`, `['a' => 1]` or `[['a', '>', 1]]`. */
function namesIn(value: Expression | undefined): string[] {
  if (!value) return [];
  // A list that also has keys numbers its other items.
  const keys = value.entries.map(([key, { text }]) => /^\d+$/.test(key) ? text : key);
  if (keys.length > 0) return keys;
  return value.items.flatMap(({ items: [first] }) => first?.constant?.split(/[,|&]/) ?? []).map((name) =>
    name.trim().split(" ")[0]!
  );
}

function variableOf(value: Value | undefined): string {
  return has(value, "local") ? `local ${value.local}` : has(value, "parameter") ? `parameter ${value.parameter}` : "";
}
