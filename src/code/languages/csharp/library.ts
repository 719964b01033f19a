/** The little that must be known of .NET's libraries to follow a type through LINQ, containers and data access. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { elementOf, libraryType, type Type, UNKNOWN } from "../../resolving/types.ts";
import { words } from "../java/values.ts";

const KEEPS_TYPE = words("ConfigureAwait GetAwaiter GetResult AsTask WaitAsync Result Value Invoke Clone");
const GIVES_ELEMENT = words(
  "this[] First FirstOrDefault Single SingleOrDefault Last LastOrDefault ElementAt ElementAtOrDefault Find FindLast " +
    "MinBy MaxBy Dequeue Peek Pop GetValueOrDefault GetOrAdd Value CurrentValue Current Entity Object Message Result " +
    "InSingle Get GetById GetFirst GetSingle ExecuteReturnEntity CreateDbContext",
);
const KEEPS_ELEMENTS = words(
  "Where WhereIf WhereIF OrderBy OrderByDescending ThenBy ThenByDescending Skip Take SkipWhile TakeWhile Distinct " +
    "DistinctBy Reverse Concat Union Except Intersect Append Prepend DefaultIfEmpty AsEnumerable AsReadOnly FindAll " +
    "ToList ToArray ToHashSet ToPageList ToTree Values GetRange GetList GetAll GetPageList Include ThenInclude",
);
const COMMON = words(
  "Add AddRange Remove Contains ContainsKey Any All Count Sum Min Max Select SelectMany GroupBy ForEach ToString " +
    "Equals Split Replace Trim Substring StartsWith EndsWith IndexOf Insert Update Delete Clear Write WriteLine Join",
);
/** Their methods mostly return the same builder. */
const FLUENT =
  /(Queryable|Insertable|Updateable|Deleteable|Storageable|DbSet|Expressionable|EntityTypeBuilder|ISelect|IUpdate|IDelete)$/;
const GIVES_TYPE_ARGUMENT =
  /^(Get(Required)?(Keyed)?Service|Resolve|ChangeRepository|LazyGet\w+|Get|GetValue|GetConfig|GetOptions|Adapt|Map|MapTo|Deserialize\w*|ToObject|\w+FromJson|CreateInstance|For|Of|Query(First|Single)\w*)$/;
const GIVES_LIST_OF_TYPE_ARGUMENT = /^(OfType|Cast|GetServices|Empty|Query|ProjectTo|ProjectToType)$/;
const LIBRARY_ENUM = /.(Type|Kind|Mode|Option|Code|Level|Method|Comparison)s?$/;
/** By the methods that start a statement: the builder that they give. */
const BUILDERS = new Map([
  ["Set", "DbSet"],
  ["Entity", "EntityTypeBuilder"],
  ["Queryable", "ISugarQueryable"],
  ["Subqueryable", "ISugarQueryable"],
  ["Fastest", "IInsertable"],
  ["InsertNav", "IInsertable"],
  ["UpdateNav", "IUpdateable"],
  ["DeleteNav", "IDeleteable"],
  ["AsQueryable", "IQueryable"],
  ["GetQueryable", "IQueryable"],
  ["Insertable", "IInsertable"],
  ["AsInsertable", "IInsertable"],
  ["Updateable", "IUpdateable"],
  ["AsUpdateable", "IUpdateable"],
  ["Deleteable", "IDeleteable"],
  ["AsDeleteable", "IDeleteable"],
  ["Storageable", "IStorageable"],
]);
/** What the members of a framework's base classes and hosts are. */
const WELL_KNOWN = new Map([
  ["Configuration", "IConfiguration"],
  ["GetSection", "IConfigurationSection"],
  ["GetRequiredSection", "IConfigurationSection"],
  ["Services", "IServiceCollection"],
  ["CreateClient", "HttpClient"],
  ["HttpContext", "HttpContext"],
  ["ToString", "string"],
  ["Trim", "string"],
  ["ToLower", "string"],
  ["Replace", "string"],
  ["Substring", "string"],
  ["Count", "int"],
  ["Length", "int"],
  ["Now", "DateTime"],
]);

export function isLibraryMethod(name: string): boolean {
  return [GIVES_ELEMENT, KEEPS_ELEMENTS, COMMON].some((names) => names.has(withoutAsync(name)));
}

export function withoutAsync(name: string): string {
  return name.replace(/(?<=.)Async$/, "");
}

