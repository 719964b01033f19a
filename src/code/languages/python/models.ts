/** The types that ORMs make at run time: managers, querysets, queries and relations, each with its model. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { asMember, type Member } from "../../resolving/members.ts";
import { addTo, closestTo, type Declared, isCallable, isType, membersIn } from "../../resolving/program.ts";
import type { Resolver } from "../../resolving/resolver.ts";
import { libraryType, ownType, type Type, UNKNOWN } from "../../resolving/types.ts";
import { DjangoSettings } from "./django_settings.ts";
import { attributeOf, inherits, libraryBase, metaOf } from "./names.ts";

const DJANGO_MODEL =
  /^django\.(db|contrib)\..*(Model|User|Group|Mixin)$|^(mptt|model_utils|django_extensions|polymorphic|treebeard|safedelete)\..*(Model|Node)$/;
export const TORTOISE_MODEL = /^tortoise\..*Model$/;
export const ALCHEMY = /^(sqlalchemy|flask_sqlalchemy|sqlmodel)\b/;
export const TO_ONE = /^(\w*ForeignKey(Field)?|OneToOneField)$/;
export const TO_MANY = /ManyToManyField$/;

const MANAGER = /(Manager|QuerySet)\b/;
const GIVES_ROW =
  /^a?(get|first|last|create|latest|earliest|one|scalar|scalar_one|get_or_none|(scalar_)?one_or_none|\w+_or_404|__getitem__)$/;
const GIVES_NO_ROWS = /^a?(count|exists|aggregate|update|delete|add|remove|clear|set|bulk_update|explain)$/;
const STARTS_QUERY = /^(select|query|update|delete|insert|select_from)$/;

/** A queryset, a manager, a statement or its result. */
export function rowsOf(model: Type): Type {
  return { name: "QuerySet", library: "orm.QuerySet", arguments: [model] };
}

