/** The little that must be known of libraries to follow a type through collections, streams, futures and mappers. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { elementOf, libraryType, type Type, UNKNOWN } from "../../resolving/types.ts";
import { collected, containerResult, isMap } from "./containers.ts";
import { words } from "./values.ts";

const WRAPS_ARGUMENT = words(`of ofNullable asList singleton singletonList newArrayList newHashSet newLinkedList toList
  just justOrEmpty completedFuture ok listOf listOfNotNull mutableListOf arrayListOf setOf mutableSetOf arrayOf
  sequenceOf flowOf`);
const WRAPS_RESULT = words("supplyAsync fromCallable fromSupplier submit withInitial lazy async runCatching mono");
const GIVES_RESULT = words("defer runBlocking withContext coroutineScope supervisorScope synchronized transaction");
const GIVES_ARGUMENT = words(`requireNonNull requireNonNullElse checkNotNull requireNotNull notNull defaultIfNull
  emptyIfNull unmodifiableList unmodifiableSet unmodifiableMap unmodifiableCollection copyOf stream fromIterable
  fromStream fromArray fromFuture concat filter sort sub reverse distinct union subtract intersection clone
  verify when eq same spy`);
const GIVES_ARGUMENTS_ELEMENT = words("getFirst getLast findOne get getOnlyElement max min");
const MAPS_ARGUMENT = words("transform map convertList");
const GIVES_TEXT = words(`toString name format formatted substring trim strip replace replaceAll toLowerCase toUpperCase
  concat getMessage getSimpleName toJSONString toJsonStr writeValueAsString joinToString getHeader getParameter
  getString getStr getProperty`);
const GIVES_NUMBER = words("size length intValue indexOf ordinal hashCode parseInt compareTo");
const VALUE_CLASS = /^(String|Integer|Long|Double|Boolean|BigDecimal|Local(Date|Time|DateTime)|Instant|Duration)$/;

const JAVA_LANG = /^(String(Builder|Buffer)?|Boolean|Integer|Long|Double|Math|System|Thread|Object|Exception)$/;

const DATA_ACCESS = /(Mapper|Service|ServiceImpl|Repository|Dao|ChainWrapper)$/;
const GIVES_ENTITY = words(`selectById selectOne selectByPrimaryKey getById getOne getReferenceById one save
  saveAndFlush findByIdOrNull`);
const GIVES_ENTITIES = words(`select selectAll selectList selectBatchIds selectByIds selectByMap selectByExample
  selectPage list listByIds listByMap page findAll findAllById findById findOne saveAll getOptById oneOpt`);

/** The result of a call of a library's method, on `receiver` or on the library's type that it inherits from. */
export function libraryResult(call: Expression, receiver: Type, method: string): Type {
  const argument = (index: number): Type => call.argument(index)?.type ?? UNKNOWN;
  const generic = call.resolver.types.genericLibraryBase(receiver);
  if (generic && DATA_ACCESS.test(generic.name)) return dataAccessResult(generic, method);
  if (method === "collect" && generic) return collected(elementOf(generic), call.argument(0));
  const contained = generic && containerResult(generic, method, argument);
  if (contained?.name) return contained;
  if (GIVES_TEXT.has(method)) return libraryType("String");
  if (method === "currentTimeMillis" || method === "longValue" || method === "parseLong") return libraryType("long");
  if (method === "split" && /^String/.test(receiver.name)) return libraryType("[]", libraryType("String"));
  if (GIVES_NUMBER.has(method)) return libraryType("int");
  if (
    VALUE_CLASS.test(receiver.name) && /^(valueOf|now|of|parse|plus|minus|add|subtract|multiply|divide)/.test(method)
  ) {
    return receiver;
  }
  // Such as getBean(OrderService.class), parseArray(json, Order.class) and bodyToMono(Order.class).
  const token = call.arguments.find((each) => !isLambda(each) && each.type.name === "Class")?.type;
  if (token) {
    const isMany = /(List|Array|OfType|Mono|Flux|Entity|^exchange|^find(All)?|^query)$/.test(method);
    return isMany ? libraryType("List", elementOf(token)) : elementOf(token);
  }
  const known = generic ? UNKNOWN : staticResult(call, method, argument);
  return known.name ? known : opaqueResult(call, receiver);
}

/**
 * Another party's code that is given nothing of the project's cannot give one of its types back. The result is a type
 * with a library and no name.
 */
