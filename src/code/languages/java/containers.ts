/** What the methods of collections, streams, optionals, futures and publishers give, in Java and in Kotlin. */

import type { Expression } from "../../resolving/expression.ts";
import { elementOf, libraryType, type Type, UNKNOWN } from "../../resolving/types.ts";
import { words } from "./values.ts";

const GIVES_ELEMENT = words(`get getFirst getLast getOrDefault getValue getUnchecked getIfPresent getIfAvailable
  getObject getBody getPayload getRight next poll peek pop take remove removeFirst removeLast put putIfAbsent orElse
  orElseGet orElseThrow compute computeIfAbsent merge join getNow newInstance cast apply call block blockFirst blockLast
  getSingleResult first firstOrNull last lastOrNull single singleOrNull find findLast random getOrNull getOrElse
  getOrPut getOrThrow elementAt maxBy minBy maxByOrNull minByOrNull await awaitSingle awaitSingleOrNull awaitFirst
  awaitFirstOrNull value second body`);
const KEEPS_ELEMENTS = words(`stream parallelStream parallel sequential filter sorted distinct limit skip iterator
  listIterator values findFirst findAny min max reduce toList toArray subList reversed getRecords getContent getList
  getResultList takeWhile dropWhile or whenComplete whenCompleteAsync exceptionally orTimeout toCompletableFuture
  toFuture switchIfEmpty defaultIfEmpty onErrorResume onErrorReturn onErrorMap subscribeOn publishOn timeout retry
  retryWhen cache log blockOptional toIterable toStream filterWhen delayElements sort getConstructor
  getDeclaredConstructor filterNot filterNotNull sortedBy sortedByDescending sortedWith distinctBy drop takeLast toSet
  toMutableList toMutableSet toTypedArray asSequence asIterable asFlow onEach orEmpty shuffled plus minus onFailure
  onSuccess records content`);
const MAPS = words(`map mapToObj thenApply thenApplyAsync thenCombine handle handleAsync convert mapNotNull mapIndexed
  mapCatching`);
const FLAT_MAPS = words("flatMap flatMapMany flatMapIterable concatMap switchMap thenCompose thenComposeAsync");

export function isMap({ name }: Type): boolean {
  return /(Map|Cache)$/.test(name);
}

function listOf(element: Type): Type {
  return libraryType("List", element);
}

/** A stream, an optional and a future all count as a list of their elements. */
export function containerResult(receiver: Type, method: string, argument: (index: number) => Type): Type {
  const [first, element] = [receiver.arguments[0]!, elementOf(receiver)];
  if (/^(Pair|Entry|Tuple2)$/.test(receiver.name) && /^(getKey|getLeft|getFirst|getT1|key|first)$/.test(method)) {
    return first;
  }
  if (/^component\d$/.test(method)) return receiver.arguments[Number(method.at(-1)) - 1] ?? element;
  if (method.startsWith("doOn") || (/^(peek|take)$/.test(method) && argument(0).name)) return receiver;
  if (isMap(receiver) && /^(filter|to(Mutable|Sorted)?Map|orEmpty)/.test(method)) return receiver;
  if (GIVES_ELEMENT.has(method)) return element;
  if (KEEPS_ELEMENTS.has(method)) return listOf(element);
  if (MAPS.has(method)) return listOf(elementOf(argument(method === "thenCombine" ? 1 : 0)));
  if (FLAT_MAPS.has(method)) return listOf(elementOf(elementOf(argument(0))));
  switch (method) {
    case "then":
    case "thenMany":
      return argument(0);
    case "thenReturn":
      return listOf(argument(0));
    case "collectList":
    case "buffer":
    case "chunked":
      return listOf(listOf(element));
    case "flatten":
      return element;
    case "keySet":
    case "keys":
      return libraryType("Set", first);
    case "entrySet":
    case "entries":
      return libraryType("Set", libraryType("Entry", ...receiver.arguments));
    case "associateBy":
    case "collectMap":
      return libraryType("Map", elementOf(argument(0)), element);
    case "groupBy":
      return libraryType("Map", elementOf(argument(0)), listOf(element));
    case "mapValues":
      return libraryType("Map", first, elementOf(argument(0)));
    default:
      return UNKNOWN;
  }
}

/** What a collector makes of a stream's elements. */
export function collected(element: Type, collector: Expression | undefined): Type {
  const resultOf = (position: number): Type => elementOf(collector?.argument(position)?.type ?? UNKNOWN);
  const downstream = collector?.arguments.slice(1).at(-1);
  switch (collector?.name) {
    case "toMap":
    case "toConcurrentMap":
    case "toUnmodifiableMap":
      return libraryType("Map", resultOf(0), collector.argument(1)?.name === "identity" ? element : resultOf(1));
    case "groupingBy":
    case "partitioningBy":
      return libraryType("Map", resultOf(0), collected(element, downstream));
    case "mapping":
      return collected(resultOf(0), downstream);
    case "joining":
      return libraryType("String");
    case "counting":
      return libraryType("Long");
    default:
      return listOf(element);
  }
}