/** The type of a use of a library's name. */
export function libraryResult(site: Expression, given: Type | undefined): Type {
  const name = withoutAsync(site.name);
  const receiver = given ?? site.sibling({ self: "this" }).type;
  const container = site.resolver.types.genericLibraryBase(receiver);
  const { typeArguments } = site;
  const walked = site.receiver?.direct;
  if (/^(Key|Value)$/.test(name) && has(walked?.value, "elementOf")) {
    // Iterating over a dictionary gives pairs, where the resolver takes it to give values.
    const dictionary = walked!.sibling(walked!.value.elementOf).type;
    if (dictionary.name.endsWith("Dictionary")) return dictionary.arguments[Number(name === "Value")] ?? UNKNOWN;
  }
  const builder = BUILDERS.get(name);
  if (builder) {
    const first = site.argument(0)?.type ?? UNKNOWN;
    const entity = container?.arguments[0] ?? (first.declared ? first : elementOf(first));
    return libraryType(builder, ...typeArguments.length > 0 ? typeArguments : [entity]);
  }
  if (typeArguments.length > 0) return genericResult(name, typeArguments, container);
  const result = container && containerResult(site, name, container);
  if (result) return result;
  if (given && KEEPS_TYPE.has(name)) return given;
  if (name === "FromResult") return site.argument(0)?.type ?? UNKNOWN;
  if (WELL_KNOWN.has(name)) return libraryType(WELL_KNOWN.get(name)!);
  if (given && given.name === site.receiver!.name && LIBRARY_ENUM.test(given.name)) return given;
  // A bare name that nothing declares is a static class, or a base class's property that is named after its type.
  return !given && site.use!.form === "read" ? libraryType(name) : UNKNOWN;
}

function genericResult(name: string, typeArguments: Type[], container: Type | undefined): Type {
  if (GIVES_TYPE_ARGUMENT.test(name)) return typeArguments.at(-1)!;
  if (GIVES_LIST_OF_TYPE_ARGUMENT.test(name)) return libraryType("List", ...typeArguments);
  if (container && FLUENT.test(container.name)) {
    if (name === "Select") return libraryType("List", ...typeArguments);
    return /Join(IF)?$/.test(name) ? libraryType(container.name, ...container.arguments, ...typeArguments) : container;
  }
  return libraryType(name === "Create" ? "Expressionable" : name, ...typeArguments);
}

function containerResult(site: Expression, name: string, container: Type): Type | undefined {
  const isFluent = FLUENT.test(container.name);
  // A repository's second argument is its key, and a query's are the tables that it joins.
  const element = isFluent || /Repository$/.test(container.name) ? container.arguments[0]! : elementOf(container);
  const selected = (): Type => elementOf(site.arguments.at(-1)?.type ?? UNKNOWN);
  if (GIVES_ELEMENT.has(name)) return element;
  if (name === "Key") return container.arguments[0];
  if (name === "Keys") return libraryType("List", container.arguments[0]!);
  if (name === "Select") return libraryType("List", selected());
  if (name === "SelectMany") return selected();
  if (name === "GroupBy" && !isFluent) return libraryType("List", libraryType("IGrouping", selected(), element));
  if (name === "ToDictionary") return libraryType("Dictionary", UNKNOWN, site.argument(1) ? selected() : element);
  if (name === "ToExpression") return libraryType("Expression", libraryType("Func", element, libraryType("bool")));
  if (isFluent && /^(Add|Update|Remove|Attach)$/.test(name)) return libraryType("EntityEntry", element);
  if (isFluent && !/^(To|Execute|Count|Any|Sum|Max|Min)/.test(name)) return container;
  return KEEPS_ELEMENTS.has(name) ? libraryType("List", element) : undefined;
}

/** The type of a lambda's parameter in a call of a library's method. */
export function libraryLambdaParameter(call: Expression, _argument: number, position: number): Type {
  const { name, typeArguments } = call;
  const container = call.resolver.types.genericLibraryBase((call.receiver ?? call.sibling({ self: "this" })).type);
  if (name === "Entity") return libraryType("EntityTypeBuilder", ...typeArguments);
  if (name.startsWith("ExecuteUpdate")) return libraryType("IUpdateable", ...container?.arguments ?? []);
  if (/^Add(Http|Grpc|Refit)Client$/.test(name)) return UNKNOWN;
  if (container && FLUENT.test(container.name)) return [...container.arguments, ...typeArguments][position] ?? UNKNOWN;
  if (!container) return typeArguments[position] ?? UNKNOWN;
  if (/Dictionary$/.test(container.name)) return libraryType("KeyValuePair", ...container.arguments);
  return position > 0 ? UNKNOWN : /Repository$/.test(container.name) ? container.arguments[0]! : elementOf(container);
}