export function opaqueResult(use: Expression, receiver: Type): Type {
  const library = receiver.library ?? (JAVA_LANG.test(receiver.name) ? "java.lang" : undefined);
  if (!library || receiver.declared || use.use?.typeArguments) return UNKNOWN;
  const [domain, company] = use.scope.file.outline.namespace.split(".");
  if (library.startsWith(`${domain}.${company ?? ""}`)) return UNKNOWN;
  const mayBeOwn = (type: Type): boolean =>
    type.declared !== undefined || type.variable !== undefined ||
    type.arguments.some((each) => !each.name || mayBeOwn(each));
  const isGivenOwn = mayBeOwn(receiver) || use.arguments.some((each) => isLambda(each) || mayBeOwn(each.type));
  return isGivenOwn ? UNKNOWN : { ...UNKNOWN, library };
}

function isLambda({ value }: Expression): boolean {
  return has(value, "arity");
}

function dataAccessResult(receiver: Type, method: string): Type {
  const entity = receiver.arguments.findLast((type) => type.declared) ?? UNKNOWN;
  if (method === "getBaseMapper") return receiver.arguments[0]!;
  if (GIVES_ENTITY.has(method)) return entity;
  const isChain = receiver.name.endsWith("ChainWrapper");
  if (GIVES_ENTITIES.has(method) && !(isChain && method === "select")) return libraryType("List", entity);
  if (/^(lambda|kt)?[qQ]uery$/.test(method)) return libraryType("QueryChainWrapper", entity);
  return isChain && !/^(count|exists|update|remove)$/.test(method) ? receiver : UNKNOWN;
}

/** Helpers such as `Arrays.asList`, and Kotlin's top-level functions. */
function staticResult(call: Expression, method: string, argument: (index: number) => Type): Type {
  const [written, ...more] = call.typeArguments;
  if (written) {
    if (/[mM]ap(Of)?$/.test(method)) return libraryType("Map", written, ...more);
    const isMany = WRAPS_ARGUMENT.has(method) || /(List|Set|Mono|Flux|Flow|Entity|Query|^empty)$/.test(method);
    return isMany ? libraryType("List", written) : written;
  }
  const last = (): Type => argument(call.arguments.length - 1);
  if (method === "of" && call.receiver?.name.endsWith("Map")) return libraryType("Map", argument(0), argument(1));
  if (method === "of" && call.receiver?.name.endsWith("Pair")) return libraryType("Pair", argument(0), argument(1));
  if (WRAPS_ARGUMENT.has(method)) {
    const first = argument(0);
    return libraryType("List", first.name === "[]" ? elementOf(first) : first);
  }
  if (WRAPS_RESULT.has(method)) {
    return libraryType("Future", elementOf(argument(0).name === "->" ? argument(0) : last()));
  }
  if (GIVES_RESULT.has(method)) return elementOf(last());
  if (GIVES_ARGUMENT.has(method)) return argument(0);
  if (method === "partition") return libraryType("List", argument(0));
  if (MAPS_ARGUMENT.has(method) && argument(1).name === "->") return libraryType("List", elementOf(argument(1)));
  return GIVES_ARGUMENTS_ELEMENT.has(method) ? elementOf(argument(0)) : UNKNOWN;
}

/** The type of a lambda's parameter in a call of a library's method. */
export function libraryLambdaParameter(call: Expression, argument: number, position: number): Type {
  const { name } = call;
  if (/^(exceptionally|onError\w*|doOnError|onFailure|recover)$/.test(name)) return libraryType("Throwable");
  if (/^(whenComplete|handle)(Async)?$/.test(name) && position === 1) return libraryType("Throwable");
  const container = containerOf(call, argument);
  if (!isMap(container)) return elementOf(container);
  const lambda = call.argument(argument)?.value;
  if (has(lambda, "arity") && lambda.arity === 1 && !/^(computeIfAbsent|filterKeys|filterValues)$/.test(name)) {
    return libraryType("Entry", ...container.arguments);
  }
  return /^(merge|filterValues)$/.test(name) ? elementOf(container) : container.arguments[position] ?? UNKNOWN;
}

/** What a lambda runs over: the receiver, a helper's first argument, or the stream that takes a collector. */
function containerOf(call: Expression, argument: number): Type {
  const own = call.resolver.types.genericLibraryBase(call.receiver?.type ?? UNKNOWN);
  if (own) return own;
  const first = call.argument(0);
  if (argument > 0 && first && !isLambda(first)) return first.type;
  if (
    !/^(comparing|thenComparing|groupingBy|partitioningBy|mapping|sum|averag|collectingAndThen|to\w*Map$)/.test(
      call.name,
    )
  ) {
    return UNKNOWN;
  }
  const [taker] = [call, ...call.continuations].flatMap(({ takers }) => takers);
  if (!taker) return UNKNOWN;
  return call.resolver.bounded(UNKNOWN, () => containerOf(taker, taker.arguments.length - 1));
}
