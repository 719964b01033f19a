/** Joins requests to routes. A match is certain only if the method, the host, the service and the prefix all agree. */

import { GENERIC_PREFIX, type RouteMatch, RouteTable, urlParts, wordsOf } from "../../structure/route_table.ts";
import type { Channel, Match, Services } from "../channel.ts";
import type { Fact } from "../fact.ts";

interface Endpoint {
  method: string;
  path: string;
  baseLength: number | undefined;
  fact: Fact;
}

type Candidate = RouteMatch<Endpoint>;

const MAX_GUESSES = 3;
/** How many times the votes of its rivals a handler needs to rule them out. */
const CLEAR_MAJORITY = 3;
/** How many of a client's requests must differ from their routes by one prefix to show that a proxy supplies it. */
const MIN_PREFIX_SUPPORT = 3;
const MIN_HOST_SUPPORT = 5;
const HOST = /^(?:[a-z][\w+.-]*:)?\/\/([^/:?#]*)/i;
const LOCAL_HOST = /^(localhost|[\d.]+|\[.*|.*\{\}.*|.*\.(local|localhost|test|lan)|)$/i;

export const http: Channel = {
  normalise: (key) => `/${urlParts(key).join("/")}`,
  relationOf: () => "requests",
  matcher(providers, services) {
    const endpoints = providers.map((fact) => ({
      method: fact.method ?? "",
      path: fact.key,
      baseLength: fact.base?.length,
      fact,
    }));
    const table = new RouteTable(endpoints, ({ fact }) => fact.symbol.file.outline.path);
    return (requests) => matchClient(table, services, requests);
  },
};

function matchClient(table: RouteTable<Endpoint>, services: Services, requests: readonly Fact[]): Match[][] {
  const addresses = requests.map((request) => addressOf(request, services));
  const matches = requests.map((request, index) => routesFor(table, request, addresses[index]!));
  const ownHosts = hostsServedBy(requests, matches);
  const candidates = matches.map((found, index) => {
    const address = addresses[index]!;
    address.isOutside &&= !ownHosts.has(hostOf(requests[index]!));
    return address.isOutside ? found.filter(({ prefix }) => !prefix) : found;
  });
  const evidence = new ClientEvidence(requests[0]!.scope, candidates);
  return candidates.map((all, index) => {
    const chosen = all.length > 1 ? evidence.favourites(all) : all;
    if (chosen.length > MAX_GUESSES) return [];
    const { isOutside, isNamed } = addresses[index]!;
    return chosen.map((candidate) => {
      const provider = candidate.route.fact;
      const isCertain = chosen.length === 1 && candidate.fitsMethod && !isOutside && isNamed(provider) &&
        evidence.explainsPrefix(candidate);
      return { provider, certainty: isCertain ? "resolved" : "guessed" };
    });
  });
}

function routesFor(table: RouteTable<Endpoint>, { key, method }: Fact, { mayAnswer }: Address): Candidate[] {
  const match = (url: string): Candidate[] =>
    table.match(url, method, ({ fact }) => mayAnswer(fact)).filter(({ hasLiteral, fitsMethod, route }) =>
      // With the wrong method, only the very same path is worth a guess: `GET /a/export` is no `DELETE /a/{id}`.
      hasLiteral && (fitsMethod || urlParts(route.path).at(-1) === urlParts(url).at(-1))
    );
  let found = match(key);
  const [first = "", ...rest] = urlParts(key);
  // A proxy may replace the client's prefix by the server's, as `/dev-api/user` becomes `/admin-api/user`.
  if (found.length === 0 && rest.length > 1 && GENERIC_PREFIX.test(first)) found = match(`/${rest.join("/")}`);
  return [...new Map(found.map((candidate) => [candidate.route.fact.symbol, candidate])).values()];
}

function hostOf({ key }: Fact): string {
  return HOST.exec(key)?.[1] ?? "";
}

/** A host on the internet is the system's own if most of the many paths that a client asks of it are its routes. */
function hostsServedBy(requests: readonly Fact[], matches: readonly Candidate[][]): Set<string> {
  const byHost = Map.groupBy(requests.keys(), (index) => hostOf(requests[index]!));
  const paths = (indexes: number[]): number => new Set(indexes.map((index) => requests[index]!.normalKey)).size;
  return new Set(
    byHost.keys().filter((host) => {
      const all = byHost.get(host)!;
      const served = paths(all.filter((index) => matches[index]!.some(({ fitsMethod }) => fitsMethod)));
      return served >= MIN_HOST_SUPPORT && 2 * served > paths(all);
    }),
  );
}

interface Address {
  /** It names a host on the internet, which may or may not be this system's. */
  isOutside: boolean;
  mayAnswer(route: Fact): boolean;
  /** The route is in the service that the request names, or nothing says otherwise. */
  isNamed(route: Fact): boolean;
}

function addressOf(request: Fact, services: Services): Address {
  const host = hostOf(request);
  const remoteHost = LOCAL_HOST.test(host) ? "" : host.toLowerCase();
  // In a cluster, a host's first label is the service.
  const isCluster = !remoteHost.includes(".") || /\.(svc|cluster|internal|consul)\b/.test(remoteHost);
  const name = request.service?.toLowerCase() ?? (isCluster ? remoteHost.split(".")[0] : "");
  if (!name) return { isOutside: !isCluster, mayAnswer: () => true, isNamed: () => true };
  const projectsOf = (service: string): string[] => services.get(service)?.map(({ project }) => project) ?? [];
  const [named, all] = [new Set(projectsOf(name)), new Set(services.keys().flatMap(projectsOf))];
  return {
    isOutside: false,
    mayAnswer: ({ scope }) => named.has(scope) || !all.has(scope) || (named.size === 0 && scope !== request.scope),
    isNamed: ({ scope }) => named.has(scope) || !all.has(scope),
  };
}

/**
 * An admin and a customer back end often serve the same path. A client talks to one of them, and its unambiguous
 * requests show which: each votes for the words in its handler's place, as does the client's own name.
 */
class ClientEvidence {
  readonly #votes: Map<string, number>;
  readonly #prefixes = new Map<string, number>();

  constructor(scope: string, candidates: Candidate[][]) {
    this.#votes = new Map(wordsOf(scope.replace(/^repos\//, "")).map((word) => [word, 1]));
    for (const [only, other] of candidates) {
      if (!only || other) continue;
      for (const word of placeOf(only)) this.#votes.set(word, (this.#votes.get(word) ?? 0) + 1);
      this.#prefixes.set(only.prefix, (this.#prefixes.get(only.prefix) ?? 0) + 1);
    }
  }

  favourites(candidates: Candidate[]): Candidate[] {
    const places = candidates.map(placeOf);
    const common = places.reduce((shared, place) => shared.intersection(place));
    const support = places.map((place) =>
      Math.max(0, ...place.difference(common).values().map((word) => this.#votes.get(word) ?? 0))
    );
    const most = Math.max(...support);
    return candidates.filter((_, index) => support[index]! * CLEAR_MAJORITY >= most);
  }

  /** The parts that only one side has are a usual prefix, the handler's service, or this client's habit. */
  explainsPrefix({ prefix, route }: Candidate): boolean {
    const service = wordsOf(route.fact.scope);
    const isUsual = (part: string): boolean =>
      GENERIC_PREFIX.test(part) || wordsOf(part).every((word) => service.includes(word));
    return prefix.split("/").every(isUsual) || (this.#prefixes.get(prefix) ?? 0) >= MIN_PREFIX_SUPPORT;
  }
}

function placeOf({ route, prefix }: Candidate): Set<string> {
  return new Set(wordsOf(`${route.fact.symbol.file.outline.path} ${prefix}`));
}