export class Models {
  readonly #resolver: Resolver;
  readonly #classes: Map<string, Declared[]>;
  #reverse: Map<Declared, Map<string, Type>> | undefined;
  #managed: Map<Declared, Declared[]> | undefined;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    const classes = resolver.program.filesIn("python").flatMap(({ declared }) => declared.filter(isType));
    this.#classes = Map.groupBy(classes.filter(({ symbol }) => symbol.supertypes), ({ symbol }) => symbol.name);
  }

  /** The classes that Django or Tortoise store. */
  get managed(): Declared[] {
    return [...this.#classes.values()].flat().filter((declared) => this.isManaged(ownType(declared)));
  }

  isManaged(type: Type): boolean {
    return type.declared !== undefined &&
      [DJANGO_MODEL, TORTOISE_MODEL].some((base) => libraryBase(this.#resolver, type, base));
  }

  /** The model of a queryset, a query or a manager. */
  modelOf(rows: Expression): Type | undefined {
    const { type, receiver } = rows;
    if (type.name === "QuerySet" && type.arguments[0]?.name) return type.arguments[0];
    if (libraryBase(this.#resolver, type, TORTOISE_MODEL)) return type;
    if (!libraryBase(this.#resolver, type, MANAGER)?.library?.startsWith("django")) return undefined;
    if (receiver && this.isManaged(receiver.type)) return receiver.type;
    const [only, other] = type.declared ? this.#modelsManagedBy(type.declared) : [];
    return only && !other ? ownType(only) : undefined;
  }

  /** A method of the project's own manager or queryset class. */
  customMethod(model: Type, name: string): Member | undefined {
    return this.#managersOf(model).flatMap((manager) =>
      this.#resolver.members.find(ownType(manager), name, isCallable)
    )[0];
  }

  /** What an ORM's function, method or attribute gives. `library` is its dotted name. */
  resultOf(site: Expression, library: string): Type | undefined {
    const { name, receiver, use } = site;
    const model = receiver && this.modelOf(receiver);
    if (model && use!.form === "call") {
      if (GIVES_ROW.test(name) && !use!.named?.some(([key]) => key === "start")) return model;
      if (/^a?(get|update)_or_create$/.test(name)) return libraryType("Tuple", model, libraryType("bool"));
      return GIVES_NO_ROWS.test(name) ? libraryType("int") : rowsOf(model);
    }
    if (model) return name === "model" ? model : name === "items" ? rowsOf(model) : undefined;
    const own = receiver?.type.declared ? this.#ofProjectClass(site, receiver.type) : undefined;
    if (own || use!.form !== "call") return own;
    const first = (): Type => this.#modelIn(site.argument(0));
    if (/^(django|mptt|tortoise)/.test(library)) {
      if (TO_ONE.test(name)) return this.relatedBy(site);
      if (TO_MANY.test(name)) return rowsOf(this.relatedBy(site));
      if (name === "get_user_model") return this.userModel(site.scope);
      if (name === "get_model") return this.named(site.arguments.map(({ text }) => text).join("."), site.scope);
      if (name.endsWith("get_object_or_404")) return first();
      if (/^(QuerySet|get_list_or_404)$/.test(name)) return first().name ? rowsOf(first()) : undefined;
    }
    if (ALCHEMY.test(library) && name === "relationship") return this.relatedBy(site);
    // A session is often untyped, so its model tells.
    if (/^(exec|execute|scalars|scalar|stream|paginate)$/.test(name) && site.argument(0)?.type.name === "QuerySet") {
      return name === "scalar" ? first() : rowsOf(first());
    }
    const takesModel = STARTS_QUERY.test(name) || /^(get|get_one|merge|get_or_404|first_or_404)$/.test(name);
    if (!takesModel || !(this.isMapped(first()) || (ALCHEMY.test(library) && first().variable))) return undefined;
    return STARTS_QUERY.test(name) ? rowsOf(first()) : first();
  }

  /** Whether SQLAlchemy maps it. */
  isMapped(type: Type): boolean {
    return type.declared !== undefined &&
      (libraryBase(this.#resolver, type, ALCHEMY) ?? this.#resolver.members.find(type, "__tablename__")[0]) !==
        undefined;
  }

  /** The model that a relation's declaration points to. */
  relatedBy(declaration: Expression): Type {
    const given = declaration.argument(0, "to", "model_name", "argument");
    const name = given?.constant;
    const { scope } = declaration.direct;
    if (name === "self" && scope.owner) return ownType(scope.owner);
    return name ? this.named(name, scope) : given?.type.declared ? given.type : UNKNOWN;
  }

  /** The model at the other end of a relation that another model declares, by its name in a lookup or as an attribute. */
  reverse(model: Type, name: string): Type | undefined {
    const all = this.#reverse ?? this.#findReverse();
    return this.#resolver.types.lineage(model).map(({ declared }) => declared && all.get(declared)?.get(name)).find(
      Boolean,
    );
  }

  userModel(near: Declared): Type {
    const [setting] = this.#resolver.shared(DjangoSettings).find("AUTH_USER_MODEL", near.file);
    return typeof setting?.symbol.value === "string" ? this.named(setting.symbol.value, near) : UNKNOWN;
  }

  /** The model of a serializer, a form or a generic view. */
  boundTo(type: Type): Type | undefined {
    const resolver = this.#resolver;
    const given = attributeOf(resolver, type, "queryset") ?? attributeOf(resolver, type, "model") ??
      (type.declared && metaOf(resolver, type.declared, "model"));
    const model = this.#modelIn(given);
    return this.isManaged(model) ? model : undefined;
  }

  #ofProjectClass({ name, receiver, use }: Expression, type: Type): Type | undefined {
    if (this.isManaged(type)) return /^(objects|_\w+_manager)$/.test(name) ? rowsOf(type) : this.reverse(type, name);
    if (name === "query" && use!.form === "read" && this.isMapped(type)) return rowsOf(type);
    if (name === "as_manager") return type;
    const self = receiver!.direct.value;
    const owner = has(self, "self") ? this.#resolver.typeOf({ self: "this" }, receiver!.direct.scope) : type;
    if (/^get_serializer(_class)?$/.test(name)) return attributeOf(this.#resolver, owner, "serializer_class")?.type;
    const model = /^(get_object|get_queryset|filter_queryset|save|create|update|instance|object)$/.test(name) &&
      this.boundTo(owner);
    return model ? name.endsWith("queryset") ? rowsOf(model) : model : undefined;
  }

  /** The model of `Order`, `Order.id`, `func.count(Order.id)` or a queryset. */
  #modelIn(given: Expression | undefined): Type {
    if (!given) return UNKNOWN;
    const { type, receiver, use } = given;
    if (type.declared || type.variable) return this.modelOf(given) ?? type;
    if (use?.form === "read" && receiver && this.isMapped(receiver.type)) return receiver.type;
    return this.modelOf(given) ?? (receiver?.name === "func" ? this.#modelIn(given.argument(0)) : UNKNOWN);
  }

  /** By "Order" or "shop.Order". */
  named(name: string, near: Declared): Type {
    const [model, app] = name.split(".").reverse();
    const all = (this.#classes.get(model!) ?? []).filter((declared) =>
      declared.file.repository === near.file.repository &&
      [DJANGO_MODEL, TORTOISE_MODEL, ALCHEMY].some((base) => inherits(this.#resolver, declared, base))
    );
    const inApp = all.filter(({ file }) => file.outline.path.includes(`/${app}/`));
    const [found] = closestTo(near.file, inApp.length > 0 || app === "auth" ? inApp : all);
    return found ? ownType(found) : UNKNOWN;
  }

  #findReverse(): Map<Declared, Map<string, Type>> {
    const all = this.#reverse = new Map<Declared, Map<string, Type>>();
    for (const model of this.managed) {
      for (const field of membersIn(model)) {
        const declaration = this.#resolver.expression(field.symbol.value ?? null, field);
        const isRelation = TO_ONE.test(declaration.name) || TO_MANY.test(declaration.name);
        const other = isRelation ? this.relatedBy(declaration).declared : undefined;
        if (!other) continue;
        const [usual, given] = [model.symbol.name.toLowerCase(), declaration.argument(-1, "related_name")?.constant];
        const type = declaration.name === "OneToOneField" ? ownType(model) : rowsOf(ownType(model));
        for (const name of given ? [given] : [usual, `${usual}_set`]) {
          all.getOrInsertComputed(other, () => new Map()).set(name, type);
        }
      }
    }
    return all;
  }

  #managersOf(model: Type): Declared[] {
    const { types, members } = this.#resolver;
    return types.lineage(model).flatMap(({ declared }) => declared ? membersIn(declared) : [])
      .filter(({ symbol }) => symbol.kind === "field" && symbol.uses?.some(({ name }) => /manager/i.test(name)))
      .flatMap((field) => members.typeOf(asMember(field)).declared ?? [])
      .filter((manager) => inherits(this.#resolver, manager, MANAGER));
  }

  #modelsManagedBy(manager: Declared): Declared[] {
    if (!this.#managed) {
      this.#managed = new Map();
      for (const model of this.managed) {
        for (const each of this.#managersOf(ownType(model))) addTo(this.#managed, each, model);
      }
    }
    return this.#managed.get(manager) ?? [];
  }
}
