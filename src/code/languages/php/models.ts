/** What Eloquent and ThinkPHP add to a model at run time: queries, scopes, relations and accessors. */

import type { Expression } from "../../resolving/expression.ts";
import { foreign, type Meaning, resolvedTo } from "../../resolving/meanings.ts";
import type { Member } from "../../resolving/members.ts";
import { isCallable, isData } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { libraryType, ownType, type Type, UNKNOWN } from "../../resolving/types.ts";
import { Globals } from "./globals.ts";

const MODEL_LIBRARY = /^(illuminate|think|hyperf|support|jenssegers|mongodb|laravel|spatie)\b/i;
const RELATION = /^(hasOne|hasMany|belongsTo|belongsToMany|has(One|Many)Through|morph(One|Many|ToMany|edByMany))$/;
const GIVES_MODEL =
  /^(find|first|sole|create$|forceCreate|make$|updateOrCreate|fill|forceFill|fresh|refresh|replicate|load|newInstance|getModel|append|hidden|visible|setAttribute|data$)/;
const GIVES_MODELS =
  /^(get|all|selectOrFail|paginate|simplePaginate|cursorPaginate|cursor|lazy|findMany|saveAll|createMany)$/;
const ENDS_QUERY =
  /^(count|sum|avg|max|min|value|column|pluck|exists|doesntExist|update|insert\w*|upsert|delete|forceDelete|destroy|save|(in|de)crement|set(Inc|Dec|Field)|to(Array|Json|Sql)|chunk\w*|each|is[A-Z]\w*|get[A-Z]\w*|attach|detach|sync\w*|truncate|restore|touch|only)$/;

/** The type of a query of one model. A relation is one too, and says how many rows it leads to. */
export const QUERY = /^(Builder|ToOne|ToMany)$/;

/** The library's class that makes `type` a model. */
export function modelBase({ types }: Resolver, type: Type): Type | undefined {
  if (!type.declared) return undefined;
  return types.lineage(type).find(({ name, library = "" }) =>
    /^(Model|(Morph)?Pivot|User|Eloquent)$/i.test(name) && MODEL_LIBRARY.test(library)
  );
}

export function isThinkModel(resolver: Resolver, type: Type): boolean {
  return /^think\b/i.test(modelBase(resolver, type)?.library ?? "");
}

/** The model that `type` is, or is a query of. */
export function modelOf(resolver: Resolver, type: Type): Type | undefined {
  const model = !type.declared && QUERY.test(type.name) ? type.arguments[0] : type;
  return model && modelBase(resolver, model) ? model : undefined;
}

/** What an undeclared use of a model, or of its query, means. */
export function modelUse(site: Expression, receiver: Type, model: Type): Meaning {
  const { resolver } = site;
  const { form, name } = site.use!;
  const method = (...names: string[]): Member | undefined =>
    names.flatMap((each) => resolver.members.find(model, each, isCallable))[0];
  const studly = name.replaceAll("_", "");
  if (form === "write") {
    const setter = method(`set${studly}Attribute`, `set${studly}Attr`);
    return setter ? resolvedTo([setter], "calls", UNKNOWN) : foreign();
  }
  if (form === "read") {
    const getter = method(`get${studly}Attribute`, `get${studly}Attr`);
    if (getter) return resolvedTo([getter], "calls", () => resolver.members.resultOf(getter));
    const relation = method(name, studly);
    const documented = relation?.declared.owner?.members?.get(name)?.find(isData);
    const rows = relation &&
      (rowsOf(resolver.members.resultOf(relation)) ?? (documented && resolver.members.declaredType(documented)));
    return rows ? resolvedTo([relation], "calls", rows) : foreign();
  }
  const query = receiver.declared ? libraryType("Builder", model) : receiver;
  const scope = method(`scope${name}`) ?? (receiver.declared ? undefined : method(name));
  if (scope) return resolvedTo([scope], "calls", query);
  return foreign(() => {
    const related = RELATION.test(name) && resolver.shared(Globals).classOf(site.argument(0));
    if (related) return libraryType(/Many/.test(name) ? "ToMany" : "ToOne", ownType(related));
    if (RELATION.test(name) || name === "morphTo") return UNKNOWN;
    const isThink = isThinkModel(resolver, model);
    if (isThink && name === "get") return model;
    if (GIVES_MODELS.test(name) || (isThink && name === "select")) return libraryType("Collection", model);
    return GIVES_MODEL.test(name) ? model : ENDS_QUERY.test(name) && name !== "getQuery" ? UNKNOWN : query;
  });
}

/** What reading a relation as a property gives. */
export function rowsOf(relation: Type): Type | undefined {
  const [model] = relation.arguments;
  if (!model || relation.declared) return undefined;
  return /Many/.test(relation.name)
    ? libraryType("Collection", model)
    : /One|BelongsTo|MorphTo/.test(relation.name)
    ? model
    : undefined;
}
